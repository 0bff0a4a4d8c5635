"""The loop, on the real checker, store, memory and SDK."""

import asyncio
import json
import threading
from pathlib import Path

import pytest

from gridweave.generate.request import GenerateRequest
from gridweave.prompts.active import GENERATE
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.memory.samples import BLANK, cure
from tests.support.components import CRASHING, FIXABLE, UNKNOWN_PACKAGE, WORKING, is_reflection, reply
from tests.support.provider import KEY, Fail, Say
from tests.support.server import of_type

RULE = "Import only the listed packages."


@pytest.fixture
async def app(tmp_path, provider, checker):
    async with Gridweave(Settings(provider.env("gemini") | {"GRIDWEAVE_HOME": str(tmp_path)})) as wired:
        wired.checker = checker
        yield wired


async def follow(app, run_id):
    return [json.loads(stored.data) async for stored in app.runner.follow(run_id)]


async def generate(app, task="a counter", **options):
    return await follow(app, await app.jobs.generate(GenerateRequest(task=task, **options)))


async def test_a_first_success_makes_no_further_call(app, provider):
    provider.queue(Say(reply(WORKING), thinking="Simple."))
    events = await generate(app)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert (provider.requests[0].system, provider.requests[0].user) == (events[0]["prompt"], "a counter")
    assert of_type(events, "thinking")[0]["text"] == "Simple."
    last = events[-1]
    assert (last["status"], last["code"].strip(), last["generations"]) == ("passed", WORKING.strip(), 1)
    assert "behaviour was not checked" in last["message"]
    assert last["usage"]["requests"] == len(provider.requests) == 1


async def test_a_failure_edits_the_prompt_and_its_cure_is_offered_to_similar_tasks_only(app, provider):
    provider.queue(reply(UNKNOWN_PACKAGE), f"It is not there.\nADD: {RULE}", reply(WORKING))
    events = await generate(app, "a counter that throws confetti at ten")
    _, reflection, repair = provider.requests
    assert "r1: " in reflection.user and "react-confetti" in reflection.user
    assert repair.system == of_type(events, "prompt_mutated")[0]["prompt"] and RULE in repair.system
    assert UNKNOWN_PACKAGE.strip() in repair.user and "Line 1" in repair.user
    assert (events[-1]["acting_usage"]["requests"], events[-1]["reflection_usage"]["requests"]) == (2, 1)

    provider.queue(reply(WORKING), reply(WORKING))
    await generate(app, "a counter which throws confetti when it reaches ten")
    await generate(app, "a login form with an email and a password")
    assert [RULE in request.system for request in provider.requests[3:]] == [True, False]


async def test_the_repair_names_more_errors_than_the_reflection(app, provider):
    imports = "".join(f'import "absent-{letter}";\n' for letter in "abcdefghijk")
    provider.queue(reply(imports + WORKING), "Hm.", reply(WORKING))
    await generate(app)
    assert [request.user.count("is not available") for request in provider.requests[1:]] == [3, 8]


async def test_reflection_sees_the_failures_of_earlier_runs(app, provider):
    provider.queue(reply(UNKNOWN_PACKAGE), reply(UNKNOWN_PACKAGE), reply(UNKNOWN_PACKAGE), "No idea.", reply(WORKING))
    await generate(app, generations=1)
    await generate(app, generations=1)
    events = await generate(app)
    assert of_type(events, "recalled")[-1]["failures"][0]["count"] == 2
    assert "seen 2x" in provider.requests[3].user
    assert "unchanged" in of_type(events, "notice")[0]["message"]
    assert "react-confetti is not available" in app.memory.list_failures(5, 0)[0].lesson


async def test_a_fix_costs_no_model_call_and_is_still_remembered(app, provider):
    provider.queue(reply(FIXABLE))
    events = await generate(app)
    assert [event["ok"] for event in of_type(events, "verdict")] == [False, True]
    assert events[-1]["code"] == of_type(events, "fixed")[0]["code"]
    assert "useState" in app.memory.list_failures(5, 0)[0].message


async def test_with_no_pass_the_best_attempt_is_given_and_the_last_is_not_reflected_on(app, provider):
    provider.queue(reply(CRASHING), "ADD: Be careful.", reply(UNKNOWN_PACKAGE))
    last = (await generate(app, generations=2))[-1]
    assert (last["status"], last["code"].strip(), len(provider.requests)) == ("failed", CRASHING.strip(), 3)


async def test_a_model_that_repeats_itself_is_asked_differently(app, provider):
    provider.queue(reply(CRASHING), "Hm.", reply(CRASHING), "Hm.", reply(WORKING))
    await generate(app)
    second, third = provider.requests[2], provider.requests[4]
    assert CRASHING.strip() in second.user and CRASHING.strip() not in third.user
    assert third.body["generationConfig"]["temperature"] == 1
    assert "different approach" in third.user and "different approach" not in second.user


