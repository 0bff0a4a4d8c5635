"""A browser tab with a process of its own, in which one component at a time gets a fresh sandboxed frame.

A frame takes a few milliseconds to make, and V8 keeps the packages compiled from one frame to the next.
"""

import asyncio
import base64
import contextlib
import json
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from typing import Any, Self, TypeVar

from gridweave.check.browser.devtools import Chromium, CommandError, Json, PageGoneError
from gridweave.check.browser.packages import Packages
from gridweave.check.tools.deadlines import deadline
from gridweave.errors import ToolchainError

T = TypeVar("T")

WIDTH, HEIGHT = 1280, 720
HANG_SECONDS = 3.5
"""Of processor time in one step. Time spent waiting for a busy machine does not count."""

_BUSY_SECONDS = 30
"""The same, for a step in which timers keep coming and each of them ends."""
_MOST_BYTES = 1024**3
"""V8 bounds its own heap, but not buffers, canvases or the document."""
_POLL_SECONDS = 0.2
_STALL_SECONDS = 30
_ADDRESS = "https://app.invalid/"
_FRAME_POLICY = (
    "sandbox allow-scripts allow-forms; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; connect-src data: blob:; "
    "form-action 'none'"
)
_FRAME = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Component</title><body><div id="root"></div>'
# A waiting frame loads these if the last component did. They are slow to load, and loading them changes no page.
_PRELOADED = {
    "recharts": ("ResponsiveContainer", "XAxis", "LineChart", "Tooltip", "YAxis", "CartesianGrid", "Line", "Bar"),
    "motion/react": ("motion",),
    "framer-motion": ("motion",),
    "lucide-react": ("Icon",),
    "@/lib/utils": ("cn",),
}


class HangError(Exception):
    """The page has been computing for too long."""


class LeftError(Exception):
    """The component took its frame to another address."""


