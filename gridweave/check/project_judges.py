"""A warm judge for each project in use, which is replaced when the project's set-up changes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from gridweave.check.judge import Judge
from gridweave.check.location import Overlay
from gridweave.check.tools.leases import Leases
from gridweave.check.tools.recent import Recent
from gridweave.check.verdict_cache import CachingJudge
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tools import ProjectTools
from gridweave.check.workspace.tree import Tree

_MOST_KEPT_WARM = 3

_Name = tuple[Path, bool]
"""A project's root, and whether an overlay changes its set-up."""


class ProjectJudges:
    def __init__(self, built_in: Path, browser: str | None) -> None:
        self._built_in = built_in
        self._browser = browser
        self._looking = asyncio.Lock()
        self._layouts: dict[_Name, Layout] = {}
        self._looks: Recent[tuple[_Name, Layout, Tree]] = Recent(_MOST_KEPT_WARM)
        self._judges: Leases[Judge] = Leases(_MOST_KEPT_WARM)

    @asynccontextmanager
    async def judge_of(self, root: Path, overlay: Overlay, since_ns: int) -> AsyncIterator[Judge]:
        async with self._looking:
            # Looking takes longer the larger the project, so the checks of one folder share one look.
            key = root, tuple(overlay.items())
            if not (look := self._looks.get(key)) or look[2].taken_ns < since_ns:
                look = self._looks.put(key, await asyncio.to_thread(self._look, root, overlay))
        name, layout, tree = look

        def make() -> Judge:
            return CachingJudge(ProjectTools(layout, tree, self._built_in), self._browser)

        async with self._judges.lease(name, layout.version, make) as judge:
            assert isinstance(judge.tools, ProjectTools)
            yield judge.using(judge.tools.seeing(tree))

    async def close(self) -> None:
        await self._judges.close()

    def _look(self, root: Path, overlay: Overlay) -> tuple[_Name, Layout, Tree]:
        tree = Tree(root).under(overlay)
        for name in ((root, False), (root, True)):
            if (layout := self._layouts.get(name)) and layout.is_current(tree):
                return name, layout, tree
        # The two sides of a change are used by turns, so neither may take the place of the other.
        name = root, bool(tree.overlay) and (root, False) in self._layouts
        layout = self._layouts[name] = Layout(tree)
        return name, layout, tree