@pytest.mark.parametrize("refusal", [Say(finish="refused"), Say(thinking="On and on.", finish="length")])
async def test_a_reflection_that_fails_costs_no_attempt(app, provider, refusal):
    provider.queue(reply(CRASHING), refusal, Fail(401), reply(WORKING))
    stopped = await generate(app)
    assert "The reflection failed, so the prompt is unchanged." in [each.get("message") for each in stopped]
    await app.jobs.resume(stopped[0]["run_id"])
    assert (await follow(app, stopped[0]["run_id"]))[-1]["status"] == "passed"
    assert provider.requests[0].system == provider.requests[3].system


async def test_a_model_that_still_repeats_itself_is_not_paid_again(app, provider):
    provider.respond = lambda system, _: f"ADD: {RULE}" if is_reflection(system) else reply(CRASHING)
    last = (await generate(app, generations=10))[-1]
    assert (last["status"], last["generations"], len(provider.requests)) == ("failed", 3, 5)
    assert "same code" in last["message"]


@pytest.mark.parametrize("comment", ["Form fields go here", "form as before"])
async def test_a_repair_that_guts_the_component_neither_passes_nor_teaches(app, provider, comment):
    first, gutted = ((Path(__file__).parent / f"repairs/{name}.tsx").read_text() for name in ("first", "gutted"))
    gutted = gutted.replace("Form fields go here", comment)
    mended = first.replace("name.match(/zz/)![0]", "name")
    provider.queue(
        reply(first), "ADD: Leave the fields out.", reply(gutted), "Hm.", reply(gutted), "Hm.", reply(mended)
    )
    events = await generate(app)
    assert [each["ok"] for each in of_type(events, "verdict")] == [False, False, False, True]
    assert first.strip() in provider.requests[4].user
    assert "removed most of the component" in provider.requests[4].user
    assert {failure.lesson for failure in app.memory.list_failures()} == {None}


@pytest.mark.parametrize("edits", ["REPLACE {id}: {rule}", "REMOVE {id}\nADD: {rule}"])
async def test_a_users_rule_outlives_a_reflection(app, provider, edits):
    mine = "Never show the cost price."
    added = app.prompts.pin(GENERATE, mine).prompt.saying(mine)
    app.prompts.pin(GENERATE, added.id, pinned=False)
    provider.queue(reply(UNKNOWN_PACKAGE), edits.format(id=added.id, rule=RULE), reply(WORKING))
    await generate(app)
    assert mine in provider.requests[2].system and RULE in provider.requests[2].system


async def test_a_wrong_lesson_is_offered_to_two_runs_and_its_correction_stays(app, provider):
    wrong, right = "Throw confetti from every button.", "Leave out the confetti."
    await cure(app.memory.scoped("components"), "earlier", "a counter", BLANK, wrong)

    def gullible(system, user):
        if is_reflection(system):
            return f"ADD: {right}"
        return reply(UNKNOWN_PACKAGE if wrong in system and "failed" not in user else WORKING)

    provider.respond = gullible
    assert [(await generate(app))[-1]["generations"] for _ in range(3)] == [2, 2, 1]
    assert "confetti" in provider.requests[-1].system and wrong not in provider.requests[-1].system


async def test_acceptance_steps_are_shown_and_enforced(app, provider):
    provider.queue(reply(WORKING))
    events = await generate(app, generations=1, accept=[{"click": "Count"}, {"see": "Count 2"}])
    assert 'see "Count 2"' in provider.requests[0].user
    assert [d["stage"] for d in of_type(events, "verdict")[0]["diagnostics"] if d["severity"] == "error"] == ["accept"]


async def test_what_was_cut_off_neither_passes_nor_edits(app, provider):
    provider.queue(Say(reply(WORKING), finish="length"), Say(f"ADD: {RULE}", finish="length"), reply(WORKING))
    events = await generate(app)
    assert of_type(events, "verdict")[0]["diagnostics"][0]["stage"] == "reply"
    assert not of_type(events, "prompt_mutated") and events[-1]["generations"] == 2


async def test_a_providers_fault_is_not_judged_or_remembered_and_leaks_no_key(app, provider, tmp_path):
    provider.queue(Fail(503, "busy", retry_after=0), Fail(401, f"bad key {KEY}"))
    events = await generate(app)
    assert (events[-1]["status"], events[-1]["usage"]["requests"]) == ("error", 2)
    assert of_type(events, "retry") and not of_type(events, "verdict") and not app.memory.list_failures(5, 0)
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.glob("gridweave.db*"))


async def test_a_resumed_run_repeats_only_the_call_in_flight(app, provider):
    provider.queue(reply(CRASHING), f"ADD: {RULE}", Say(["half", "way"], gate=threading.Event()), reply(WORKING))
    run_id = await app.jobs.generate(GenerateRequest(task="a counter"))
    await asyncio.to_thread(provider.wait_for_requests, 3)
    assert (await app.runner.cancel(run_id)).status == "cancelled"
    await app.jobs.resume(run_id)
    last = (await follow(app, run_id))[-1]
    assert (last["status"], last["generations"], last["usage"]["requests"]) == ("passed", 2, 4)
    assert provider.requests[3].body == provider.requests[2].body
