"""The search: rounds of four phases on the training tasks, then validation of the contenders."""

from collections.abc import Collection, Sequence
from itertools import chain, islice, zip_longest
from random import Random

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.budget import BudgetTracker
from gridweave.optimize.evaluation import require_answers, summarise
from gridweave.optimize.plan import ROLLOUTS_PER_EDIT, SMALLEST_SURVEY, allowance
from gridweave.optimize.search import harm, validation
from gridweave.optimize.search.clusters import Cluster, Labels
from gridweave.optimize.search.evidence import Evidence, LimitReached, Probe
from gridweave.optimize.search.pool import Pool
from gridweave.optimize.search.proposals import Proposer
from gridweave.optimize.search.trials import EditTrial, compare_with_control, try_on_targets
from gridweave.optimize.search.variants import Variant
from gridweave.optimize.steps import Procedure
from gridweave.prompts.rules import Prompt
from gridweave.runs.training_events import Ending, Phase, PhaseName, SearchEnded, Spent

_CLUSTERS_PER_ROUND = 4
_ENDINGS: dict[Ending, str] = {
    "rollouts": "The search has used its rollouts.",
    "tokens": "The search has used its tokens.",
    "minutes": "The search has used its minutes.",
    "reflections": "The search has used its reflections.",
    "no_failures": "{tried} of {total} training tasks were tried and none fails, so there is nothing to propose.",
    "no_ideas": "Failures remain, but they are too rare to work on, or no further edit helps.",
}


