"""A file's text, and the ways in which tools count places in it. Within Gridweave a place is an index into the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from gridweave.check.location import ProjectLocation
from gridweave.check.verdict import Language

if TYPE_CHECKING:
    from gridweave.check.given import Given

BOM = "\ufeff"
LINE_BREAK = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


class Source:
    def __init__(
        self,
        code: str,
        language: Language,
        place: ProjectLocation | None = None,
        *,
        is_generated: bool = False,
        given: "Given | None" = None,
    ) -> None:
        self.is_generated = is_generated
        self.given = given
        self.place = place
        self.code = code
        self.language: Language = language
        self.text = code.removeprefix(BOM)

    @cached_property
    def for_tools(self) -> dict[str, str]:
        """The same places, without what tools disagree on: a line ended by CR alone, and half a surrogate pair."""
        is_plain_typescript = self.place and self.place.file and self.place.file.suffix in (".ts", ".mts")
        return {
            "code": re.sub(r"[\ud800-\udfff]", "\ufffd", re.sub(r"\r(?!\n)", "\n", self.text)),
            "language": "ts" if is_plain_typescript else self.language,
        }

    @property
    def is_existing(self) -> bool:
        return bool(self.place and self.place.existing)

    @property
    def is_new(self) -> bool:
        """A model has just written it, so its types are its contract, and nothing else in an app has seen it."""
        return self.is_generated and not self.is_existing

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def position(self, index: int) -> tuple[int, int]:
        """The line and the column, in characters and from 1."""
        line = bisect_right(self._line_starts, index)
        return line, index - self._line_starts[line - 1] + 1

    def line_start(self, line: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1]

    def index_of(self, line: int | None, column: int | None) -> int:
        """-1 if there is no line."""
        return self.line_start(line) + (column or 1) - 1 if line else -1

    def from_utf16(self, offset: int) -> int:
        return offset - bisect_left(self.wide_characters, offset)

    def from_line(self, line: int, offset: int, encoding: str) -> int:
        """The place that lies `offset` bytes of that encoding into a line."""
        start = self.line_start(line)
        before = self.for_tools["code"][start : start + offset].encode(encoding)[:offset]
        return start + len(before.decode(encoding, errors="ignore"))

    def edited(self, edits: Iterable[Edit]) -> str:
        """The code as it was given, with edits that do not overlap."""
        text = self.text
        for edit in sorted(set(edits), key=lambda each: (each.start, each.end), reverse=True):
            text = text[: edit.start] + edit.text + text[edit.end :]
        return BOM + text if self.code.startswith(BOM) else text

    @cached_property
    def wide_characters(self) -> list[int]:
        """The UTF-16 offsets of the characters that take two units, such as emoji."""
        return [match.start() + count for count, match in enumerate(re.finditer("[\U00010000-\U0010ffff]", self.text))]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_BREAK.finditer(self.text))]
