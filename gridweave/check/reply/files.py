"""Reads a reply that names its files, or holds edits: SEARCH/REPLACE blocks or a unified diff."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gridweave.check.code.source import LINE_BREAK
from gridweave.check.reply.blocks import without_thoughts
from gridweave.check.reply.patches import Hunk, PatchError

_FENCE = re.compile(r"( *)(`{3,}|~{3,})([^`]*)")
_SEARCH, _DIVIDER, _REPLACE = (re.compile(each) for each in (r"<{5,9} *SEARCH", r"={5,9}", r">{5,9} *REPLACE"))
_RANGE = re.compile(r"@@(?: -(\d+)(?:,(\d+))?.*|[ .]*@@.*|)")
_PATH = re.compile(
    r"(?:[#*`>\s-]|\d\. |(?i:(?:new )?file(?:name)?|path):)*([^\s`*:]*\.\w+)[*`:]*(?: \(\w+(?: \w+)?\))?[*:\s]*"
)
_NO_FILE = "/dev/null"


@dataclass(frozen=True)
class Piece:
    """A whole file, or edits to one."""

    path: str | None
    """As it was written."""
    whole: str | None = None
    hunks: Sequence[Hunk] = ()


def pieces_of(reply: str) -> list[Piece]:
    """In their order. Edits that are not well formed raise `PatchError`."""
    lines = without_thoughts(LINE_BREAK.sub("\n", reply)).split("\n")
    return [piece for path, block, is_fenced in _blocks(lines) for piece in _pieces(path, block, is_fenced=is_fenced)]


def _blocks(lines: list[str]) -> Iterator[tuple[str | None, list[str], bool]]:
    """The fenced blocks, each with the path before it, and the text between them."""
    path, block, opening, in_edit = None, list[str](), None, False
    for line in lines:
        fence = _FENCE.fullmatch(line.rstrip())
        if not fence or in_edit or (opening and not _closes(fence, opening)):
            block.append(line.removeprefix(opening[1]) if opening else line)
            in_edit = (in_edit or _is(_SEARCH, line)) and not _is(_REPLACE, line)
            continue
        yield path, block, bool(opening)
        path, opening = (None, None) if opening else (_path_in(block), fence)
        block = []
    if opening and path and not any(_is(_SEARCH, line) or _RANGE.fullmatch(line) for line in block):
        code = "\n".join(block).rstrip()
        if not code.endswith(opening[2]):  # Models close a fence straight after the code.
            raise PatchError(f"The code block of {path} has no closing fence.")
        block = code.removesuffix(opening[2]).split("\n")
    yield path, block, bool(opening)


def _closes(fence: re.Match[str], opening: re.Match[str]) -> bool:
    return fence[2].startswith(opening[2]) and not fence[3] and len(fence[1]) <= len(opening[1])


def _is(marker: re.Pattern[str], line: str) -> bool:
    return bool(marker.fullmatch(line.strip()))


def _path_in(lines: Sequence[str]) -> str | None:
    """If that is all that the last line with text says."""
    found = _PATH.fullmatch(next((line for line in reversed(lines) if line.strip()), "")[:500])
    return found[1] if found else None


def _pieces(path: str | None, lines: list[str], *, is_fenced: bool) -> Iterator[Piece]:
    first = next((line for line in lines if line.strip()), "")
    has_header = any(_is_header(lines, at) for at in range(len(lines)))
    if any(_is(_SEARCH, line) for line in lines):
        yield from _searches(path, lines)
    elif _RANGE.fullmatch(first) or (has_header and (not is_fenced or first.startswith(("diff ", "--- ", "Index")))):
        yield from _diffs(path, lines, is_fenced=is_fenced)
    elif is_fenced:
        yield Piece(path, whole="".join(f"{line}\n" for line in lines))


def _searches(path: str | None, lines: list[str]) -> Iterator[Piece]:
    halves: list[list[str]] = []
    between: list[str] = []
    unfinished = PatchError("An edit needs the lines `<<<<<<< SEARCH`, `=======` and `>>>>>>> REPLACE`, once each.")
    for line in lines:
        if _is(_SEARCH, line):
            if halves:
                raise unfinished
            path, halves, between = _path_in(between) or path, [[]], []
        elif _is(_REPLACE, line):
            if len(halves) != 2:
                raise unfinished
            yield Piece(path, hunks=[Hunk(halves[0], halves[1])])
            halves = []
        elif halves and _is(_DIVIDER, line):
            halves.append([])
        else:
            (halves[-1] if halves else between).append(line)
    if halves:
        raise unfinished


def _is_header(lines: Sequence[str], at: int) -> bool:
    return lines[at].startswith("--- ") and "".join(lines[at + 1 : at + 2]).startswith("+++ ")


def _diffs(path: str | None, lines: list[str], *, is_fenced: bool) -> Iterator[Piece]:
    headers = [at for at in range(len(lines)) if _is_header(lines, at)]
    if hunks := list(_hunks(lines[: headers[0]] if headers else lines, is_fenced=is_fenced)):
        yield Piece(path, hunks=hunks)
    for at, end in zip(headers, [*headers[1:], len(lines)], strict=False):
        old, new = (line[4:].split("\t")[0].strip() for line in lines[at : at + 2])
        if new.startswith("b/") and (old.startswith("a/") or old == _NO_FILE):
            old, new = old.removeprefix("a/"), new.removeprefix("b/")
        if new == _NO_FILE:
            raise PatchError(f"The diff deletes {old.removeprefix('a/')}, and a file can only be changed or created.")
        piece = Piece(new, hunks=list(_hunks(lines[at + 2 : end], is_fenced=is_fenced)))
        if not piece.hunks:
            raise PatchError(f"The diff of {new} has no line that starts with `@@`.")
        added = "".join(f"{line}\n" for hunk in piece.hunks for line in hunk.new)
        yield replace(piece, whole=added, hunks=()) if old == _NO_FILE else piece


def _hunks(lines: list[str], *, is_fenced: bool) -> Iterator[Hunk]:
    """Models miscount, so a hunk's length is not read from its heading."""
    starts = [(at, found) for at, line in enumerate(lines) if (found := _RANGE.fullmatch(line))]
    for (at, heading), (end, _) in zip(starts, [*starts[1:], (len(lines), None)], strict=False):
        body = []
        for line in lines[at + 1 : end]:
            if line[:1] in ("", " ", "+", "-"):
                body.append(line)
            elif line.startswith("diff ") or not (is_fenced or line.startswith("\\")):
                break
            elif not line.startswith("\\"):
                body.append(f" {line}")  # context that has lost its space
        while body and not body[-1]:
            body.pop()
        old, new = ([line[1:] for line in body if not line.startswith(other)] for other in "+-")
        # A range without lines names the line before it.
        yield Hunk(old, new, int(heading[1]) - bool(old) if heading[1] else None)
