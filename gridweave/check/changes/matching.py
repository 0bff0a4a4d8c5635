"""Tells which faults were there before a change, wherever they have moved."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gridweave.check.changes.lines import are_alike
from gridweave.check.verdict import Diagnostic


@dataclass(frozen=True, eq=False)
class Placed:
    """A diagnostic, with the line of code that it is about."""

    diagnostic: Diagnostic
    file: str
    line: str


def unmatched(now: Sequence[Placed], before: Iterable[Placed], tests: Sequence["Test"]) -> list[Placed]:
    """Each earlier fault accounts for one of now. The surest test goes first."""
    left, earlier = list(now), list(before)
    for test in tests:
        for each in list(left):
            if match := next((old for old in earlier if _is_of_a_kind(each, old) and test(each, old)), None):
                left.remove(each)
                earlier.remove(match)
    return left


def _is_of_a_kind(new: Placed, old: Placed) -> bool:
    """A warning that has become an error is new, and so is the failure of another test."""
    one, other = new.diagnostic, old.diagnostic
    if one.stage == "accept" and one.scenario != other.scenario:
        return False
    return one.code == other.code and (one.severity == "warning" or other.severity == "error")


def _on_the_same_line(new: Placed, old: Placed) -> bool:
    return new.line == old.line and new.diagnostic.subject == old.diagnostic.subject


def _on_an_edited_line(new: Placed, old: Placed) -> bool:
    """A formatter may also have joined or split it."""
    one, other = new.diagnostic, old.diagnostic
    is_rewrapped = bool(new.line and old.line) and (new.line in old.line or old.line in new.line)
    is_alike = new.line != old.line and are_alike(new.line, old.line)
    return (one.subject == other.subject and (is_rewrapped or is_alike)) or (is_alike and one.stage == "types")


def _in_the_same_words(new: Placed, old: Placed) -> bool:
    one, other = new.diagnostic, old.diagnostic
    return one.subject == other.subject and (bool(one.subject) or one.message == other.message)


Test = Callable[[Placed, Placed], bool]
ACROSS_FILES: Sequence[Test] = (_on_the_same_line, _on_an_edited_line)
WITHIN_A_FILE: Sequence[Test] = (*ACROSS_FILES, _in_the_same_words)
