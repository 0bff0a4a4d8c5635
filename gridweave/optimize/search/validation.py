"""Chooses the final prompt among a few contenders, on tasks that the search has not seen."""

from collections.abc import Collection, Mapping, Sequence

from gridweave.optimize import statistics
from gridweave.optimize.search import pareto
from gridweave.optimize.search.evidence import Evidence, Probe
from gridweave.optimize.search.pool import Pool
from gridweave.optimize.search.variants import Variant
from gridweave.optimize.steps import Procedure
from gridweave.runs.training_events import Difference, Rollout

_FIRST_LOOK = 10
_ENOUGH_TASKS = 20
_MOST_TASKS = 640
_UPSET = 0.3
"""The p-value at which a rival's lead outweighs the favourite's record in training."""

Results = Mapping[Variant, Sequence[Rollout]]


def contenders(pool: Pool, rollouts: int) -> list[Variant]:
    """The favourite first, then the root, then as many of the front and the favourite's parents as can be afforded."""
    favourite, *front = pool.task_front()
    parents = [parent for parent in favourite.parents[:1] if parent in pool.members]
    distinct = {each.changes: each for each in [favourite, pool.root, *front, *parents]}
    return list(distinct.values())[: max(2, min(4, rollouts // _ENOUGH_TASKS))]


def validate(field: Sequence[Variant], tasks: Sequence[int], rollouts: int, evidence: Evidence) -> Procedure[Results]:
    """Looks double in size, and a rival that the favourite has clearly beaten is run no further."""
    results: dict[Variant, list[Rollout]] = {variant: [] for variant in field}
    favourite, *rivals = field
    done, tasks = 0, tasks[:_MOST_TASKS]
    while rivals and (look := tasks[done : done + min(max(done, _FIRST_LOOK), rollouts // (1 + len(rivals)))]):
        probes = [Probe(variant, task, "validation") for task in look for variant in (favourite, *rivals)]
        step = yield from evidence.roll(probes, "val", share=1)
        for variant in field:
            results[variant] += [rollout for rollout in step.rollouts if rollout.candidate == variant.id]
        if step.cut_by:
            break
        done, rollouts = done + len(look), rollouts - len(probes)
        rivals = [rival for rival in rivals if not statistics.shows_gain(_lead(results[favourite], results[rival]))]
    return results


def winner(results: Results, lower_is_better: Collection[str]) -> Variant:
    """The favourite, unless a rival scores better, or as well on enough tasks and at a lower cost."""
    best, *rivals = results
    for rival in rivals:
        lead = _lead(results[rival], results[best])
        ours, theirs = (
            pareto.as_gains(statistics.mean_objectives(results[each]), lower_is_better) for each in (best, rival)
        )
        as_good = lead.gain.score >= 0 and lead.tasks >= _ENOUGH_TASKS and pareto.dominates(theirs, ours)
        # Other objectives tend to echo the score, and so would let any lead by chance count.
        cheaper = any(theirs[cost] > ours[cost] for cost in lower_is_better if cost in theirs and cost in ours)
        if (lead.gain.score > 0 and lead.p_value <= _UPSET) or (as_good and cheaper):
            best = rival
    return best


def _lead(one: Sequence[Rollout], other: Sequence[Rollout]) -> Difference:
    return statistics.difference_between(other, one)
