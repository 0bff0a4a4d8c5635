"""Tests from the task, on the real checker, store, memory and SDK."""

import json

import pytest

from gridweave.generate.request import GenerateRequest
from gridweave.models.protocol import Usage
from gridweave.runs.any_event import read_event
from gridweave.runs.store import INTERRUPTED, Addition
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.support.components import WORKING, counting, reply, written_tests
from tests.support.provider import Fail
from tests.support.server import of_type

BY_TWO = WORKING.replace("count + 1", "count + 2")
RIGHT, WRONG = counting("Add one.", 1), counting("Add seven.", 7)
RULE = "Always add seven."


@pytest.fixture
async def app(tmp_path, provider, checker):
    async with Gridweave(Settings(provider.env(write_tests=True) | {"GRIDWEAVE_HOME": str(tmp_path)})) as wired:
        wired.checker = checker
        yield wired


async def follow(app, run_id):
    return [json.loads(stored.data) async for stored in app.runner.follow(run_id)]


async def generate(app, task="a counter", parent=None, **options):
    return await follow(app, await app.jobs.generate(GenerateRequest(task=task, **options), parent=parent))


def requirements(events):
    return {each["text"]: each["status"] for each in events[-1]["requirements"]}


async def resumed(app, events, spec):
    run_id = app.runs.create("generate", "a counter", spec)
    stored = [*(read_event(json.dumps(event)) for event in events), INTERRUPTED]
    app.runs.append([Addition(run_id, 0, stored, Usage(), Usage())])
    await app.jobs.resume(run_id)
    return await follow(app, run_id)


async def test_wrong_logic_is_repaired_and_each_requirement_is_accounted_for(app, provider):
    idle = {"requirement": "Have a label.", "steps": [{"click": "Count"}, {"see": "Count"}]}
    provider.queue(
        written_tests(RIGHT, idle, {"requirement": "Look calm."}), reply(BY_TWO), "The code.", reply(WORKING)
    )
    events = await generate(app)
    asking, writing, reflection, repair = provider.requests
    assert asking.user == "Task: a counter"
    assert 'see "Count 1"' in writing.user and 'In test t1 "Add one."' in repair.user
    assert 'After step 1, click "Count", the page shows "Count 2"' in reflection.user
    assert [each["id"] for each in of_type(events, "tests_written")[0]["tests"]] == ["t1", "t2"]
    assert requirements(events) == {"Add one.": "shown", "Have a label.": "not tested", "Look calm.": "not tested"}
    assert (events[-1]["status"], events[-1]["generations"]) == ("passed", 2)
    assert "not checked" not in events[-1]["message"]


async def test_a_test_that_stands_fails_the_run(app, provider):
    provider.queue(written_tests(RIGHT), reply(BY_TWO), "DROP t9: no such test")
    events = await generate(app, generations=1)
    assert (events[-1]["status"], requirements(events)) == ("failed", {"Add one.": "failed"})


async def test_a_wrong_test_leaves_no_trace_and_any_resumed_run_ends_alike(app, provider):
    bent = WORKING.replace("count + 1", "count + 5")
    script = [
        written_tests(RIGHT, WRONG),
        reply(WORKING),
        f"ADD: {RULE}",
        reply(bent),
        "**DROP t2:** Not asked.\nADD: Never.",
    ]
    provider.queue(*script)
    events = await generate(app, generations=2)
    last = events[-1]
    assert (last["status"], last["code"].strip()) == ("passed", WORKING.strip())
    assert [(each["id"], each["reason"]) for each in of_type(events, "test_dropped")] == [("t2", "Not asked.")]
    assert requirements(events) == {"Add one.": "shown", "Add seven.": "not tested"}
    taught, untaught = of_type(events, "prompt_mutated")
    assert RULE in taught["prompt"] and untaught["prompt"] == events[0]["prompt"]
    assert app.memory.list_failures(5, 0) == []

    def decisions(run):
        kinds = ("replied", "tests_written", "test_dropped", "verdict", "prompt_mutated")
        return [(each["type"], each.get("code")) for each in run if each["type"] in kinds]

    for kind in ("tests_written", "test_dropped", "verdict"):
        cut = of_type(events, kind)[-1]["seq"] - (kind == "tests_written")
        provider.queue(*script[len(of_type(events[:cut], "replied")) :])
        again = await resumed(app, events[:cut], app.runs.spec(last["run_id"]))
        assert decisions(again) == decisions(events) and again[-1]["requirements"] == last["requirements"]
        assert not provider.replies


async def test_a_follow_up_keeps_the_tests_that_it_does_not_change(app, provider):
    label = {"requirement": "Start at nought.", "steps": [{"see": "Count 0"}]}
    provider.queue(written_tests(RIGHT, label), reply(WORKING))
    parent = (await generate(app))[-1]["run_id"]
    provider.queue("DROP t1: It now adds two.\n" + written_tests(counting("Add two.", 2)), reply(BY_TWO))
    events = await generate(app, "add two", parent, code=WORKING)
    asking = provider.requests[2].user
    assert 'Test t1 "Add one."' in asking and "useState" not in asking and "setCount" not in asking
    assert [each["name"] for each in events[-1]["tests"]] == ["Start at nought.", "Add two."]
    assert requirements(events) == {"Start at nought.": "not tested", "Add two.": "shown"}


@pytest.mark.parametrize("answer", ["I would click it.", Fail(400, "Too long.")])
async def test_without_usable_tests_the_run_goes_on_and_says_so(app, provider, answer):
    provider.queue(answer, reply(WORKING))
    events = await generate(app)
    assert "no usable tests" in of_type(events, "notice")[-1]["message"]
    assert events[-1]["status"] == "passed" and "behaviour was not checked" in events[-1]["message"]


async def test_no_call_is_made_for_a_user_s_steps_an_old_run_or_a_small_model(app, provider, tmp_path, checker):
    provider.queue(reply(BY_TWO))
    events = await generate(app, accept=RIGHT["steps"], generations=1)
    assert (events[-1]["status"], len(provider.requests)) == ("failed", 1)

    spec = json.loads(app.runs.spec(events[-1]["run_id"]))
    spec["brief"] = {"task": "a counter", "generations": 1}
    provider.queue(reply(WORKING))
    assert (await resumed(app, events[:1], json.dumps(spec)))[-1]["status"] == "passed"

    small = {"GRIDWEAVE_HOME": str(tmp_path / "small"), "GRIDWEAVE_MODEL": "openai:qwen3-1.7b"}
    async with Gridweave(Settings(provider.env(write_tests=True) | small)) as other:
        other.checker = checker
        provider.queue(reply(WORKING))
        events = await generate(other)
    assert "too small" in of_type(events, "notice")[-1]["message"]
    assert (events[-1]["status"], len(provider.requests)) == ("passed", 3)
