"""Records which of a project's files a check reads, so that its verdict can be kept until one of them changes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Reads:
    files: set[str] = field(default_factory=set)
    """From the project's root, or absolute. One may have been looked for, and not found."""
    searches: set[tuple[str, int]] = field(default_factory=set)
    """The patterns that were looked for in all files, with their flags."""
    is_repeatable: bool = True


# A task or a thread takes its context from the one that starts it, so checks that overlap keep their records apart.
_current: ContextVar[Reads | None] = ContextVar("reads", default=None)


@contextmanager
def recording() -> Iterator[Reads]:
    """What is read inside is kept from any recording around it."""
    token = _current.set(reads := Reads())
    try:
        yield reads
    finally:
        _current.reset(token)


def note(names: Iterable[str]) -> None:
    if reads := _current.get():
        reads.files.update(names)


def note_search(pattern: re.Pattern[str]) -> None:
    if reads := _current.get():
        reads.searches.add((pattern.pattern, pattern.flags))


def note_timeout() -> None:
    """With more time, the result might be another."""
    if reads := _current.get():
        reads.is_repeatable = False
