"""What a defect of layout amounts to. A part may look right only in its container, and with its real texts."""

from collections.abc import Iterable, Iterator

from gridweave.check.browser.trial import Trial
from gridweave.check.code.source import Source
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.trials import Runs, is_placed
from gridweave.check.verdict import Diagnostic

# The app's frame may give a page its background, its height and its margins, but gives it no more room.
_FOR_WANT_OF_ROOM = {"text-overlap", "text-cut-off", "out-of-reach"}


def blamed(
    found: Iterable[Diagnostic], trial: Trial, runs: Runs | None, plan: Plan, source: Source
) -> Iterator[Diagnostic]:
    for each in found:
        severity = each.severity if _would_be_seen(each, trial, runs, plan, source) else "warning"
        yield each.model_copy(update={"severity": severity, "scenario": trial.scenario.name})


def _would_be_seen(defect: Diagnostic, trial: Trial, runs: Runs | None, plan: Plan, source: Source) -> bool:
    """The app lends a component its providers, but not the elements around it."""
    scenario = trial.scenario
    if trial.observed.made_up or scenario.makes_up_contexts or len(scenario.parts) > 1:
        return False
    if not scenario.is_direct:
        return scenario.source == "user" or not scenario.parts
    if plan.is_a_page or (is_placed(trial, plan) and scenario.address != "/"):
        return defect.code in _FOR_WANT_OF_ROOM
    is_one_of_several = len(plan.subjects) > 1 and scenario.parts[-1].export not in (None, "default")
    return not (is_one_of_several or (source.is_existing and runs and runs.subject.has_callers))
