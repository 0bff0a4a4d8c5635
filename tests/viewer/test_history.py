import re
import threading

import pytest
from playwright.async_api import expect

from tests.support.components import WORKING, reply
from tests.support.provider import Say
from tests.viewer.pages import assert_sound, button, expect_status, finished_run, generate, region


async def test_a_failure_is_found_followed_to_its_run_and_forgotten(page, server, model):
    model.queue(reply(f'import "left-pad";\n{WORKING}'), "ADD: Pad with padStart.", reply(WORKING))
    address = finished_run(server, "A padded odometer")
    await page.goto("/viewer/memory")
    await page.get_by_label("Search").fill("left-pad")
    await expect(page).to_have_url(re.compile("q=left-pad"))
    await expect(page.get_by_role("listitem").first).to_contain_text("left-pad")
    group = page.get_by_role("listitem").filter(has_text="left-pad")
    await expect(group).to_contain_text("Pad with padStart.")
    await expect(group.get_by_role("link")).to_have_attribute("href", address)
    await assert_sound(page)

    await button(group, "Forget").click()
    await button(group, "Yes, forget").click()
    await expect(group).to_have_count(0)
    assert "left-pad" not in server.http.get("/gepa/memory").text


@pytest.mark.slow
async def test_run_all_fills_a_gallery(page, model):
    gate = threading.Event()
    card = "export default function Card() {\n  return <p>Mara Lindqvist</p>;\n}\n"
    model.queue(*[reply(card), "No idea."] * 3, reply(card), Say(["Held", "back"], gate=gate))
    await page.goto("/viewer/runs")
    await button(page, "Run all").click()
    gallery = page.get_by_role("list", name="Gallery")
    await expect(region(page, "Summary")).to_contain_text("1 failed", timeout=90_000)
    await page.reload()
    await expect(gallery.get_by_text("Waiting")).to_have_count(10)
    await expect(gallery.locator("img")).not_to_have_js_property("naturalWidth", 0)
    await expect(gallery.locator("img")).to_have_css("scale", "3")
    await assert_sound(page)

    await button(page, "Cancel").click()
    await expect_status(page, "cancelled")
    gate.set()
    await page.get_by_role("link", name="Runs", exact=True).click()
    await gallery.get_by_role("link", name="profile card").click()
    await expect(page.get_by_role("link", name="Studio")).to_have_attribute("aria-current", "page")
    await expect_status(page, "failed")


async def test_runs_are_searched_by_the_words_of_their_task(page, server):
    for task in ("A 50% discount badge", "A 500 error badge"):
        finished_run(server, task)
    await page.goto("/viewer/runs?page=9")
    await page.get_by_label("Search").press_sequentially("BADGE 50%")
    await expect(page).to_have_url(re.compile(r"runs\?q=BADGE\+50%25$"))
    await page.reload()
    await expect(page.get_by_role("list", name="Gallery").get_by_role("link")).to_have_text([re.compile("discount")])


async def test_an_unknown_run_says_what_to_do(page, complaints):
    await page.goto("/viewer/runs/absent")
    await expect(page.get_by_role("alert")).to_contain_text("absent")
    await page.get_by_role("link", name="the list").click()
    await expect(button(page, "Run all")).to_be_visible()
    assert "404" in complaints.pop()


@pytest.mark.slow
async def test_a_lost_server_is_named_and_the_run_is_taken_up_when_it_is_back(page, model, complaints):
    gate = threading.Event()
    model.queue(Say(["```tsx\n// held\n", f"{WORKING}```"], gate=gate))
    await page.goto("/viewer")
    await page.route("**/gepa/runs/*/events*", lambda route: route.abort())
    await page.route(re.compile(r"/log\?after=[1-9]"), lambda route: route.abort())
    await generate(page, "A patient meter")
    await expect(page.get_by_role("alert").first).to_contain_text("The server does not answer")

    await page.unroute_all()
    await expect(page.get_by_text("The server does not answer")).to_have_count(0)
    gate.set()
    await expect_status(page, "passed")
    complaints[:] = [each for each in complaints if "ERR_FAILED" not in each]
