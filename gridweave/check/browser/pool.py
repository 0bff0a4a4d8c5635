"""Keeps Chromium running, and lends out its tabs."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from gridweave.check.browser.devtools import Chromium
from gridweave.check.browser.packages import Packages
from gridweave.check.browser.tab import Tab
from gridweave.check.tools import capacity

# A tab grows with each frame that it makes.
_FRAMES_IN_A_TAB = 200
_FRAMES_BEFORE_A_SECOND_TAB = 3


class Pool:
    def __init__(self, executable: Path, packages: Packages) -> None:
        self._executable = executable
        self._packages = packages
        self._chromium: Chromium | None = None
        self._launching = asyncio.Lock()
        self._places = asyncio.Semaphore(capacity.pages())
        self._idle: list[Tab] = []
        self._lent = 0

    @contextlib.asynccontextmanager
    async def tab(self, *, new: bool = False) -> AsyncIterator[Tab]:
        """A tab whose user raises, or is cancelled, may still be running code, and is not lent again."""
        async with self._places:
            tab = await (self.new_tab() if new else self._take())
            self._lent += 1
            try:
                yield tab
            except BaseException:
                tab.close()
                raise
            finally:
                self._lent -= 1
            if tab.chromium.alive and tab.frames_made < _FRAMES_IN_A_TAB and len(self._idle) < capacity.pages():
                tab.prepare()
                self._idle.append(tab)
            else:
                tab.close()

    async def new_tab(self) -> Tab:
        """One outside the pool, for the caller to close."""
        return await Tab.open(await self._running(), self._packages)

    def last_words(self) -> str:
        return self._chromium.last_words if self._chromium else ""

    async def close(self) -> None:
        async with self._launching:
            await self._stop()

    async def _take(self) -> Tab:
        await self._running()
        # The tabs take turns, so that each makes its next frame while the other works. A few checks are not worth a
        # second tab.
        if len(self._idle) > 1:
            return self._idle.pop(0)
        if self._idle and (self._lent or self._idle[0].frames_made < _FRAMES_BEFORE_A_SECOND_TAB):
            return self._idle.pop()
        return await self.new_tab()

    async def _running(self) -> Chromium:
        async with self._launching:
            if not (self._chromium and self._chromium.alive):
                await self._stop()
                self._chromium = await Chromium.launch(self._executable)
            return self._chromium

    async def _stop(self) -> None:
        while self._idle:
            self._idle.pop().close()
        if self._chromium:
            await self._chromium.close()
            self._chromium = None
