"""The loop's edits to one file, and the screenshots that it shows."""

import base64

from tests.cli.test_edit import PIXEL
from tests.loop.test_evolve import app, generate  # noqa: F401
from tests.support.components import CRASHING, WORKING, edit, reply
from tests.support.provider import Fail
from tests.support.server import of_type

# ruff: noqa: F811
CRASH = "{JSON.parse('null').name}"
PADDING = "".join(f"// note {number}\n" for number in range(100))


async def test_a_long_file_is_repaired_by_edits_and_a_short_one_whole(app, provider):
    provider.queue(reply(CRASHING), "Hm.", reply(PADDING + CRASHING), "Hm.", edit(CRASH, "Count {count}"))
    last = (await generate(app))[-1]
    assert ["<<<<<<< SEARCH" in each.user for each in provider.requests[::2]] == [False, False, True]
    assert (last["status"], last["code"]) == ("passed", PADDING + WORKING)


async def test_edits_to_the_original_are_taken_only_if_they_lose_nothing_of_the_last_version(app, provider):
    start, label = edit("useState(0)", "useState(5)"), edit("Count {count}", "Clicks {count}")
    provider.queue(start + edit("Count {count}", CRASH), "Hm.", label, start + label)
    events = await generate(app, "start at five, and say clicks", code=WORKING.replace("0);\n", "0);\n\n\n"))
    assert of_type(events, "verdict")[1]["diagnostics"][0]["code"] == "not-applied"
    assert events[-1]["status"] == "passed" and "useState(5)" in events[-1]["code"] and "Clicks" in events[-1]["code"]


async def test_a_review_is_made_once_and_its_revision_is_kept_if_it_passes(app, provider):
    better = WORKING.replace("p-2", "p-4")
    provider.queue(reply(WORKING), "- **FIX:** Give it more room.", reply(better))
    last = (await generate(app, image=base64.b64encode(PIXEL).decode()))[-1]
    _, review, revision = provider.requests
    assert sum("text" not in part for part in review._parts("user")) == 2
    assert "Give it more room." in revision.user and WORKING.strip() in revision.user
    assert (last["status"], last["code"]) == ("passed", better)


async def test_nothing_that_follows_a_pass_can_fail_it(app, provider):
    for replies in ([Fail(401)], ["FIX: More.", Fail(401)], ["FIX: More.", reply(CRASHING)]):
        provider.queue(reply(WORKING), *replies)
        last = (await generate(app, review=True))[-1]
        assert (last["status"], last["code"], list(provider.replies)) == ("passed", WORKING, [])


async def test_a_layout_error_goes_back_with_its_screenshot_until_the_model_refuses_one(app, provider):
    faded = [WORKING.replace("p-2", f"p-{size} bg-white text-white") for size in (3, 4, 5)]
    refusal = Fail(400, "This model does not support images.")
    provider.queue(reply(faded[0]), "Hm.", reply(faded[1]), "Hm.", refusal, reply(faded[2]), "Hm.", reply(WORKING))
    events = await generate(app)
    assert of_type(events, "verdict")[0]["diagnostics"][0]["stage"] == "layout" and events[-1]["status"] == "passed"
    assert [number for number, each in enumerate(provider.requests) if each.has_image] == [2, 4]
