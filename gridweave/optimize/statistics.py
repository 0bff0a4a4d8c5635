"""Intervals and paired tests for scores between 0 and 1. The unit is the task: its repeats are averaged first."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, fmean, pvariance

import numpy as np

from gridweave.runs.events import Interval
from gridweave.runs.training_events import Difference, Rollout

ALPHA = 0.05
POWER = 0.8
FEWEST_TASKS = math.ceil(1 - math.log2(ALPHA))
"""That many tasks must all get better before a two-sided sign test falls to `ALPHA`."""
_USUAL_FLIPS = 0.2
"""The share of tasks on which two runs of a noisy model disagree."""
_MOST_PERMUTED = 200
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_Z_SQUARED = (_Z + NormalDist().inv_cdf(POWER)) ** 2


def task_scores(rollouts: Iterable[Rollout]) -> dict[str, float]:
    """The mean score of each distinct task. Errors are left out."""
    scores = defaultdict[str, list[float]](list)
    for rollout in rollouts:
        if rollout.score is not None:
            scores[rollout.task].append(rollout.score)
    return {task: fmean(each) for task, each in scores.items()}


def mean_objectives(rollouts: Iterable[Rollout]) -> dict[str, float]:
    values = defaultdict[str, list[float]](list)
    for rollout in rollouts:
        for name, value in rollout.objectives.items():
            values[name].append(value)
    return {name: fmean(each) for name, each in values.items()}


def score_interval(scores: Sequence[float]) -> Interval:
    """Clopper-Pearson. Fractional scores vary less than passes and failures do, and count as more tasks by as much."""
    from scipy.special import betaincinv

    mean, padded = fmean(scores), [*scores, 0.0, 1.0]
    centre = fmean(padded)
    size = len(scores) * centre * (1 - centre) / pvariance(padded)
    passes, failures = size * mean, size * (1 - mean)
    low = betaincinv(passes, failures + 1, ALPHA / 2) if passes else 0
    high = betaincinv(passes + 1, failures, 1 - ALPHA / 2) if failures else 1
    return Interval(score=mean, low=low, high=high)


def paired_gains(before: Mapping[str, float], after: Mapping[str, float]) -> list[float]:
    """For each task that both have. Rounding keeps float noise from counting as a change."""
    return [round(after[task] - score, 9) for task, score in before.items() if task in after]


def gain_interval(gains: Sequence[float]) -> Interval:
    """Bonett and Price's: Wald's, after adding one task that gains 1 and one that loses 1."""
    padded = np.array([*gains, 1.0, -1.0])
    centre, reach = padded.mean(), _Z * padded.std() / math.sqrt(len(padded))
    mean = fmean(gains) if gains else 0.0
    return Interval(score=mean, low=max(-1, min(mean, centre - reach)), high=min(1, max(mean, centre + reach)))


def sign_test(better: int, worse: int) -> float:
    """Two-sided. On passes and failures this is McNemar's exact test."""
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(better, worse), better + worse, 0.5)))


def difference(gains: Sequence[float]) -> Difference:
    changes, better = [gain for gain in gains if gain], sum(gain > 0 for gain in gains)
    worse, all_one_size = len(changes) - better, len(set(map(abs, changes))) <= 1
    p_value = sign_test(better, worse) if all_one_size else _sign_flip_test(changes)
    return Difference(gain=gain_interval(gains), p_value=p_value, tasks=len(gains), better=better, worse=worse)


def difference_between(before: Iterable[Rollout], after: Iterable[Rollout]) -> Difference:
    return difference(paired_gains(task_scores(before), task_scores(after)))


def shows_gain(found: Difference) -> bool:
    return found.gain.score > 0 and found.p_value <= ALPHA


def smallest_gain(tasks: int) -> float | None:
    """In pass rate, if no task gets worse."""
    return FEWEST_TASKS / tasks if tasks >= FEWEST_TASKS else None


def reliable_gain(tasks: int) -> float | None:
    """The gain that is shown with `POWER` where a fifth of the tasks flip by chance."""
    if tasks < FEWEST_TASKS:
        return None
    # The root of: tasks * gain^2 = z^2 * (flips + gain * (1 - flips) - gain^2).
    a, b, c = tasks / _Z_SQUARED + 1, 1 - _USUAL_FLIPS, _USUAL_FLIPS
    return max(FEWEST_TASKS / tasks, (b + math.sqrt(b * b + 4 * a * c)) / (2 * a))


def tasks_needed(gains: Sequence[float], gain: float) -> int:
    """To show `gain` with `POWER`, given how these tasks varied."""
    variance = pvariance([*gains, 1.0, -1.0]) if gains else _USUAL_FLIPS
    return max(math.ceil(_Z_SQUARED * variance / gain**2), math.ceil(FEWEST_TASKS / gain), len(gains) + 1)


def _sign_flip_test(changes: Sequence[float]) -> float:
    from scipy import stats

    if len(changes) > _MOST_PERMUTED:
        return float(stats.ttest_1samp(changes, 0).pvalue)
    flipped = stats.permutation_test(
        (changes,), np.sum, permutation_type="samples", n_resamples=4096, rng=np.random.default_rng(0)
    )
    return float(flipped.pvalue)
