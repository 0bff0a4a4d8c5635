"""What an audit's rollouts say about each rule.

Rollouts come in pairs: one task, under two prompts that each lack some rules. A coin decides which of the two lacks a
rule. So a pair is a fair trial of every rule in which its prompts differ, and a sign test on such pairs is exact.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridweave.optimize import statistics
from gridweave.prompts.rules import Rule
from gridweave.runs.events import Interval
from gridweave.runs.training_events import Rollout, RuleWorth, Worth

NO_EFFECT = 0.1
"""A rule has no effect if its whole interval lies this close to zero."""
_SUSPECT = 0.01
"""A p-value that is too weak for a verdict, and too strong for pruning."""
_REACHES_SCORE = 1 / 3
"""A rule that only trades one failure for another is no help. This share of the change must show in the score."""
_ENOUGH_PAIRS = 20
_LOOKS = 4
"""A rule is tested again after each few pairs. In simulation, that errs about as often as this many separate tests."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Pair:
    rollouts: tuple[Rollout, Rollout]
    has: Mask
    """A row for each of the two prompts, and a column for each rule."""
    sound: bool
    """False if so many rules were out that the prompts no longer worked. No rule has an effect there."""


class Contrasts:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.worths = [RuleWorth(rule=rule, verdict="not enough data", tokens=rule.tokens) for rule in rules]
        self._pairs: list[Pair] = []

    def having(self, *verdicts: Worth) -> Mask:
        return np.array([each.verdict in verdicts for each in self.worths])

    def wider_than(self, reach: float) -> Mask:
        return np.array([not each.effect or each.effect.high - each.effect.low > 2 * reach for each in self.worths])

    def spanning_zero(self) -> Mask:
        return np.array([not each.effect or each.effect.low <= 0 <= each.effect.high for each in self.worths])

    def add(self, pairs: Sequence[Pair]) -> None:
        self._pairs += [pair for pair in pairs if all(each.score is not None for each in pair.rollouts)]
        if not self._pairs:
            return
        table = _Table(self._pairs, len(self.worths))
        clean = table.clean(self.having("helps"), self.having("harms"))
        for rule, worth in enumerate(self.worths):
            if worth.verdict not in ("helps", "harms"):
                verdict, signature = table.finding(rule, clean[:, rule])
                self.worths[rule] = worth.model_copy(update={"verdict": verdict, "signature": signature})

        clean = table.clean(self.having("helps"), self.having("harms"))
        for rule, worth in enumerate(self.worths):
            is_clean = bool(clean[:, rule].sum() >= _ENOUGH_PAIRS)
            effect, tasks = table.effect(rule, clean[:, rule] if is_clean else table.sides[:, rule] != 0)
            is_slight = is_clean and effect is not None and max(-effect.low, effect.high) <= NO_EFFECT
            verdict = "not enough data" if worth.verdict == "no effect" and not is_slight else worth.verdict
            self.worths[rule] = worth.model_copy(update={"verdict": verdict, "effect": effect, "tasks": tasks})


class _Table:
    """A row for each pair. Whatever is signed is positive where it favours the pair's first prompt."""

    def __init__(self, pairs: Sequence[Pair], rules: int) -> None:
        self._has = np.array([pair.has for pair in pairs])
        self.sides = self._has[:, 0].astype(int) - self._has[:, 1]
        self._sound = np.array([pair.sound for pair in pairs])
        self._tasks = np.unique([pair.rollouts[0].task for pair in pairs], return_inverse=True)[1]
        scores = np.array([[each.score for each in pair.rollouts] for pair in pairs])
        self._gains = np.round(scores[:, 0] - scores[:, 1], 9)
        self._alpha = statistics.ALPHA / rules / _LOOKS

        # One failure shows a rule's effect long before the score does, which every other failure also moves.
        failures = [[_failures(each) for each in pair.rollouts] for pair in pairs]
        seen = Counter(name for first, second in failures for name in first ^ second)
        self._names = sorted(name for name in seen if seen[name] >= 1 - math.log2(self._alpha))
        self._shifts = [np.array([(name in two) - (name in one) for one, two in failures]) for name in self._names]

    def clean(self, helps: Mask, harms: Mask) -> Mask:
        """For each rule, the pairs that try it without noise from other rules that are known to matter."""
        disturbs = (helps & ~self._has.all(axis=1)) | (harms & (self.sides != 0))
        others = disturbs.sum(axis=1, keepdims=True) - disturbs
        return np.asarray((self.sides != 0) & (others == 0) & self._sound[:, None])

    def finding(self, rule: int, clean: Mask) -> tuple[Worth, str | None]:
        """The verdict of the tests alone, with the failure that comes or goes with the rule."""
        side = self.sides[:, rule]
        gains = side * self._gains
        passes = np.sign(gains).sum()
        moved = [
            (_p_value(shift), name)
            for name, shift in zip(self._names, (side * each for each in self._shifts), strict=True)
            if shift.sum() and passes / shift.sum() >= _REACHES_SCORE
        ]
        p_failure, name = min(moved, key=lambda each: (each[0], -len(each[1])), default=(1.0, None))
        p_failure *= max(1, len(self._names))
        p_value, lead = min((p_failure, gains.sum()), *((_p_value(g), g.sum()) for g in (gains, gains[clean])))
        if p_value <= self._alpha and lead:
            return "helps" if lead > 0 else "harms", name if p_failure <= statistics.ALPHA else None
        return "no effect" if _p_value(gains[clean]) > _SUSPECT else "not enough data", None

    def effect(self, rule: int, rows: Mask) -> tuple[Interval | None, int]:
        """With the number of tasks, each of which counts once."""
        counts = np.bincount(self._tasks[rows])
        sums = np.bincount(self._tasks[rows], (self.sides[:, rule] * self._gains)[rows])
        gains = (sums[counts > 0] / counts[counts > 0]).tolist()
        return statistics.gain_interval(gains) if gains else None, len(gains)


def _failures(rollout: Rollout) -> set[str]:
    faults = rollout.faults if rollout.score != 1 else []
    return {name for fault in faults for name in (fault.signature, fault.family)}


def _p_value(changes: NDArray[np.float64]) -> float:
    return statistics.sign_test(int((changes > 0).sum()), int((changes < 0).sum()))
