"""Lends a page to a run of scenarios, and deals with one that hangs or dies."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from gridweave.check.browser.build import Build
from gridweave.check.browser.devtools import NO_SANDBOX, BrowserGoneError, CommandError, PageGoneError
from gridweave.check.browser.hangs import locate_hang
from gridweave.check.browser.packages import Packages
from gridweave.check.browser.page import Page
from gridweave.check.browser.pool import Pool
from gridweave.check.browser.session import Session
from gridweave.check.browser.tab import HangError
from gridweave.errors import ToolchainError

_DEATHS = (BrowserGoneError, PageGoneError, CommandError)


class Run(Protocol):
    session: Session

    async def go(self) -> None: ...


R = TypeVar("R", bound=Run)


class Browser:
    def __init__(self, executable: Path, prebuilt: Path, built_in: Path) -> None:
        self._executable = executable
        self._packages = Packages(prebuilt, built_in)
        self._pool = Pool(executable, self._packages)
        self._starting: asyncio.Task[bool] | None = None

    async def start(self) -> None:
        """Have a tab ready for the first check. This goes on even if the caller is cancelled."""
        self._starting = self._starting or asyncio.create_task(self._open_first_tab())
        if not await asyncio.shield(self._starting):
            self._starting = None
            raise self._dead()

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
            self._starting = None
        await self._pool.close()

    async def _open_first_tab(self) -> bool:
        for _ in range(2):
            with contextlib.suppress(*_DEATHS):
                async with self._pool.tab():
                    return True
        return False

    async def run(self, build: Build, make_run: Callable[[], R]) -> R:
        """A page that dies is tried once more. Only a second death is the code's fault."""
        await self.start()
        with contextlib.suppress(*_DEATHS):
            return await self._attempt(build, make_run(), new_tab=False)
        run = make_run()
        try:
            return await self._attempt(build, run, new_tab=True)
        except _DEATHS as error:
            if not (isinstance(error, PageGoneError) and run.session.trials and run.session.page.has_run_code):
                raise self._dead() from error
            hint = "Look for a loop or an effect that keeps adding to an array, a string or the page."
            run.session.stop("out-of-memory", "The page crashed, most likely for lack of memory", hint)
            return run

    async def _attempt(self, build: Build, run: R, *, new_tab: bool) -> R:
        try:
            async with self._pool.tab(new=new_tab) as tab:
                run.session.page = Page(tab, self._packages, build)
                await run.go()
        except HangError:
            hint = "Make sure that every loop ends: what its condition tests must change on each turn."
            at = await locate_hang(self._pool, run.session.page)
            run.session.stop("hang", "The page stopped responding", hint, at)
        return run

    def _dead(self) -> ToolchainError:
        said = f" It said: {words}" if (words := self._pool.last_words()) else ""
        if NO_SANDBOX in words:
            return ToolchainError(
                f"Chromium ({self._executable}) has no sandbox here, and untrusted code is not run without one. "
                "Install Google Chrome, which brings its own, and set GRIDWEAVE_BROWSER=google-chrome; "
                "or allow unprivileged user namespaces, which Ubuntu and many containers restrict. "
                "On a machine that is thrown away afterwards, as in CI, set GRIDWEAVE_BROWSER_SANDBOX=off."
            )
        return ToolchainError(
            f"Chromium ({self._executable}) did not start, or keeps dying. "
            f"Check that it runs, or set GRIDWEAVE_BROWSER to one that does.{said}"
        )
