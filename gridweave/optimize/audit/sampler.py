"""Draws an audit's tasks, and counts its rollouts against the budget."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.steps import Procedure, Roll, Trial
from gridweave.runs.training_events import Rollout, Split

_MOST_REPEATS = 8

TaskRef = tuple[Split, int]


class Sampler:
    def __init__(self, experiment: Experiment, rng: Random) -> None:
        self.budget = experiment.budget.rollouts
        self.rollouts: list[Rollout] = []
        self._splits = {"train": experiment.train, "val": experiment.val, "test": experiment.test}
        self._rng = rng
        self._repeats = Counter[tuple[str, TaskRef]]()

    def left(self, share: float = 1) -> int:
        return max(0, round(self.budget * share) - len(self.rollouts))

    def tasks(self, *groups: Sequence[Split]) -> list[TaskRef]:
        """The tasks of each group of splits in turn, shuffled; and all that several times over."""
        tasks: list[TaskRef] = []
        for splits in groups:
            group = [(split, index) for split in splits for index in range(len(self._splits[split]))]
            tasks += self._rng.sample(group, min(len(group), self.budget))
        return list(islice(cycle(tasks), min(self.budget, _MOST_REPEATS * len(tasks))))

    def roll(self, wanted: Sequence[tuple[str, str, TaskRef]], share: float) -> Procedure[Roll]:
        """Each is a prompt's name, its text, and a task."""
        trials = []
        for name, text, (split, index) in wanted:
            repeat = self._repeats[name, (split, index)]
            self._repeats[name, (split, index)] += 1
            trials.append(Trial(name, text, split, index, self._splits[split][index], "audit", repeat))
        step = Roll(trials, share)
        yield step
        self.rollouts += step.rollouts
        return step
