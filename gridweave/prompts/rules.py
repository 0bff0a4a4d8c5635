"""A prompt is a list of rules, changed by small, named edits."""

import math
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Literal

from gridweave.prompts.layout import closed_up, marks, split_bullet
from gridweave.record import Record

Origin = Literal["builtin", "user", "learned"]
_SmallSlot = Literal["role", "imports", "project_imports", "inputs", "reply"]
_CapableSlot = Literal[
    "goal", "packages", "project_packages", "parts", "props", "layout", "states", "accessibility", "theme", "answer"
]
Slot = Literal[_SmallSlot, _CapableSlot, "project"]


class Rule(Record):
    id: str
    text: str
    origin: Origin
    signature: str | None = None
    """The failure that gave rise to a learned rule."""
    pinned: bool = False
    slot: Slot | None = None
    """The job of a built-in rule that is written afresh for each stack."""
    before: str = ""
    """The layout between the previous rule and this one: line ends, headings, a bullet."""

    @property
    def headings(self) -> list[str]:
        """The headings and tags between the previous rule and this one."""
        return [mark for mark in marks(self.before) if mark[0] in "#<"]

    @property
    def tokens(self) -> int:
        return estimated_tokens(self.text)


class Edit(Record):
    op: Literal["add", "replace", "remove"]
    rule: str | None = None
    """The rule's id. An addition gets one when it is applied."""
    text: str | None = None

    def __str__(self) -> str:
        target = "" if self.op == "add" else f" {self.rule}"
        return f"{self.op.upper()}{target}" + (f": {self.text}" if self.text else "")


class Prompt(Record):
    rules: tuple[Rule, ...] = ()
    after: str = ""
    """The layout after the last rule."""
    issued: int = 0
    """Ids given out so far. That of a removed rule is not used again."""

    @property
    def text(self) -> str:
        return "".join(rule.before + rule.text for rule in self.rules) + self.after

    @property
    def tokens(self) -> int:
        return estimated_tokens(self.text)

    def rule(self, rule_id: str | None) -> Rule | None:
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def says(self, text: str) -> bool:
        """Whether a rule already has these words."""
        return self.saying(text) is not None

    def saying(self, text: str) -> Rule | None:
        words = bare_words(text)
        return next((rule for rule in self.rules if bare_words(rule.text) == words), None)

    def apply(self, edits: Iterable[Edit], signature: str | None = None) -> tuple["Prompt", list[Edit]]:
        """The edited prompt, and the edits that took effect.

        An edit has none if it repeats a rule, or names one that is pinned or absent.
        """
        prompt, applied = self, []
        for edit in edits:
            target = prompt.rule(edit.rule)
            if edit.text and prompt.says(edit.text):
                continue
            if edit.op == "add" and edit.text:
                prompt = prompt.appending(Rule(id="", text=edit.text, origin="learned", signature=signature))
                applied.append(edit.model_copy(update={"rule": prompt.rules[-1].id}))
            elif target and not target.pinned:
                if edit.text:
                    changes = {"text": edit.text, "origin": "learned", "signature": signature, "slot": None}
                    prompt = prompt.replacing(target.model_copy(update=changes))
                else:
                    prompt = prompt.without({target.id})
                applied.append(edit)
        return prompt, applied

    def replacing(self, changed: Rule) -> "Prompt":
        """With `changed` in place of the rule that has its id."""
        return self.model_copy(update={"rules": tuple(changed if r.id == changed.id else r for r in self.rules)})

    def without(self, rule_ids: Iterable[str]) -> "Prompt":
        """With these rules gone. Their headings and paragraph breaks pass to the next rule of the section."""
        gone, kept, passed_on = set(rule_ids), list[Rule](), list[str]()
        for rule in self.rules:
            lines, bullet = split_bullet(rule.before)
            if rule.id in gone:
                passed_on.append(lines)
            elif passed_on:
                lines = closed_up([*passed_on, lines])
                kept.append(rule.model_copy(update={"before": (lines if kept else lines.lstrip()) + bullet}))
                passed_on = []
            else:
                kept.append(rule)
        after = closed_up([*passed_on, self.after], ends_prompt=True) if passed_on else self.after
        return self.model_copy(update={"rules": tuple(kept), "after": after})

    def appending(self, rule: Rule) -> "Prompt":
        """With this rule under a new id. It joins a list that ends the prompt, or else starts one."""
        last = self.rules[-1] if self.rules else None
        in_list = last is not None and last.before.endswith("- ") and not self.after.strip()
        gap = "" if not self.text.strip() else "\n" if in_list else "\n\n"
        before = f"{self.after.rstrip()}{gap}- "
        rule = rule.model_copy(update={"id": f"r{self.issued + 1}", "before": before})
        return Prompt(rules=(*self.rules, rule), issued=self.issued + 1)


def sparing(rule_ids: Container[str | None], edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """The same new words, with these rules left standing."""
    return tuple(
        Edit(op="add", text=edit.text) if edit.rule in rule_ids else edit
        for edit in edits
        if edit.text or edit.rule not in rule_ids
    )


def estimated_tokens(text: str) -> int:
    """Each model counts in its own way."""
    return math.ceil(len(text) / 4)


@lru_cache(maxsize=4096)  # Merging compares every rule with every other.
def bare_words(text: str) -> str:
    """Without case, spacing and a last full stop."""
    return " ".join(text.casefold().rstrip(". ").split())
