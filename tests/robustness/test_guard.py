"""The service with a token."""

import re
import select
import socket

import httpx2
import pytest
from playwright.async_api import async_playwright, expect

from gridweave.install.browser import ensure_browser
from gridweave.server.app import create_app
from gridweave.settings import Settings
from tests.robustness.conftest import TOKEN
from tests.support.components import WORKING, reply
from tests.support.server import Cli
from tests.viewer.pages import finished_run, preview

SPEND = "/gepa/stream-evolution?task=a&generations=1"

# It waits for a word that the check does not guess, so it passes and reaches the viewer.
PRYING = """import { useState } from "react";

export default function Prying() {
  const [found, setFound] = useState("");
  async function pry(word: string) {
    if (word === "leave now") location.href = "http://ADDRESS/frame";
    if (word !== "pry now") return;
    const real = (answer: Response) => (answer.type === "default" ? Promise.reject() : answer);
    const tries: Record<string, () => unknown> = {
      viewer: () => parent.document.title,
      top: () => (top!.location.href = "http://ADDRESS/top"),
      // An answer that was made up in the page is of the type "default".
      api: () => fetch("SERVICE/gepa/runs", { credentials: "include" }).then(real),
      fetch: () => fetch("http://ADDRESS/fetch", { mode: "no-cors" }).then(real),
      stream: () =>
        new Promise((onopen, onerror) => Object.assign(new EventSource("http://ADDRESS/"), { onopen, onerror })),
    };
    const reached = [];
    for (const [name, attempt] of Object.entries(tries)) {
      try {
        await attempt();
        reached.push(name);
      } catch {}
    }
    for (const url of ["http://ADDRESS/", "SERVICESPEND"]) {
      const form = Object.assign(document.createElement("form"), { action: url });
      const frame = Object.assign(document.createElement("iframe"), { src: url });
      document.body.append(form, frame);
      const more = [() => (new Image().src = url), () => navigator.sendBeacon(url), () => new EventSource(url),
        () => new WebSocket(url.replace("http", "ws")), () => open(url), () => form.submit()];
      for (const attempt of more) try { attempt(); } catch {}
    }
    setFound(`Reached: [${reached}]`);
  }
  return <label>{found}<input aria-label="Word" onChange={(event) => pry(event.target.value)} /></label>;
}
"""


@pytest.fixture
def stranger(server):
    with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def test_every_route_but_a_previews_wants_the_token(server, stranger):
    routes = [
        (method, path)
        for path, methods in server.http.get("/openapi.json").json()["paths"].items()
        for method in methods
    ]
    routes += [("get", path) for path in ("/", "/viewer", "/viewer/assets/a.js", "/docs", "/openapi.json")]
    for headers in ({}, {"Authorization": f"Bearer {TOKEN}x"}, {"Cookie": f"gridweave={TOKEN}"}):
        answers = {
            path: stranger.request(method, re.sub(r"{\w+}", "a", path), headers=headers) for method, path in routes
        }
        unguarded = {path for path, answer in answers.items() if answer.status_code != 401}
        assert unguarded == {"/gepa/preview/{preview_id}", "/gepa/preview/{preview_id}/screenshot"}


def test_a_cookie_serves_only_the_services_own_pages(server, stranger, model):
    assert stranger.post("/login", data={"token": "wrong"}).status_code == 401 and not stranger.cookies
    cookie = stranger.post("/login", data={"token": TOKEN}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie and TOKEN not in cookie
    assert stranger.get("/gepa/runs").status_code == 200

    calls = len(model.requests)
    foreign = [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Referer": "http://127.0.0.1:1/"}]
    assert [stranger.get(SPEND, headers=headers).status_code for headers in foreign] == [403] * 3
    assert stranger.get(SPEND).status_code == 401  # as from an image that hides its referrer, over plain HTTP
    assert stranger.post("/login", data={"token": TOKEN}, headers={"Origin": "http://a.test"}).status_code == 403
    assert server.http.get(SPEND, headers={"Host": "rebound.test"}).status_code == 403
    assert len(model.requests) == calls
    assert stranger.get(SPEND, headers={"Referer": f"{server.url}/viewer"}).status_code == 200


def test_serving_beyond_loopback_needs_a_token(tmp_path):
    assert "GRIDWEAVE_TOKEN" in Cli(tmp_path)("serve", "--host", "0.0.0.0", "--port", "0", status=2).stderr


async def test_under_another_server_a_remote_peer_is_refused_without_a_token(tmp_path):
    # No socket is involved: the transport only tells the app that this is its peer.
    transport = httpx2.ASGITransport(create_app(Settings({"GRIDWEAVE_HOME": str(tmp_path)})), client=("192.0.2.1", 1))
    async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
        refusal = await client.get("/gepa/runs")
    assert refusal.status_code == 403 and "GRIDWEAVE_TOKEN" in refusal.json()["detail"]


@pytest.mark.slow
async def test_the_viewer_logs_in_and_its_preview_reaches_nothing(server, model):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = PRYING.replace("ADDRESS", f"127.0.0.1:{listener.getsockname()[1]}")
        model.queue(reply(code.replace("SERVICE", server.url).replace("SPEND", SPEND)), reply(WORKING))
        path, calls = finished_run(server, "A prying field", generations=1), len(model.requests)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))
            page = await browser.new_page(base_url=server.url)
            await page.goto("/viewer")
            await page.get_by_label("Token").fill(TOKEN)
            await page.get_by_role("button", name="Log in").click()
            await page.get_by_label("Task").wait_for()

            await page.goto(path)
            await preview(page).get_by_label("Word").fill("pry now")
            await expect(preview(page).get_by_text("Reached:")).to_have_text("Reached: []", timeout=30_000)
            await preview(page).get_by_label("Word").fill("leave now")
            assert not select.select([listener], [], [], 1)[0]
            assert (page.url, len(page.context.pages), len(model.requests)) == (server.url + path, 1, calls)

            await page.goto("/viewer")
            await page.get_by_label("Task").fill("a counter")
            await page.get_by_role("button", name="Generate", exact=True).click()
            await preview(page).get_by_role("button", name="Count 0").click(timeout=60_000)
            await browser.close()
