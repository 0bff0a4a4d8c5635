"""What a defect of layout amounts to. A part may look right only in its container, and with its real texts."""

from collections.abc import Iterable, Iterator

from gridweave.check.browser.session import Trial
from gridweave.check.code.source import Source
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.search import Runs, is_placed
from gridweave.check.verdict import Diagnostic


def blamed(
    found: Iterable[Diagnostic], trial: Trial, runs: Runs | None, plan: Plan, source: Source
) -> Iterator[Diagnostic]:
    counts = _is_true_to_life(trial, runs, plan, source)
    for each in found:
        severity = each.severity if counts else "warning"
        yield each.model_copy(update={"severity": severity, "scenario": trial.scenario.name})


def _is_true_to_life(trial: Trial, runs: Runs | None, plan: Plan, source: Source) -> bool:
    scenario = trial.scenario
    if trial.observed.made_up or scenario.makes_up_contexts or len(scenario.parts) > 1:
        return False
    if not scenario.is_direct:
        return scenario.source == "user" or not scenario.parts
    # One file may export the parts of its own default export.
    if (
        runs
        and len(plan.subjects) > 1
        and scenario.parts[-1].export not in (None, "default")
        and not is_placed(trial, plan)
    ):
        return False
    return not (source.is_existing and runs and runs.subject.has_callers) or is_placed(trial, plan)
