"""What a run of a scenario has shown, and the runs of one component."""

from dataclasses import dataclass, field

from gridweave.check.browser.build import CHECKED, PLACE_OF_A_PAGE
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.trial import Trial
from gridweave.check.scenarios.plan import Plan, Subject

_FOR_WANT_OF_A_CONTEXT = ("outside-parent", "runtime-error", "missing-value", "not-iterable")


@dataclass(eq=False)
class Runs:
    """Those of one component that count. The first is the usual one, from which the others differ in one thing."""

    subject: Subject
    trials: list[Trial] = field(default_factory=list)

    @property
    def best(self) -> Trial | None:
        return max((each for each in self.trials if has_mounted(each)), key=richness, default=None)

    @property
    def to_show(self) -> Trial | None:
        """A component's own defaults say more than made-up props, unless they leave a part of it out."""
        plain = None if self.subject.has_callers else self.plain
        return max(filter(None, (plain, self.best)), key=richness, default=None)

    @property
    def to_test(self) -> Scenario | None:
        """Steps are written with the component's defaults in mind. A switch that it needs in order to show stays on."""
        if not (trial := self.plain or self.best):
            return None
        part = trial.scenario.parts[-1]
        unset = [each for each in self.subject.defaults if self.plain or each not in trial.observed.flags]
        return trial.scenario.with_props(omitted=(*part.omitted, *unset))

    @property
    def plain(self) -> Trial | None:
        """The one with only the required props, in which the component's own defaults hold, if it shows anything."""
        working = (each for each in self.trials if each.has_shown and not each.crash)
        return next((each for each in working if each.scenario.parts[-1].form == "minimal"), None)


def has_mounted(trial: Trial) -> bool:
    if not trial.mounted.found or trial.crashed_mounting:
        return False
    scenario, observed = trial.scenario, trial.observed
    if scenario.is_direct or scenario.source == "user":
        return True
    return (
        scenario.target in observed.exports
        if scenario.target
        else bool(observed.sites or observed.exports or trial.has_shown)
    )


def richness(trial: Trial) -> tuple[bool, bool, int, int]:
    """A busy state may have more to show, with its spinner, but has less that can be used."""
    usable = {each.site for each in (trial.snapshot.controls if trial.snapshot else ()) if not each.disabled}
    return trial.has_shown, trial.scenario.network == "loaded", len(usable), len(trial.observed.sites)


def lacks(trial: Trial) -> list[tuple[str, str | None]]:
    """The contexts whose absence may be why it crashed, or showed nothing."""
    own = [each for each in trial.observed.missing if each[1]]
    if trial.crashed_mounting and trial.findings.cause:
        return list(dict.fromkeys([*trial.findings.cause.lacks, *own]))
    return [] if trial.has_shown else own


def is_placed(trial: Trial, plan: Plan) -> bool:
    """Whether the app itself shows the component there, with no condition in between."""
    if not trial.scenario.parts:
        return True
    own = f"{CHECKED}#{trial.scenario.parts[-1].export}"
    return trial.observed.place == own or (plan.is_a_page and trial.observed.place == PLACE_OF_A_PAGE)


def is_in_a_package(trial: Trial) -> bool:
    return bool(trial.findings.cause and trial.findings.cause.is_in_a_package)


def is_unprovided(trial: Trial) -> bool:
    """Whether it crashed where it read a context that nothing provides."""
    cause = trial.findings.cause
    if not (trial.crash and cause):
        return False
    # Packages read many contexts that they can do without.
    is_a_package_s = cause.is_in_a_package and cause.has_just_missed and trial.crash.code in _FOR_WANT_OF_A_CONTEXT
    return is_a_package_s or any(module for _, module in cause.lacks)


def failure_of(trial: Trial) -> object:
    crash = trial.crash
    return (crash.file, crash.line, crash.message) if crash else trial.has_shown
