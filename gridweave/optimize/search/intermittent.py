"""Failures that strike any task now and then, as a slip of format does.

Running the same task again says little about them, so an edit is judged by how often they strike at all. That takes
more rollouts, and is left until no other cluster is worth a reflection.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from gridweave.optimize.search.beliefs import Tally, harm_odds
from gridweave.optimize.search.clusters import Cluster, Labels
from gridweave.optimize.search.evidence import Evidence, Probe, Trace
from gridweave.optimize.search.trials import EditTrial
from gridweave.optimize.search.variants import Label, Variant
from gridweave.optimize.wording import counted

_FEWEST_SHOWN, _RAREST = 5, 0.1
_KEEP, _REJECT = 0.95, 0.4
_LOOK, _MOST_ROLLOUTS = 6, 48


def intermittent(clusters: Sequence[Cluster], parent: Variant, evidence: Evidence, labels: Labels) -> list[Cluster]:
    """Those that are common enough in the parent's own surveys for a cure to show, commonest first."""
    surveys = [each for each in evidence.recent if each.variant is parent and each.rollout.purpose == "survey"]
    tallies = {cluster.label: _tally(surveys, cluster.label, labels) for cluster in clusters}
    common = [each for each in clusters if tallies[each.label].shown >= max(_FEWEST_SHOWN, _RAREST * len(surveys))]
    return [replace(each, surveys=surveys) for each in sorted(common, key=lambda each: -tallies[each.label].shown)]


@dataclass(eq=False)
class RateTrial(EditTrial):
    """The child runs the tasks that its parent was surveyed on."""

    before: Tally = field(default_factory=Tally)
    after: Tally = field(default_factory=Tally)
    scores_better: bool = False

    def weigh(self, evidence: Evidence, labels: Labels) -> None:
        surveys, label = self.cluster.surveys, self.cluster.label
        own = [each for each in evidence.recent if each.variant is self.child]
        self.before, self.after = _tally(surveys, label, labels), _tally(own, label, labels)
        self.scores_better = bool(own) and fmean(each.score for each in own) > fmean(each.score for each in surveys)

    def next_probes(self, _evidence: Evidence) -> list[Probe]:
        if self.spent and (self.succeeded or self.confidence <= _REJECT or self.spent >= _MOST_ROLLOUTS):
            return []
        tasks = [each.task for each in self.cluster.surveys]
        return [Probe(self.child, tasks[n % len(tasks)], "target") for n in range(self.spent, self.spent + _LOOK)]

    @property
    def tally(self) -> Tally:
        return self.after

    @property
    def confidence(self) -> float:
        odds = harm_odds(without=self.after, edited=self.before) if self.after.total else 0
        return round(odds / (1 + odds), 9)

    @property
    def succeeded(self) -> bool:
        return self.confidence >= _KEEP and self.scores_better

    @property
    def inconclusive(self) -> bool:
        return False

    @property
    def share_cured(self) -> float:
        return max(0, 1 - self.after.rate / self.before.rate)

    @property
    def finding(self) -> str:
        return (
            f"{self.cluster.label.name} showed in {self.after.shown:g} of {counted(self.after.total, 'rollout')}, "
            f"against {self.before.shown:g} of {self.before.total:g} without the edit"
            f"{'' if self.scores_better else ', and the score was no better'}"
        )


def _tally(traces: Sequence[Trace], label: Label, labels: Labels) -> Tally:
    shown = sum(label in labels.of(trace) for trace in traces)
    return Tally(shown, len(traces) - shown)
