"""A project on one side of a change. Each of its files is judged once, when it is first asked for."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace

from gridweave.check.changes.lines import line_at, lines_of
from gridweave.check.changes.matching import Placed
from gridweave.check.changes.survey import Survey, overlooks_null, possible_nulls
from gridweave.check.given import Given
from gridweave.check.judge import Judge, Judged
from gridweave.check.steps import Acceptance
from gridweave.check.tools.tasks import Tasks
from gridweave.check.verdict import STAGES, Stage
from gridweave.check.workspace.tools import ProjectTools


class Side:
    def __init__(self, judge: Judge, tests: Callable[[str], Acceptance], through: Stage, tasks: Tasks) -> None:
        assert isinstance(judge.tools, ProjectTools)
        self.tools, self.imports, self.tree = judge.tools, judge.tools.imports, judge.tools.imports.tree
        self.survey: asyncio.Task[Survey] | None = None
        self._judge, self._through, self._tasks = judge, through, tasks
        self.pages: Mapping[str, tuple[str, ...]] = {}
        """For each user, the imports by which it leads to the change."""
        self._tests = tests
        self._judged: dict[tuple[str, Stage], asyncio.Task[Judged]] = {}
        self._lines: dict[str, list[str]] = {}

    def judged(self, name: str, last: Stage = "accept") -> asyncio.Task[Judged]:
        key = name, min(last, self._through, key=STAGES.index)
        if key not in self._judged:
            self._judged[key] = self._tasks.start(self._with_nulls(*key))
        return self._judged[key]

    async def faults(self, name: str, last: Stage = "accept") -> list[Placed]:
        """All that its check found, in it and in the files that it imports."""
        judged = await self.judged(name, last)
        found = [*judged.static, *(judged.seen.diagnostics if judged.seen else ())]
        files = [(each.imported and each.file) or name for each in found]
        return [Placed(each, file, self._line(file, each.line)) for each, file in zip(found, files, strict=True)]

    async def screenshot(self, name: str, scenario: str) -> bytes | None:
        return (
            await self._judge.judge(
                self.tools.source(name, Given(shown=scenario, pages=self.pages.get(name, ()))), "render", ()
            )
        ).screenshot

    async def _with_nulls(self, name: str, through: Stage) -> Judged:
        source = self.tools.source(name, Given(pages=self.pages[name]) if name in self.pages else None)
        judged = await self._judge.judge(source, through, self._tests(name) if through == "accept" else ())
        if not (self.survey and "types" in judged.ms and overlooks_null(name, self.tools)):
            return judged
        told = {(each.line, each.column) for each in judged.static if each.stage == "types"}
        nulls = possible_nulls((await self.survey).get(name, ()), source)
        return replace(
            judged, static=[*judged.static, *(each for each in nulls if (each.line, each.column) not in told)]
        )

    def _line(self, name: str, number: int | None) -> str:
        if name not in self._lines:
            self._lines[name] = lines_of(self.tree.text(name)) if name in self.tree else []
        return line_at(self._lines[name], number)
