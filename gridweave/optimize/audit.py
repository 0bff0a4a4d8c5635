"""The audit job: what each rule of a prompt is worth, and whether the prompt holds up without the useless ones.

Rules are left out at random, many at a time, so that each rollout tells of all of them. One that proves helpful stays
in from then on and one that proves harmful stays out, which calms the measurement of the rest.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from statistics import fmean, median

import numpy as np

from gridweave.experiments.protocol import Experiment
from gridweave.optimize import statistics
from gridweave.optimize.contrasts import NO_EFFECT, Contrasts, Mask, Pair
from gridweave.optimize.driver import Driver
from gridweave.optimize.evaluation import error_flag, require_answers
from gridweave.optimize.gauge import Gauge
from gridweave.optimize.parts import Parts
from gridweave.optimize.plan import audit_plan, check_audit_budget
from gridweave.optimize.steps import Procedure, Roll, Trial
from gridweave.optimize.wording import counted, gain_in_words, points
from gridweave.prompts.rules import Prompt, Rule
from gridweave.runs.events import RunFinished, RunStarted
from gridweave.runs.job import Events, RunContext
from gridweave.runs.training_events import Audited, Difference, Rollout, Split, Worth

TOLERANCE = 0.03
"""How much worse the pruned prompt may score."""
_MOST_DOUBT = 0.15
"""Rules of no effect may add up, so they go only if the check rules out a loss of this size."""
_MEASURING_SHARE, _SHARPENING_SHARE = 0.8, 0.6
"""Of the budget: while some rule has no verdict, and after that."""
_LOOK = 8
_MOST_REPEATS = 8
_MOST_LEFT_OUT = 0.5
_BROKEN, _UNHARMED = 1 / 3, 3 / 4
"""Shares of the whole prompt's score, at which half or twice as many rules are left out."""
_TASKS_FOR_NO_EFFECT = 40
_VERDICTS: dict[Worth, str] = {
    "helps": "helpful",
    "harms": "harmful",
    "no effect": "with no effect",
    "not enough data": "undecided",
}

Place = tuple[Split, int]


def audit(experiment: Experiment, prompt: Prompt, parts: Parts, seed: int, context: RunContext) -> Events:
    check_audit_budget(prompt, experiment.budget)

    def procedure() -> Procedure[None]:
        yield RunStarted(kind="audit", task=experiment.name, prompt=prompt.text, model=parts.acting.name)
        yield audit_plan(experiment, prompt, parts)
        audited = yield from _Audit(experiment, prompt, Random(seed)).run()
        yield audited
        yield RunFinished(status="finished", prompt=audited.offered_text, message=audited.message)

    return Driver(parts, context, Gauge(experiment.budget, context)).drive(procedure())


