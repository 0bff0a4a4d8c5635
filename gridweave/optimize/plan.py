"""How a budget is shared out, and what the user is told before any of it is spent."""

from dataclasses import dataclass

from gridweave.errors import InputError
from gridweave.experiments.protocol import Budget, Experiment
from gridweave.optimize import statistics
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.wording import counted, points
from gridweave.prompts.rules import Prompt, estimated_tokens
from gridweave.runs.training_events import Planned

SEARCH_SHARE = 0.9
"""Of each budget. The rest is held back for validation."""
ROLLOUTS_PER_EDIT = 5
SMALLEST_SURVEY = 3
_FEWEST_AUDIT_ROLLOUTS = 4 * statistics.FEWEST_TASKS
_SMALLEST_VALIDATION = 4


@dataclass(frozen=True)
class Allowance:
    search: int
    """Rollouts on training tasks."""
    survey: int
    """Rollouts in one look for failures."""
    quiet: int
    """So many rollouts without a failure to work on end the search."""
    reflections: int


def allowance(experiment: Experiment) -> Allowance:
    rollouts = experiment.budget.rollouts
    held_back = min(2 * len(experiment.val), max(_SMALLEST_VALIDATION, round(rollouts * (1 - SEARCH_SHARE))))
    return Allowance(
        search=rollouts - held_back,
        survey=min(len(experiment.train), max(SMALLEST_SURVEY, min(rollouts // 8, 10), rollouts // 50)),
        quiet=min(max(len(experiment.train), 9), max(60, rollouts // 5), rollouts // 2),
        reflections=min(max(4, rollouts // 4), 200),
    )


def check_budget(experiment: Experiment, root: Prompt) -> None:
    """Refuses a budget that cannot pay for finding a failure, trying one edit and validating it."""
    budget, fewest = experiment.budget, SMALLEST_SURVEY + ROLLOUTS_PER_EDIT + _SMALLEST_VALIDATION
    if budget.rollouts < fewest:
        raise InputError(
            f"A budget of {counted(budget.rollouts, 'rollout')} is too small to try one edit. "
            f"Set budget.rollouts to {fewest} or more."
        )
    fewest_tokens = fewest * (root.tokens + min(estimated_tokens(task.input) for task in experiment.train))
    if budget.tokens and budget.tokens < fewest_tokens:
        raise InputError(
            f"A budget of {counted(budget.tokens, 'token')} is too small to try one edit: the requests alone take "
            f"about {fewest_tokens:,}. Raise budget.tokens."
        )


def check_audit_budget(prompt: Prompt, budget: Budget) -> None:
    if not prompt.rules:
        raise InputError("The prompt has no rules to audit.")
    if budget.rollouts < _FEWEST_AUDIT_ROLLOUTS:
        raise InputError(
            f"A budget of {counted(budget.rollouts, 'rollout')} is too small to measure one rule. "
            f"An audit needs {_FEWEST_AUDIT_ROLLOUTS} or more."
        )


def training_plan(experiment: Experiment, parts: Dependencies) -> Planned:
    budget, testing, reflections = experiment.budget, 2 * len(experiment.test), allowance(experiment).reflections
    tasks = _distinct_test_tasks(experiment)
    smallest, reliable = statistics.smallest_gain(tasks), statistics.reliable_gain(tasks)
    if smallest and reliable:
        power = f"The smallest gain in pass rate that {tasks:,} test tasks can show is {points(smallest)}"
        power += (
            f"; on a noisy model it takes about {points(reliable)} to show reliably." if reliable > smallest else "."
        )
    else:
        power = (
            f"With {counted(tasks, 'test task')}, no gain can be shown, however large: "
            f"the smallest test that can show one has {statistics.FEWEST_TASKS}."
        )
    return Planned(
        budget=budget,
        most_rollouts=budget.rollouts + testing,
        most_reflections=reflections,
        test_tasks=tasks,
        smallest_gain=smallest,
        reliable_gain=reliable,
        lower_is_better=sorted(parts.judge.lower_is_better),
        reflection_model=parts.reflector.name,
        message=(
            f"At most {budget.rollouts + testing:,} rollouts ({budget.rollouts:,} to search, {testing:,} for the final "
            f"test) and {reflections} reflections.{_other_limits(budget, 'search')} {power}"
        ),
    )


def evaluation_plan(experiment: Experiment, parts: Dependencies) -> Planned:
    return Planned(
        budget=None,
        most_rollouts=len(experiment.test),
        test_tasks=_distinct_test_tasks(experiment),
        lower_is_better=sorted(parts.judge.lower_is_better),
        message=f"{counted(len(experiment.test), 'rollout')}, one for each test task.",
    )


def audit_plan(experiment: Experiment, prompt: Prompt, parts: Dependencies) -> Planned:
    budget = experiment.budget
    return Planned(
        budget=budget,
        most_rollouts=budget.rollouts,
        test_tasks=_distinct_test_tasks(experiment),
        lower_is_better=sorted(parts.judge.lower_is_better),
        message=(
            f"At most {budget.rollouts:,} rollouts to measure {counted(len(prompt.rules), 'rule')} "
            f"and check the pruned prompt.{_other_limits(budget, 'audit')}"
        ),
    )


def _distinct_test_tasks(experiment: Experiment) -> int:
    return len({task.input for task in experiment.test})


def _other_limits(budget: Budget, work: str) -> str:
    limits = [counted(most, unit) for most, unit in [(budget.tokens, "token"), (budget.minutes, "minute")] if most]
    return f" The {work} also stops at {' or '.join(limits)}." if limits else ""
