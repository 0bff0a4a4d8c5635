"""The static stages, side by side."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from gridweave.check.code import component
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.findings import Finding, Reporter
from gridweave.check.hints.adviser import Adviser
from gridweave.check.reply import fragments
from gridweave.check.static import bundle, hooks, typecheck, typescript
from gridweave.check.static.links import Links
from gridweave.check.static.styles.stage import Styles
from gridweave.check.static.tools import Tools
from gridweave.check.tools.tasks import Tasks
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.verdict import STAGES, Stage

T = TypeVar("T")


class Analysis:
    """One file's way through the static stages. `bundle` comes first, and the browser may start once it is done."""

    def __init__(self, source: Source, tools: Tools, through: Stage) -> None:
        self.source = source
        self.findings: list[Finding] = []
        self.ms: dict[Stage, float] = {}
        """For the stages that ran."""
        self.syntax: Syntax | None = None
        """None if the file does not parse."""
        self.styles: Styles | None = None
        self.compiled: bundle.Compiled | None = None
        """None if the file does not bundle."""
        self.links = Links(tools.catalogue, ())
        self._tools = tools
        self._wanted = STAGES[: STAGES.index(through) + 1]
        self._began = time.perf_counter()

    async def bundle(self, tasks: Tasks) -> None:
        toolchain = self._tools.toolchain
        # TypeScript takes the longest, so it is asked first, before it is known whether the file parses.
        if "types" in self._wanted:
            self._program = self._tools.program(self.source)
            self._compiling_types = tasks.start(self._timed(partial(typescript.run_compiler, project=self._program)))
        compiling = tasks.start(self._tools.compile(self.source))
        parsing = tasks.start(toolchain.call("syntax", "parse", **self.source.for_tools))
        if "hooks" in self._wanted:
            self._linting = tasks.start(self._timed(hooks.run_linter))
        syntax = Syntax(self.source, await parsing)
        self.findings += fragments.find_fragment(syntax)
        self.ms["reply"] = _ms_since(self._began)
        if self.findings or "bundle" not in self._wanted:
            return
        compiled = await compiling
        self.findings += compiled.errors or ([bundle.parse_error(syntax)] if syntax.errors else [])
        if not syntax.errors and not any(each.diagnostic.code == "syntax" for each in compiled.errors):
            self.syntax = syntax
            self.links = await self._tools.link(syntax, compiled.script)
            self._add(
                [*self.links.faults, *bundle.check_imports(self._adviser(syntax)), *component.check_exports(syntax)]
            )
        self.compiled = None if self.findings else compiled
        self.ms["bundle"] = _ms_since(self._began)

    async def finish(self) -> None:
        """`types`, `hooks` and `styles`."""
        if not self.syntax:
            return
        if "styles" in self._wanted:
            began = time.perf_counter()
            self.styles = Styles(self.syntax, self._tools.tailwind, self.links)
            self.findings += await self.styles.check_source()
            self.ms["styles"] = _ms_since(began)
        if "hooks" in self._wanted:
            items, self.ms["hooks"] = await self._linting
            self.findings += hooks.check_hooks(items, self.syntax)
        if "types" in self._wanted:
            complaints, self.ms["types"] = await self._compiling_types
            adviser = self._adviser(self.syntax)
            found = await typecheck.check_types(complaints, adviser, self._tools.toolchain, self._program)
            self.findings += [await self.links.with_declaration(each) for each in found]

    def give_up(self, why: str) -> None:
        """The file itself keeps the tools from working."""
        hint = "Write it with less nesting, and with shorter expressions."
        self.findings = [Reporter("bundle", self.source)("too-complex", why, hint, at=None)]
        self.syntax = self.styles = self.compiled = None
        self.ms = {"reply": 0}

    def _add(self, findings: list[Finding]) -> None:
        self.findings += [each for each in findings if each.diagnostic.code not in self.links.waived]

    def _adviser(self, syntax: Syntax) -> Adviser:
        return Adviser(syntax, self.links.catalogue)

    async def _timed(self, work: Callable[[Source, Toolchain], Awaitable[T]]) -> tuple[T, float]:
        return await work(self.source, self._tools.toolchain), _ms_since(self._began)


def _ms_since(began: float) -> float:
    return round((time.perf_counter() - began) * 1000, 1)
