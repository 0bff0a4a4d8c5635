"""What the reflection model is sent, and how its reply becomes edits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gridweave.memory.protocol import Failure
from gridweave.models.protocol import Reply, Request
from gridweave.prompts.rules import Edit, Prompt
from gridweave.prompts.templating import render
from gridweave.runs.events import Replied

MOST_EDITS = 5
LONGEST_RULE = 600

_EDIT = re.compile(
    r"""
    (?:[-*+•>]\s+|\d{1,2}[.)]\s+)?                      # a bullet
    (?:(?:.{0,400}[.!]\s+)?[#*_\s]{0,6}                  # a label such as "Change:", which may follow the cause
       [A-Z][a-z]+(?:\ [A-Za-z][a-z]+){0,2}[*_]{0,3}:[*_]{0,3}\s+)??
    (?P<open>[*_`]{0,3})
    (?:ADD | (?P<op>REPLACE|REMOVE)\s+\[?(?P<rule>[rR]\d{1,6})\]?)
    (?P<close>[*_`]{0,3}\s?:(?:[*_`]{1,3}(?=\s|$))? | [*_`]{0,3}\.?(?=$|\s+[-–—(]))
    (?P<text>.*)
    """,
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"<[\w ]+ [\w ]+>\.?|\W*")


@dataclass(frozen=True)
class Example:
    """A failing reply, with the judge's words."""

    task: str
    reply: str
    feedback: str
    predates: Sequence[str] = ()
    """The rules that have been added or rewritten since."""


@dataclass(frozen=True)
class Background:
    """What a search can add to the failures."""

    rejected: Sequence[Edit] = ()
    """Tried against these failures, and no help."""
    proposed: Sequence[Edit] = ()
    """About to be tried against other failures, which may have the same cause."""
    labels: Sequence[str] = ()
    """A label task's choices."""


def reflection_request(
    prompt: Prompt, examples: Sequence[Example], recalled: Sequence[Failure] = (), background: Background | None = None
) -> Request:
    known = vars(background or Background())
    user = render("reflection_user", rules=prompt.rules, examples=examples, recalled=recalled, **known)
    return Request(system=render("reflection_system"), user=user, wants_few_lines=True)


def read_edits(reply: Reply | Replied) -> list[Edit]:
    """The edits that a reflection asks for. One that was cut off asks for none: its last rule may be half a rule."""
    if reply.cut_off:
        return []
    edits = dict.fromkeys(edit for line in reply.text.splitlines() if (edit := _read_edit(line.strip())))
    return list(edits)[:MOST_EDITS]


def _read_edit(line: str) -> Edit | None:
    match = _EDIT.fullmatch(line)
    if not match:
        return None
    rule = match["rule"] and match["rule"].lower()
    if match["op"] == "REMOVE":
        return Edit(op="remove", rule=rule)
    text = match["text"].strip()
    if match["open"] not in match["close"]:
        text = text.removesuffix(match["open"]).rstrip()
    if ":" not in match["close"] or _PLACEHOLDER.fullmatch(text) or len(text) > LONGEST_RULE:
        return None
    return Edit(op="replace" if rule else "add", rule=rule, text=text)
