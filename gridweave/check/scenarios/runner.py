"""Runs a file's scenarios, from the plan to what was seen."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave.check.browser import Browsers, Build, Seen
from gridweave.check.browser.scenario import Scenario
from gridweave.check.scenarios import outcome
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.search import Search
from gridweave.check.scenarios.single import plan_for_one_file
from gridweave.check.static.analysis import Analysis
from gridweave.check.static.tools import Tools
from gridweave.check.steps import Step
from gridweave.check.verdict import Diagnostic, Stage

if TYPE_CHECKING:
    from gridweave.check.scenarios.app import Wirings
    from gridweave.check.scenarios.project import ProjectPlanner
    from gridweave.check.workspace.scripts import Scripts


@dataclass(frozen=True)
class Shown:
    """What a preview mounts."""

    build: Build
    scenario: Scenario
    prebuilt: Path


@dataclass(frozen=True)
class Ran:
    seen: Seen
    candidates: frozenset[str] = frozenset()
    """The words that the page's style sheet was built from."""
    shown: Shown | None = None


class Runner:
    def __init__(self, tools: Tools, browsers: Browsers) -> None:
        self._tools = tools
        self._browsers = browsers
        self._wirings: dict[Scripts, Wirings] = {}

    def using(self, tools: Tools) -> "Runner":
        other = copy.copy(self)
        other._tools = tools
        return other

    async def run(self, analysis: Analysis, stages: Sequence[Stage], steps: Sequence[Step]) -> Ran:
        assert analysis.syntax
        not_run = partial(outcome.not_run, stages=stages, has_steps=bool(steps))
        planner = self._planner(analysis)
        if planner and not planner.has_something_to_run:
            return Ran(not_run("it exports no component", is_a_component=False))
        plan, prebuilt = await self._plan(analysis, planner)
        if plan.reason or plan.is_empty:
            return Ran(not_run(plan.reason or "it exports no component", is_a_component=not plan.is_empty))
        search = await self._browsers.run(prebuilt, plan.build, partial(Search, plan, stages, steps))
        shown = Shown(plan.build, main.scenario, prebuilt) if (main := search.main) else None

        callers, missing = None, outcome.unmounted(search, analysis.syntax)
        if planner and missing and planner.app.ancestors and not search.session.hung:
            wider = await planner.plan_with_callers(missing[0].subject.first)
            targets = [each.subject.first.parts[-1].export or "default" for each in missing]
            make = partial(Search, wider, stages, () if search.accepted else steps, targets)
            callers = await self._browsers.run(planner.prebuilt, wider.build, make)
            if not shown and (main := callers.main):
                shown = Shown(wider.build, main.scenario, planner.prebuilt)
        return Ran(outcome.seen_in(search, callers, analysis.syntax, has_steps=bool(steps)), plan.candidates, shown)

    async def to_show(self, analysis: Analysis) -> Shown | None:
        """Code that takes nothing is shown as it is. For other code, only a run tells which scenario shows most."""
        planner = self._planner(analysis)
        plan, prebuilt = await self._plan(analysis, planner)
        first = next(iter([*plan.given, *(each.first for each in plan.subjects)]), None)
        is_plain = not planner and len(plan.subjects) == 1 and first and first.parts[-1].shape is None
        found = None if is_plain else (await self.run(analysis, ["render"], ())).shown
        return found or (Shown(plan.build, first, prebuilt) if first else None)

    async def _plan(self, analysis: Analysis, planner: "ProjectPlanner | None") -> tuple[Plan, Path]:
        if planner:
            return await planner.plan(), planner.prebuilt
        return await plan_for_one_file(analysis, self._tools), self._tools.stack.prebuilt

    def _planner(self, analysis: Analysis) -> "ProjectPlanner | None":
        if not self._tools.stack.is_project:
            return None
        from gridweave.check.scenarios.app import Wirings
        from gridweave.check.scenarios.project import ProjectPlanner
        from gridweave.check.workspace.tools import ProjectTools

        assert isinstance(self._tools, ProjectTools)
        wirings = self._wirings.setdefault(self._tools.scripts, Wirings(self._tools.scripts))
        return ProjectPlanner(analysis, self._tools, wirings)


def is_in_doubt(seen: Seen) -> bool:
    """Whether the version before a change could turn what was seen into an error."""
    return bool(seen.unverified) or any(each.is_crash and each.severity == "warning" for each in seen.diagnostics)


def compared(now: Seen, before: Seen) -> Seen:
    """A made-up input on which the version before worked is one that the code must still take."""
    had = {each.name: each.status for each in before.scenarios}
    known = {(each.code, each.subject) for each in before.diagnostics}

    def judged(each: Diagnostic) -> Diagnostic:
        is_new = (
            each.is_crash
            and had.get(each.scenario or "", "passed") == "passed"
            and (each.code, each.subject) not in known
        )
        return each.model_copy(update={"severity": "error"}) if is_new and before.has_mounted else each

    diagnostics = [judged(each) for each in now.diagnostics]
    if (
        now.unverified
        and before.has_mounted
        and not before.unverified
        and not any(each.severity == "error" for each in diagnostics)
    ):
        message = f"It mounted before this change, and does not now. {now.unverified.split('. ')[0]}."
        diagnostics.append(
            Diagnostic(
                stage="render",
                code="no-longer-mounts",
                message=message,
                hint="Keep it working with the inputs and providers that it had.",
            )
        )
    return replace(now, diagnostics=diagnostics)
