import re
import threading

import pytest
from playwright.async_api import expect

from tests.support.components import FIXABLE, UNKNOWN_PACKAGE, WORKING, reply
from tests.support.projects import Project, showing
from tests.support.provider import Say
from tests.support.server import Cli, Server
from tests.viewer.pages import assert_sound, button, expect_status, finished_run, generate, preview, region

MARKUP = '<img src=x onerror="alert(1)">'
COPY_A_PICTURE = """async () => {
  const canvas = new OffscreenCanvas(30, 20);
  canvas.getContext("2d");
  await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
}"""


async def test_the_first_screen_names_the_model_and_offers_examples(page):
    await page.goto("/")
    await expect(region(page, "Model")).to_contain_text("openai:scripted")
    await expect(region(page, "Model")).to_contain_text("GEMINI_API_KEY")
    await assert_sound(page)

    await page.get_by_label("Example", exact=True).select_option(index=1)
    await expect(page.get_by_label("Task")).to_have_value(re.compile("profile card"))
    await page.reload()
    await expect(page.get_by_label("Acceptance steps")).to_have_value(re.compile('- click: "Follow"'))
    await page.get_by_label("Task").fill("Something else")
    await button(page, "Clear them").click()
    await expect(page.get_by_label("Acceptance steps")).to_have_value("")


async def test_a_mistake_is_shown_reflected_on_and_gone(page, model):
    model.queue(
        Say(reply(UNKNOWN_PACKAGE), thinking=f"Confetti, like {MARKUP}"),
        f"That package is absent. {MARKUP}\nADD: Draw confetti with CSS.",
        reply(FIXABLE),
    )
    await page.goto("/viewer")
    await page.locator("summary", has_text="Acceptance steps").click()
    await page.get_by_label("Acceptance steps").fill("- click: Count 0\n- see: Count 1")
    await generate(page, f"A party counter {MARKUP}")
    await expect_status(page, "passed")

    timeline = region(page, "Timeline")
    await expect(timeline).to_contain_text("it passed the acceptance steps")
    await expect(timeline).to_contain_text(f"That package is absent. {MARKUP}")
    await expect(timeline).to_contain_text("Fixed without the model")
    await expect(timeline.locator("ins")).to_have_text(["Draw confetti with CSS."])
    await expect(timeline.get_by_label("Mistakes that stopped here").first).to_contain_text("react-confetti")
    await expect(page.locator("main img")).to_have_count(0)
    await preview(page).get_by_role("button", name="Count 0").click()
    await expect(preview(page).get_by_role("button")).to_have_text("Count 1")
    await assert_sound(page)

    await button(timeline, "line 1").first.click()
    await expect(page.get_by_role("textbox", name="Code")).to_be_focused()
    await expect(page.locator(".cm-lintRange-error").first).to_contain_text("react-confetti")
    await expect(region(page, "Preview")).to_contain_text("does not bundle")


async def test_a_reload_in_mid_run_loses_and_restarts_nothing(page, model):
    gate, asked = threading.Event(), len(model.requests)
    model.queue(Say(["```tsx\n// first piece\n", f"{WORKING}```"], gate=gate))
    await page.goto("/viewer")
    await generate(page, "A slow tally")
    code = page.get_by_role("textbox", name="Code")
    await expect(code).to_have_text("// first piece")

    await page.reload()
    await expect(code).to_have_text("// first piece")
    await expect(page.get_by_label("Task")).to_have_value("A slow tally")
    gate.set()
    await expect_status(page, "passed")
    await expect(code).to_contain_text("useState(0)")
    assert len(model.requests) == asked + 1


async def test_a_retry_voids_its_pieces_and_a_cancelled_run_resumes(page, model):
    gate = threading.Event()
    model.queue(Say(["void words"], error=503), Say(["second try", " held back"], gate=gate))
    await page.goto("/viewer")
    await generate(page, "A stubborn gauge")
    await expect(page.get_by_role("textbox", name="Code")).to_have_text("second try")

    await button(page, "Cancel").click()
    await expect_status(page, "cancelled")
    await expect(region(page, "Preview")).to_contain_text("stopped before this code was checked")
    gate.set()
    await button(page, "Resume").click()
    await expect_status(page, "passed")
    await expect(page.get_by_role("button", name="Generation")).to_have_count(1)


async def test_edits_are_judged_as_they_are_typed_and_can_be_taken_away(page, server):
    await page.goto(finished_run(server, "A plain clicker"))
    code = page.get_by_role("textbox", name="Code")
    await code.fill(WORKING.replace("{count}<", "{missing}<"))
    await expect(region(page, "Verdict on your edit")).to_contain_text("missing")
    await expect(page.locator(".cm-lintRange-error").first).to_have_text("missing")

    edited = WORKING.replace("Count {", "Total {")
    await code.fill(edited)
    await expect(preview(page).get_by_role("button")).to_have_text("Total 0")
    await page.evaluate("sessionStorage.clear()")  # as closing the tab does
    await page.reload()
    await expect(code).to_contain_text("Total")
    await button(page, "Copy code").click()
    assert await page.evaluate("navigator.clipboard.readText()") == edited
    async with page.expect_download() as started:
        await button(page, "Download code").click()
    download = await started.value
    assert (download.suggested_filename, (await download.path()).read_text()) == ("Counter.tsx", edited)

    await button(page, "Discard edits").click()
    await expect(preview(page).get_by_role("button")).to_have_text("Count 0")


