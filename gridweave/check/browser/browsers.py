"""The browser of one stack. It holds one build of the packages, and a project's is made again when it needs more."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from gridweave.check.browser.build import Build, Seen
from gridweave.check.browser.stages import Browser
from gridweave.check.steps import Step
from gridweave.check.tools.leases import Leases
from gridweave.check.verdict import Stage
from gridweave.install.browser import ensure_browser


class Browsers:
    def __init__(self, configured: str | None) -> None:
        self._configured = configured
        self._executable: Path | None = None
        self._finding = asyncio.Lock()
        self._open: Leases[Browser] = Leases(most=1)

    async def start(self, prebuilt: Path) -> None:
        async with self._holding(prebuilt) as browser:
            await browser.start()

    async def run(self, prebuilt: Path, build: Build, through: Stage, accept: Sequence[Step]) -> Seen:
        async with self._holding(prebuilt) as browser:
            return await browser.run(build, through, accept)

    async def close(self) -> None:
        await self._open.close()

    @asynccontextmanager
    async def _holding(self, prebuilt: Path) -> AsyncIterator[Browser]:
        async with self._finding:
            self._executable = self._executable or await asyncio.to_thread(ensure_browser, self._configured)
        async with self._open.lease(None, prebuilt, partial(Browser, self._executable, prebuilt)) as browser:
            yield browser