class Search:
    def __init__(
        self, experiment: Experiment, root: Prompt, lower_is_better: Collection[str], seed: int, tracker: BudgetTracker
    ) -> None:
        self._experiment, self._tracker, self._rng = experiment, tracker, Random(seed)
        self._allowed = allowance(experiment)
        self._evidence = Evidence(experiment, self._allowed.search)
        self.pool = Pool(root, self._evidence, lower_is_better)
        self._proposer = Proposer(experiment, self.pool, self._evidence)
        self._unseen = self._shuffled(len(experiment.train))
        self._on_trial: list[EditTrial] = []

    def run(self) -> Procedure[Variant]:
        yield self.pool.root.told("seed", "The prompt that training starts from.")
        try:
            while not (ending := (yield from self._round())):
                pass
        except LimitReached as reached:
            ending = reached.limit
        require_answers(self._evidence.rollouts)
        self._proposer.require_an_answer()
        tried, total = len(self._experiment.train) - len(self._unseen), len(self._experiment.train)
        yield SearchEnded(cause=ending, message=_ENDINGS[ending].format(tried=tried, total=total))
        for trial in self._on_trial:
            yield trial.child.told("rejected", "The budget ran out before it was judged.")
        return (yield from self._choose())

    def _round(self) -> Procedure[Ending | None]:
        self.pool.round += 1
        yield self._phase("evaluating_population")
        parent, labels, clusters = yield from self._find_failures(self.pool.draw_parent(self._rng))
        if not clusters:
            return "no_failures" if all(each.passed for each in self._evidence.view(parent).values()) else "no_ideas"
        if self._evidence.left < ROLLOUTS_PER_EDIT:
            return "rollouts"

        yield self._phase("reflecting")
        for cluster in clusters[:_CLUSTERS_PER_ROUND]:
            if not self._ending(promised=len(self._on_trial)):
                self._on_trial += yield from self._proposer.propose(parent, cluster, labels, self._on_trial)

        yield self._phase("evaluating_children")
        yield from self._try_children(labels)
        yield from self._judge_children(self._on_trial, labels)
        self._on_trial = []

        yield self._phase("selecting")
        yield from self.pool.merge()
        yield self.pool.selected(self._spent())
        return self._ending()

    def _find_failures(self, parent: Variant) -> Procedure[tuple[Variant, Labels, list[Cluster]]]:
        """Runs the parent until it has failures worth reflecting on, or seems to have none."""
        quiet, size = 0, self._survey_size(parent)
        while True:
            tasks = self._survey(parent, min(size, max(1, self._evidence.left - ROLLOUTS_PER_EDIT)))
            yield from self._evidence.gather([Probe(parent, task, "survey") for task in tasks])
            labels = Labels(self._evidence, self._proposer.misses)
            if tasks and (regression := (yield from harm.review(parent, self.pool, self._evidence, labels))):
                self._proposer.note_harm(regression.change)
                parent, quiet = self.pool.members[-1], 0
            clusters = self._proposer.promising(parent, labels)
            if doubtful := self._seen_once(clusters[:_CLUSTERS_PER_ROUND]):
                yield from self._evidence.gather([Probe(parent, task, "control") for task in doubtful])
                labels = Labels(self._evidence, self._proposer.misses)
                clusters = self._proposer.promising(parent, labels)
            quiet, size = quiet + len(tasks), self._allowed.survey
            if clusters or quiet >= self._allowed.quiet or not self._evidence.left:
                return parent, labels, clusters

    def _seen_once(self, clusters: Sequence[Cluster]) -> list[int]:
        """Tasks that make a cluster alone, on one failure. One more rollout may save a reflection and a trial."""
        lone = [cluster.failures[0] for cluster in clusters if len(cluster.failures) == 1]
        earlier = {trace.task: self._evidence.by_task[trace.task][-2:-1] for trace in lone}
        spare = max(0, self._evidence.left - ROLLOUTS_PER_EDIT)
        return [task for task, traces in earlier.items() if all(trace.passed for trace in traces)][:spare]

    def _survey_size(self, parent: Variant) -> int:
        if self.pool.round == 1:
            return min(2 * self._allowed.survey, max(self._allowed.survey, self._allowed.search // 5))
        # While the reflection model has nothing to try, rollouts are best spent on checking what was kept.
        if parent.round == self.pool.round - 1 or (parent.changes and self._proposer.barren):
            return self._allowed.survey
        return SMALLEST_SURVEY if self._proposer.short_of_examples else 0

    def _survey(self, parent: Variant, size: int) -> list[int]:
        """New tasks in turn with failures that may be cured by now and hide others; then the longest untried."""
        view = sorted(self._evidence.view(parent).values(), key=lambda trace: trace.number)
        outdated = [trace.task for trace in view if not trace.passed and trace.outdated_for(parent)]
        mixed = (task for pair in zip_longest(self._unseen[: -size - 1 : -1], outdated) for task in pair)
        # The last source holds tasks whose calls have all been errors.
        order = chain(mixed, (trace.task for trace in view), range(min(size, len(self._experiment.train))))
        tasks = list(islice(dict.fromkeys(task for task in order if task is not None), size))
        chosen = set(tasks)
        while self._unseen and self._unseen[-1] in chosen:
            self._unseen.pop()
        return tasks

    def _try_children(self, labels: Labels) -> Procedure[None]:
        """A user's rule goes only where nothing that leaves it standing has cured the failure."""
        yield from try_on_targets(self._on_trial, self._evidence, labels)
        cured = {trial.cluster.label for trial in self._on_trial if trial.succeeded and not trial.rewrites_users_rule}
        failed = [trial for trial in self._on_trial if trial.replacement and trial.cluster.label not in cured]
        replacements = [self._proposer.replace_instead(each, labels) for each in failed if self._evidence.left]
        self._on_trial += replacements
        for trial in replacements:
            yield trial.child.told("proposed", "Adding its words beside the rule did not work.")
        yield from try_on_targets(replacements, self._evidence, labels)
        for trial in self._on_trial:
            if trial.control and trial.succeeded and trial.cluster.label not in cured:
                yield from compare_with_control(trial, self._evidence, labels)

    def _judge_children(self, trials: Sequence[EditTrial], labels: Labels) -> Procedure[None]:
        cures = [trial for trial in trials if trial.succeeded and not trial.rule_may_stay]
        harmful = yield from harm.guard(cures, self._evidence, labels, self._rng)
        kept: list[EditTrial] = []
        for trial in sorted(trials, key=lambda each: (bool(each.change.rewrites), -each.confidence)):
            child, finding = trial.child, trial.finding
            rival = next((k for k in kept if k.cluster is trial.cluster and not k.uncured & trial.cured), None)
            if trial in cures and trial not in harmful and not rival:
                kept.append(trial)
                self._proposer.note_cure(trial)
                share = len(trial.change.tasks) / len(self._evidence.by_task)
                trial.change.worth, trial.change.doubt = share * trial.share_cured, 1 - trial.confidence
                yield self.pool.admit(child, "kept", f"{finding}.")
            elif trial in harmful:
                self._proposer.note_breakage(trial)
                yield child.told("rejected", f"{finding}, but it breaks a task that its parent passes.")
            elif trial in cures and rival:
                yield child.told("rejected", f"{finding}, but {rival.child.id} cures the same.")
            elif trial.succeeded:
                yield child.told("rejected", f"{finding}, but a prompt that keeps the rule was not clearly worse.")
            else:
                self._proposer.note_rejection(trial)
                yield child.told("rejected", f"{finding}.")

    def _choose(self) -> Procedure[Variant]:
        left = self._experiment.budget.rollouts - len(self._evidence.rollouts)
        field = validation.contenders(self.pool, left)
        results: validation.Results = {field[0]: []}
        if len(field) > 1:
            self.pool.round += 1
            yield self._phase("evaluating_population")
            tasks = self._shuffled(len(self._experiment.val))
            results = yield from validation.validate(field, tasks, left, self._evidence)
        summaries = {each: summarise(each.id, "val", rollouts) for each, rollouts in results.items() if rollouts}
        yield from summaries.values()

        yield self._phase("selecting")
        final = validation.winner(results, self.pool.lower_is_better)
        scores = {each: summary.score.score for each, summary in summaries.items() if summary.score}
        yield self.pool.selected(self._spent(), final, scores)
        return final

    def _ending(self, promised: int = 0) -> Ending | None:
        """Why no further edit can be tried, beyond those that were promised a trial."""
        if self._evidence.left < ROLLOUTS_PER_EDIT * (promised + 1):
            return "rollouts"
        if len(self._proposer.answers) >= self._allowed.reflections:
            return "reflections"
        return "no_ideas" if self._proposer.out_of_ideas else None

    def _spent(self) -> Spent:
        return Spent(
            rollouts=len(self._evidence.rollouts),
            errors=sum(rollout.score is None for rollout in self._evidence.rollouts),
            reflections=len(self._proposer.answers),
            tokens=self._tracker.tokens,
            minutes=self._tracker.minutes,
        )

    def _phase(self, name: PhaseName) -> Phase:
        return Phase(name=name, round=self.pool.round)

    def _shuffled(self, count: int) -> list[int]:
        return self._rng.sample(range(count), count)
