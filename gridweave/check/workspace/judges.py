"""A warm judge for each project in use, which is replaced when the project's set-up changes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from gridweave.check.judge import Judge
from gridweave.check.tools.leases import Leases
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tools import ProjectTools
from gridweave.check.workspace.tree import Tree

_MOST_KEPT_WARM = 3


class ProjectJudges:
    def __init__(self, built_in: Path, browser: str | None) -> None:
        self._built_in = built_in
        self._browser = browser
        self._looking = asyncio.Lock()
        self._layouts: dict[Path, Layout] = {}
        self._judges: Leases[Judge] = Leases(_MOST_KEPT_WARM)

    @asynccontextmanager
    async def judge_of(self, root: Path) -> AsyncIterator[Judge]:
        async with self._looking:
            layout, tree = await asyncio.to_thread(self._look, root)

        def make() -> Judge:
            return Judge(ProjectTools(layout, tree, self._built_in), self._browser)

        async with self._judges.lease(root, layout.version, make) as judge:
            assert isinstance(judge.tools, ProjectTools)
            judge.tools.look_at(tree)
            yield judge

    async def close(self) -> None:
        await self._judges.close()

    def _look(self, root: Path) -> tuple[Layout, Tree]:
        tree, layout = Tree(root), self._layouts.get(root)
        if not (layout and layout.is_current(tree)):
            layout = self._layouts[root] = Layout(tree)
        return layout, tree
