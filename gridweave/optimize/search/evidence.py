"""The search's rollouts: it pays for them here, and looks them up here."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.plan import SEARCH_SHARE
from gridweave.optimize.search.variants import Variant
from gridweave.optimize.steps import Limit, Procedure, Roll, Trial
from gridweave.runs.training_events import Purpose, Rollout

_REPEATS_TO_TRUST = 8
_RECENT = 600


class LimitReached(Exception):
    """The search has used its share of the tokens or minutes."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class Probe(NamedTuple):
    variant: Variant
    task: int
    purpose: Purpose


@dataclass(frozen=True)
class Trace:
    """A rollout that has a score."""

    variant: Variant
    task: int
    score: float
    rollout: Rollout
    number: int
    """Later ones are higher."""

    @property
    def passed(self) -> bool:
        return self.score == 1

    def outdated_for(self, variant: Variant) -> bool:
        """Whether `variant` has a change that was written for this task, and that this rollout lacked."""
        return any(
            self.task in change.tasks and not change.rejected for change in variant.changes - self.variant.changes
        )


class Evidence:
    def __init__(self, experiment: Experiment, allowed: int) -> None:
        self._experiment, self._allowed = experiment, allowed
        self.by_task: dict[int, list[Trace]] = {}
        """Training tasks only, oldest first."""
        self.recent = deque[Trace](maxlen=_RECENT)
        self.rollouts: list[Rollout] = []
        self.made = Counter[str]()
        """Rollouts of each variant."""
        self._repeats = Counter[tuple[str, str, int]]()
        self._repeats_agreed = Counter[bool]()

    @property
    def left(self) -> int:
        """Rollouts that may still be spent on training tasks."""
        return max(0, self._allowed - len(self.rollouts))

    @property
    def steady(self) -> bool:
        """Whether the same prompt on the same task has always ended alike, so that a repeat would tell nothing."""
        return self._repeats_agreed[True] >= _REPEATS_TO_TRUST and not self._repeats_agreed[False]

    def runs(self, variant: Variant, task: int) -> int:
        return self._repeats[variant.id, "train", task]

    def view(self, variant: Variant) -> dict[int, Trace]:
        """For each task, the latest result of this variant or an ancestor."""
        found = {
            task: next((trace for trace in reversed(traces) if trace.variant.changes <= variant.changes), None)
            for task, traces in self.by_task.items()
        }
        return {task: trace for task, trace in found.items() if trace}

    def gather(self, probes: Sequence[Probe]) -> Procedure[list[Trace]]:
        """Rollouts on training tasks, as many as the budget allows."""
        probes, first = probes[: self.left], len(self.rollouts)
        step = yield from self.roll(probes, "train", SEARCH_SHARE)
        variants = {probe.variant.id: probe.variant for probe in probes}
        traces = [
            Trace(variants[rollout.candidate], rollout.index, rollout.score, rollout, number)
            for number, rollout in enumerate(step.rollouts, first)
            if rollout.score is not None
        ]
        for trace in traces:
            earlier = self.by_task.setdefault(trace.task, [])
            if twin := next((each for each in reversed(earlier) if each.variant is trace.variant), None):
                self._repeats_agreed[_outcome(twin) == _outcome(trace)] += 1
            earlier.append(trace)
            self.recent.append(trace)
        if step.cut_by:
            raise LimitReached(step.cut_by)
        return traces

    def roll(self, probes: Sequence[Probe], split: Literal["train", "val"], share: float) -> Procedure[Roll]:
        tasks = self._experiment.train if split == "train" else self._experiment.val
        trials = []
        for variant, task, purpose in probes:
            repeat = self._repeats[variant.id, split, task]
            self._repeats[variant.id, split, task] += 1
            trials.append(Trial(variant.id, variant.text, split, task, tasks[task], purpose, repeat))
        step = Roll(trials, share)
        yield step
        self.rollouts += step.rollouts
        self.made.update(rollout.candidate for rollout in step.rollouts)
        return step


def _outcome(trace: Trace) -> tuple[float, list[str]]:
    return trace.score, [fault.signature for fault in trace.rollout.faults]
