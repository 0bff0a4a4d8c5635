"""How soon the service and the viewer answer, on a large made-up home.

    python -m benchmarks.viewer [start] [routes] [pages] [stream] [--folder FOLDER]

A page is loaded with an empty browser cache, and timed from the start of navigation until its content has been painted.
Filling the home takes about two minutes.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks import large_home, verdict_components
from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from tests.support.components import reply
from tests.support.provider import Provider, Say
from tests.support.server import Server

TIMES = 3
LONG_CODE = verdict_components.long(0) + "".join(f"export const limit{n} = {n};\n" for n in range(500))

# Notes when each selector first matches, at the end of that frame's paint.
WATCH = """(selectors) => {
  window.painted = {};
  const look = () => {
    for (const selector of selectors) {
      if (selector in painted || !document.querySelector(selector)) continue;
      painted[selector] = 0;
      setTimeout(() => (painted[selector] = performance.now()));
    }
    requestAnimationFrame(look);
  };
  look();
}"""
# The slowest of several clicks, each until the end of the next paint.
CLICK = """async (selector) => {
  let slowest = 0;
  for (const target of [...document.querySelectorAll(selector)].slice(0, 8)) {
    const start = performance.now();
    target.click();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}"""
# The longest time between two frames, until the run has passed.
LONGEST_FRAME = """async () => {
  let longest = 0;
  for (let last = performance.now(); !document.querySelector(".outcome .good"); last = performance.now()) {
    await new Promise(requestAnimationFrame);
    longest = Math.max(longest, performance.now() - last);
  }
  return longest;
}"""


def median_ms(call: Callable[[], object]) -> str:
    times = []
    for _ in range(TIMES):
        started = time.perf_counter()
        call()
        times.append((time.perf_counter() - started) * 1000)
    return f"{statistics.median(times):.0f} ms"


def start(folder: Path, model: Provider) -> None:
    for _ in range(TIMES):
        started = time.perf_counter()
        with Server(folder, model.env()):
            print(f"From `gridweave serve` to a healthy service: {time.perf_counter() - started:.2f} s")


def large_runs(server: Server, model: Provider) -> dict[str, str]:
    store = partial(large_home.store_runs, server.cli.folder / "home")
    model.queue(reply(LONG_CODE))
    return {
        "A component's run of 10,000 events": store("generate", [large_home.long_generation()])[0],
        "A component of 2,000 lines": server.events("GET", "/gepa/stream-evolution?task=long")[0]["run_id"],
        "A training of 200 candidates and 10,000 rollouts": store("train", [large_home.large_training()])[0],
        "The same with 3,000 rollouts, on a prompt of 300 rules": store(
            "train", [large_home.large_training(200, 15, large_home.LONG_PROMPT)]
        )[0],
    }


def routes(folder: Path, model: Provider) -> None:
    with Server(folder, model.env()) as server:
        paths = ["status", "experiments", "runs", "runs?offset=4900", "runs?q=version 49", "prompts/components"]
        paths += ["prompts/long", "memory", "memory?limit=1000", "memory?q=missing icon"]
        named = {path: path for path in paths}
        for title, run_id in large_runs(server, model).items():
            named |= {f"{title}, {route}": f"runs/{run_id}/{route}" for route in ("log", "events")}
        for title, path in named.items():
            get = partial(server.http.get, f"/gepa/{path}")
            print(f"{title}: {len(get().raise_for_status().content) // 1000:,} kB in {median_ms(get)}")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))


def load(browser: Browser, title: str, url: str, parts: dict[str, str], clicks: str) -> None:
    times: dict[str, list[float]] = {}
    for _ in range(TIMES):
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            page = context.new_page()
            page.add_init_script(f"({WATCH})({list(parts.values())})")
            page.goto(url)
            for name, selector in parts.items():
                painted = page.wait_for_function("(selector) => painted[selector]", arg=selector)
                times.setdefault(name, []).append(painted.json_value())
            times.setdefault("slowest click", []).append(page.evaluate(CLICK, clicks))
    print(f"{title}: " + ", ".join(f"{name} {statistics.median(each):.0f} ms" for name, each in times.items()))


def pages(folder: Path, model: Provider) -> None:
    with Server(folder, model.env()) as server, chromium() as browser:
        viewer, runs = f"{server.url}/viewer", large_runs(server, model)
        load(browser, "First screen", viewer, {"form": "form", "examples": ".examples"}, ".examples button")
        load(browser, "5,000 runs", f"{viewer}/runs", {"gallery": ".tile"}, ".pager button")
        load(browser, "20,000 failures", f"{viewer}/memory", {"list": ".failures"}, ".page > button")
        load(browser, "300 rules, 50 versions", f"{viewer}/prompt/long", {"rules": ".rule"}, ".history li button")
        for title, run_id in runs.items():
            parts, clicks = {"tree and log": ".node", "plots": ".recharts-line"}, ".node, [role=tab]"
            if "component" in title:
                parts, clicks = {"timeline": ".generation", "editor": ".cm-line"}, ".version"
            if "lines" in title:
                parts["preview"] = ".stage:not(:has(.loading))"
            load(browser, title, f"{viewer}/runs/{run_id}", parts, clicks)


def stream(folder: Path, model: Provider) -> None:
    text = reply(LONG_CODE)
    pieces = [text[at : at + 8] for at in range(0, len(text), 8)]
    with Server(folder, model.env()) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/viewer")
        model.queue(Say(pieces, gap=0.0005))
        page.get_by_label("Task").fill("long")
        page.keyboard.press("Control+Enter")
        longest = page.evaluate(LONGEST_FRAME)
        ended = server.http.get(f"/gepa/runs/{page.url.rpartition('/')[2]}").json()["finished_at"]
        written = page.locator(".version").inner_text().splitlines()[1]
        print(f"{len(pieces):,} pieces, {written}: longest frame {longest:.0f} ms")
        print(f"The end is shown within {(time.time() - ended) * 1000:.0f} ms")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (start, routes, pages, stream)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(measures))
    parser.add_argument("--folder", type=Path, help="a scratch folder that keeps the filled home for the next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Provider() as provider:
        kept = arguments.folder or Path(scratch)
        if not (kept / "home").exists():
            large_home.fill(kept / "home")
        for name in arguments.names:
            measures[name](kept, provider)
