"""What finished trainings and audits offer, and its way into the active prompt."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from gridweave.errors import ConflictError, NotFoundError
from gridweave.experiments.identity import ExperimentRef
from gridweave.prompts.active import GENERATE, ActivePrompts, Version
from gridweave.prompts.merging import carried_in_words, merged, missing, recognised, with_additions
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Prompt, Rule
from gridweave.runs.any_event import read_event
from gridweave.runs.catalog import Catalog
from gridweave.runs.specs import ExperimentSpec, read_spec
from gridweave.runs.store import Run, RunStore
from gridweave.runs.training_events import Audited, Compared

_Conclusion = TypeVar("_Conclusion", Compared, Audited)


@dataclass(frozen=True)
class Offer:
    run_id: str
    experiment: ExperimentRef
    """The one whose prompt it would become."""
    prompt: Prompt
    base: str
    evidence: str
    carried: list[Rule]
    """Those of the active prompt that the run's prompt lacked."""
    dropped: list[Rule]
    """Those that the user wrote, and that would go."""
    doubt: str | None
    """Why the user is asked first."""


class Results:
    def __init__(self, runs: RunStore, prompts: ActivePrompts, catalog: Catalog) -> None:
        self._runs, self._prompts, self._catalog = runs, prompts, catalog

    def spec(self, run_id: str) -> ExperimentSpec:
        spec = read_spec(self._runs.spec(run_id))
        if not isinstance(spec, ExperimentSpec):
            raise ConflictError(
                f"Run {run_id} is no training or audit. To adopt one of its rules on your word, use `prompt pin`."
            )
        return spec

    def final_prompt(self, experiment: ExperimentRef, run_id: str | None = None) -> Prompt:
        """That of the named training, or of the experiment's latest."""
        run = self._runs.get(run_id) if run_id else self._latest("train", experiment)
        if run is None:
            raise NotFoundError(
                f"{experiment.name} has no finished training, and so no final prompt. Run `train` first."
            )
        return self._conclusion(run, Compared).prompt

    def latest_audit(self, experiment: ExperimentRef) -> Audited | None:
        run = self._latest("audit", experiment)
        return self._conclusion(run, Audited) if run else None

    def offer(self, run_id: str, to: ExperimentRef | None = None) -> Offer:
        """The prompt that a run ended with, joined to the active one of its own experiment or of `to`."""
        run, spec = self._runs.get(run_id), self.spec(run_id)
        target = to or self._experiment_of(run, spec)
        if to and to.judge != spec.experiment.judge:
            raise ConflictError(f"Run {run_id} was judged by {spec.experiment.judge}, and {to.name} is by {to.judge}.")
        doubts = []
        if run.kind == "audit":
            audited = self._conclusion(run, Audited)
            if audited.offered is None:
                raise ConflictError(f"Audit {run_id} offers no pruned prompt. {audited.message}")
            final, evidence = audited.offered, audited.message
        else:
            compared = self._conclusion(run, Compared)
            final, evidence = compared.prompt, compared.message
            doubts += [] if compared.improved else ["This run did not show a gain."]

        history = self._prompts.history(target)
        active, root = history[-1], spec.prompt
        # In a project the root's words differ from those of the version that it was made from.
        began_on = {each.version for each in history if each.text == root.text} | {None if to else spec.version}
        prompt, base = _joined(recognised(final, root), root, history, began_on)
        if active.version not in began_on and prompt.text != active.text:
            doubts.append(f"The active prompt of {target.name} is not the one that this run was measured against.")
        written = [rule for rule in active.prompt.rules if rule.origin == "user"]
        if prompt.text != active.text:
            written += [rule for rule in missing(root.rules, final) if rule.origin == "user"]
        if dropped := missing(written, prompt):
            listed = "".join(f"\n  - {' '.join(rule.text.split())}" for rule in dropped)
            doubts.append(f"It drops {len(dropped)} of the rules that you wrote:{listed}\nTo keep one, pin it first.")
        carried = [rule for rule in missing(prompt.rules, final) if rule.pinned or rule.origin == "learned"]
        return Offer(run_id, target, prompt, base, evidence, carried, dropped, " ".join(doubts) or None)

    def promote(self, offer: Offer) -> Version:
        active = self._prompts.active(offer.experiment)
        if active.run_id == offer.run_id and active.text == offer.prompt.text:
            return active
        sentences = f"Promoted from run {offer.run_id}.", carried_in_words(offer.carried), offer.evidence
        note = " ".join(filter(None, sentences))
        version = self._prompts.activate(offer.experiment, offer.prompt, note, offer.run_id, offer.base)
        self._catalog.keep(offer.experiment)
        return version

    def _experiment_of(self, run: Run, spec: ExperimentSpec) -> ExperimentRef:
        known, then = self._catalog.of_run(run.id), spec.experiment
        if known.id == GENERATE.id and then.prompt is not None and (not then.file or then.file != known.file):
            return GENERATE.model_copy(update={"prompt": then.prompt, "file": then.file})
        if known.unplaced and spec.version is None:
            return known.model_copy(update={"judge": then.judge, "prompt": then.prompt})
        return known

    def _latest(self, kind: Literal["train", "audit"], experiment: ExperimentRef) -> Run | None:
        runs = self._runs.page(100, kind=kind, task=experiment.id)
        return next((run for run in runs if run.status == "finished"), None)

    def _conclusion(self, run: Run, kind: type[_Conclusion]) -> _Conclusion:
        # It stands just before the end, so the thousands of rollouts before it are not read.
        for stored in self._runs.events(run.id, after=run.last_seq - 20):
            if isinstance(event := read_event(stored.data), kind):
                return event
        raise ConflictError(f"Run {run.id} ({run.kind}, {run.status}) has no final prompt.")


def _joined(final: Prompt, root: Prompt, history: list[Version], began_on: set[int | None]) -> tuple[Prompt, str]:
    """The prompt to activate, and the written one that it grew from."""
    active = history[-1]
    if active.version in began_on and not any(rule.pinned for rule in missing(active.prompt.rules, final)):
        return recognised(final, active.prompt), active.base
    # Pins are the user's to set, and the active prompt has their last word.
    unpinned = tuple(rule.model_copy(update={"pinned": False}) for rule in final.rules)
    final = final.model_copy(update={"rules": unpinned})
    if any(each.version in began_on for each in history):
        return merged(root, final, active.prompt), active.base
    return with_additions(read_prompt(active.base), active.prompt, final), root.text