async def test_bad_steps_are_refused_with_the_cause_and_nothing_is_lost(page, complaints):
    await page.goto("/viewer")
    await page.locator("summary", has_text="Acceptance steps").click()
    await page.get_by_label("Acceptance steps").fill("- tap: No")
    await page.get_by_label("Task").fill("A dialog")
    await page.keyboard.press("Control+Enter")
    await expect(page.get_by_role("alert")).to_contain_text("unknown action 'tap'")
    await expect(page.get_by_label("Task")).to_have_value("A dialog")
    assert "422" in complaints.pop()


async def test_a_follow_up_sends_the_code_and_a_picture_and_its_result_is_exported(page, server, model):
    first, gate = finished_run(server, "A bare abacus"), threading.Event()
    await page.goto(first)
    model.queue(Say(["Well: ", reply(WORKING.replace("Count {", "Beads {"))], gate=gate))
    await page.get_by_label("Follow-up request").fill("Call them beads")
    async with page.expect_file_chooser() as choosing:
        await button(page, "Attach a picture of the change").click()
    sketch = {"name": "sketch.png", "mimeType": "image/png", "buffer": await page.screenshot()}
    await (await choosing.value).set_files(sketch)
    await expect(page.get_by_alt_text("Attached")).to_be_visible()
    writing = len(model.requests)  # A review follows it, since there is a picture.
    await button(page, "Send").click()
    await expect_status(page, "running")
    await expect(preview(page).get_by_role("button")).to_have_text("Count 0")
    gate.set()

    await expect(preview(page).get_by_role("button")).to_have_text("Beads 0")
    await expect(region(page, "Timeline")).to_contain_text("Asked: Call them beads")
    await expect(page.get_by_label("Task")).to_have_value("A bare abacus")
    assert model.requests[writing].has_image and "Count {count}" in model.requests[writing].user
    await expect(page.get_by_role("link", name="the version before")).to_have_attribute("href", first)
    await button(page, "Show changes").click()
    await expect(page.locator(".cm-deletedChunk")).to_contain_text("Count {count}")
    await expect(page.locator(".cm-changedLine")).to_contain_text("Beads {count}")
    await assert_sound(page)

    await button(page, "Export").click()
    async with page.expect_download() as started:
        await page.get_by_role("button", name="shadcn registry item").click()
    download = await started.value
    assert download.suggested_filename.endswith(".json") and "Beads" in (await download.path()).read_text()


async def test_a_pasted_picture_reaches_the_model_and_stays_with_its_run(page, model):
    await page.goto("/viewer")
    await page.evaluate(COPY_A_PICTURE)
    await page.get_by_label("Task").press("ControlOrMeta+V")
    await expect(page.get_by_alt_text("Attached")).to_be_visible()
    await generate(page, "Like this sketch")
    await expect_status(page, "passed")
    assert model.requests[-1].has_image
    await page.reload()
    await expect(page.get_by_alt_text("What the model was shown")).to_have_js_property("naturalWidth", 30)


@pytest.mark.slow
async def test_a_run_from_a_project_is_edited_and_followed_up_in_that_project(page, server, model, tmp_path):
    code = showing('<Button className="text-brand">Buy</Button>', 'import { Button } from "@/components/ui/button";')
    model.queue(reply(code), reply(code.replace("Buy", "Order")))
    started, *_ = server.cli.json("generate", "A brand button", "--project", Project(tmp_path).root)
    await page.goto(f"/viewer/runs/{started['run_id']}")
    await expect(region(page, "Timeline")).to_contain_text(f"Checked in the project {tmp_path.name}")
    await page.get_by_role("textbox", name="Code").fill(code.replace("Buy", "Pay"))
    await expect(preview(page).get_by_role("button", name="Pay")).to_have_css("color", "rgb(18, 52, 86)")
    await page.get_by_label("Follow-up request").fill("Say Order")
    await button(page, "Send").click()
    await expect(preview(page).get_by_role("button", name="Order")).to_have_css("color", "rgb(18, 52, 86)")


@pytest.mark.slow
async def test_logging_in_leads_to_the_address_that_was_asked_for(page, model, tmp_path, complaints):
    project = Project(tmp_path / "shop").root
    with Server(tmp_path, model.env() | {"GRIDWEAVE_TOKEN": "sesame", "GRIDWEAVE_PROJECT": str(project)}) as guarded:
        await page.goto(guarded.url + finished_run(guarded, "A guarded tally"))
        for token in ("barley", "sesame "):
            await page.get_by_label("token").fill(token)
            await button(page, "Log in").click()
        await expect(preview(page).get_by_role("button")).to_have_text("Count 0")
        await expect(page.get_by_role("banner")).to_contain_text("shop")
        await page.close()
    assert ["401" in complaints.pop() for _ in range(2)] == [True, True]


@pytest.mark.slow
async def test_the_first_screen_says_why_checks_cannot_run(page, tmp_path):
    with Cli(tmp_path, {"GRIDWEAVE_BROWSER": str(tmp_path / "absent")}).start("serve", "--port", "0") as process:
        try:
            await page.goto(process.stdout.readline().split()[-1])
            await expect(page.get_by_role("alert")).to_contain_text(re.compile("Checks cannot run.*absent"))
            await page.close()
        finally:
            process.terminate()
