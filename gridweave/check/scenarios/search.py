"""Finds a way to mount each component, then varies its inputs and uses it. What a crash amounts to is for `blame`."""

from collections.abc import Iterator, Sequence

from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.session import Session
from gridweave.check.browser.trial import Trial
from gridweave.check.browser.visit import PHONE_WIDTH
from gridweave.check.scenarios import variants
from gridweave.check.scenarios.acceptance import Acceptor
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.providers import other_surroundings, parent_for
from gridweave.check.scenarios.trials import (
    Runs,
    failure_of,
    has_mounted,
    is_in_a_package,
    is_unprovided,
    lacks,
    richness,
)
from gridweave.check.steps import Acceptance
from gridweave.check.verdict import Stage

_MOST_PROVIDERS = 6
_MOST_EXPLORED = 3
_LACKING = ("minimal", "empty", "null")
_TEXT_FORMS = ("date", "address", "number", "word")


class Search:
    def __init__(self, plan: Plan, stages: Sequence[Stage], steps: Acceptance, targets: Sequence[str] = ()) -> None:
        """With `targets`, the plan's given scenarios are run only until those exports have been seen."""
        self.plan = plan
        self.session = Session(stages)
        self.runs: list[Runs] = []
        self.given: list[Trial] = []
        self.acceptor = Acceptor(self.session, steps)
        self.discarded: list[Trial] = []
        """Those whose failure another way of running the component has shown to be ours."""
        self._steps = steps
        self._targets = list(targets)
        self._explained: set[object] = set()
        self._independent: dict[str | None, set[tuple[str, str | None]]] = {}
        """The exports that took nothing from the app, with the contexts that they did without."""

    @property
    def main(self) -> Trial | None:
        """The one to show. It is the user's own, or else that of the default export, or else the fullest."""
        given = [each for each in self.given if has_mounted(each)]
        bests = [shown for each in self.runs if (shown := each.to_show)]
        default = [each for each in bests if each.scenario.parts[-1].export in (None, "default")]
        own = [each for each in given if each.scenario.source == "user"]
        return next(iter(own), None) or max(default or bests or given, key=richness, default=None)

    async def go(self) -> None:
        await (self._run_callers() if self._targets else self._run_given())
        await self._run_subjects()
        main = self.main
        if shown := [each for each in self.session.trials if each.scenario.name == self.plan.shown]:
            await self.session.show(next((each for each in shown if each not in self.discarded), shown[0]))
        elif main and (main.has_shown or self.plan.build.surroundings.is_project):
            await self.session.show(main)
        for trial in self._worth_exploring():
            await self._explore(trial)
        for runs in self.runs:
            for trial in self._lacking(runs):
                await self.session.explore(trial)
        await self.session.experiment([*(each for runs in self.runs for each in runs.trials), *self.given], main)
        if main and self._steps and "accept" in self.session.stages and not main.crash:
            await self._accept(main)

    async def _accept(self, main: Trial) -> None:
        own = [each for each in self.runs if main in each.trials]
        direct = next(filter(None, (each.to_test for each in own or self.runs)), main.scenario)
        await self.acceptor.run(direct if own else main.scenario, direct)

    async def _run_given(self) -> None:
        for scenario in self.plan.given:
            trial = await self._run(scenario)
            if scenario.is_story and not trial.mounted.found:
                continue
            if scenario.is_story:
                trial = await self._provide_for(trial)
            self.given.append(trial)
            if not scenario.parts:
                others = list(variants.other_inputs(trial, scenario.name))
                # Each page is run in all its states when its own file is checked.
                for other in others if len(self.plan.given) == 1 else (each for each in others if not each.signed_in):
                    self.given.append(await self._run(other))

    async def _run_callers(self) -> None:
        for scenario in self.plan.given:
            trial = await self._run(scenario)
            if not trial.crash and not set(self._targets) & set(trial.observed.exports):
                await self.session.explore(trial)
            seen = [each for each in self._targets if each in trial.observed.exports]
            self._targets = [each for each in self._targets if each not in seen]
            trial.scenario = trial.scenario.but(target=seen[0] if seen else self._targets[0])
            self.given.append(trial)
            if not self._targets:
                return

    async def _run_subjects(self) -> None:
        """A part that lacks its parent waits until the other exports have shown what they provide."""
        waiting: list[tuple[Runs, Trial]] = []
        for subject in self.plan.subjects:
            what = "full props" if subject.first.parts[-1].shape is not None else "default"
            what = "as given" if subject.first.is_exact else what
            self.runs.append(runs := Runs(subject))
            waiting.append((runs, await self._run(variants.named(subject.first, self._prefix(runs), what))))
        while waiting:
            ready = [each for each in waiting if not lacks(each[1]) or parent_for(each[1], self.runs)] or waiting[:1]
            for runs, first in ready:
                waiting.remove((runs, first))
                await self._vary(runs, await self._provide_for(first))

    def _prefix(self, runs: Runs) -> str:
        return runs.subject.name if len(self.plan.subjects) > 1 else ""

    async def _vary(self, runs: Runs, usual: Trial) -> None:
        name = self._prefix(runs)
        runs.trials.append(usual)
        if not usual.mounted.found or usual.scenario.is_exact or (usual.crash and is_unprovided(usual)):
            return
        if not (usual.has_shown or usual.crash) and usual.observed.reads_storage:
            runs.trials.append(
                await self._run(variants.named(usual.scenario, name, "with a stored session", has_storage=True))
            )
        if not (usual.has_shown or usual.crash) and usual.observed.sites:
            runs.trials.append(await self._run(variants.named(usual.scenario, name, "on a phone", width=PHONE_WIDTH)))
        # Each switch is tried from the fullest page so far, so that a dialog ends up both open and loaded.
        for flag in variants.flags_of(usual):
            base = runs.best or usual
            if flag in base.observed.flags:
                runs.trials.append(await self._run(variants.switched(base, name, flag)))
        base = runs.best or usual
        for scenario in variants.other_inputs(base, name):
            trial = await self._run(scenario)
            # The app would not have led here with these inputs.
            is_impossible = base.observed.place and trial.observed.place != base.observed.place
            (self.discarded if is_impossible and trial.crash else runs.trials).append(trial)

    async def _run(self, scenario: Scenario) -> Trial:
        """Where a made-up text or child is refused, other forms of it are tried."""
        trial = await self._mount(scenario)
        if not (crash := trial.crash) or is_unprovided(trial):
            return trial
        key = crash.file, crash.line, crash.code
        for other in () if key in self._explained else self._other_forms(trial):
            retried = await self.session.mount(other)
            # A crash elsewhere may come of the other form itself.
            is_past_it = retried.crash and not other.texts and (retried.crash.file, retried.crash.line) != key[:2]
            if not retried.crash or is_past_it:
                self.discarded.append(trial)
                return retried
            self.discarded.append(retried)
        self._explained.add(key)
        return trial

    async def _mount(self, scenario: Scenario) -> Trial:
        """Starting the app takes most of a scenario's time, so it is left out where it has made no difference."""
        export = scenario.parts[-1].export if scenario.is_direct else None
        if scenario.around == "app" and export in self._independent:
            trial = await self.session.mount(scenario.but(around="nothing"))
            if not trial.crash and {*trial.observed.missing} <= self._independent[export]:
                # What using it brings up may need the app after all.
                trial.scenario = scenario
                self.session.leave()
                return trial
            self.discarded.append(trial)
        trial = await self.session.mount(scenario)
        observed = trial.observed
        if scenario.around == "app" and export and not (trial.crash or observed.uses_app or observed.reads_state):
            self._independent.setdefault(export, {*observed.missing})
        return trial

    def _other_forms(self, trial: Trial) -> Iterator[Scenario]:
        scenario, observed = trial.scenario, trial.observed
        # A name that nothing declares is an error of the types stage.
        if (
            trial.crash
            and trial.crash.code == "undefined-name"
            and self.plan.build.surroundings.is_project
            and not self.plan.is_new
        ):
            yield scenario.but(globals=(*scenario.globals, trial.crash.subject))
        if observed.has_children:
            yield scenario.with_props(omitted=("children",))
        # A package may take its options only in some combinations, which their types do not tell.
        if "minimal" in observed.forms and scenario.parts[-1].form == "full" and is_in_a_package(trial):
            yield scenario.with_props(form="minimal", flags={})
        if observed.has_texts and not scenario.texts:
            yield from (scenario.but(texts=each) for each in _TEXT_FORMS)

    async def _provide_for(self, trial: Trial) -> Trial:
        """Puts providers around it, for as long as that takes it further."""
        for _ in range(_MOST_PROVIDERS):
            for scenario in other_surroundings(trial, self.plan, self.runs):
                other = await self._run(scenario)
                is_further = failure_of(other) != failure_of(trial) and not set(lacks(other)) > set(lacks(trial))
                self.discarded.append(trial if is_further else other)
                if is_further:
                    trial = other
                    break
            else:
                break
        return trial

    def _worth_exploring(self) -> list[Trial]:
        """The fullest page of each component, and those of its other pages that show something more."""
        chosen: list[Trial] = []
        given = [each for each in self.given if has_mounted(each) and not self._was_explored(each)]
        for trials in (*(each.trials for each in self.runs), given):
            seen: set[str] | None = None
            for trial in sorted(
                (each for each in trials if has_mounted(each) and each.has_shown), key=richness, reverse=True
            ):
                sites = {str(each.site) for each in (trial.snapshot.controls if trial.snapshot else ())}
                is_new = seen is None or sites - seen
                if is_new and (seen is None or sum(each in trials for each in chosen) < _MOST_EXPLORED):
                    chosen.append(trial)
                    seen = (seen or set()) | sites
        if (main := self.main) and main not in chosen and any(each.plain is main for each in self.runs):
            chosen.append(main)
        return sorted(chosen, key=lambda each: each is not main)

    def _lacking(self, runs: Runs) -> list[Trial]:
        """A handler, or what it opens, may count on what these inputs lack."""
        lacking = [
            each
            for each in runs.trials
            if each.scenario.network in _LACKING or each.scenario.parts[-1].form in _LACKING
        ]
        return [
            each
            for each in lacking
            if each.snapshot and each.snapshot.controls and not (each.crash or self._was_explored(each))
        ]

    def _was_explored(self, trial: Trial) -> bool:
        return trial.findings.stage == "interact"

    async def _explore(self, trial: Trial) -> None:
        await self.session.explore(trial)
        runs = next((each for each in self.runs if each.best is trial), None)
        if runs and trial.observed.later_requests and not trial.crash:
            again = await self.session.mount(
                variants.named(trial.scenario, self._prefix(runs), "requests fail once it has loaded")
            )
            await self.session.explore(again, then="failed")
            runs.trials.append(again)
