"""Looks for harm: new failures on tasks that passed, beyond noise.

`guard` checks a child before it is kept, and catches plain damage. `review` weighs every kept change against the recent
rollouts, at no cost until it has a suspect, and so catches harm that is too slight for a few rollouts to show.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gridweave.optimize.search.beliefs import Tally, harm_odds
from gridweave.optimize.search.clusters import Labels
from gridweave.optimize.search.evidence import Evidence, Probe, Trace
from gridweave.optimize.search.pool import Pool
from gridweave.optimize.search.trials import EditTrial
from gridweave.optimize.search.variants import Change, Label, Variant
from gridweave.optimize.steps import Procedure

_WORSE_BY = 0.1
_GUARDS, _GUARDS_WITH_CARE = 1, 8
_RETESTS = 2

_ANY_FAILURE = Label("failures on tasks that had passed")
_PRIOR_ODDS = 0.03
_ODDS_TO_TEST, _ODDS_TO_DROP = 0.7, 4
"""Odds of harm at which a change is looked into, and at which it is dropped."""
_MIN_SAMPLES = 12
_MOST_LOOKS = 6
_LOOK = 4
_LABELS_REVIEWED = 16

# For each task, the variants that ran it and whether a given failure showed.
Outcomes = dict[int, list[tuple[Variant, bool]]]


def guard(trials: Sequence[EditTrial], evidence: Evidence, labels: Labels, rng: Random) -> Procedure[set[EditTrial]]:
    """The trials that break a task: they do worse on it than their parent, three times out of three."""
    before = {(trial, each.task): each.score for trial in trials for each in _guards(trial, evidence, rng)}
    first = yield from evidence.gather([Probe(trial.child, task, "guard") for trial, task in before])
    results = {(trace.variant, trace.task): trace for trace in first}
    doubts = [
        (trial, task)
        for (trial, task), score in before.items()
        if (trace := results.get((trial.child, task)))
        and trace.score < score - _WORSE_BY
        and (trial.needs_care or not labels.familiar(trace))
    ]
    for _ in range(_RETESTS):
        probes = (Probe(each, task, "guard") for trial, task in doubts for each in (trial.child, trial.parent))
        traces = yield from evidence.gather(list(dict.fromkeys(probes)))
        scores = {(trace.variant, trace.task): trace.score for trace in traces}
        # A retest that could not be made clears nobody.
        doubts = [
            (trial, task)
            for trial, task in doubts
            if scores.get((trial.child, task), 0) < scores.get((trial.parent, task), 1) - _WORSE_BY
        ]
    return {trial for trial, _ in doubts}


def _guards(trial: EditTrial, evidence: Evidence, rng: Random) -> list[Trace]:
    """Tasks that went well, and first those that a rewritten rule had cured."""
    rewritten = [change for change in trial.parent.changes if change.rules & trial.change.rewrites]
    sound = [trace for trace in evidence.view(trial.parent).values() if trace.score > 0]
    rng.shuffle(sound)
    sound.sort(key=lambda trace: (not any(trace.task in change.tasks for change in rewritten), -trace.score))
    return sound[: _GUARDS_WITH_CARE if trial.needs_care else _GUARDS]


@dataclass(frozen=True)
class Regression:
    change: Change
    label: Label
    odds: float
    without: Tally
    edited: Tally
    struck: set[int]


def review(parent: Variant, pool: Pool, evidence: Evidence, labels: Labels) -> Procedure[Regression | None]:
    """Runs `parent` without its most suspect change until harm is ruled out, or confirmed and dropped."""
    ablations: dict[Change, Variant] = {}
    regression, confirmed = _likeliest_regression(parent, evidence, labels), None
    for _ in range(_MOST_LOOKS):
        if not regression or not evidence.left:
            break
        suspect = regression.change
        if suspect not in ablations:
            ablations[suspect] = pool.without(parent, suspect)
            yield ablations[suspect].told("proposed", f"Leaves out an edit that may cause {regression.label.name}.")
        traces = yield from evidence.gather(_ablation_probes(regression, parent, ablations[suspect], evidence))
        if _no_better_without(regression, ablations[suspect], evidence):
            suspect.cleared_of.add(regression.label)
        regression = _likeliest_regression(parent, evidence, labels)
        # Changes that came together look equally harmful until one has been left out for a while.
        enough_samples = evidence.made[ablations[suspect].id] >= _MIN_SAMPLES or not traces or not evidence.left
        if regression and regression.change is suspect and regression.odds >= _ODDS_TO_DROP and enough_samples:
            confirmed = regression
            break

    for change, ablation in ablations.items():
        if confirmed and change is confirmed.change:
            finding = (
                f"{confirmed.label.name} at {confirmed.edited.rate:.0%} with it, {confirmed.without.rate:.0%} without."
            )
            yield from pool.drop(change, f"Holds a harmful edit: {finding}")
            yield pool.admit(ablation, "kept", f"Leaves out a harmful edit: {finding}")
        else:
            yield ablation.told("rejected", "The edit that it leaves out was not shown to do harm.")
    return confirmed


def _ablation_probes(regression: Regression, parent: Variant, ablation: Variant, evidence: Evidence) -> list[Probe]:
    """Without the change: tasks where the failure showed, then tasks that passed. With it: more of those."""
    view = sorted(evidence.view(parent).values(), key=lambda trace: trace.number)
    fresh = [trace for trace in view if not evidence.runs(ablation, trace.task)]
    struck = [trace.task for trace in fresh if trace.task in regression.struck]
    sound = [trace.task for trace in fresh if trace.score > 0 and trace.task not in regression.struck]
    probes = [Probe(ablation, task, "guard") for task in (struck + sound)[:_LOOK]]
    if regression.edited.total <= regression.without.total + _LOOK or regression.edited.shown < _LOOK:
        probes += [Probe(parent, task, "guard") for task in sound[:_LOOK]]
    return probes


def _no_better_without(regression: Regression, ablation: Variant, evidence: Evidence) -> bool:
    """Whether the tasks that were struck mostly do as badly without the change, which then only uncovered a failure."""
    relieved = [
        trace.score > min(each.score for each in traces)
        for traces in (evidence.by_task[task] for task in regression.struck)
        for trace in traces
        if trace.variant is ablation
    ]
    return len(relieved) >= _LOOK - 1 and 3 * sum(relieved) < len(relieved)


def _likeliest_regression(parent: Variant, evidence: Evidence, labels: Labels) -> Regression | None:
    # A change cannot be judged once all recent rollouts have it, nor taken out alone once its rule was rewritten.
    variants = {trace.variant for trace in evidence.recent}
    changes = [
        change
        for change in parent.in_order
        if any(change not in variant.changes for variant in variants)
        and not any(later.number > change.number and later.rewrites & change.rules for later in parent.changes)
    ]
    regressions, excluded = [], {change: _failed_anyway(change, evidence) for change in changes}
    for label, outcomes in _outcomes(evidence, labels) if changes else ():
        struck = {task for task, results in outcomes.items() if any(shown for _, shown in results)}
        for change in (each for each in changes if label not in each.cleared_of):
            hidden = () if label == _ANY_FAILURE else excluded[change]
            without, edited = (_tally(outcomes, change, has, hidden) for has in (False, True))
            if without.total and edited.rate - without.rate > change.worth:
                odds = float(f"{(_PRIOR_ODDS + change.doubt) * harm_odds(without, edited):.6g}")
                regressions.append(Regression(change, label, odds, without, edited, struck))
    return max((each for each in regressions if each.odds >= _ODDS_TO_TEST), key=lambda each: each.odds, default=None)


def _outcomes(evidence: Evidence, labels: Labels) -> Iterator[tuple[Label, Outcomes]]:
    """For each failure that has struck several tasks, where it showed and where it did not."""
    passes, regressions = (defaultdict[int, list[tuple[Variant, bool]]](list) for _ in range(2))
    shown = defaultdict[Label, Outcomes](dict)
    best = defaultdict[int, float](float)
    # An edit that was rejected may have done harm of its own.
    for trace in (each for each in evidence.recent if not any(change.rejected for change in each.variant.changes)):
        task = trace.task
        if best[task]:
            regressions[task].append((trace.variant, trace.score < best[task] - _WORSE_BY))
        if trace.passed:
            passes[task].append((trace.variant, False))
        for label in labels.of(trace):
            shown[label].setdefault(task, []).append((trace.variant, True))
        best[task] = max(best[task], trace.score)
    yield _ANY_FAILURE, regressions
    # A label is set against passes alone. Another failure may have hidden it, and so says nothing about it.
    for label, tasks in sorted(shown.items(), key=lambda item: -len(item[1]))[:_LABELS_REVIEWED]:
        if len(tasks) > 1:
            yield label, {**passes, **{task: results + passes.get(task, []) for task, results in tasks.items()}}


def _tally(outcomes: Outcomes, change: Change, edited: bool, excluded: Collection[int]) -> Tally:
    """A task counts once, as the mean of its rollouts: a stubborn one that is run often is no stronger evidence."""
    tasks = shown = 0.0
    for task, results in outcomes.items():
        arm = [struck for variant, struck in results if (change in variant.changes) == edited]
        if arm and not (edited and task in excluded):
            tasks, shown = tasks + 1, shown + sum(arm) / len(arm)
    return Tally(shown, tasks - shown)


def _failed_anyway(change: Change, evidence: Evidence) -> set[int]:
    """Tasks that were run without the change and never passed. A new failure there was uncovered, not caused."""
    return {
        task
        for task in {trace.task for trace in evidence.recent}
        if {trace.passed for trace in evidence.by_task[task] if change not in trace.variant.changes} == {False}
    }
