"""A candidate prompt is the root with a set of changes. That makes a merge a union, and an ancestor a subset."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gridweave.faults import Fault
from gridweave.prompts.rules import Edit, Prompt
from gridweave.runs.training_events import Candidate, Fate


class Label(NamedTuple):
    """What a cluster's failures have in common."""

    name: str
    sentence: str = ""


@dataclass(eq=False)
class Change:
    """Edits that are tried as one, most often a single edit."""

    number: int
    edits: tuple[Edit, ...]
    """An addition already has its rule's id, which is the same in every lineage."""
    fault: Fault
    label: Label
    tasks: set[int]
    """The cluster that it was written for, and other tasks that showed the same failure without it."""
    rejected: bool = False
    cleared_of: set[Label] = field(default_factory=set)
    """Failures that it was suspected of, and does not cause."""
    doubt: float = 0
    """The chance, at the end of its trial, that it cures nothing."""
    worth: float = 0
    """The share of all tasks that it is thought to cure."""

    @property
    def rules(self) -> set[str | None]:
        return {edit.rule for edit in self.edits}

    @property
    def rewrites(self) -> set[str | None]:
        """The rules that it replaces or removes."""
        return {edit.rule for edit in self.edits if edit.op != "add"}

    def applied_to(self, prompt: Prompt) -> Prompt:
        for edit in self.edits:
            if edit.op == "add" and edit.rule:
                prompt = prompt.model_copy(update={"issued": int(edit.rule[1:]) - 1})
            prompt, _ = prompt.apply([edit], self.label.name)
        return prompt


@dataclass(eq=False)
class Variant:
    id: str
    prompt: Prompt
    changes: frozenset[Change] = frozenset()
    parents: list["Variant"] = field(default_factory=list)
    round: int = 0
    status: Fate = "proposed"

    @cached_property
    def text(self) -> str:
        return self.prompt.text

    @property
    def in_order(self) -> list[Change]:
        return sorted(self.changes, key=lambda change: change.number)

    @property
    def on_trial(self) -> bool:
        """Or was, and never joined the pool."""
        return self.status in ("proposed", "rejected")

    def told(self, status: Fate, reason: str) -> Candidate:
        """Takes the status, and gives the event that says so."""
        self.status = status
        parent = self.parents[0] if self.parents else self
        gained = [change for change in self.in_order if change not in parent.changes]
        undone = [edit for change in parent.in_order if change not in self.changes for edit in change.edits]
        return Candidate(
            id=self.id,
            parents=[each.id for each in self.parents],
            round=self.round,
            edits=[*map(self._undoing, undone), *(edit for change in gained for edit in change.edits)],
            signature=gained[0].label.name if len(gained) == 1 else None,
            text=self.text,
            prompt=self.prompt,
            status=status,
            reason=reason,
        )

    def _undoing(self, edit: Edit) -> Edit:
        restored = self.prompt.rule(edit.rule)
        if restored is None:
            return Edit(op="remove", rule=edit.rule)
        return Edit(op="add" if edit.op == "remove" else "replace", rule=edit.rule, text=restored.text)
