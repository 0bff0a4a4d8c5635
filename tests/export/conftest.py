import pytest
from playwright.async_api import async_playwright, expect

from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings


@pytest.fixture(scope="module")
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))


@pytest.fixture
async def page(chromium):
    """A tab in which any error, or any request that fails, fails the test."""
    tab, problems = await chromium.new_page(), []
    tab.on("pageerror", problems.append)
    tab.on("requestfailed", problems.append)
    tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
    yield tab
    await tab.close()
    assert problems == []


@pytest.fixture
def book_trip(page):
    async def use():
        await expect(page).to_have_title("TripCard")
        await expect(page.locator("main")).to_have_css("padding", "28px")
        await expect(page.locator("main")).to_have_css("background-color", "oklch(0.22 0.008 270)")
        await expect(page.locator(".recharts-bar-rectangle")).to_have_count(2)
        await page.get_by_role("link", name="Trips").click()
        await page.get_by_role("button", name="Book").click()
        await expect(page.get_by_role("dialog", name="To Zürich ✈")).to_have_css("position", "fixed")

    return use
