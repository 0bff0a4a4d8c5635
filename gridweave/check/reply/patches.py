"""Applies a model's edits to a file. Each must fit one place, or none is made."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from gridweave.check.code.source import BOM, LINE_BREAK

_MOST_QUOTED = 12
_LONGEST_LINE = 200
# From the strictest. Models lose white space at the end of a line, and miscount it at the start.
_COMPARISONS: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip)


class PatchError(Exception):
    """Its message is for the model that wrote the edit."""


@dataclass(frozen=True)
class Hunk:
    old: Sequence[str]
    new: Sequence[str]
    line: int | None = None
    """Where a diff says that `old` begins, from 0."""


def patched(text: str, hunks: Sequence[Hunk]) -> str:
    """Each hunk sees the result of those before it. Lines end in LF."""
    lines = LINE_BREAK.split(text.removeprefix(BOM))
    shift = 0
    for number, hunk in enumerate(hunks, 1):
        try:
            changed = _applied(lines, hunk, None if hunk.line is None else hunk.line + shift)
        except PatchError as error:
            raise PatchError(f"Edit {number} of {len(hunks)} {error}") from None
        shift += len(changed) - len(lines)
        lines = changed
    return "\n".join(lines)


def _applied(lines: list[str], hunk: Hunk, stated: int | None) -> list[str]:
    if not "".join(hunk.old).strip():
        if not "".join(lines).strip():
            return [*hunk.new, ""]
        if stated is None:
            raise PatchError("has nothing to search for. To insert, repeat a neighbouring line in both halves.")
    for compared in _COMPARISONS:
        have, wanted = list(map(compared, lines)), list(map(compared, hunk.old))
        places = [at for at in range(len(have) - len(wanted) + 1) if have[at : at + len(wanted)] == wanted]
        if places:
            at = _only(places, stated)
            end = at + len(wanted)
            return [*lines[:at], *_replacement(lines[at:end], hunk), *lines[end:]]
    # Part of a line.
    text, old = "\n".join(lines), "\n".join(hunk.old)
    starts = [each.start() for each in re.finditer(rf"(?={_between_words(old)})", text)]
    if not starts or stated is not None:
        raise PatchError(_mismatch(lines, hunk.old))
    _only([text.count("\n", 0, each) for each in starts], None)
    return (text[: starts[0]] + "\n".join(hunk.new) + text[starts[0] + len(old) :]).split("\n")


def _between_words(text: str) -> str:
    """So that `size = 1` is not found in `fontsize = 10`."""
    return rf"(?!(?<=\w)\w){re.escape(text)}(?!(?<=\w)\w)"


def _only(places: list[int], stated: int | None) -> int:
    if len(places) == 1:
        return places[0]
    if stated is not None and stated in places:
        return stated
    listed = ", ".join(str(each + 1) for each in places[:_MOST_QUOTED])
    raise PatchError(f"matches {len(places)} places, at lines {listed}. Add lines around it until it matches one.")


def _replacement(found: Sequence[str], hunk: Hunk) -> list[str]:
    """Lines that both halves have stay as the file has them, and the others are indented as the file is."""
    indents = {_indent(said): _indent(real) for said, real in zip(hunk.old, found, strict=True) if said.strip()}

    def indented(line: str) -> str:
        known = [each for each in indents if line.startswith(each)]
        said = max(known, key=len, default=None)
        return line if said is None or not line.strip() else indents[said] + line.removeprefix(said)

    lines = list(map(indented, hunk.new))
    for old, new, size in SequenceMatcher(None, hunk.old, hunk.new, autojunk=False).get_matching_blocks():
        lines[new : new + size] = found[old : old + size]
    return lines


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _mismatch(lines: Sequence[str], old: Sequence[str]) -> str:
    have, wanted = ([line.strip() for line in each] for each in (lines, old))

    def agreement(at: int) -> int:
        return sum(len(one) for one, other in zip(wanted, have[at:], strict=False) if one == other)

    at = max(range(len(have)), key=agreement)
    if not agreement(at):
        offset, longest = max(enumerate(wanted), key=lambda each: len(each[1]))
        likeness = [SequenceMatcher(None, each[:_LONGEST_LINE], longest[:_LONGEST_LINE]).ratio() for each in have]
        at = max(likeness.index(max(likeness)) - offset, 0)
    first = next((n for n, line in enumerate(wanted) if have[at + n : at + n + 1] != [line]), 0)
    start = max(at, at + first - _MOST_QUOTED // 2)
    quoted = [line[:_LONGEST_LINE] for line in lines[start : min(at + len(old) + 1, start + _MOST_QUOTED)]]
    return (
        f"matches nothing: the file does not have `{wanted[first][:_LONGEST_LINE]}` there. "
        f"The nearest text, from line {start + 1}, is:\n" + "\n".join(quoted)
    )