class _Audit:
    def __init__(self, experiment: Experiment, prompt: Prompt, chance: Random) -> None:
        self._prompt, self._budget, self._chance = prompt, experiment.budget.rollouts, chance
        self._tasks = {"train": experiment.train, "val": experiment.val, "test": experiment.test}
        self._contrasts = Contrasts(prompt.rules)
        self._pinned = np.array([rule.pinned for rule in prompt.rules])
        self._rollouts: list[Rollout] = []
        self._repeats = Counter[tuple[str, Place]]()

    def run(self) -> Procedure[Audited]:
        yield from self._measure()
        require_answers(self._rollouts)
        useless = self._contrasts.having("harms", "no effect") & ~self._pinned
        doubt = _MOST_DOUBT if (useless & self._contrasts.having("no effect")).any() else 1
        pruned, gone = self._keeping(~useless), self._rules(useless)
        check = (yield from self._check(pruned)) if gone else None
        offered = check is not None and round(check.gain.score, 9) >= -TOLERANCE and check.gain.low >= -doubt
        saved = self._prompt.tokens - pruned.tokens if offered else 0
        errors = sum(rollout.score is None for rollout in self._rollouts)
        sentences = self._findings(), _pruning(len(gone), check, offered, saved), self._advice()
        return Audited(
            rules=self._contrasts.worths,
            pruned=[rule.id for rule in gone] if offered else [],
            check=check,
            offered=pruned if offered else None,
            offered_text=pruned.text if offered else None,
            tokens_saved=saved,
            errors=errors,
            message=" ".join(filter(None, sentences)) + error_flag(errors),
        )

    def _measure(self) -> Procedure[None]:
        places = self._repeated(self._shuffled("train", "val"))
        first = places[: min(_LOOK + _LOOK // 2, self._budget // 12)]
        step = yield from self._roll([("whole", self._prompt.text, place) for place in first], _MEASURING_SHARE)
        whole, left_out, done = _mean(step.rollouts), _MOST_LEFT_OUT, 0
        while not step.cut_by and (look := places[done : done + min(max(_LOOK, done // 6), self._pairs_wanted())]):
            draws = self._draws(len(look), left_out)
            trials = [
                (f"draw {number}{side}", self._keeping(kept).text, place)
                for number, (place, has) in enumerate(zip(look, draws, strict=True), done + 1)
                for side, kept in zip("ab", has, strict=True)
            ]
            step = yield from self._roll(trials, _MEASURING_SHARE)
            share = _mean(step.rollouts) / whole if whole > NO_EFFECT else 1
            ends = zip(step.rollouts[::2], step.rollouts[1::2], strict=False)
            self._contrasts.add([Pair(both, has, share >= _BROKEN) for both, has in zip(ends, draws, strict=False)])
            left_out = min(_MOST_LEFT_OUT, left_out * (0.5 if share < _BROKEN else 2 if share >= _UNHARMED else 1))
            done += len(look)

    def _pairs_wanted(self) -> int:
        if not self._blurred().any():
            return 0
        share = _MEASURING_SHARE if self._contrasts.having("not enough data").any() else _SHARPENING_SHARE
        return max(0, round(self._budget * share) - len(self._rollouts)) // 2

    def _blurred(self) -> Mask:
        """The rules to measure next, by the most pressing need."""
        contrasts = self._contrasts
        matter = contrasts.having("helps", "harms")
        needs = (
            ~matter & contrasts.having("not enough data").any(),
            matter & contrasts.spanning_zero(),
            ~matter & (~matter & contrasts.wider_than(NO_EFFECT / 2)).any(),
            matter & contrasts.wider_than(NO_EFFECT),
        )
        return next((rules for rules in needs if rules.any()), needs[0])

    def _draws(self, count: int, left_out: float) -> list[Mask]:
        """The rules of each pair's two prompts. Those that matter are left out singly, since they drown each other."""
        blurred, kept = self._blurred(), ~self._contrasts.having("harms") | self._pinned
        rules, singly = np.flatnonzero(blurred).tolist(), (blurred & self._contrasts.having("helps", "harms")).any()
        draws = [np.tile(kept, (2, 1)) for _ in range(count)]
        for has in draws:
            for rule in self._chance.sample(rules, 1 if singly else max(1, round(2 * left_out * len(rules)))):
                has[:, rule] = self._chance.sample([True, False], 2)
        return draws

    def _check(self, pruned: Prompt) -> Procedure[Difference | None]:
        """On the test tasks, which the measurement has not met, and on the others if the budget reaches further."""
        places = self._repeated(self._shuffled("test") + self._shuffled("val", "train"))
        places = places[: (self._budget - len(self._rollouts)) // 2]
        texts, first = {"whole": self._prompt.text, "pruned": pruned.text}, len(self._rollouts)
        found, done = None, 0
        while look := places[done : done + max(4 * _LOOK, done)]:
            step = yield from self._roll([(name, text, place) for place in look for name, text in texts.items()], 1)
            sides = ([each for each in self._rollouts[first:] if each.candidate == name] for name in texts)
            found, done = statistics.difference_between(*sides), done + len(look)
            if step.cut_by or not found.gain.low < -TOLERANCE < found.gain.high:
                break
        return found if found and found.tasks >= min(_LOOK, len(set(places))) else None

    def _roll(self, wanted: Sequence[tuple[str, str, Place]], share: float) -> Procedure[Roll]:
        """Each is a prompt's name, its text, and a task."""
        trials = []
        for name, text, (split, index) in wanted:
            repeat = self._repeats[name, (split, index)]
            self._repeats[name, (split, index)] += 1
            trials.append(Trial(name, text, split, index, self._tasks[split][index], "audit", repeat))
        step = Roll(trials, share)
        yield step
        self._rollouts += step.rollouts
        return step

    def _shuffled(self, *splits: Split) -> list[Place]:
        places = [(split, index) for split in splits for index in range(len(self._tasks[split]))]
        return self._chance.sample(places, min(len(places), self._budget))

    def _repeated(self, places: list[Place]) -> list[Place]:
        return list(islice(cycle(places), min(self._budget, _MOST_REPEATS * len(places))))

    def _rules(self, chosen: Mask) -> list[Rule]:
        return [self._prompt.rules[number] for number in np.flatnonzero(chosen)]

    def _keeping(self, kept: Mask) -> Prompt:
        return self._prompt.without(rule.id for rule in self._rules(~kept))

    def _findings(self) -> str:
        counts = Counter(each.verdict for each in self._contrasts.worths)
        found = [f"{counts[verdict]} {words}" for verdict, words in _VERDICTS.items() if counts[verdict]]
        return f"Of {counted(len(self._prompt.rules), 'rule')}: {', '.join(found)}."

    def _advice(self) -> str | None:
        """An interval narrows with the root of the rollouts, and no further than the number of tasks allows."""
        undecided = [each for each in self._contrasts.worths if each.verdict == "not enough data"]
        if not undecided:
            return None
        reach = median(max(-each.effect.low, each.effect.high) if each.effect else 1 for each in undecided)
        if len(self._tasks["train"]) + len(self._tasks["val"]) < _TASKS_FOR_NO_EFFECT:
            return f"It takes about {_TASKS_FOR_NO_EFFECT} training and validation tasks to show no effect."
        if reach > 4 * NO_EFFECT:
            return "A larger budget would settle more."
        needed = float(f"{max(2, (1.3 * reach / NO_EFFECT) ** 2) * len(self._rollouts):.1g}")
        return (
            f"Half of the undecided are worth under {points(reach)} either way, "
            f"and about {counted(needed, 'rollout')} would settle most."
        )


def _mean(rollouts: Sequence[Rollout]) -> float:
    return fmean([each.score for each in rollouts if each.score is not None] or [0])


def _pruning(rules: int, check: Difference | None, offered: bool, saved: int) -> str:
    if not check:
        return "The pruned prompt could not be checked, so it is not offered." if rules else "None is pruned."
    found = f"Without {counted(rules, 'rule')}, the score on {check.tasks} tasks changes by {gain_in_words(check.gain)}"
    if offered:
        return f"{found}, and the prompt is about {counted(saved, 'token')} shorter."
    if round(check.gain.score, 9) < -TOLERANCE:
        return f"{found}. That is a loss of over {points(TOLERANCE)}, so the pruned prompt is not offered."
    return f"{found}. That may hide a loss, so the pruned prompt is not offered; a larger budget would tell."
