"""Chooses the clusters to reflect on, and turns reflections into children. Remembers what has been tried."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridweave.errors import ProviderError
from gridweave.experiments.protocol import Experiment
from gridweave.optimize.plan import SEARCH_SHARE
from gridweave.optimize.search.beliefs import CureBelief, Grid, Tally, no_rarer_than, recurrence_prior, sceptical
from gridweave.optimize.search.clusters import Cluster, Labels
from gridweave.optimize.search.copying import CopyCheck
from gridweave.optimize.search.evidence import Evidence, LimitReached, Trace
from gridweave.optimize.search.intermittent import RateTrial, intermittent
from gridweave.optimize.search.pool import Pool
from gridweave.optimize.search.recurrence import recurrences
from gridweave.optimize.search.trials import MIN_RECURRENCE, EditTrial
from gridweave.optimize.search.variants import Change, Label, Variant
from gridweave.optimize.steps import Procedure, Reflect
from gridweave.prompts.reflection import Background, Example
from gridweave.prompts.rules import Edit, bare_words, sparing
from gridweave.runs.events import Notice
from gridweave.runs.training_events import EditRefused, Reflected, ReflectionStarted

_MOST_TRIES = 3
_FEW_ROLLOUTS = 8
_EXAMPLES = 3
_EDITS_SHOWN = 5
_CHOICES_SHOWN = 100
_CLUSTERS_WEIGHED = 24
# Reflections in a row that may come to nothing: on a narrow cluster, on a broad one, and without any usable edit.
_PATIENCE = {False: 10, True: 30}
_PATIENCE_IF_INTERMITTENT = 4
_MOST_BARREN = 8

Edits = tuple[Edit, ...]


@dataclass
class _Record:
    tries: int = 0
    broke_a_task: bool = False
    closed: str | None = None
    """Why it gets no further try."""


class Proposer:
    def __init__(self, experiment: Experiment, pool: Pool, evidence: Evidence) -> None:
        self._tasks, self._pool, self._evidence = experiment.train, pool, evidence
        self._copies = CopyCheck(experiment, pool.root.prompt.text)
        self._choices = _choices(experiment)
        self._issued = pool.root.prompt.issued
        self._changes = 0
        self._records = defaultdict[str, _Record](_Record)
        self._rejected = defaultdict[Label, list[Edits]](list)
        self._waiting: dict[Label, Edits] = {}
        """Edits to try beside those of the cluster's next reflection."""
        self._shown = Counter[int]()
        self.barren = 0
        """Reflections in a row that gave no usable edit."""
        self._prior = recurrence_prior([])
        self.short_of_examples = False
        """The last cluster reflected on is broad, and has too few failures left that were not shown before."""
        self.misses = Counter[Label]()
        """For each label reflected on, the reflections since one last led to a cure."""
        self.answers: list[Reflected] = []

    @property
    def out_of_ideas(self) -> bool:
        return self.barren >= _MOST_BARREN

    def promising(self, parent: Variant, labels: Labels) -> list[Cluster]:
        """Clusters worth a reflection, led by those that are large, recur, and have not resisted before."""
        labels.extend_reach(parent, self._evidence)
        clusters = labels.clusters(parent, self._evidence.view(parent))
        clusters = [each for each in clusters if self.misses[each.label] < _PATIENCE[each.broad]]
        clusters = sorted(clusters, key=lambda cluster: -len(cluster.failures))[:_CLUSTERS_WEIGHED]
        known = dict.fromkeys([*(cluster.label for cluster in clusters), *self.misses])
        self._prior = recurrence_prior(recurrences(self._evidence, labels, label).values() for label in known)
        rates = {
            each.label: CureBelief(
                recurrences(self._evidence, labels, each.label, each.cure), each.broad, self._prior_for(each)
            ).recurrence
            for each in clusters
        }
        recurring = sorted(
            (each for each in clusters if rates[each.label] >= MIN_RECURRENCE),
            key=lambda each: -round(len(each.failures) * rates[each.label] / (2 + self.misses[each.label]), 9),
        )
        fresh = [each for each in clusters if self.misses[each.label] < _PATIENCE_IF_INTERMITTENT]
        return recurring or intermittent(fresh, parent, self._evidence, labels)[:1]

    def propose(
        self, parent: Variant, cluster: Cluster, labels: Labels, on_trial: Sequence[EditTrial]
    ) -> Procedure[list[EditTrial]]:
        """One reflection, and a child for each usable edit: tried alone, an idle edit cannot ride on a good one."""
        label = cluster.label
        failures = sorted(
            cluster.failures, key=lambda each: (self._shown[each.task], len(labels.of(each)), -each.number)
        )
        cluster = replace(cluster, failures=failures)
        answer = yield from self._reflect(parent, cluster, labels, [e for each in on_trial for e in each.change.edits])
        if answer.error:
            yield Notice(message=f"Reflection {answer.number} failed: {answer.error}")
            return []
        if not answer.edits:
            yield Notice(message=f"Reflection {answer.number} asked for no edit, so it changes nothing.")

        # If that edit is kept, these tasks are run again before they get a rule of their own.
        for trial in on_trial:
            if _identity(trial.change.edits) in {_identity((edit,)) for edit in answer.edits}:
                trial.change.tasks |= {trace.task for trace in failures}

        usable = list[Edits]()
        busy = {_identity(edits) for trial in on_trial for edits in (trial.change.edits, trial.replacement)}
        for edit in answer.edits:
            if reason := self._refusal(parent, (edit,), cluster, busy):
                yield EditRefused(edit=edit, reason=reason)
            else:
                usable.append((edit,))
                busy |= {_identity((edit,)), _identity(_as_additions((edit,), parent))}
        self.barren = 0 if usable else self.barren + 1
        self.misses[label] += 1

        # Edits that failed one by one may work together. With nothing new, an old edit gets another try.
        earlier = [self._waiting.pop(label)] if label in self._waiting else []
        if len(usable) > 1:
            self._waiting[label] = tuple(edit for [edit] in usable)
        if not usable:
            earlier += reversed(self._rejected[label])
        usable += [edits for edits in earlier if not self._refusal(parent, edits, cluster, busy)][:1]

        trials = [self._first_trial(parent, edits, cluster, labels) for edits in usable]
        for trial in trials:
            yield trial.child.told("proposed", f"Meant to cure {label.name}.")
        return trials

    def replace_instead(self, addition: EditTrial, labels: Labels) -> EditTrial:
        trial = self._trial(addition.parent, addition.replacement, addition.cluster, labels)
        trial.control = addition.child
        return trial

    def note_cure(self, trial: EditTrial) -> None:
        self.misses[trial.cluster.label] = 0
        self._waiting.pop(trial.cluster.label, None)

    def note_rejection(self, trial: EditTrial) -> None:
        trial.change.rejected = True
        if trial.inconclusive:
            self._waiting[trial.cluster.label] = trial.change.edits
        else:
            self._rejected[trial.cluster.label].append(trial.change.edits)
        record = self._records[_identity(trial.change.edits)]
        record.tries += 1
        if record.tries >= _MOST_TRIES:
            record.closed = f"It was rejected {record.tries} times."
        elif trial.tally.total > _FEW_ROLLOUTS and not trial.inconclusive:
            record.closed = f"It was rejected on {trial.tally.total:g} rollouts."

    def note_breakage(self, trial: EditTrial) -> None:
        """One broken task out of one may be chance, so that is forgiven once."""
        self.note_rejection(trial)
        self._records[_identity(trial.change.edits)].broke_a_task = True
        if trial.needs_care:
            self.note_harm(trial.change)

    def note_harm(self, change: Change) -> None:
        self._records[_identity(change.edits)].closed = "It did harm."

    def require_an_answer(self) -> None:
        if self.answers and all(answer.error for answer in self.answers):
            raise ProviderError(f"The reflection model never answered: {self.answers[-1].error}")

    def _prior_for(self, cluster: Cluster) -> Grid:
        if cluster.cure or len(cluster.failures) == 1:
            return sceptical(self._prior)
        failures = len(cluster.failures)
        return no_rarer_than(self._prior, Tally(failures, len(self._evidence.by_task) - failures))

    def _reflect(self, parent: Variant, cluster: Cluster, labels: Labels, proposed: list[Edit]) -> Procedure[Reflected]:
        label, shown = cluster.label, cluster.failures[:_EXAMPLES]
        self._shown.update(trace.task for trace in shown)
        unshown = sum(not self._shown[trace.task] for trace in cluster.failures)
        self.short_of_examples = cluster.broad and unshown < _EXAMPLES
        rejected = {_identity(edits): edits[0] for edits in self._rejected[label] if len(edits) == 1}
        step = Reflect(
            ReflectionStarted(
                number=len(self.answers) + 1, parent=parent.id, signature=label.name, failures=len(cluster.failures)
            ),
            parent.prompt,
            [_example(trace, parent) for trace in shown],
            [labels.of(shown[0])[label]],
            Background(list(rejected.values())[-_EDITS_SHOWN:], proposed[-_EDITS_SHOWN:], self._choices),
            SEARCH_SHARE,
        )
        yield step
        if step.cut_by:
            raise LimitReached(step.cut_by)
        assert step.answer is not None
        self.answers.append(step.answer)
        return step.answer

    def _refusal(self, parent: Variant, edits: Edits, cluster: Cluster, busy: set[str]) -> str | None:
        shown = [self._tasks[trace.task] for trace in cluster.failures[:_EXAMPLES]]
        for edit in edits:
            rule = parent.prompt.rule(edit.rule)
            if edit.op != "add" and (not rule or rule.pinned):
                return f"Rule {edit.rule} is pinned." if rule else f"There is no rule {edit.rule}."
            if edit.text and parent.prompt.says(edit.text):
                return "The prompt already says this."
            if edit.text and (copied := self._copies.fault_in(edit.text, shown)):
                return copied
        if busy & {_identity(edits), _identity(_as_additions(edits, parent))}:
            return "It is already on trial."
        return self._records[_identity(edits)].closed

    def _first_trial(self, parent: Variant, edits: Edits, cluster: Cluster, labels: Labels) -> EditTrial:
        """No task may need a rule that the user wrote, so its replacement is first tried beside it."""
        additions = _as_additions(edits, parent)
        if additions == edits or self._records[_identity(additions)].broke_a_task:
            trial = self._trial(parent, edits, cluster, labels)
            # A failure that strikes now and then is already judged by its rate, against the parent's.
            trial.control = parent if trial.rewrites_users_rule and not cluster.surveys else None
            return trial
        trial = self._trial(parent, additions, cluster, labels)
        trial.replacement = edits
        return trial

    def _trial(self, parent: Variant, edits: Edits, cluster: Cluster, labels: Labels) -> EditTrial:
        edited, applied = parent.prompt.model_copy(update={"issued": self._issued}).apply(edits)
        self._issued = edited.issued
        self._changes += 1
        fault = labels.of(cluster.failures[0])[cluster.label]
        tasks = {trace.task for trace in cluster.failures}
        change = Change(self._changes, tuple(applied), fault, cluster.label, tasks)
        care = bool(change.rewrites) or self._records[_identity(change.edits)].broke_a_task
        child = self._pool.derive([parent], parent.changes | {change})
        return (RateTrial if cluster.surveys else EditTrial)(child, change, cluster, self._prior_for(cluster), care)


def _as_additions(edits: Edits, parent: Variant) -> Edits:
    """The same new words, with every rule that was not learned left standing."""
    written = {rule.id for rule in parent.prompt.rules if rule.origin != "learned"}
    return sparing(written, edits) if any(edit.text for edit in edits) else edits


def _example(trace: Trace, parent: Variant) -> Example:
    """A reflection that took an ancestor's failure for the parent's would blame rules that were not there yet."""
    seen = {rule.text for rule in trace.variant.prompt.rules}
    newer = [rule.id for rule in parent.prompt.rules if rule.text not in seen]
    return Example(trace.rollout.task, trace.rollout.reply, trace.rollout.feedback, newer)


def _choices(experiment: Experiment) -> list[str]:
    """The labels of the training tasks. From three failures alone, a reflection could not name them all."""
    labels = sorted({task.expected or "" for task in experiment.train}) if experiment.judge == "json_label" else []
    return labels if len(labels) <= _CHOICES_SHOWN else []


def _identity(edits: Edits) -> str:
    """The same for edits that differ only in case, spacing, a full stop or the id that an addition was given."""
    return "\n".join(bare_words(str(edit)) for edit in edits)
