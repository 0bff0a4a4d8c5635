"""Which states are worth measuring. Most differ from an earlier one only in their words."""

import math
from enum import IntEnum

from gridweave.check.browser.snapshots import PageSnapshot

_GROWTH = 1.4
"""A page that is this many times larger than before may no longer fit."""
_ELEMENTS_IN_A_MEASUREMENT = 150
_EFFORT = 60
"""In measurements. That of a large page counts for more, which bounds the time without looking at a clock."""
_EFFORT_ON_STYLES = 20


class News(IntEnum):
    NONE = 0
    STYLES = 1
    """The same elements look different."""
    PARTS = 2
    """There are elements of a new kind, or many more."""


class Novelty:
    def __init__(self) -> None:
        self._parts: set[int] = set()
        self._styles: set[int] = set()
        self._largest = (0, 0)
        self._effort = 0

    def of(self, snapshot: PageSnapshot) -> News:
        parts, styles = set(snapshot.layout.parts), set(snapshot.layout.styles)
        size = _order(snapshot.size), _order(len(snapshot.text))
        has_grown = any(now > most for now, most in zip(size, self._largest, strict=True))
        has_parts, has_styles = not parts <= self._parts, not styles <= self._styles
        self._parts |= parts
        self._styles |= styles
        self._largest = max(size[0], self._largest[0]), max(size[1], self._largest[1])
        if (has_parts or has_grown) and self._effort < _EFFORT:
            return News.PARTS
        return News.STYLES if has_styles and self._effort < _EFFORT_ON_STYLES else News.NONE

    def spend(self, snapshot: PageSnapshot) -> None:
        self._effort += 1 + snapshot.size // _ELEMENTS_IN_A_MEASUREMENT


def _order(size: int) -> int:
    return int(math.log(size + 1, _GROWTH))
