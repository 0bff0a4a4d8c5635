"""Runs a file's scenarios, from the plan to what was seen."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave.check.browser import Browsers, Build, Seen
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.trace import traced
from gridweave.check.scenarios import outcome
from gridweave.check.scenarios.given import with_given
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.samples import Sample, Sampling, needs_props
from gridweave.check.scenarios.search import Search
from gridweave.check.scenarios.single import plan_for_one_file
from gridweave.check.static.analysis import Analysis
from gridweave.check.static.tools import Tools
from gridweave.check.steps import Acceptance, must_run
from gridweave.check.verdict import Stage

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

    async def run(self, analysis: Analysis, stages: Sequence[Stage], steps: Acceptance) -> Ran:
        assert analysis.syntax
        not_run = partial(outcome.not_run, stages=stages, has_steps=must_run(steps))
        planner = self._planner(analysis)
        if planner and not planner.has_something_to_run:
            return Ran(not_run("it exports no component", is_a_component=False))
        plan, prebuilt = await self._plan(analysis, planner)
        if plan.reason or plan.is_empty:
            return Ran(
                not_run(plan.reason or "it exports no component", is_a_component=bool(plan.reason) or not plan.is_empty)
            )
        plan = with_given(plan, given := analysis.source.given)
        build = await self._built(plan, stages)
        search = await self._browsers.run(prebuilt, build, partial(Search, plan, stages, steps))
        shown = Shown(plan.build, main.scenario, prebuilt) if (main := search.main) else None

        callers, missing = None, outcome.unmounted(search, analysis.syntax)
        if planner and missing and planner.app.ancestors and not search.session.hung and not (given and given.is_exact):
            wider = await planner.plan_with_callers(missing[0].subject.first)
            targets = [each.subject.first.parts[-1].export or "default" for each in missing]
            make = partial(Search, wider, stages, () if search.acceptor.trials else steps, targets)
            callers = await self._browsers.run(planner.prebuilt, await self._built(wider, stages), make)
            if not shown and (main := callers.main):
                shown = Shown(wider.build, main.scenario, planner.prebuilt)
        return Ran(outcome.seen_in(search, callers, analysis.syntax, has_steps=must_run(steps)), plan.candidates, shown)

    async def to_show(self, analysis: Analysis) -> Shown | None:
        """Code that takes nothing is shown as it is. For other code, only a run tells which scenario shows most."""
        planner = self._planner(analysis)
        plan, prebuilt = await self._plan(analysis, planner)
        first = next(iter([*plan.given, *(each.first for each in plan.subjects)]), None)
        is_plain = not planner and len(plan.subjects) == 1 and first and first.parts[-1].shape is None
        found = None if is_plain else (await self.run(analysis, ["render"], ())).shown
        return found or (Shown(plan.build, first, prebuilt) if first else None)

    async def sample(self, analysis: Analysis, export: str) -> Sample:
        """Only a component that needs props is run."""
        plan, prebuilt = await self._plan(analysis, self._planner(analysis))
        if not needs_props(plan, export):
            return Sample()
        alone = replace(
            plan, given=(), subjects=[each for each in plan.subjects if each.first.parts[-1].export == export]
        )
        return (await self._browsers.run(prebuilt, plan.build, partial(Sampling, alone))).sample

    async def _built(self, plan: Plan, stages: Sequence[Stage]) -> Build:
        return await traced(plan.build, self._tools.toolchain) if "interact" in stages else plan.build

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
