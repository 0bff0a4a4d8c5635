"""The moments between two events that a random kill seldom hits."""

import json

import pytest

from gridweave.generate.request import GenerateRequest
from gridweave.models.protocol import Usage
from gridweave.runs.any_event import read_event
from gridweave.runs.events import GenerationStarted, Notice, Recalled, Replied, RunResumed
from gridweave.runs.store import INTERRUPTED, Addition
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.robustness.scripts import slow_learner
from tests.support.components import CRASHING, WORKING, reply
from tests.support.server import of_type

DECISIONS = ("run_started", "replied", "verdict", "fixed", "prompt_mutated")


def decisions(events):
    return [(each["type"], each.get("code"), each.get("prompt")) for each in events if each["type"] in DECISIONS]


async def finished(app, run_id):
    return [json.loads(stored.data) async for stored in app.runner.follow(run_id)]


@pytest.mark.slow
async def test_a_crash_after_any_event_changes_nothing_and_repeats_no_finished_call(tmp_path, provider, checker):
    provider.respond = slow_learner

    def app_in(home):
        app = Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path / home)}))
        app.checker = checker
        return app

    async with app_in("whole") as app:
        run_id = await app.jobs.generate(GenerateRequest(task="a counter"))
        whole, spec = await finished(app, run_id), app.runs.spec(run_id)

    for cut in [0, *(event["seq"] for event in whole[:-1] if event["type"] not in ("code", "reflection"))]:
        provider.requests.clear()
        async with app_in(str(cut)) as app:
            run_id = app.runs.create("generate", "a counter", spec)
            stored = [*(read_event(json.dumps(event)) for event in whole[:cut]), INTERRUPTED]
            app.runs.append([Addition(run_id, 0, stored, Usage(), Usage())])
            await app.jobs.resume(run_id)
            events = await finished(app, run_id)
        assert decisions(events) == decisions(whole), f"after event {cut}"
        assert events[-1]["status"] == "passed" and of_type(events, "recalled")
        assert len(provider.requests) == len(of_type(whole[cut:], "replied"))


async def test_a_run_that_was_resumed_before_and_went_on_past_its_repeats_keeps_its_replies(
    tmp_path, provider, checker
):
    """As the first release stored it: searches and announcements are told again, and repeats never stopped a run."""
    async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        app.checker = checker
        provider.queue(reply(CRASHING))
        run_id = await app.jobs.generate(GenerateRequest(task="a counter", generations=1))
        whole = {event["type"]: read_event(json.dumps(event)) for event in await finished(app, run_id)}
        stored = [whole["run_started"], Notice(message="Going on without recall.")]
        for number in range(1, 5):
            stored += [GenerationStarted(generation=number), INTERRUPTED, RunResumed()] * 2
            stored += [whole["replied"], whole["verdict"].model_copy(update={"generation": number})]
            stored += [Recalled(failures=[]), INTERRUPTED, RunResumed(), Recalled(failures=[])]
            stored += [Replied(role="reflection", text="Hm.", cut_off=False)]
        spec = app.runs.spec(run_id).replace('"generations":1', '"generations":9')
        run_id = app.runs.create("generate", "a counter", spec)
        app.runs.append([Addition(run_id, 0, [*stored, INTERRUPTED], Usage(), Usage())])
        provider.queue(reply(WORKING))
        await app.jobs.resume(run_id)
        last = (await finished(app, run_id))[-1]
    assert (last["status"], last["generations"], len(provider.requests)) == ("passed", 5, 2)
