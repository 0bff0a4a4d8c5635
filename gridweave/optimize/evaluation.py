"""Scores on held-out tasks: one prompt alone, or root against final."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from gridweave.errors import ProviderError
from gridweave.experiments.protocol import Experiment
from gridweave.optimize import statistics
from gridweave.optimize.budget import BudgetTracker
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.driver import Driver
from gridweave.optimize.plan import evaluation_plan
from gridweave.optimize.steps import Procedure, Roll, Trial
from gridweave.optimize.wording import counted, gain_in_words, points, score_in_words
from gridweave.prompts.merging import missing
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import Interval, RunFinished, RunStarted
from gridweave.runs.job import Events, RunContext
from gridweave.runs.training_events import Compared, Evaluated, Rollout, Split

_GAIN_WORTH_TELLING = 0.05
_MOST_ERRORS = 0.8
_SIGNATURES_LISTED = 10


def evaluate(experiment: Experiment, prompt: Prompt, parts: Dependencies, context: RunContext) -> Events:
    """The job that scores a prompt on the test tasks."""

    def procedure() -> Procedure[None]:
        yield RunStarted(kind="eval", task=experiment.name, prompt=prompt.text, model=parts.acting.name)
        yield evaluation_plan(experiment, parts)
        [rollouts] = yield from run_test(experiment, {"prompt": prompt})
        summary, score = summarise("prompt", "test", rollouts), _score(rollouts)
        yield summary
        message = f"Scored {score_in_words(score)} on {counted(summary.tasks, 'test task')}.{error_flag(rollouts)}"
        # A judge tends to raise on bad replies, so the score of the rest must not pass for the result.
        if incomplete := any(each.judge_failed for each in rollouts):
            message += f"\nOnce the judge is fixed, `gridweave runs resume {context.run_id}` scores the rest."
        yield RunFinished(
            status="error" if incomplete else "finished", prompt=prompt.text, final=score, message=message
        )

    return Driver(parts, context, BudgetTracker(experiment.budget, context)).drive(procedure())


def run_test(experiment: Experiment, prompts: Mapping[str, Prompt]) -> Procedure[list[list[Rollout]]]:
    """Each prompt on every test task. They take turns, so that a provider's bad minute falls on all alike."""
    texts = {name: prompt.text for name, prompt in prompts.items()}
    tasks = enumerate(experiment.test)
    step = Roll([Trial(name, text, "test", i, task, "test") for i, task in tasks for name, text in texts.items()])
    yield step
    results = [[rollout for rollout in step.rollouts if rollout.candidate == name] for name in prompts]
    for rollouts in results:
        require_answers(rollouts)
    return results


def require_answers(rollouts: Sequence[Rollout]) -> None:
    errors = [rollout.error for rollout in rollouts if rollout.error]
    if len(errors) > _MOST_ERRORS * len(rollouts):
        raise ProviderError(f"{len(errors)} of {len(rollouts)} rollouts failed, so there is no score: {errors[-1]}")


def summarise(candidate: str, split: Split, rollouts: Sequence[Rollout]) -> Evaluated:
    scored = [rollout for rollout in rollouts if rollout.score is not None]
    failures = Counter(each.faults[0].signature for each in scored if each.faults and each.score != 1)
    return Evaluated(
        candidate=candidate,
        split=split,
        score=_score(scored) if scored else None,
        objectives=statistics.mean_objectives(scored),
        well_formed=fmean(bool(each.well_formed) for each in scored) if scored else None,
        tasks=len({each.task for each in scored}),
        rollouts=len(rollouts),
        errors=len(rollouts) - len(scored),
        comparable=len(scored) == len(rollouts),
        failures=dict(failures.most_common(_SIGNATURES_LISTED)),
    )


def compare(root: Prompt, before: Sequence[Rollout], final: Prompt, after: Sequence[Rollout]) -> Compared:
    """Where the search kept nothing, `after` is `before`."""
    old, new = statistics.task_scores(before), statistics.task_scores(after)
    gains = statistics.paired_gains(old, new)
    found = statistics.difference(gains)
    # Errors need not fall at random, so a gain must survive the worst that the missing scores could be.
    worst = [new.get(task, 0.0) - old.get(task, 1.0) for task in sorted({r.task for r in before} - (old.keys() & new))]
    improved = statistics.shows_gain(found) and statistics.shows_gain(statistics.difference([*gains, *worst]))
    root_errors, final_errors = (sum(each.score is None for each in side) for side in (before, after))

    unchanged = after is before
    sought = max(found.gain.score, _GAIN_WORTH_TELLING)
    needed = None if improved else statistics.tasks_needed([] if unchanged else gains, sought)
    root_score, final_score = _score(before), _score(after)
    figures = (
        f"root {score_in_words(root_score)}, final {score_in_words(final_score)}, a change of "
        f"{gain_in_words(found.gain)} on {counted(found.tasks, 'test task')}, p = {found.p_value:.2g}."
    )
    if unchanged:
        figures = f"no edit was kept, and the root scored {score_in_words(root_score)}."
    if needed is None:
        message = f"Improved: {figures}"
    else:
        message = f"There is no detectable gain: {figures}"
        if found.gain.score < 0 and found.p_value <= statistics.ALPHA:
            message += " The final prompt is worse than the root."
        message += f" It would take about {needed:,} test tasks to tell a gain of {points(sought)}."
    if gone := [rule for rule in missing(root.rules, final) if rule.origin == "user"]:
        message += f" It drops {len(gone)} of the rules that you wrote: {', '.join(rule.id for rule in gone)}."
    return Compared(
        candidate=after[0].candidate,
        root=root_score,
        final=final_score,
        difference=found,
        root_errors=root_errors,
        final_errors=final_errors,
        comparable=not (root_errors or final_errors),
        improved=improved,
        tasks_needed=needed,
        message=message + error_flag(before if unchanged else [*before, *after]),
        root_text=root.text,
        text=final.text,
        prompt=final,
    )


def _score(rollouts: Sequence[Rollout]) -> Interval:
    return statistics.score_interval(list(statistics.task_scores(rollouts).values()))


def error_flag(rollouts: Sequence[Rollout]) -> str:
    failed = [each for each in rollouts if each.error]
    if not failed:
        return ""
    example = next((each for each in failed if each.judge_failed), failed[0])
    return f" Scores leave out {counted(len(failed), 'error')} and are not comparable. {example.error}"
