"""Follows a line of code across a change."""

from collections import Counter

from rapidfuzz import fuzz, process

from gridweave.check.code.source import LINE_BREAK

_ALIKE = 65


def lines_of(text: str) -> list[str]:
    """Without spacing and the kind of quotes, which a formatter changes."""
    return ["".join(each.split()).replace("'", '"').rstrip(";,") for each in LINE_BREAK.split(text)]


def are_alike(one: str, other: str) -> bool:
    return fuzz.ratio(one, other) >= _ALIKE


class Revision:
    """A file's lines on both sides. A side that lacks the file has an empty text."""

    def __init__(self, before: str, after: str) -> None:
        self.before, self.after = lines_of(before), lines_of(after)
        self.removed = Counter(self.before) - Counter(self.after)

    def had(self, line: str) -> bool:
        """As it is, or as one that was edited into it."""
        return line in self.before or self.has_lost(line)

    def has_lost(self, line: str) -> bool:
        """This line, or one like it."""
        return bool(process.extractOne(line, list(self.removed), scorer=fuzz.ratio, score_cutoff=_ALIKE))


def line_at(lines: list[str], number: int | None) -> str:
    return lines[number - 1] if number and number <= len(lines) else ""