class Tab:
    def __init__(self, chromium: Chromium, packages: Packages, context: str, session: str) -> None:
        self.chromium = chromium
        self.session = session
        self.frames_made = 0
        self._packages = packages
        self._context = context
        self._processes: set[int] = set()
        self._given: set[str] = set()
        self._theme: str | None = None
        self._last_imports: Collection[str] = ()
        self._expected: Json | None = None
        self._spare: asyncio.Task[None] | None = None
        self.handlers: dict[str, Callable[[Json], None]] = {"Fetch.requestPaused": self._answer_request}
        chromium.listeners[session] = self.handlers

    @classmethod
    async def open(cls, chromium: Chromium, packages: Packages) -> Self:
        # The tab's process is the one that is new, so tabs open one at a time.
        async with chromium.opening, _unless_stalled(chromium):
            before = await _processor_times(chromium)
            context = (await chromium.send("Target.createBrowserContext"))["browserContextId"]
            target = await chromium.send("Target.createTarget", url="about:blank", browserContextId=context)
            session = (await chromium.send("Target.attachToTarget", **target, flatten=True))["sessionId"]
            tab = cls(chromium, packages, context, session)
            try:
                await tab._set_up()
                tab._processes = (await _processor_times(chromium)).keys() - before.keys()
            except BaseException:
                tab.close()
                raise
        return tab

    async def _set_up(self) -> None:
        self._expected = _document("<!doctype html><body>", "default-src 'none'; frame-src *")
        self.give([self._packages.runtime("check")], at_once=False)
        await asyncio.gather(
            self.send("Page.enable"),
            self.send("Inspector.enable"),
            self.send("Fetch.enable"),
            self.send(
                "Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False
            ),
            self.send("Emulation.setFocusEmulationEnabled", enabled=True),
            self.send("Emulation.setTimezoneOverride", timezoneId="UTC"),
            self.send("Emulation.setLocaleOverride", locale="en-US"),
            self.set_theme("light"),
        )
        await self.send("Page.navigate", url=_ADDRESS)
        await self.evaluate(self._packages.source(self._packages.runtime("host")))

    def send(self, method: str, /, **params: Any) -> asyncio.Future[Json]:
        return self.chromium.send(method, self.session, **params)

    async def set_theme(self, theme: str) -> None:
        """What the system prefers. It outlasts the frame."""
        if theme != self._theme:
            self._theme = theme
            media = [{"name": "prefers-color-scheme", "value": theme}]
            await self.watch(self.send("Emulation.setEmulatedMedia", features=media))

    def prepare(self) -> None:
        """Throw the frame away, and start on the next."""
        self._spare = asyncio.create_task(self._make_frame())
        self._spare.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def fresh_frame(self, files: Iterable[str], imports: Collection[str]) -> None:
        spare, self._spare = self._spare, None
        await (spare or self._make_frame())
        self.give(files)
        self._last_imports = imports

    async def call(self, command: str, seconds: float | None = None, /, **given: Any) -> Any:
        """Run one of the commands of `esbuild/runtime/check.ts` in the frame."""
        reply = json.loads(await self.evaluate(f"host.call({json.dumps(command)},{json.dumps(given)})", seconds))
        if "busy" in reply:
            limit = await self.processor_time() + _BUSY_SECONDS
            while "busy" in (reply := json.loads(await self.evaluate("host.next()"))):
                if await self.processor_time() > limit:
                    raise HangError
        if "left" in reply:
            raise LeftError
        if "failure" in reply:
            raise ToolchainError(f"The checking page failed at {command}: {reply['failure']}")
        return reply["result"]

    async def evaluate(self, expression: str, seconds: float | None = None) -> Any:
        """Run an expression in the page around the frame."""
        reply = await self.watch(self.send("Runtime.evaluate", expression=expression, awaitPromise=True), seconds)
        if "exceptionDetails" in reply:
            raise ToolchainError(f"The checking page failed: {reply['result'].get('description')}")
        return reply["result"].get("value")

    async def watch(self, answer: asyncio.Future[T], seconds: float | None = None) -> T:
        """Wait for an answer, unless the page computes for too long without giving it."""
        first = last = None
        idle_polls = 0  # and not the clock, which runs on while this process is paused
        while not (await asyncio.wait([answer], timeout=_POLL_SECONDS))[0]:
            used = await self.processor_time()
            first = used if first is None else first
            if used - first > (seconds or HANG_SECONDS):
                raise HangError
            if self._memory() > _MOST_BYTES:
                raise PageGoneError
            if last is None or used > last + 0.1:
                last, idle_polls = used, 0
            elif (idle_polls := idle_polls + 1) * _POLL_SECONDS > _STALL_SECONDS:
                self.chromium.kill()
        try:
            return answer.result()
        except CommandError as error:
            # A command is also refused when the page's process ends under it.
            raise PageGoneError from error

    async def processor_time(self) -> float:
        async with _unless_stalled(self.chromium):
            times = await _processor_times(self.chromium)
        return sum(times.get(process, 0) for process in self._processes)

    def _memory(self) -> int:
        import psutil

        with contextlib.suppress(psutil.Error):
            return sum(psutil.Process(each).memory_info().rss for each in self._processes)
        return 0

    def close(self) -> None:
        if self._spare:
            self._spare.cancel()
        self.chromium.forget(self.session)
        self.chromium.send("Target.disposeBrowserContext", browserContextId=self._context)

    async def _make_frame(self) -> None:
        self.frames_made += 1
        needs = self._packages.needs()
        self.give(needs.files, at_once=False)
        self._expected = _document(_FRAME, _FRAME_POLICY)
        await self.evaluate("host.open()")
        likely = [(each, name) for each in _PRELOADED if each in self._last_imports for name in _PRELOADED[each]]
        if self._packages.runtime("axe") in self._given:
            likely.append(("axe-core", "axe"))
        await self.call("prepare", links=self._packages.needs(self._last_imports).links, likely=likely)

    def give(self, files: Iterable[str], *, at_once: bool = True) -> None:
        """A file crosses the pipe once, and is then run in each new frame."""
        for file in files:
            if file not in self._given:
                self._given.add(file)
                source = self._packages.source(file)
                self.send("Page.addScriptToEvaluateOnNewDocument", source=source, runImmediately=at_once)

    def _answer_request(self, paused: Json) -> None:
        # No request leaves. "No content" also ends a navigation without touching the page.
        reply: Json = {"responseCode": 204}
        if self._expected and paused["request"]["url"] == _ADDRESS:
            reply, self._expected = self._expected, None
        self.send("Fetch.fulfillRequest", requestId=paused["requestId"], **reply)


@contextlib.asynccontextmanager
async def _unless_stalled(chromium: Chromium) -> AsyncIterator[None]:
    """A browser that has stopped answering is ended, which fails whatever waits for it."""
    with deadline(_STALL_SECONDS, chromium.kill):
        yield


def _document(html: str, policy: str) -> Json:
    headers = [{"name": "Content-Type", "value": "text/html"}, {"name": "Content-Security-Policy", "value": policy}]
    return {"responseCode": 200, "responseHeaders": headers, "body": base64.b64encode(html.encode()).decode()}


async def _processor_times(chromium: Chromium) -> dict[int, float]:
    processes = (await chromium.send("SystemInfo.getProcessInfo"))["processInfo"]
    return {each["id"]: each["cpuTime"] for each in processes if each["type"] == "renderer"}
