"""Runs the stages for one stack, in the right order, on tools that are kept warm."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from gridweave.check.assemble import verdict_of
from gridweave.check.browser import Browsers, Packages, Seen
from gridweave.check.browser.preview import preview_page
from gridweave.check.code.loop_guard import with_guarded_loops
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.scenarios.runner import Runner
from gridweave.check.scenarios.samples import Sample
from gridweave.check.scenarios.single import plan_for_one_file
from gridweave.check.static.analysis import Analysis
from gridweave.check.static.tools import Tools
from gridweave.check.static.typescript import load_declarations
from gridweave.check.steps import Acceptance
from gridweave.check.tools.tasks import Tasks
from gridweave.check.tools.toolchain import ToolchainCrash
from gridweave.check.verdict import Diagnostic, Stage, Verdict, browser_stages
from gridweave.errors import NotFoundError

T = TypeVar("T")

_SIMPLEST = 'export default function Ready() {\n  return <p className="p-4">Ready</p>;\n}\n'
# More would only wait inside the tools, where a wait cannot be told from a hang.
_AT_ONCE = 16


@dataclass(frozen=True)
class Judged:
    """All that the stages found, before what has one cause is told as one."""

    static: Sequence[Diagnostic]
    ms: Mapping[Stage, float]
    through: Stage
    seen: Seen | None
    file: str | None
    bundled: bool

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.static, self.ms, self.through, self.seen, self.file)

    @property
    def screenshot(self) -> bytes | None:
        return self.seen.screenshot if self.seen else None

    @property
    def hung(self) -> bool:
        return bool(self.seen and self.seen.hung)

    def has_reached(self, stage: Stage) -> bool:
        return stage in self.ms or bool(self.seen)

    def with_only(self, static: Sequence[Diagnostic], live: list[Diagnostic]) -> "Judged":
        """A stage whose errors are all left out has passed."""
        if not self.seen:
            return replace(self, static=static)
        stages = [
            each.model_copy(update={"status": "passed"}) if each.status == "failed" else each
            for each in self.seen.stages
        ]
        return replace(self, static=static, seen=replace(self.seen, diagnostics=live, stages=stages))


class Judge:
    def __init__(self, tools: Tools, browser: str | None) -> None:
        self.stack = tools.stack
        self.tools = tools
        self._browsers = Browsers(browser, tools.stack.prebuilt)
        self._runner = Runner(tools, self._browsers)
        self._retrying = asyncio.Lock()
        self._turns = asyncio.Semaphore(_AT_ONCE)

    def using(self, tools: Tools) -> "Judge":
        """With another view of the same tools, and the same browsers."""
        other = copy.copy(self)
        other.tools, other._runner = tools, self._runner.using(tools)
        return other

    @cached_property
    def packages(self) -> Packages:
        return Packages(self.stack.prebuilt, self.stack.prebuilt)

    async def warm(self) -> None:
        if self.stack.is_project:
            await self.judge(Source(_SIMPLEST, "tsx"), "render", ())
            return
        tools = self.tools
        async with Tasks() as tasks:
            browser = tasks.start(self._browsers.start(self.stack.prebuilt))
            await self._retried(lambda: load_declarations(tools.catalogue.offered, tools.toolchain))
            analysis = await self.analyse(Source(_SIMPLEST, "tsx"), "styles")
            await self._retried(lambda: plan_for_one_file(analysis, tools))
            await self._retried(tools.tailwind.vocabulary)
            await browser

    async def close(self) -> None:
        await asyncio.gather(self.tools.toolchain.close(), self._browsers.close())

    async def parse(self, source: Source) -> Syntax:
        toolchain = self.tools.toolchain
        try:
            return Syntax(source, await self._retried(lambda: toolchain.call("syntax", "parse", **source.for_tools)))
        except (ToolchainCrash, RecursionError):
            # Judging the file will tell whose fault that is.
            return Syntax.unreadable(source)

    async def analyse(self, source: Source, through: Stage) -> Analysis:
        """The static stages alone."""
        return (await self._guarded(source, "styles" if browser_stages(through) else through, ()))[0]

    async def judge(self, source: Source, through: Stage, accept: Acceptance) -> Judged:
        analysis, seen = await self._guarded(source, through, accept)
        static = [each.diagnostic for each in analysis.findings]
        bundled = bool(seen.scenarios if seen else analysis.compiled)
        return Judged(static, analysis.ms, through, seen, self.tools.name_of(source), bundled)

    async def preview_page(self, source: Source) -> str:
        analysis = await self.analyse(source, "bundle")
        if analysis.compiled and analysis.syntax and (guarded := with_guarded_loops(analysis.syntax)):
            analysis = await self.analyse(guarded, "bundle")
        if not analysis.compiled:
            raise NotFoundError(f"This preview no longer builds: {analysis.findings[0].diagnostic.message}")
        if not (shown := await self._retried(lambda: self._runner.to_show(analysis))):
            raise NotFoundError("This file exports no component to show.")
        return preview_page(
            shown.build,
            shown.scenario,
            Packages(shown.prebuilt, self.stack.prebuilt) if source.place else self.packages,
        )

    async def sample(self, analysis: Analysis, export: str) -> Sample:
        return await self._retried(lambda: self._runner.sample(analysis, export))

    async def _guarded(self, source: Source, through: Stage, accept: Acceptance) -> tuple[Analysis, Seen | None]:
        """Runs the stages, and tells a file that breaks the tools from tools that are broken."""
        async with self._turns:
            try:
                return await self._retried(lambda: self._run(source, through, accept))
            except ToolchainCrash:
                # If the tools fail on the simplest file too, the fault is ours, and this raises.
                await self._retried(lambda: self._run(Source(_SIMPLEST, "tsx"), "styles", ()))
                why = "The file crashed the compiler twice."
            except RecursionError:
                why = "The file is nested too deeply to check."
        analysis = Analysis(source, self.tools, through)
        analysis.give_up(why)
        return analysis, None

    async def _retried(self, work: Callable[[], Awaitable[T]]) -> T:
        try:
            return await work()
        except ToolchainCrash:
            # One at a time, so that a file which crashes the tools again takes no other with it.
            async with self._retrying:
                return await work()

    async def _run(self, source: Source, through: Stage, accept: Acceptance) -> tuple[Analysis, Seen | None]:
        """The page runs as soon as the file is bundled, beside the other static stages."""
        analysis, stages = Analysis(source, self.tools, through), browser_stages(through)
        async with Tasks() as tasks:
            # Which packages a project's browser must hold is known only once the file is bundled.
            if stages and not self.stack.is_project:
                tasks.start(self._browsers.start(self.stack.prebuilt))
            await analysis.bundle(tasks)
            rest = tasks.start(analysis.finish())
            ran = await self._runner.run(analysis, stages, accept) if stages and analysis.compiled else None
            await rest
        if not ran:
            return analysis, None
        assert analysis.styles
        seen = ran.seen
        analysis.findings += await analysis.styles.check_page(seen.classes, seen.defined_classes, ran.candidates)
        return analysis, seen
