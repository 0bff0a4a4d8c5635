"""A second click neither repeats an action nor reaches the button that has taken its place."""

import threading
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.provider import Say
from tests.viewer.pages import button, expect_status, run_id, runs_of, view


@asynccontextmanager
async def clicked_twice(page, target):
    """The page's clock stands still from the first click to the second, which comes when the block ends."""
    await expect(target).to_be_enabled()
    await page.evaluate("""() => {
      const later = window.setTimeout, held = [];
      window.setTimeout = (work, ms) => (ms >= 300 ? held.push(work) : later(work, ms));
      window.release = () => ((window.setTimeout = later), held.forEach((work) => work()));
    }""")
    await target.click()
    second = []
    yield second.append
    await second[0].click(force=True)
    await page.evaluate("release()")


async def test_a_double_click_starts_and_cancels_once(page, server, model):
    model.queue(Say(["Held", "back"], gate=threading.Event()))
    await page.goto("/viewer")
    await page.get_by_label("Task").fill("A twice clicked dial")
    async with clicked_twice(page, button(page, "Generate")) as then:
        await expect(page.get_by_role("textbox", name="Code")).to_have_text("Held")
        then(button(page, "Generate"))
    async with clicked_twice(page, button(page, "Cancel")) as then:
        await expect_status(page, "cancelled")
        then(button(page, "Resume"))
    await expect(button(page, "Resume")).to_be_enabled()
    assert [run["status"] for run in runs_of(server, q="twice clicked")] == ["cancelled"]


async def test_run_all_survives_a_double_click_and_asks_before_a_second_batch(page, server, model):
    model.queue(Say(["Held", "back"], gate=threading.Event()))
    asked = len(model.requests)
    await page.goto("/viewer/runs")
    async with clicked_twice(page, button(page, "Run all")) as then:
        await expect_status(page, "running")
        then(button(page, "Cancel"))
    batch = run_id(page)
    await view(page, "Runs").click()
    await button(page, "Run all").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Start a second batch?")
    assert [run["id"] for run in runs_of(server, kind="batch", status="running")] == [batch]
    model.wait_for_requests(asked + 1)
    server.http.post(f"/gepa/runs/{batch}/cancel")
    server.http.delete(f"/gepa/runs/{batch}").raise_for_status()
