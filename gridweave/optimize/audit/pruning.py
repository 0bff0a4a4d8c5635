"""Checks the prompt without its useless rules against the whole one.

A long prompt says much twice, and rules of no effect may matter together. So where a cut fails, a smaller one is tried.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gridweave.optimize import statistics
from gridweave.optimize.audit.sampler import Sampler
from gridweave.optimize.steps import Procedure
from gridweave.prompts.rules import Prompt
from gridweave.runs.training_events import Difference, Rollout, RuleWorth

TOLERANCE = 0.03
"""How much worse the pruned prompt may score."""
_MOST_DOUBT = 0.15
"""Rules of no effect go only if the check rules out a loss of this size."""
_SHARES_CUT = (1, 3 / 4, 1 / 2, 0)
"""Of the rules that have no effect."""
_FIRST_LOOK = 16


@dataclass(frozen=True)
class Cut:
    rules: Sequence[RuleWorth]
    prompt: Prompt
    check: Difference | None

    @property
    def loses(self) -> bool:
        return self.check is not None and round(self.check.gain.score, 9) < -TOLERANCE

    @property
    def holds(self) -> bool:
        only_harmful = all(each.verdict == "harms" for each in self.rules)
        return self.check is not None and not self.loses and (only_harmful or self.check.gain.low >= -_MOST_DOUBT)


def prune(prompt: Prompt, worths: Sequence[RuleWorth], sampler: Sampler) -> Procedure[list[Cut]]:
    """The cuts that were tried, largest first. Only the last may hold."""
    harmful = [each for each in worths if each.verdict == "harms" and not each.rule.pinned]
    idle = [each for each in worths if each.verdict == "no effect" and not each.rule.pinned]
    idle.sort(key=lambda each: (round(each.effect.score, 9) if each.effect else 0, -each.tokens))
    sizes = [size for size in dict.fromkeys(int(len(idle) * share) for share in _SHARES_CUT) if size or harmful]
    check, cuts = _Check(prompt, sampler), list[Cut]()
    for size in sizes:
        # Whatever becomes of the idle rules, enough is kept back to check the loss of the harmful ones.
        reserve = _FIRST_LOOK if size and harmful else 0
        rules = harmful + idle[:size]
        pruned = prompt.without(each.rule.id for each in rules)
        found = yield from check.run(f"without {len(rules)}", pruned, reserve)
        if found or not cuts:
            cuts.append(Cut(rules, pruned, found))
        if cuts[-1].holds:
            break
    return cuts


class _Check:
    """On the test tasks, which the measuring has not met, and on the others if the budget reaches further."""

    def __init__(self, prompt: Prompt, sampler: Sampler) -> None:
        self._text, self._sampler = prompt.text, sampler
        self._tasks = sampler.tasks(("test",), ("val", "train"))
        self._whole: list[Rollout] = []

    def run(self, name: str, pruned: Prompt, reserve: int) -> Procedure[Difference | None]:
        """Looks double in size until the loss is clearly over or under the tolerance."""
        found, own = None, list[Rollout]()
        while not found or found.gain.low < -TOLERANCE < found.gain.high:
            done, left = len(own), max(0, self._sampler.left() - reserve)
            paid_for = len(self._whole) - done
            size = min(max(_FIRST_LOOK, done), left, (left + paid_for) // 2, len(self._tasks) - done)
            if size <= 0:
                break
            look = self._tasks[done : done + size]
            both = [("whole", self._text), (name, pruned.text)]
            trials = [(*each, task) for at, task in enumerate(look) for each in both[at < paid_for :]]
            step = yield from self._sampler.roll(trials, 1)
            self._whole += [each for each in step.rollouts if each.candidate == "whole"]
            own += [each for each in step.rollouts if each.candidate == name]
            found = statistics.difference_between(self._whole[: len(own)], own)
            if step.cut_by:
                break
        return found if found and found.tasks >= statistics.FEWEST_TASKS else None
