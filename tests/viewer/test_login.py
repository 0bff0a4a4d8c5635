"""Logging in and out, directly and behind a proxy that ends TLS."""

import pytest
from playwright.async_api import expect

from tests.support.server import Server
from tests.support.tls_proxy import tls_proxy
from tests.viewer.pages import button, expect_status, generate, preview, view


@pytest.fixture(scope="module")
def guarded(model, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("guarded"), model.env() | {"GRIDWEAVE_TOKEN": "sesame"}) as running:
        yield running


@pytest.fixture
async def visitor(chromium):
    async with await chromium.new_context(ignore_https_errors=True) as context:
        yield await context.new_page()


async def log_in(page, token):
    await page.get_by_label("token").fill(token)
    await button(page, "Log in").click()


@pytest.mark.parametrize("tells_scheme", [True, False])
async def test_login_runs_and_previews_work_behind_a_tls_proxy(visitor, guarded, tmp_path, tells_scheme):
    async with tls_proxy(guarded.url, tmp_path, tells_scheme=tells_scheme) as proxy:
        await visitor.goto(f"{proxy}/viewer/runs?q=a+b%26c&kind=generate")
        await log_in(visitor, "barley")
        await expect(visitor.get_by_text("not this server's token")).to_be_visible()
        await visitor.goto(visitor.url)
        await log_in(visitor, "sesame")
        await expect(visitor).to_have_url(f"{proxy}/viewer/runs?q=a+b%26c&kind=generate")
        assert [cookie["secure"] for cookie in await visitor.context.cookies()] == [True]

        await view(visitor, "Studio").click()
        await generate(visitor, "A proxied tally")
        await expect_status(visitor, "passed")
        await preview(visitor).get_by_role("button", name="Count 0").click()
        await expect(preview(visitor).get_by_role("button")).to_have_text("Count 1")

        # Another port of the same host has a login of its own.
        await visitor.goto(f"{guarded.url}/viewer")
        await log_in(visitor, "sesame")
        await button(visitor, "Log out").click()
        await expect(button(visitor, "Log in")).to_be_visible()
        await visitor.goto(f"{proxy}/viewer")
        await button(visitor, "Log out").click()
        await expect(button(visitor, "Log in")).to_be_visible()
        assert await visitor.context.cookies() == []
        await visitor.close()
