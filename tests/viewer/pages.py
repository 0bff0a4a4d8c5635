"""Driving the viewer as a user does, by accessible names."""

import re

from playwright.async_api import expect

from gridweave.install.paths import ASSETS

_AXE = ASSETS / "node_modules/axe-core/axe.min.js"
_SERIOUS = """async () => (await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html} ${node.failureSummary}`))"""
_TOO_WIDE = "[document.documentElement, document.querySelector('main')].some((e) => e.scrollWidth > e.clientWidth)"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def preview(page):
    return page.frame_locator("iframe")


def run_id(page):
    return page.url.rsplit("/", 1)[1]


async def expect_status(page, status):
    await expect(page.get_by_role("status").filter(has_text=re.compile(f"^{status}"))).to_be_visible(timeout=90_000)


async def generate(page, task):
    await page.get_by_label("Task").fill(task)
    await button(page, "Generate").click()


def finished_run(server, task, **brief):
    """The address of a component's run that was made without the viewer."""
    events = server.events("POST", "/gepa/run-experiment", json={"task": task, **brief})
    return f"/viewer/runs/{events[0]['run_id']}"


async def assert_sound(page):
    """No serious axe finding and no sideways scrolling: light on a laptop, then dark on a phone."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE.read_text())
    laptop = page.viewport_size
    for theme, size in (("light", laptop), ("dark", {"width": 375, "height": 740})):
        await page.emulate_media(color_scheme=theme)
        await page.set_viewport_size(size)
        await expect(page.locator("html")).to_have_attribute("data-theme", theme)
        findings = await page.evaluate(_SERIOUS)
        assert not findings, "\n".join(findings)
        assert not await page.evaluate(_TOO_WIDE), f"The page scrolls sideways at {size}"
    await page.set_viewport_size(laptop)


def view(page, name):
    return page.get_by_role("navigation").get_by_role("link", name=name, exact=True)


def runs_of(server, **filters):
    return server.http.get("/gepa/runs", params=filters).json()["runs"]


async def type_steps(page, steps):
    if not await page.get_by_label("Acceptance steps").is_visible():
        await page.locator("summary", has_text="Acceptance steps").click()
    await page.get_by_label("Acceptance steps").fill(steps)


async def attach(page, label, file):
    async with page.expect_file_chooser() as choosing:
        await button(page, label).click()
    await (await choosing.value).set_files(file)
