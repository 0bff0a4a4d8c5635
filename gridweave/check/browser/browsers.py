"""The browser of one stack. It holds one build of the packages, and a project's is made again when it needs more."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from gridweave.check.browser.browser import Browser, R
from gridweave.check.browser.build import Build
from gridweave.check.tools.leases import Leases
from gridweave.install.browser import ensure_browser


class Browsers:
    def __init__(self, configured: str | None, built_in: Path) -> None:
        self._built_in = built_in
        self._configured = configured
        self._executable: Path | None = None
        self._finding = asyncio.Lock()
        self._open: Leases[Browser] = Leases(most=1)

    async def start(self, prebuilt: Path) -> None:
        async with self._holding(prebuilt) as browser:
            await browser.start()

    async def run(self, prebuilt: Path, build: Build, make_run: Callable[[], R]) -> R:
        async with self._holding(prebuilt) as browser:
            return await browser.run(build, make_run)

    async def close(self) -> None:
        await self._open.close()

    async def executable(self) -> Path:
        async with self._finding:
            self._executable = self._executable or await asyncio.to_thread(ensure_browser, self._configured)
        return self._executable

    @asynccontextmanager
    async def _holding(self, prebuilt: Path) -> AsyncIterator[Browser]:
        make = partial(Browser, await self.executable(), prebuilt, self._built_in)
        async with self._open.lease(None, prebuilt, make) as browser:
            yield browser
