"""Finds the line at which a component hangs.

A debugger cannot be attached to a page that is busy, and one attached to every page would slow every check. So the
steps that led to the hang are run again in another tab, under the debugger, and paused.
"""

import asyncio
import contextlib
import re

from gridweave.check.browser.devtools import BrowserGoneError, Json, PageGoneError
from gridweave.check.browser.page import Page
from gridweave.check.browser.pool import Pool
from gridweave.check.browser.positions import Location
from gridweave.check.browser.tab import HangError, LeftError, Tab
from gridweave.check.tools import deadlines

_MODULE_FILE = re.compile(r"module-(\d+)\.js")
_ALLOWED_SECONDS = 3
_SAMPLE_SECONDS = 0.1
_SAME_SAMPLES = 3


async def locate_hang(pool: Pool, page: Page) -> Location | None:
    found: list[Location] = []
    with contextlib.suppress(TimeoutError, BrowserGoneError, PageGoneError, HangError, LeftError):
        async with deadlines.timeout(_ALLOWED_SECONDS):
            with contextlib.closing(await pool.new_tab()) as tab:
                await _sample(tab, page, found)
    return found[-1] if found else None


async def _sample(tab: Tab, page: Page, found: list[Location]) -> None:
    *earlier, last = page.history
    for step in earlier:
        await step(tab)
    scripts: dict[str, int] = {}
    pauses: asyncio.Queue[Json] = asyncio.Queue()
    tab.handlers["Debugger.paused"] = pauses.put_nowait
    tab.handlers["Debugger.scriptParsed"] = lambda script: scripts.update(
        {script["scriptId"]: int(named[1])} if (named := _MODULE_FILE.fullmatch(script["url"])) else {}
    )
    await tab.send("Debugger.enable")
    stuck = asyncio.ensure_future(last(tab))
    stuck.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        while len(found) < _SAME_SAMPLES or len(set(found[-_SAME_SAMPLES:])) > 1:
            await asyncio.sleep(_SAMPLE_SECONDS)
            tab.send("Debugger.pause")
            places = [each["location"] for each in (await pauses.get())["callFrames"]]
            own = [at for at in places if at["scriptId"] in scripts]
            frames = [(scripts[at["scriptId"]], at["lineNumber"] + 1, at["columnNumber"] + 1) for at in own]
            if place := page.positions.loop_around(frames) or page.positions.first(frames):
                found.append(place)
            tab.send("Debugger.resume")
    finally:
        stuck.cancel()
