"""One real server and one Chromium for all the viewer's tests. Every page must end with a clean console."""

import pytest
from playwright.async_api import async_playwright, expect

from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from tests.support.provider import Provider
from tests.support.server import Server
from tests.viewer.scripted import pupil

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def model():
    with Provider(respond=pupil) as provider:
        yield provider


@pytest.fixture(scope="session")
def server(model, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("viewer"), model.env()) as running:
        yield running


@pytest.fixture(scope="session")
async def chromium():
    async with async_playwright() as playwright:
        # As in desktop Chrome, where a sandboxed frame has a process of its own.
        browser = await playwright.chromium.launch(
            executable_path=ensure_browser(Settings.load().browser), args=["--site-per-process"]
        )
        yield browser
        await browser.close()


@pytest.fixture
def complaints():
    """The viewer's console errors and its requests to other hosts. A test that expects one takes it out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
async def page(chromium, server, complaints):
    context = await chromium.new_context(
        base_url=server.url,
        viewport={"width": 1366, "height": 768},
        permissions=["clipboard-read", "clipboard-write"],
    )
    opened = await context.new_page()

    def hear(message):
        in_preview = "/gepa/packages/" in message.location["url"]
        if message.type == "error" and not in_preview:
            complaints.append(message.text)

    def thrown(error):
        if "/viewer/" in (error.stack or ""):
            complaints.append(error.stack)

    def requested(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            complaints.append(request.url)

    opened.on("console", hear)
    opened.on("pageerror", thrown)
    opened.on("request", requested)
    yield opened
    await context.close()
