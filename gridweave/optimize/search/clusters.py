"""Sorts failures into clusters, each of which one rule might cure.

A failure's label is its signature, where signatures sort failures well. Where nearly each has its own, the label
is the family, or failing that a catch-all. A label that covers most failures may hide many causes, so once it has
outlived a reflection it is split by the sentences in the judge's message.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from gridweave.faults import Fault
from gridweave.optimize.search.evidence import Evidence, Trace
from gridweave.optimize.search.variants import Change, Label, Variant

ASSORTED = "assorted failures"
_FEWEST_TO_POOL = 4
_MOSTLY = 0.7
_SENTENCE_END = re.compile(r"[.;!?]\s+|\n")
_NUMBER = re.compile(r"(?<![\w-])-?\d[\d,.]*\b")
_SENTENCES_READ = 8


@dataclass(frozen=True)
class Cluster:
    label: Label
    broad: bool
    """It may well have several causes."""
    failures: list[Trace]
    """One for each task."""
    cure: Change | None
    """The change that was kept for this narrow failure before. What is left of it may be mere chance."""
    surveys: Sequence[Trace] = ()
    """For an intermittent failure: the parent's rollouts, among which it struck."""


class Labels:
    """The sorting that suits the evidence so far."""

    def __init__(self, evidence: Evidence, reflected_on: Collection[Label]) -> None:
        failures = [
            (task, fault)
            for task, traces in evidence.by_task.items()
            for trace in traces
            if not trace.passed
            for fault in trace.rollout.faults
        ]
        self._tasks = _tasks_by((fault.signature, task) for task, fault in failures)
        signatures = defaultdict[str, set[str]](set)
        for _, fault in failures:
            signatures[fault.family].add(fault.signature)
        self._families = {family for family, members in signatures.items() if self._scattered(members)}
        self._assorted = self._scattered(
            [each for family, members in signatures.items() if family not in self._families for each in members]
        )

        named = _tasks_by((self._name(fault), task) for task, fault in failures)
        failed = len({task for task, _ in failures})
        self._broad = {ASSORTED, *self._families, *(name for name in named if len(named[name]) > _MOSTLY * failed)}
        split = {label.name for label in reflected_on} & self._broad
        said = defaultdict[Label, set[int]](set)
        for task, fault in failures:
            if self._name(fault) in split:
                for label in self._sentences(fault):
                    said[label].add(task)
        self._telling = {label for label, tasks in said.items() if 1 < len(tasks) <= _MOSTLY * len(named[label.name])}
        self._known: dict[int, dict[Label, Fault]] = {}
        self.struck = defaultdict[Label, dict[int, None]](dict)
        """The tasks that have shown each label, in order."""
        for task, traces in evidence.by_task.items():
            for label in (label for trace in traces if not trace.passed for label in self.of(trace)):
                self.struck[label][task] = None

    def of(self, trace: Trace) -> dict[Label, Fault]:
        """Its labels, the most telling first, each with the fault behind it."""
        if trace.number not in self._known:
            found = self._known[trace.number] = {}
            for fault in [] if trace.passed else trace.rollout.faults:
                sentences = self._sentences(fault) if self._telling else []
                for label in [each for each in sentences if each in self._telling] or [Label(self._name(fault))]:
                    found.setdefault(label, fault)
        return self._known[trace.number]

    def familiar(self, trace: Trace) -> bool:
        """Whether its failures were all seen before this sorting, and are narrow enough for that to mean something."""
        return all(
            fault.signature in self._tasks and not self._is_broad(label) for label, fault in self.of(trace).items()
        )

    def extend_reach(self, variant: Variant, evidence: Evidence) -> None:
        """A failure that a change was written for is not new for turning up, since then, in a prompt that lacks it."""
        for trace in evidence.view(variant).values():
            for change in variant.changes - trace.variant.changes:
                if change.label in self.of(trace):
                    change.tasks.add(trace.task)

    def clusters(self, variant: Variant, view: Mapping[int, Trace]) -> list[Cluster]:
        """Of the failures that `variant` has done nothing about."""
        grouped = defaultdict[Label, list[Trace]](list)
        for trace in view.values():
            if not trace.passed and not trace.outdated_for(variant):
                for label in self.of(trace):
                    grouped[label].append(trace)
        cures = {change.label: change for change in variant.in_order}
        return [
            Cluster(label, self._is_broad(label), failures, None if self._is_broad(label) else cures.get(label))
            for label, failures in grouped.items()
        ]

    def _is_broad(self, label: Label) -> bool:
        return label.name in self._broad and not label.sentence

    def _scattered(self, signatures: Collection[str]) -> bool:
        alone = sum(len(self._tasks[signature]) == 1 for signature in signatures)
        return alone >= _FEWEST_TO_POOL and alone > _MOSTLY * len(signatures)

    def _name(self, fault: Fault) -> str:
        if len(self._tasks.get(fault.signature, ())) > 1:
            return fault.signature
        if fault.family in self._families:
            return fault.family
        return ASSORTED if self._assorted else fault.signature

    def _sentences(self, fault: Fault) -> list[Label]:
        name = self._name(fault)
        message = fault.message.replace(fault.subject, "") if name != fault.signature else fault.message
        sentences = _SENTENCE_END.split(message, _SENTENCES_READ)[:_SENTENCES_READ]
        return [Label(name, words) for each in sentences if (words := _NUMBER.sub("#", each).strip(" ."))]


def _tasks_by(pairs: Iterable[tuple[str, int]]) -> dict[str, set[int]]:
    tasks = defaultdict[str, set[int]](set)
    for name, task in pairs:
        tasks[name].add(task)
    return dict(tasks)
