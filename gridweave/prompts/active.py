"""Each experiment's active prompt, and its history."""

import time
from typing import NamedTuple, Protocol

from gridweave.check.tools.stack import built_in_packages
from gridweave.errors import ConflictError, NotFoundError
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Edit, Prompt, Rule, same_words
from gridweave.prompts.templating import render
from gridweave.record import Record


class Version(Record):
    version: int
    """0 is the experiment's own prompt."""
    prompt: Prompt
    text: str
    note: str
    """How it came about, with the evidence."""
    previous: int | None = None
    """The version that a rollback returns to."""
    run_id: str | None = None
    created_at: float
    judge: str
    seed: str | None
    """The experiment's own prompt at the time."""


class Experiment(Protocol):
    """As much of an experiment as its prompts need."""

    @property
    def name(self) -> str: ...
    @property
    def judge(self) -> str: ...
    @property
    def prompt(self) -> str | None: ...


class _Named(NamedTuple):
    name: str
    judge: str
    prompt: str | None


# The experiment whose active prompt `generate` uses.
GENERATE = _Named("components", "component", None)
_JUDGES_PROMPTS = {
    "math": 'Solve the problem. End with a line of the form "Answer: <number>".',
    "json_label": 'Reply with one JSON object of the form {"label": "..."}.',
}


class Versions(Protocol):
    def names(self) -> list[str]: ...

    def history(self, experiment: str) -> list[Version]:
        """Oldest first."""

    def latest(self, experiment: str) -> Version | None: ...

    def add(self, experiment: str, version: Version) -> None: ...


class ActivePrompts:
    def __init__(self, versions: Versions) -> None:
        self._versions = versions

    def names(self) -> list[str]:
        """The experiments that have stored versions."""
        return self._versions.names()

    def named(self, name: str) -> Experiment | None:
        """The experiment that last stored a version under this name."""
        if name == GENERATE.name:
            return GENERATE
        latest = self._versions.latest(name)
        return _Named(name, latest.judge, latest.seed) if latest else None

    def own(self, experiment: Experiment) -> Prompt:
        """The prompt that an experiment comes with."""
        if experiment.prompt is not None:
            return read_prompt(experiment.prompt)
        if experiment.judge == GENERATE.judge:
            return read_prompt(
                render("component_system", packages=built_in_packages(), is_project=False), origin="builtin"
            )
        return read_prompt(_JUDGES_PROMPTS.get(experiment.judge, ""), origin="builtin")

    def history(self, experiment: Experiment) -> list[Version]:
        """Oldest first; the last is active."""
        active = self.active(experiment)
        return [*self._versions.history(experiment.name)[: active.version], active]

    def active(self, experiment: Experiment) -> Version:
        """A change to the experiment's own prompt or judge starts a new line."""
        latest = self._versions.latest(experiment.name)
        if latest and latest.judge == experiment.judge and experiment.prompt in (None, latest.seed):
            return latest
        number = latest.version + 1 if latest else 0
        return _version(experiment, number, self.own(experiment), "The experiment's own prompt")

    def activate(self, experiment: Experiment, prompt: Prompt, note: str, run_id: str | None = None) -> Version:
        current = self.active(experiment)
        for pinned in (rule for rule in current.prompt.rules if rule.pinned):
            prompt = _pinning(prompt, pinned.text)
        return self._add(experiment, current, prompt, note, previous=current.version, run_id=run_id)

    def roll_back(self, experiment: Experiment) -> Version:
        """Undo the last change. The undone version stays in the history."""
        history = self.history(experiment)
        if history[-1].previous is None:
            raise ConflictError(f"{experiment.name} has its own prompt, so there is nothing to roll back.")
        target = history[history[-1].previous]
        note = f"Rolled back to version {target.version}"
        return self._add(experiment, history[-1], target.prompt, note, previous=target.previous, run_id=target.run_id)

    def pin(self, experiment: Experiment, rule: str, *, pinned: bool = True) -> Version:
        """`rule` is an id, or the words of a rule, which is added if the prompt lacks it."""
        current = self.active(experiment)
        found = current.prompt.rule(rule.lower()) or _saying(current.prompt, rule)
        if found:
            prompt = current.prompt.replacing(found.model_copy(update={"pinned": pinned}))
        elif pinned and len(rule.split()) > 1:
            prompt = _pinning(current.prompt, rule.strip())
        else:
            raise NotFoundError(f"The prompt of {experiment.name} has no rule {rule!r}; `prompt show` lists the ids.")
        if prompt == current.prompt:
            return current
        note = f"{'Pinned' if pinned else 'Unpinned'} {(found or prompt.rules[-1]).id}"
        return self._add(experiment, current, prompt, note, previous=current.version)

    def _add(
        self,
        experiment: Experiment,
        current: Version,
        prompt: Prompt,
        note: str,
        *,
        previous: int | None,
        run_id: str | None = None,
    ) -> Version:
        if experiment.name == GENERATE.name and experiment.judge != GENERATE.judge:
            raise ConflictError("`generate` uses the prompt of `components`, which must be judged on components.")
        latest = self._versions.latest(experiment.name)
        if not latest or latest.version < current.version:
            self._versions.add(experiment.name, current)
        version = _version(experiment, current.version + 1, prompt, note, previous, run_id)
        self._versions.add(experiment.name, version)
        return version


def _version(
    experiment: Experiment,
    number: int,
    prompt: Prompt,
    note: str,
    previous: int | None = None,
    run_id: str | None = None,
) -> Version:
    return Version(
        version=number,
        prompt=prompt,
        text=prompt.text,
        note=note,
        previous=previous,
        run_id=run_id,
        created_at=time.time(),
        judge=experiment.judge,
        seed=experiment.prompt,
    )


def _saying(prompt: Prompt, text: str) -> Rule | None:
    return next((rule for rule in prompt.rules if same_words(rule.text, text)), None)


def _pinning(prompt: Prompt, text: str) -> Prompt:
    edited, added = prompt.apply([Edit(op="add", text=text)])
    rule = _saying(edited, text)
    assert rule
    return edited.replacing(rule.model_copy(update={"pinned": True, "origin": "user" if added else rule.origin}))
