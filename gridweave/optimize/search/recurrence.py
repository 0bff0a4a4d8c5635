"""Reads off the evidence how often a failure came back to its tasks, with an edit and without it."""

from collections.abc import Sequence

from gridweave.optimize.search.beliefs import Arms
from gridweave.optimize.search.clusters import Labels
from gridweave.optimize.search.evidence import Evidence, Trace
from gridweave.optimize.search.variants import Change, Label, Variant

_MOST_CONTROLS = 12
_SAME_SCORE = 0.01


def recurrences(
    evidence: Evidence, labels: Labels, label: Label, since: Change | None = None, child: Variant | None = None
) -> dict[int, Arms]:
    """For each task that has shown a failure, what came after. The first showing itself proves nothing."""
    found = {}
    for task in labels.struck[label]:
        traces = [each for each in evidence.by_task[task] if not since or since in each.variant.changes]
        if evidence.steady:
            firsts = {each.variant: each for each in reversed(traces)}
            traces = [each for each in traces if firsts[each.variant] is each]
        if any(label in labels.of(each) for each in traces):
            found[task] = _arms(_after_showing(traces, labels, label, child), labels, label, child)
    return found


def _after_showing(
    traces: Sequence[Trace], labels: Labels, label: Label, child: Variant | None
) -> list[tuple[Trace, Trace]]:
    """Each rollout of the child or of a control, with the showing of the failure that it follows."""
    first, trials = None, []
    for trace in traces:
        if first and (trace.variant is child or not first.outdated_for(trace.variant)):
            if trace.variant is child or _is_control(trace.variant, label, child):
                trials.append((first, trace))
        elif label in labels.of(trace) and not (first and trace.variant.on_trial):
            first = trace
    return trials


def _arms(trials: Sequence[tuple[Trace, Trace]], labels: Labels, label: Label, child: Variant | None) -> Arms:
    # Where a failure takes other subjects by itself, as one wrong label gives way to another, that is no cure.
    wanders = any(
        later.variant is not child and _changed_subject(labels, label, first, later) for first, later in trials
    )
    arms = Arms()
    for first, later in trials:
        persists = _persists(labels, label, first, later) or (wanders and _changed_subject(labels, label, first, later))
        # A prompt that lacks an earlier cure may fail before it gets as far as this failure.
        hidden = not (persists or later.passed or first.variant.changes <= later.variant.changes)
        if later.variant is child or not (hidden or arms.control.total >= _MOST_CONTROLS):
            arms = arms.plus(later.variant is child, persists)
    return arms


def _changed_subject(labels: Labels, label: Label, first: Trace, later: Trace) -> bool:
    family, faults = labels.of(first)[label].family, labels.of(later)
    is_alike = abs(later.score - first.score) <= _SAME_SCORE and any(each.family == family for each in faults.values())
    return is_alike and labels.of(first)[label].signature not in {each.signature for each in faults.values()}


def _is_control(variant: Variant, label: Label, child: Variant | None) -> bool:
    """Not an earlier try of the same edit, nor one on trial against another failure, which may have the same cause."""
    if not variant.on_trial:
        return True
    aims = {change.label for change in variant.changes}
    return label in aims and not (child and child.text == variant.text)


def _persists(labels: Labels, label: Label, first: Trace, later: Trace) -> bool:
    """A better score is progress, and so is a different failure, unless it is a worse one."""
    if abs(later.score - first.score) > _SAME_SCORE and not later.passed:
        return later.score < first.score
    return label in labels.of(later) or bool(first.rollout.well_formed and not later.rollout.well_formed)
