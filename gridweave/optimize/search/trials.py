"""Tries edits on the tasks that they were written for, a rollout or two at a time, until the evidence is clear."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from gridweave.optimize.search.beliefs import Arms, CureBelief, Grid, Tally, pooled
from gridweave.optimize.search.clusters import Cluster, Labels
from gridweave.optimize.search.evidence import Evidence, Probe
from gridweave.optimize.search.recurrence import recurrences
from gridweave.optimize.search.variants import Change, Variant
from gridweave.optimize.steps import Procedure
from gridweave.optimize.wording import counted
from gridweave.prompts.rules import Edit

_KEEP, _REJECT = 0.9, 0.15
"""Belief in a cure at which a trial ends."""
MIN_RECURRENCE = 0.22
"""A failure that recurs on its task less often than this is chance, or else intermittent."""
_KEEP_AT_LAST = 0.65
_TO_REWRITE_A_USERS_RULE = 0.95
_LEAD_TO_REPLACE, _WEIGHT_OF_A_LOSS, _MOST_PAIRS = 4, 2, 8
_FIRST_LOOK = 2
_MOST_ROLLOUTS = 14
_MOST_TARGETS = {False: 8, True: 3}
_LEAST_VALUE = 0.002
_MOST_REPEATS = 4


@dataclass(eq=False)
class EditTrial:
    """One change on trial against one cluster."""

    child: Variant
    change: Change
    cluster: Cluster
    prior: Grid
    needs_care: bool
    """It rewrites a rule, or has broken a task before."""
    spent: int = 0
    arms: dict[int, Arms] = field(default_factory=dict)
    replacement: tuple[Edit, ...] = ()
    """As asked for, where this trial adds the new words beside the user's rule that they were to replace."""
    control: Variant | None = None
    """Where a user's rule goes: the prompt to beat, which keeps that rule."""
    lead: int = 0
    """Over that control, in rollouts side by side."""

    @property
    def parent(self) -> Variant:
        return self.child.parents[0]

    @property
    def belief(self) -> CureBelief:
        return CureBelief(self.arms, self.cluster.broad, self.prior)

    @property
    def tally(self) -> Tally:
        return pooled(arms.edited for arms in self.arms.values())

    @property
    def cured(self) -> set[int]:
        return {task for task, arms in self.arms.items() if arms.edited.clear > arms.edited.shown}

    @property
    def uncured(self) -> set[int]:
        return {task for task, arms in self.arms.items() if arms.edited.total} - self.cured

    @property
    def rewrites_users_rule(self) -> bool:
        return any(rule.origin != "learned" and rule.id in self.change.rewrites for rule in self.parent.prompt.rules)

    @property
    def finding(self) -> str:
        """What its trial showed, as a clause."""
        tally, name = self.tally, self.cluster.label.name
        if not tally.total:
            return "It could not be tried: the budget ran out, or its calls were errors"
        gone = f"{name} was gone in {tally.clear:g} of {counted(tally.total, 'rollout')}"
        if self.succeeded:
            return gone
        if tally.shown >= tally.clear:
            return f"{name} remained, or the reply got worse, in {tally.shown:g} of {counted(tally.total, 'rollout')}"
        control = pooled(arms.control for arms in self.arms.values())
        if control.clear:
            return f"{gone}, but also in {control.clear:g} of {control.total:g} without the edit"
        if self.rewrites_users_rule:
            return f"{gone}, which is too little evidence to change a rule that was not learned"
        return f"{gone}, which is too few to rule out chance"

    @property
    def confidence(self) -> float:
        """That it cures something. Rounded, so that a tie breaks alike on every machine that may resume the run."""
        return round(self.belief.cures, 9)

    @property
    def share_cured(self) -> float:
        return self.belief.cures_all

    @property
    def succeeded(self) -> bool:
        return self.confidence >= (_TO_REWRITE_A_USERS_RULE if self.rewrites_users_rule else _KEEP_AT_LAST)

    @property
    def inconclusive(self) -> bool:
        """The failure stayed away, but it seldom comes back to the same task anyway."""
        return self.belief.recurrence < MIN_RECURRENCE and self.tally.rate < MIN_RECURRENCE

    @property
    def rule_may_stay(self) -> bool:
        """Whether it has yet to be shown that the failure stays unless the user's rule goes."""
        return self.control is not None and self.lead < _LEAD_TO_REPLACE

    def weigh(self, evidence: Evidence, labels: Labels) -> None:
        self.arms = recurrences(evidence, labels, self.cluster.label, self.cluster.cure, self.child)

    def next_probes(self, evidence: Evidence) -> list[Probe]:
        targets = [trace.task for trace in self.cluster.failures[: _MOST_TARGETS[self.cluster.broad]]]
        if not self.spent:
            return [Probe(self.child, task, "target") for task in targets[: _FIRST_LOOK + self.cluster.broad]]
        belief = self.belief
        enough = _TO_REWRITE_A_USERS_RULE if self.rewrites_users_rule else _KEEP
        if self.spent >= _MOST_ROLLOUTS or belief.recurrence < MIN_RECURRENCE or not _REJECT < belief.cures < enough:
            return []
        options = [Probe(self.child, task, "target") for task in targets]
        options += [Probe(self.parent, task, "control") for task in targets]
        # A model at temperature 0 would only repeat itself.
        most = 1 if evidence.steady else _MOST_REPEATS
        options = [probe for probe in options if evidence.runs(probe.variant, probe.task) < most]
        values = {each: round(belief.value_of(each.task, each.purpose == "target"), 9) for each in options}
        best = max(values, key=values.__getitem__, default=None)
        nearly_enough = belief.cures >= _KEEP_AT_LAST and not self.succeeded
        return [best] if best and (values[best] >= _LEAST_VALUE or nearly_enough) else []


def try_on_targets(trials: Sequence[EditTrial], evidence: Evidence, labels: Labels) -> Procedure[None]:
    """All trials advance together, so that their rollouts run side by side."""
    while True:
        probes: dict[Probe, None] = {}
        for trial in trials:
            trial.weigh(evidence, labels)
            wanted = trial.next_probes(evidence)
            trial.spent += len(wanted)
            probes |= dict.fromkeys(wanted)
        if not (probes and evidence.left):
            return
        yield from evidence.gather(list(probes))


def compare_with_control(trial: EditTrial, evidence: Evidence, labels: Labels) -> Procedure[None]:
    """Its trial may have gone well by chance, so only new rollouts count: both prompts, on the same task."""
    assert trial.control
    for task in islice(cycle(sorted(trial.cured or trial.change.tasks)), _MOST_PAIRS):
        pair = yield from evidence.gather([Probe(trial.child, task, "target"), Probe(trial.control, task, "control")])
        if len(pair) == 2:
            without, kept = ((trace.score, trial.cluster.label not in labels.of(trace)) for trace in pair)
            trial.lead += (without > kept) - _WEIGHT_OF_A_LOSS * (without < kept)
        if not 0 <= trial.lead < _LEAD_TO_REPLACE or not evidence.left:
            return
