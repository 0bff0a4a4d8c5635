"""Runs scenarios in one page, stage by stage. What it has found outlives a page that hangs or dies."""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridweave.check.browser.a11y import audit
from gridweave.check.browser.accept import accept as follow_steps
from gridweave.check.browser.behaviour.experiments import Experiments
from gridweave.check.browser.interact import interact
from gridweave.check.browser.layout.inspector import LayoutInspector
from gridweave.check.browser.page import Detail, Page
from gridweave.check.browser.positions import Location
from gridweave.check.browser.problems import Findings, after
from gridweave.check.browser.render import settle
from gridweave.check.browser.scenario import Network, Scenario
from gridweave.check.browser.snapshots import Observed
from gridweave.check.browser.tab import LeftError
from gridweave.check.browser.trial import Trial
from gridweave.check.browser.visit import Observer
from gridweave.check.steps import Step
from gridweave.check.verdict import Severity, Stage


class Session:
    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        self.page: Page
        self.trials: list[Trial] = []
        self.ms: dict[Stage, float] = {}
        self.screenshot: bytes | None = None
        self.hung = False
        self.observers: list[Observer] = []
        """Those that are told of each move while a page is explored."""
        self.layout = LayoutInspector()
        if "layout" in stages:
            self.observers.append(self.layout)
        self._current: Trial | None = None
        """The one whose settled state the page is in."""

    def begin(self, scenario: Scenario) -> Trial:
        self.trials.append(trial := Trial(scenario, Findings(scenario)))
        return trial

    async def mount(self, scenario: Scenario) -> Trial:
        trial = self.begin(scenario)
        await self._mount(trial, trial.findings)
        return trial

    async def show(self, trial: Trial) -> None:
        """Takes the screenshot, and has axe look at the page as a visitor first sees it."""
        await self._return_to(trial)
        with self._stage("render", trial):
            await self.page.show()
            if "a11y" not in self.stages:
                self.screenshot = await self.page.screenshot()
        if "a11y" in self.stages:
            with self._stage("a11y", trial):
                # Other threads draw the page meanwhile.
                self.screenshot, _ = await asyncio.gather(self.page.screenshot(), audit(self.page, trial.findings))

    async def explore(self, trial: Trial, then: Network | None = None) -> None:
        """`then` is the network's state once the page has loaded."""
        if "interact" not in self.stages or not trial.snapshot:
            return
        await self._return_to(trial)
        self._current, start = None, trial.scenario
        with self._stage("interact", trial):
            if then:
                await self.page.set_network(then)
                trial.scenario = trial.findings.scenario = trial.scenario.but(network=then)
            await interact(self.page, trial, start, self.observers, self.go_on_after)
            await self.layout.finish(self.page, self.screenshot)

    def go_on_after(self, crashed: Trial, observed: Observed) -> Trial:
        self._active = sequel = replace(crashed, findings=Findings(crashed.scenario), observed=observed, sequels=[])
        sequel.findings.stage = "interact"
        crashed.sequels.append(sequel)
        return sequel

    async def experiment(self, trials: Sequence[Trial], main: Trial | None) -> None:
        """Tests what these runs have given cause to suspect, and how the main one fares on a Next.js server."""
        experiments = Experiments(self.page)
        for trial in trials if "interact" in self.stages else ():
            if trial.findings.behaviour.suspicions and not trial.crash:
                self._current = None
                with self._stage("interact", trial):
                    await experiments.run(trial.scenario, trial.findings.behaviour)
        if main and not main.crash and main.scenario.is_direct and self.page.build.surroundings.is_next:
            self._current = None
            with self._stage("render", main):
                await experiments.hydrate(main.scenario, main.findings.behaviour)

    async def accept(self, trial: Trial, steps: Sequence[Step]) -> None:
        self._current = None
        with self._stage("accept", trial):
            await follow_steps(self.page, trial.findings, steps, trial.story)

    def leave(self) -> None:
        """Has the next use of any trial mount it again."""
        self._current = None

    def stop(self, code: str, message: str, hint: str, at: Location | None = None) -> None:
        """The page is lost."""
        self.hung = True
        self._active.findings.add("error", code, f"{message}{after(self.page.steps)}.", hint=hint, at=at)

    async def _mount(self, trial: Trial, findings: Findings) -> None:
        self._current = trial
        with self._stage("render", trial):
            trial.mounted = await self.page.mount(trial.scenario)
            if trial.mounted.found:
                detail: Detail = "named" if "interact" in self.stages else None
                trial.snapshot, trial.has_shown = await settle(self.page, findings, detail)
                trial.observed = await self.page.observe()

    async def _return_to(self, trial: Trial) -> None:
        if self._current is not trial:
            await self._mount(trial, Findings(trial.scenario))

    @contextlib.contextmanager
    def _stage(self, stage: Stage, trial: Trial) -> Iterator[None]:
        self._active = trial
        trial.findings.stage = stage
        started, measuring = time.perf_counter(), self.layout.ms
        try:
            yield
        except LeftError:
            message = f"The component went to another address{after(self.page.steps)}."
            severity: Severity = "error" if stage == "accept" else "warning"
            trial.findings.add(severity, "left-page", message, hint="Keep to one page, and show the change by state.")
            trial.snapshot, trial.has_shown, self._current = None, True, None
            self.page.is_open = False
        finally:
            ms = (time.perf_counter() - started) * 1000 - (self.layout.ms - measuring)
            self.ms[stage] = round(self.ms.get(stage, 0) + ms, 1)
            if self.layout.ms:
                self.ms["layout"] = self.layout.ms
