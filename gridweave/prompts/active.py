"""Each experiment's active prompt, and its history."""

import re
import time
from contextlib import suppress
from typing import Any, Protocol

from gridweave.errors import ConflictError, NotFoundError
from gridweave.experiments.identity import ExperimentRef
from gridweave.prompts.builtin import for_model, judges_prompt, judges_prompts
from gridweave.prompts.merging import carried_in_words, merged, missing, recognised, with_additions
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Prompt, Rule
from gridweave.record import Record

# The experiment whose active prompt `generate` uses.
GENERATE = ExperimentRef(name="components", judge="component")
_ID_OR_BLANK = re.compile(r"([rR]?\d+)?")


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
    base: str
    """The written prompt that it grew from, which need not be the experiment's own."""
    carried_over: bool = False
    """Whether it holds earlier rules on top of an own prompt that has just changed."""


class Versions(Protocol):
    def history(self, experiment: str) -> list[Version]:
        """Oldest first."""

    def latest(self, experiment: str) -> Version | None: ...

    def add(self, experiment: str, version: Version) -> None: ...


class ActivePrompts:
    def __init__(self, versions: Versions, *, small: bool = False) -> None:
        """`small` is said of the acting model."""
        self._versions = versions
        self._small = small

    def own(self, experiment: ExperimentRef) -> Prompt:
        """The prompt that an experiment comes with."""
        if experiment.prompt is None:
            return judges_prompt(experiment.judge, small=self._small)
        return recognised(read_prompt(experiment.prompt), *judges_prompts(experiment.judge))

    def history(self, experiment: ExperimentRef) -> list[Version]:
        """Oldest first; the last is active."""
        active = self.active(experiment)
        return [*self._versions.history(experiment.id)[: active.version], active]

    def active(self, experiment: ExperimentRef) -> Version:
        """A change to the experiment's own prompt or judge is the next version, whether or not it is stored yet."""
        latest = self._versions.latest(experiment.id)
        has_no_say = experiment.prompt is None and experiment.file is None
        if latest and latest.judge == experiment.judge and (has_no_say or experiment.prompt == latest.seed):
            prompt = latest.prompt if latest.seed else for_model(latest.prompt, small=self._small)
            return latest.model_copy(update={"prompt": prompt, "text": prompt.text})
        own = self.own(experiment)
        first = Version(
            version=0,
            prompt=own,
            text=own.text,
            note="The experiment's own prompt",
            created_at=time.time(),
            judge=experiment.judge,
            seed=experiment.prompt,
            base=own.text,
        )
        if not latest:
            return first
        # Several experiments may have shared an unplaced history, so its latest rules may be another's.
        prompt = own if experiment.unplaced else merged(read_prompt(latest.base), latest.prompt, own)
        carried = [rule for rule in prompt.rules if rule.pinned or not own.says(rule.text)]
        left_out = len(missing(own.rules, prompt))
        sentences = (
            f"The experiment's {'own prompt' if latest.judge == experiment.judge else 'judge'} changed.",
            carried_in_words(carried),
            f"Left out {left_out} of its rules, as the version before did." if left_out else "",
        )
        return _after(
            first.model_copy(update={"version": latest.version}),
            prompt,
            " ".join(filter(None, sentences)),
            carried_over=bool(carried or left_out),
        )

    def record(self, experiment: ExperimentRef) -> None:
        """Store the user's own prompt as it now stands, so that it can be restored after the next change."""
        active = self.active(experiment)
        if active.version or experiment.prompt is not None:
            with suppress(ConflictError):  # Another process saw the same change first.
                self._store(experiment, active)

    def activate(
        self, experiment: ExperimentRef, prompt: Prompt, note: str, run_id: str | None = None, base: str | None = None
    ) -> Version:
        current = self.active(experiment)
        return self._add(experiment, current, prompt, note, run_id=run_id, base=current.base if base is None else base)

    def roll_back(self, experiment: ExperimentRef) -> Version:
        """Undo the last change. The undone version stays in the history."""
        history = self.history(experiment)
        if history[-1].previous is None:
            raise ConflictError(f"{experiment.name} is at its first prompt, so there is nothing to roll back.")
        target = history[history[-1].previous]
        note = f"Rolled back to version {target.version}"
        changes = {"previous": target.previous, "run_id": target.run_id, "base": target.base}
        return self._add(experiment, history[-1], target.prompt, note, **changes)

    def restore(self, experiment: ExperimentRef, number: int) -> Version:
        history = self.history(experiment)
        if not 0 <= number < len(history):
            raise NotFoundError(f"{experiment.name} has no version {number}. The latest is {len(history) - 1}.")
        target, note = history[number], f"Restored version {number}"
        if target is history[-1]:
            return target
        return self._add(experiment, history[-1], target.prompt, note, run_id=target.run_id, base=target.base)

    def carry(self, source: ExperimentRef, experiment: ExperimentRef) -> Version:
        """Add the learned and pinned rules of another experiment's active prompt."""
        theirs, current = self.active(source), self.active(experiment)
        prompt = with_additions(read_prompt(theirs.base), theirs.prompt, current.prompt)
        if prompt == current.prompt:
            raise ConflictError(f"{source.id} has no learned or pinned rule that {experiment.name} lacks.")
        carried = carried_in_words([rule for rule in prompt.rules if rule not in current.prompt.rules])
        return self._add(experiment, current, prompt, f"{carried.removesuffix('.')} from {source.id}")

    def pin(self, experiment: ExperimentRef, rule: str, *, pinned: bool = True) -> Version:
        """`rule` is an id, or the words of a rule, which is added if the prompt lacks it."""
        current = self.active(experiment)
        prompt = current.prompt
        if pinned and not _ID_OR_BLANK.fullmatch(rule.strip()) and not prompt.says(rule):
            prompt = prompt.appending(Rule(id="", text=rule.strip(), origin="user"))
        found = _find(experiment, prompt, rule)
        prompt = prompt.replacing(found.model_copy(update={"pinned": pinned}))
        if prompt == current.prompt:
            return current
        return self._add(experiment, current, prompt, f"{'Pinned' if pinned else 'Unpinned'} {found.id}")

    def reword(self, experiment: ExperimentRef, rule: str, text: str) -> Version:
        """The rule keeps its id and its place, and becomes the user's own."""
        current = self.active(experiment)
        found = _find(experiment, current.prompt, rule)
        if text == found.text:
            return current
        reworded = found.model_copy(update={"text": text, "origin": "user", "signature": None, "slot": None})
        return self._add(experiment, current, current.prompt.replacing(reworded), f"Edited {found.id}")

    def remove(self, experiment: ExperimentRef, rule: str) -> Version:
        """`rule` is an id, or the words of a rule. It may be pinned."""
        current = self.active(experiment)
        found = _find(experiment, current.prompt, rule)
        return self._add(experiment, current, current.prompt.without([found.id]), f"Removed {found.id}")

    def _add(self, experiment: ExperimentRef, current: Version, prompt: Prompt, note: str, **changes: Any) -> Version:
        if experiment.id == GENERATE.id and experiment.judge != GENERATE.judge:
            raise ConflictError("`generate` uses the prompt of `components`, which must be judged on components.")
        self._store(experiment, current)
        version = _after(current, prompt, note, **changes)
        self._versions.add(experiment.id, version)
        return version

    def _store(self, experiment: ExperimentRef, active: Version) -> None:
        latest = self._versions.latest(experiment.id)
        if not latest or latest.version < active.version:
            self._versions.add(experiment.id, active)


def _after(current: Version, prompt: Prompt, note: str, **changes: Any) -> Version:
    following = {
        "version": current.version + 1,
        "prompt": prompt,
        "text": prompt.text,
        "note": note,
        "previous": current.version,
        "run_id": None,
        "created_at": time.time(),
        "carried_over": False,
    }
    return current.model_copy(update=following | changes)


def _find(experiment: ExperimentRef, prompt: Prompt, rule: str) -> Rule:
    if found := prompt.rule(rule.lower()) or prompt.saying(rule):
        return found
    raise NotFoundError(f"The prompt of {experiment.name} has no rule {rule!r}.", hint="`prompt show` lists the ids.")
