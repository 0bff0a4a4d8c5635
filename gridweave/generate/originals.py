"""Replacing a user's file in a way that can be undone."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine, delete, func, insert, select, update

from gridweave import limits
from gridweave.errors import ConflictError, InputError, NotFoundError
from gridweave.files import decode, encoding_of, read_bytes, replace_bytes
from gridweave.storage.tables import originals


@dataclass(frozen=True)
class Replacement:
    number: int
    original: bytes
    after: str

    @property
    def before(self) -> str:
        return decode(self.original, "replace")


class Originals:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def replace(self, path: Path, before: str, after: str, *, at: float | None = None) -> None:
        """In the file's own encoding. Files that are given the same time `at` are undone together."""
        found = read_bytes(path, limits.FILE_BYTES)
        data = after.encode(encoding_of(found))
        if found != data:  # It may have been written through another of its links.
            self._store_and_write(path, _unchanged(path, found, before), data, at)

    def last(self, path: Path) -> Replacement:
        """The latest replacement of this file that has not been undone."""
        standing = select(originals).where(originals.c.path == str(path.resolve()), ~originals.c.undone)
        with self._engine.connect() as connection:
            row = connection.execute(standing.order_by(originals.c.number.desc()).limit(1)).first()
        if row is None:
            raise NotFoundError(f"There is no edit or fix of {path} to undo.")
        return Replacement(row.number, row.before, decode(row.after, "replace"))

    def last_replaced(self, paths: Iterable[Path]) -> list[Path]:
        """Those of the files that were written by the latest command to write any of them."""
        latest = select(originals.c.path, func.max(originals.c.created_at)).where(~originals.c.undone)
        with self._engine.connect() as connection:
            stored = dict(connection.execute(latest.group_by(originals.c.path)).tuples().all())
        by_target = {str(path.resolve()): path for path in paths}
        times = {path: stored[target] for target, path in by_target.items() if target in stored}
        newest = max(times.values(), default=None)
        return [path for path, at in times.items() if at == newest]

    def undo(self, path: Path, replacement: Replacement, current: str | None) -> None:
        """Where this overwrites later changes, it counts as a replacement itself, so the next undo brings them back."""
        found = None if current is None else _unchanged(path, read_bytes(path, limits.FILE_BYTES), current)
        if found is None or current == replacement.after:
            replace_bytes(path, replacement.original, expected=found)
        else:
            self._store_and_write(path, found, replacement.original)
        with self._engine.begin() as connection:
            connection.execute(update(originals).where(originals.c.number == replacement.number), {"undone": True})

    def _store_and_write(self, path: Path, before: bytes, after: bytes, at: float | None = None) -> None:
        """The original is stored first, so that no crash can lose it."""
        row = {"path": str(path.resolve()), "created_at": at or time.time(), "undone": False}
        row |= {"before": before, "after": after}
        with self._engine.begin() as connection:
            number = connection.scalar(insert(originals).returning(originals.c.number), row)
        try:
            replace_bytes(path, after, expected=before)
        except InputError:
            with self._engine.begin() as connection:
                connection.execute(delete(originals).where(originals.c.number == number))
            raise


def _unchanged(path: Path, found: bytes, text: str) -> bytes:
    if decode(found, "replace") != text:
        raise ConflictError(f"{path} was changed meanwhile, so it was not written.")
    return found
