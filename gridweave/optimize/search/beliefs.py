"""Two small Bayesian models that tell an edit's effect from noise: does it cure a failure, and does it cause one?

They only steer the search. What a run claims rests on the final test, which uses neither.
"""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]

# How often a failure comes again on its task when nothing is done about it, and the prior for each rate.
_RECURRENCE = np.array([0.1, 0.3, 0.5, 0.7, 0.85, 0.98])
_RECURRENCE_PRIOR = np.array([0.2, 0.1, 0.15, 0.2, 0.2, 0.15])
_USUAL_SHARE = 0.7
# Any one task's failure may be a fluke, whatever the others in its cluster are.
_FLUKE_SHARE, _FLUKE_RATE = 0.15, 0.1
_LEFT_BY_A_CURE = 0.12
# The share of a cluster's tasks that an edit cures: none, some, or nearly all.
_COVERAGE = np.array([[0.0], [0.35], [0.95]])
_COVERAGE_PRIOR = {False: np.array([[0.5], [0.1], [0.4]]), True: np.array([[0.5], [0.35], [0.15]])}

_BASE_RATES = np.array([0.002, 0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.8])
_BASE_RATE_PRIOR = np.array([0.25, 0.15, 0.15, 0.15, 0.1, 0.1, 0.05, 0.05])
_HARMS = np.array([[0.1], [0.2], [0.4], [0.9]])


class Tally(NamedTuple):
    """Rollouts in which a failure showed, and in which it did not."""

    shown: float = 0
    clear: float = 0

    def plus(self, shown: bool) -> "Tally":
        return Tally(self.shown + shown, self.clear + (not shown))

    @property
    def total(self) -> float:
        return self.shown + self.clear

    @property
    def rate(self) -> float:
        return self.shown / max(1, self.total)

    def chance_at(self, rate: Grid | float) -> Grid:
        return np.asarray(rate**self.shown * (1 - rate) ** self.clear)

    def log_chance_at(self, rate: Grid) -> Grid:
        return np.asarray(self.shown * np.log(rate) + self.clear * np.log1p(-rate))


class Arms(NamedTuple):
    """One task's rollouts since it first showed a failure, without the edit and with it."""

    control: Tally = Tally()
    edited: Tally = Tally()

    def plus(self, edited: bool, shown: bool) -> "Arms":
        return Arms(self.control, self.edited.plus(shown)) if edited else Arms(self.control.plus(shown), self.edited)


class CureBelief:
    """The posterior over how much of a cluster an edit cures, and how often the failure recurs anyway."""

    def __init__(self, tasks: Mapping[int, Arms], broad: bool, prior: Grid) -> None:
        self._tasks = tasks
        weights = _COVERAGE_PRIOR[broad] * prior
        for arms in tasks.values():
            weights = weights * _likelihood(arms)
            weights /= weights.sum()
        self._weights = weights

    @property
    def cures(self) -> float:
        return float(self._weights[1:].sum())

    @property
    def cures_all(self) -> float:
        return float(self._weights[-1].sum())

    @property
    def recurrence(self) -> float:
        return float(self._weights.sum(axis=0) @ _RECURRENCE)

    def value_of(self, task: int, edited: bool) -> float:
        """How far one more rollout is expected to move `cures`, as a variance."""
        arms = self._tasks.get(task, Arms())
        shown = self._weights * _likelihood(arms.plus(edited, True)) / _likelihood(arms)
        chance = float(shown.sum())
        return (float(shown[1:].sum()) - chance * self.cures) ** 2 / (chance * (1 - chance))


def recurrence_prior(clusters: Iterable[Iterable[Arms]]) -> Grid:
    """What to expect of one cluster, given how all have recurred: most of a model's failures are about as stubborn."""
    usual = _RECURRENCE_PRIOR
    for tasks in clusters:
        fit = np.ones_like(usual)
        for arms in tasks:
            fit = fit * _likelihood(Arms(arms.control))[0]
            fit /= fit.sum()
        usual = usual * (_USUAL_SHARE * fit + (1 - _USUAL_SHARE) * (fit @ _RECURRENCE_PRIOR))
        usual /= usual.sum()
    return np.asarray(_USUAL_SHARE * usual + (1 - _USUAL_SHARE) * _RECURRENCE_PRIOR)


def sceptical(prior: Grid) -> Grid:
    """For a failure that is as likely as not a fluke."""
    return np.asarray((prior + (_RECURRENCE == _FLUKE_RATE)) / 2)


def no_rarer_than(prior: Grid, prevalence: Tally) -> Grid:
    """A failure comes back to a task that it has struck at least as often as it strikes any task."""
    best: Grid = np.clip([prevalence.rate], _RECURRENCE[0], _RECURRENCE[-1])
    weights = prior * np.exp(prevalence.log_chance_at(np.minimum(_RECURRENCE, best)) - prevalence.log_chance_at(best))
    return np.asarray(weights / weights.sum())


def harm_odds(without: Tally, edited: Tally) -> float:
    """The Bayes factor for a failure being commoner with an edit, against its being as common."""
    base = np.log(_BASE_RATE_PRIOR) + without.log_chance_at(_BASE_RATES)
    harmed = base + edited.log_chance_at(_BASE_RATES + (1 - _BASE_RATES) * _HARMS) - math.log(len(_HARMS))
    unharmed = base + edited.log_chance_at(_BASE_RATES)
    return math.exp(min(200.0, np.logaddexp.reduce(harmed.ravel()) - np.logaddexp.reduce(unharmed)))


def pooled(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


@lru_cache(maxsize=4096)
def _likelihood(arms: Arms) -> Grid:
    fluke = arms.control.chance_at(_FLUKE_RATE) * arms.edited.chance_at(_FLUKE_RATE)
    cured, uncured = arms.edited.chance_at(_RECURRENCE * _LEFT_BY_A_CURE), arms.edited.chance_at(_RECURRENCE)
    real = arms.control.chance_at(_RECURRENCE) * (_COVERAGE * cured + (1 - _COVERAGE) * uncured)
    return np.asarray(_FLUKE_SHARE * fluke + (1 - _FLUKE_SHARE) * real)
