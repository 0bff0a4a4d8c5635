"""Nothing that the user typed or attached is lost, and nothing is sent unasked."""

import base64

from playwright.async_api import expect

from tests.support.components import FIXABLE, WORKING, reply
from tests.viewer.pages import attach, button, expect_status, finished_run, generate, region, run_id, view


async def test_an_example_sets_typed_words_aside_and_brings_the_form_into_view(page):
    await page.set_viewport_size({"width": 375, "height": 500})
    await page.goto("/viewer")
    await page.get_by_label("Task").fill("My own long task")
    for example in (-1, 0):
        await page.get_by_role("list", name="Examples").get_by_role("button").nth(example).click()
        await expect(page.get_by_label("Task")).to_be_in_viewport()
    await button(page, "Bring yours back").click()
    await expect(page.get_by_label("Task")).to_have_value("My own long task")
    await expect(page.get_by_label("Acceptance steps")).to_have_value("")


async def test_an_edit_an_unsent_follow_up_and_the_way_back_outlast_the_page(page, server, model):
    model.queue(reply(FIXABLE))
    first = finished_run(server, "A kept tally")
    await page.goto(first)
    await page.get_by_role("button", name="Generation 1").click()
    await page.get_by_role("textbox", name="Code").fill(WORKING.replace("Count {", "Mine {"))
    await page.get_by_label("Follow-up request").fill("Make it round")
    sketch = {"name": "sketch.png", "mimeType": "image/png", "buffer": await page.screenshot()}
    await attach(page, "Attach a picture of the change", sketch)
    await expect(page.get_by_alt_text("Attached")).to_be_visible()
    await view(page, "Memory").click()
    await view(page, "Studio").click()
    await page.reload()
    await expect(page.get_by_role("textbox", name="Code")).to_contain_text("Mine")
    await expect(region(page, "Timeline")).to_contain_text("Edited")

    await button(page, "Send").click()
    await expect(region(page, "Timeline")).to_contain_text("Asked: Make it round")
    await expect(page.get_by_role("main")).to_be_focused()
    await expect_status(page, "passed")
    assert model.requests[-1].has_image
    await page.evaluate("sessionStorage.clear(), localStorage.clear()")
    await page.reload()
    await expect(page.get_by_role("link", name="the version before")).to_have_attribute("href", first)


async def test_a_picture_goes_with_a_retry_and_not_with_another_task(page, server, model):
    await page.goto(finished_run(server, "As sketched", image=base64.b64encode(await page.screenshot()).decode()))
    for task, with_picture in (("As sketched", True), ("Something else", False)):
        before = run_id(page)
        await generate(page, task)
        await page.wait_for_url(lambda url, before=before: before not in url)
        await expect_status(page, "passed")
        assert model.requests[-1].has_image == with_picture
