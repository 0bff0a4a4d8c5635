"""What finished trainings and audits offer, and its way into the active prompt."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from gridweave.errors import ConflictError, NotFoundError
from gridweave.experiments.protocol import Experiment
from gridweave.prompts import active
from gridweave.prompts.rules import Prompt
from gridweave.runs.any_event import read_event
from gridweave.runs.specs import ExperimentSpec, read_spec
from gridweave.runs.store import Run, RunStore
from gridweave.runs.training_events import Audited, Compared

_Conclusion = TypeVar("_Conclusion", Compared, Audited)


@dataclass(frozen=True)
class Offer:
    run_id: str
    experiment: active.Experiment
    """The one whose prompt it would become."""
    prompt: Prompt
    evidence: str
    doubt: str | None
    """Why the user is asked first."""


class Results:
    def __init__(self, runs: RunStore, prompts: active.ActivePrompts) -> None:
        self._runs = runs
        self._prompts = prompts

    def experiment(self, name: str) -> Experiment:
        """The one last run under this name, or else a built-in one."""
        from gridweave.experiments.loading import requested_experiment

        for kind in ("train", "audit", "eval"):
            if name != active.GENERATE.name and (runs := self._runs.page(1, kind=kind, task=name)):
                return self.spec(runs[0].id).experiment
        return requested_experiment(name)

    def spec(self, run_id: str) -> ExperimentSpec:
        spec = read_spec(self._runs.spec(run_id))
        if not isinstance(spec, ExperimentSpec):
            raise ConflictError(
                f"Run {run_id} is no training or audit. To adopt one of its rules on your word, use `prompt pin`."
            )
        return spec

    def final_prompt(self, experiment: Experiment, run_id: str | None = None) -> Prompt:
        """That of the named training, or of the experiment's latest."""
        run = self._runs.get(run_id) if run_id else self._latest("train", experiment.name)
        if run is None:
            raise NotFoundError(
                f"{experiment.name} has no finished training, and so no final prompt. Run `train` first."
            )
        return self._conclusion(run, Compared).prompt

    def latest_audit(self, name: str) -> Audited | None:
        run = self._latest("audit", name)
        return self._conclusion(run, Audited) if run else None

    def offer(self, run_id: str, to: str | None = None) -> Offer:
        """The prompt that a run ended with, for its own experiment or for `to`."""
        run, spec = self._runs.get(run_id), self.spec(run_id)
        target = self._prompts.named(to) or self.experiment(to) if to else spec.experiment
        if target.judge != spec.experiment.judge:
            raise ConflictError(f"Run {run_id} was judged by {spec.experiment.judge}, and {to} is by {target.judge}.")
        doubt = None
        if run.kind == "audit":
            audited = self._conclusion(run, Audited)
            if audited.offered is None:
                raise ConflictError(f"Audit {run_id} offers no pruned prompt. {audited.message}")
            prompt, evidence = audited.offered, audited.message
        else:
            compared = self._conclusion(run, Compared)
            prompt, evidence = compared.prompt, compared.message
            doubt = None if compared.improved else "This run did not show a gain."
        if self._prompts.active(target).text not in (spec.prompt.text, prompt.text):
            doubt = doubt or f"The active prompt of {target.name} is not the one that this run was measured against."
        return Offer(run_id, target, prompt, evidence, doubt)

    def promote(self, offer: Offer) -> active.Version:
        note = f"Promoted from run {offer.run_id}. {offer.evidence}"
        return self._prompts.activate(offer.experiment, offer.prompt, note, offer.run_id)

    def _latest(self, kind: Literal["train", "audit"], name: str) -> Run | None:
        return next((run for run in self._runs.page(100, kind=kind, task=name) if run.status == "finished"), None)

    def _conclusion(self, run: Run, kind: type[_Conclusion]) -> _Conclusion:
        # It stands just before the end, so the thousands of rollouts before it are not read.
        for stored in self._runs.events(run.id, after=run.last_seq - 20):
            if isinstance(event := read_event(stored.data), kind):
                return event
        raise ConflictError(f"Run {run.id} ({run.kind}, {run.status}) has no final prompt.")
