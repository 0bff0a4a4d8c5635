"""A Chromium process, spoken to in the DevTools protocol over a pipe.

Chromium exits when the pipe closes, so it cannot outlive this process, and no port is open for others to reach.
"""

import asyncio
import contextlib
import itertools
import json
import os
import shutil
import signal
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

Json = dict[str, Any]

_HEAP_MEGABYTES = 512
_LARGEST_MESSAGE = 64 * 1024 * 1024
NO_SANDBOX = "No usable sandbox"

_FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    # No name or address resolves, and whatever would go round the resolver is sent to a proxy that has no address.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
    # A frame in its host's process finds the packages already compiled.
    "--disable-features=IsolateSandboxedIframes,SpareRendererForSitePerProcess,Translate",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-backgrounding-occluded-windows",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",  # It would drop changes of address, which come fast on a virtual clock.
    "--disable-gpu",
    "--disable-frame-rate-limit",  # A screenshot then waits for no screen refresh.
    "--disable-dev-shm-usage",
    "--disable-smooth-scrolling",
    "--hide-scrollbars",
    "--mute-audio",
    "--lang=en-US",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    # Left to itself, V8 lets old frames pile up until the heap is several times what is in use.
    f"--js-flags=--max-old-space-size={_HEAP_MEGABYTES} --no-flush-bytecode --heap-growing-percent=30",
]


class BrowserGoneError(Exception):
    """Chromium has exited."""


class PageGoneError(Exception):
    """A page's process has exited."""


class CommandError(Exception):
    """Chromium refused a command."""


class Chromium:
    def __init__(self, process: asyncio.subprocess.Process, profile: Path) -> None:
        self._process = process
        self._profile = profile
        self._ids = itertools.count(1)
        self._waiting: dict[int, tuple[str | None, asyncio.Future[Json]]] = {}
        self._crashed: set[str] = set()
        self.listeners: dict[str, dict[str, Callable[[Json], None]]] = {}
        """By session, then by the name of the event."""
        self._killed = False
        self.opening = asyncio.Lock()
        self.last_words = ""
        """Why Chromium gave up, if it said: something such as a library that it lacks."""
        self._reader = asyncio.create_task(self._read())
        self._log_reader = asyncio.create_task(self._read_log())

    @classmethod
    async def launch(cls, executable: Path) -> Self:
        profile = Path(tempfile.mkdtemp(prefix="gridweave-browser-"))
        flags = [*_FLAGS, f"--user-data-dir={profile}"]
        # Chromium refuses to start as root with its sandbox on. The setting is never taken from `.env`.
        if os.geteuid() == 0 or os.environ.get("GRIDWEAVE_BROWSER_SANDBOX") == "off":
            flags.append("--no-sandbox")
        # Chromium wants the pipe on descriptors 3 and 4. The shell also tidies up if this process is killed.
        script = 'profile=$1; shift; "$@" 3<&0 4>&1 </dev/null >/dev/null; rm -rf "$profile"'
        process = await asyncio.create_subprocess_exec(
            *("/bin/sh", "-c", script, "gridweave-browser", str(profile), str(executable), *flags),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "LD_LIBRARY_PATH")},
            limit=_LARGEST_MESSAGE,
            start_new_session=True,
        )
        return cls(process, profile)

    @property
    def alive(self) -> bool:
        return not (self._killed or self._reader.done())

    def send(self, method: str, session: str | None = None, /, **params: Any) -> asyncio.Future[Json]:
        """Sends at once, so that several commands can be under way before the first is awaited."""
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        # Nobody need wait for an answer, so a failure must not be logged as overlooked.
        answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        if not self.alive:
            answer.set_exception(BrowserGoneError())
        elif session in self._crashed:
            answer.set_exception(PageGoneError())
        else:
            assert self._process.stdin
            message = {"id": (number := next(self._ids)), "method": method, "params": params}
            self._waiting[number] = (session, answer)
            with contextlib.suppress(RuntimeError):  # The pipe has just closed, which the reader will report.
                self._process.stdin.write(
                    json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0"
                )
        return answer

    def forget(self, session: str) -> None:
        self._fail(session)
        self._crashed.discard(session)
        self.listeners.pop(session, None)

    def kill(self) -> None:
        self._killed = True
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)

    async def close(self) -> None:
        self.kill()
        await asyncio.gather(self._reader, self._log_reader)
        await self._process.wait()
        shutil.rmtree(self._profile, ignore_errors=True)

    async def _read(self) -> None:
        assert self._process.stdout
        try:
            with contextlib.suppress(asyncio.IncompleteReadError, asyncio.LimitOverrunError, ConnectionError):
                while True:
                    self._receive(json.loads((await self._process.stdout.readuntil(b"\0"))[:-1]))
        finally:
            for _, answer in self._waiting.values():
                if not answer.done():
                    answer.set_exception(BrowserGoneError())

    async def _read_log(self) -> None:
        assert self._process.stderr
        async for line in self._process.stderr:
            text = line.decode(errors="replace").strip()
            if "FATAL" in text or NO_SANDBOX in text or not text.startswith(("[", "#")):
                self.last_words = self.last_words or text[:400]

    def _receive(self, message: Json) -> None:
        if "id" not in message:
            session = message.get("sessionId", "")
            if message["method"] == "Inspector.targetCrashed":
                self._crashed.add(session)
                self._fail(session)
            elif listener := self.listeners.get(session, {}).get(message["method"]):
                listener(message["params"])
            return
        _, answer = self._waiting.pop(message["id"], (None, None))
        if answer is None or answer.done():
            return
        if "error" in message:
            answer.set_exception(CommandError(message["error"]["message"]))
        else:
            answer.set_result(message["result"])

    def _fail(self, session: str) -> None:
        for number, (owner, answer) in list(self._waiting.items()):
            if owner == session:
                del self._waiting[number]
                if not answer.done():
                    answer.set_exception(PageGoneError())
