"""Leaves rules out at random, many at a time, so that each rollout tells of all of them.

A rule that proves helpful stays in from then on and one that proves harmful stays out, which calms the rest.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import numpy as np

from gridweave.optimize import statistics
from gridweave.optimize.audit.contrasts import NO_EFFECT, Contrasts, Mask, Pair
from gridweave.optimize.audit.sampler import Sampler
from gridweave.optimize.steps import Procedure
from gridweave.prompts.rules import Prompt
from gridweave.runs.training_events import Rollout, RuleWorth

_DECIDING_SHARE, _SHARPENING_SHARE = 0.8, 0.6
"""Of the budget: while some rule has no verdict, and after that. The rest is for checking the pruned prompt."""
_BASELINE = 12
_FEWEST_PAIRS = 8
_MOST_LEFT_OUT = 0.5
_BROKEN, _UNHARMED = 1 / 3, 3 / 4
"""Shares of the whole prompt's score, at which half or twice as many rules are left out."""


def measure(prompt: Prompt, sampler: Sampler, rng: Random) -> Procedure[list[RuleWorth]]:
    contrasts, tasks = Contrasts(prompt.rules), sampler.tasks(("train", "val"))
    first = tasks[: min(_BASELINE, sampler.budget // _BASELINE)]
    step = yield from sampler.roll([("whole", prompt.text, task) for task in first], _DECIDING_SHARE)
    # The least that it may score, or a lucky start would make every thinned prompt look broken.
    whole = statistics.score_interval(_scores(step.rollouts)).low
    left_out, done = _MOST_LEFT_OUT, 0
    while not step.cut_by and (wanted := _wanted(contrasts)).any():
        affordable = sampler.left(_DECIDING_SHARE if contrasts.having("not enough data").any() else _SHARPENING_SHARE)
        look = tasks[done : done + min(max(_FEWEST_PAIRS, done // 6), affordable // 2)]
        if not look:
            break
        draws = _draws(contrasts, wanted, left_out, len(look), rng)
        trials = [
            (f"draw {number}{side}", prompt.without(prompt.rules[at].id for at in np.flatnonzero(~kept)).text, task)
            for number, (task, has) in enumerate(zip(look, draws, strict=True), done + 1)
            for side, kept in zip("ab", has, strict=True)
        ]
        step = yield from sampler.roll(trials, _DECIDING_SHARE)
        share = fmean(_scores(step.rollouts)) / whole if whole > NO_EFFECT else 1
        ended = zip(step.rollouts[::2], step.rollouts[1::2], strict=False)
        contrasts.add([Pair(both, has, share >= _BROKEN) for both, has in zip(ended, draws, strict=False)])
        left_out = min(_MOST_LEFT_OUT, left_out * (0.5 if share < _BROKEN else 2 if share >= _UNHARMED else 1))
        done += len(look)
    return contrasts.worths


def _wanted(contrasts: Contrasts) -> Mask:
    """The rules to measure next, by the most pressing need. Those not known to matter cost no more all together."""
    matter = contrasts.having("helps", "harms")
    needs = (
        ~matter & contrasts.having("not enough data").any(),
        matter & contrasts.spanning_zero(),
        ~matter & (~matter & contrasts.wider_than(NO_EFFECT / 2)).any(),
        matter & contrasts.wider_than(NO_EFFECT),
    )
    return next((rules for rules in needs if rules.any()), needs[0])


def _draws(contrasts: Contrasts, wanted: Mask, left_out: float, pairs: int, rng: Random) -> list[Mask]:
    """The rules of each pair's two prompts. Those that matter are left out singly, since they drown each other."""
    kept = np.array([each.verdict != "harms" or each.rule.pinned for each in contrasts.worths])
    rules, singly = np.flatnonzero(wanted).tolist(), (wanted & contrasts.having("helps", "harms")).any()
    draws = [np.tile(kept, (2, 1)) for _ in range(pairs)]
    for has in draws:
        differing = rng.sample(rules, 1 if singly else max(1, round(2 * left_out * len(rules))))
        coins = np.array([rng.getrandbits(1) for _ in differing], dtype=bool)
        has[:, differing] = coins, ~coins
    return draws


def _scores(rollouts: Sequence[Rollout]) -> list[float]:
    return [each.score for each in rollouts if each.score is not None] or [0]
