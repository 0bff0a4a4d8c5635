"""The pool of candidate prompts: their lineage, their standing, and the merging of lineages."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from random import Random
from statistics import fmean

from gridweave.optimize.search import pareto
from gridweave.optimize.search.evidence import Evidence
from gridweave.optimize.search.variants import Change, Variant
from gridweave.optimize.statistics import mean_objectives
from gridweave.prompts.rules import Prompt
from gridweave.runs.training_events import Candidate, Fate, Selected, Spent, Standing


class Pool:
    def __init__(self, root: Prompt, evidence: Evidence, lower_is_better: Collection[str]) -> None:
        self.root = Variant("c0", root)
        self.members = [self.root]
        self.round = 0
        self.lower_is_better = lower_is_better
        self._evidence = evidence
        self._numbers = count(1)
        self._standings: dict[Variant, Standing] = {}

    def derive(self, parents: list[Variant], changes: Iterable[Change]) -> Variant:
        """A variant with these changes, not yet a member."""
        prompt, chosen = self.root.prompt, frozenset(changes)
        for change in sorted(chosen, key=lambda change: change.number):
            prompt = change.applied_to(prompt)
        return Variant(f"c{next(self._numbers)}", prompt, chosen, parents, self.round)

    def without(self, parent: Variant, change: Change) -> Variant:
        return self.derive([parent], parent.changes - {change})

    def admit(self, variant: Variant, status: Fate, reason: str) -> Candidate:
        self.members.append(variant)
        return variant.told(status, reason)

    def drop(self, change: Change, reason: str) -> Iterator[Candidate]:
        """Every member that has this change leaves the pool."""
        for member in [member for member in self.members if change in member.changes]:
            self.members.remove(member)
            yield member.told("dropped", reason)

    def leaves(self) -> list[Variant]:
        """The ends of the lineages. A member that another one builds on is no longer a parent or a contender."""
        distinct = {member.changes: member for member in reversed(self.members)}
        return [member for changes, member in distinct.items() if not any(changes < other for other in distinct)][::-1]

    def task_front(self) -> dict[Variant, int]:
        """The Pareto front over tasks, best first, with the number of tasks that each one leads."""
        leaves = {leaf.id: leaf for leaf in self.leaves()}
        views = {name: self._evidence.view(leaf) for name, leaf in leaves.items()}
        led = pareto.tasks_led({name: {task: each.score for task, each in views[name].items()} for name in views})
        return {leaves[name]: led[name] for name in sorted(led, key=lambda name: -led[name])}

    def draw_parent(self, rng: Random) -> Variant:
        front = self.task_front()
        return rng.choices(list(front), [max(1, led) for led in front.values()])[0]

    def merge(self) -> Iterator[Candidate]:
        """Each lineage takes from the others every change that does not touch the same rule as one of its own."""
        leaves = self.leaves()
        for leaf in leaves:
            changes, parents = set(leaf.changes), [leaf]
            for other in leaves:
                before = len(changes)
                for change in other.in_order:
                    if not any(change.rules & own.rules for own in changes - other.changes):
                        changes.add(change)
                parents += [other] if len(changes) > before else []
            if len(parents) > 1 and not any(changes <= member.changes for member in self.members):
                names = ", ".join(parent.id for parent in parents)
                yield self.admit(
                    self.derive(parents, changes), "merged", f"The rules of {names} complement each other."
                )

    def selected(self, spent: Spent, best: Variant | None = None, validation: Mapping[Variant, float] = {}) -> Selected:
        front = self.task_front()
        standings = [
            self._standing(member, member in front).model_copy(
                update={"tasks_led": front.get(member, 0), "validation": validation.get(member)}
            )
            for member in self.members
        ]
        points = {
            each.id: pareto.as_gains(each.objectives, self.lower_is_better) or {"score": each.score}
            for each in standings
            if each.score is not None
        }
        return Selected(
            round=self.round,
            pool=standings,
            task_front=[member.id for member in front],
            front=pareto.undominated(points),
            best=(best or next(iter(front))).id,
            spent=spent,
        )

    def _standing(self, member: Variant, refresh: bool) -> Standing:
        known, rollouts = self._standings.get(member), self._evidence.made[member.id]
        if refresh or not known or known.rollouts != rollouts:
            # An ancestor's failure that this member was written to cure says nothing about it.
            view = [trace for trace in self._evidence.view(member).values() if not trace.outdated_for(member)]
            self._standings[member] = Standing(
                id=member.id,
                score=fmean(trace.score for trace in view) if view else None,
                objectives=mean_objectives(trace.rollout for trace in view),
                rollouts=rollouts,
                tasks_led=0,
            )
        return self._standings[member]
