"""A warm judge for each stack in use. Each is made when it is first needed."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave.check.judge import Judge
from gridweave.check.location import Overlay, ProjectLocation
from gridweave.check.static.tools import Tools
from gridweave.check.tools.stack import built_in_stack
from gridweave.check.tools.toolchain import Toolchain
from gridweave.install.toolchain import ensure_installed

if TYPE_CHECKING:
    from gridweave.check.project_judges import ProjectJudges


class Judges:
    def __init__(self, browser: str | None) -> None:
        self._browser = browser
        self._root: Path | None = None
        self._built_in: Judge | None = None
        self._projects: ProjectJudges | None = None
        self._setting_up = asyncio.Lock()

    @asynccontextmanager
    async def of(
        self, place: ProjectLocation | None, overlay: Overlay | None = None, since_ns: int | None = None
    ) -> AsyncIterator[Judge]:
        """A project's files are taken as they were at some moment since `since_ns`, or as they are now."""
        async with self._setting_up:
            root = self._root = self._root or await asyncio.to_thread(ensure_installed)
        if place:
            from gridweave.check.project_judges import ProjectJudges

            self._projects = self._projects or ProjectJudges(root, self._browser)
            async with self._projects.judge_of(place.project, overlay or {}, since_ns or time.time_ns()) as judge:
                yield judge
            return
        if not self._built_in:
            stack = built_in_stack(root)
            self._built_in = Judge(Tools(stack, Toolchain(root / "esbuild/toolchain/main.mjs", stack)), self._browser)
        yield self._built_in

    async def close(self) -> None:
        for each in (self._built_in, self._projects):
            if each:
                await each.close()
