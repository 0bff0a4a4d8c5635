"""From a position in a compiled module to its place in the source."""

import json
import re
import string
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from gridweave.check.browser.build import Build, PageModule

Position = tuple[int, int]
"""A line and a column, from 1."""
Frame = tuple[int, int, int]
"""The index of a module of the build, and a position in it."""

_DIGITS = {digit: value for value, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + "0123456789+/")}
_WRAPPER_LINES = 1
"""The page runs the script inside a function, whose head takes this many lines."""

_CALL = re.compile(r" *(children: )?(/\* @__PURE__ \*/ )?\(0, \S+jsxDEV")
_CHILDREN = re.compile(r"\bchildren: ")
_LOOP = re.compile(r"(?:\w+: )?(?:for|while|do)\b")
_FUNCTION = re.compile(r"\bfunction\b|=> \{$")


class Location(NamedTuple):
    line: int
    column: int
    file: str | None = None
    """None is the file under check."""


class Positions:
    """Takes frames as the page's stack traces give them. A map is decoded only if it is asked for."""

    def __init__(self, build: Build) -> None:
        self._modules = [_ModulePositions(each) for each in build.modules]

    def first(self, frames: Sequence[Frame]) -> Location | None:
        """The first of the frames that stands in a source, and not in a helper of the bundler's."""
        found = (self.at(index, self._modules[index].of(line, column)) for index, line, column in frames)
        return next(filter(None, found), None)

    def at(self, index: int, position: Position | None) -> Location | None:
        return position and self._modules[index].locate(position)

    def at_offset(self, offset: int) -> Location | None:
        """Of the script of the file under check."""
        return self.at(0, self._modules[0].at_offset(offset))

    def lines(self) -> list[int]:
        return self._modules[0].lines()

    def element(self, site: Frame, child: int | None) -> Location | None:
        """An element, or one of its children."""
        index, position = site[0], site[1:]
        return self.at(index, (child is not None and self._modules[index].child_of(position, child)) or position)

    def loop_around(self, frames: Sequence[Frame]) -> Location | None:
        index = frames[0][0] if frames else 0
        return self.at(index, self._modules[index].loop_around([each[1:] for each in frames if each[0] == index]))


class _ModulePositions:
    def __init__(self, module: PageModule) -> None:
        self._module = module

    @cached_property
    def _lines(self) -> list[str]:
        return self._module.code.split("\n")

    def of(self, line: int, column: int) -> Position | None:
        index, offset = line - _WRAPPER_LINES - 1, column - 1
        if self._module.traced and 0 <= index < len(self._lines):
            first, after = self._offsets[index : index + 2]
            for start, length in (each for each in self._module.traced.insertions if first <= each[0] < after):
                offset = max(start - first, offset - length) if offset > start - first else offset
        return self._at(index, offset)

    def at_offset(self, offset: int) -> Position | None:
        index = bisect_right(self._offsets, offset) - 1
        return self._at(index, offset - self._offsets[index])

    @cached_property
    def _offsets(self) -> list[int]:
        """Where each line starts, as JavaScript counts."""
        return [0, *accumulate(len(each.encode("utf-16-le", "surrogatepass")) // 2 + 1 for each in self._lines)]

    def locate(self, position: Position) -> Location:
        """Takes out what was put into the line."""
        line, column = position
        for _, start, length in (each for each in self._module.shifts if each[0] == line):
            column = max(start, column - length) if column > start else column
        return Location(line, column, self._module.file)

    def lines(self) -> list[int]:
        """For each line of the script, its line in the source, or 0."""
        return [(self._start_of(index) or (0, 0))[0] for index in range(len(self._lines))]

    def child_of(self, element: Position, child: int) -> Position | None:
        """esbuild prints an only child after `children: `, and each of several on a line of its own below that."""
        starts = [(index, start) for index, each in enumerate(self._segments) for start, at in each if at == element]
        calls = [(index, call.end()) for index, start in starts if (call := _CALL.match(self._lines[index], start))]
        for first, start in calls[:1]:
            for index, line in enumerate(self._lines[first:], first):
                if found := _CHILDREN.search(line, start if index == first else 0):
                    several = line[found.end() :] == "["
                    return self._item_below(index, child) if several else self._at(index, found.end())
        return None

    def loop_around(self, frames: Sequence[Position]) -> Position | None:
        """The head of the loop most likely to be endless, of those that the frames are inside."""
        heads = [head for line, _ in frames for head in self._loops_around(line - _WRAPPER_LINES - 1)]
        # A loop over a collection ends with it, and a counted loop nearly always does.
        heads.sort(key=lambda head: (head[1].startswith("for"), bool(re.search(r" (of|in) ", head[1]))))
        return self._start_of(heads[0][0]) if heads else None

    def _item_below(self, index: int, item: int) -> Position | None:
        start = re.compile(" " * _indent(self._lines[index + 1]) + r"(?!//)[^\s)\]}]")
        items = [at for at in range(index + 1, len(self._lines)) if start.match(self._lines[at])]
        return self._start_of(items[item]) if item < len(items) else None

    def _loops_around(self, index: int) -> Iterator[tuple[int, str]]:
        """esbuild indents by nesting, so what encloses a line is what stands above it, further left."""
        depth = float("inf")
        for above, line in reversed(list(enumerate(self._lines[: index + 1]))):
            text = line.lstrip()
            if text and _indent(line) < depth:
                depth = _indent(line)
                if _LOOP.match(text) or text.startswith("} while"):
                    yield above, text
                elif _FUNCTION.search(text) and above != index:
                    return

    def _start_of(self, index: int) -> Position | None:
        return self._at(index, _indent(self._lines[index]))

    def _at(self, index: int, offset: int) -> Position | None:
        """Both count from 0, in the script."""
        segments = self._segments[index] if 0 <= index < len(self._segments) else []
        if not segments:
            return None
        return next((place for start, place in reversed(segments) if start <= offset), segments[0][1])

    @cached_property
    def _segments(self) -> list[list[tuple[int, Position]]]:
        """For each line of the script: the columns at which its pieces start, with their places in the source."""
        decoded: list[list[tuple[int, Position]]] = []
        line = column = 1
        for group in json.loads(self._module.source_map or '{"mappings": ""}')["mappings"].split(";"):
            decoded.append([])
            start = 0
            for segment in filter(None, group.split(",")):
                across, *origin = _numbers(segment)
                start += across
                if origin:
                    line, column = line + origin[1], column + origin[2]
                    decoded[-1].append((start, (line, column)))
        return decoded


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _numbers(segment: str) -> Iterator[int]:
    """Base64 VLQ: five bits a digit, lowest first, with the sign in the lowest bit."""
    number = shift = 0
    for digit in map(_DIGITS.__getitem__, segment):
        number |= (digit & 31) << shift
        shift += 5
        if digit < 32:
            yield -(number >> 1) if number & 1 else number >> 1
            number = shift = 0
