"""An audit's rollouts: it pays for them here."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.steps import Procedure, Roll, Trial
from gridweave.runs.training_events import Rollout, Split

_MOST_REPEATS = 8

Place = tuple[Split, int]


class Purse:
    def __init__(self, experiment: Experiment, chance: Random) -> None:
        self.budget = experiment.budget.rollouts
        self.rollouts: list[Rollout] = []
        self._tasks = {"train": experiment.train, "val": experiment.val, "test": experiment.test}
        self._chance = chance
        self._repeats = Counter[tuple[str, Place]]()

    def left(self, share: float = 1) -> int:
        return max(0, round(self.budget * share) - len(self.rollouts))

    def places(self, *groups: Sequence[Split]) -> list[Place]:
        """The tasks of each group of splits in turn, shuffled; and all that several times over."""
        places: list[Place] = []
        for splits in groups:
            group = [(split, index) for split in splits for index in range(len(self._tasks[split]))]
            places += self._chance.sample(group, min(len(group), self.budget))
        return list(islice(cycle(places), min(self.budget, _MOST_REPEATS * len(places))))

    def roll(self, wanted: Sequence[tuple[str, str, Place]], share: float) -> Procedure[Roll]:
        """Each is a prompt's name, its text, and a task."""
        trials = []
        for name, text, (split, index) in wanted:
            repeat = self._repeats[name, (split, index)]
            self._repeats[name, (split, index)] += 1
            trials.append(Trial(name, text, split, index, self._tasks[split][index], "audit", repeat))
        step = Roll(trials, share)
        yield step
        self.rollouts += step.rollouts
        return step
