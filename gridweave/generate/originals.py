"""Replacing a user's file in a way that can be undone."""

import time
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine, delete, insert, select, update

from gridweave.errors import InputError, NotFoundError
from gridweave.files import replace_text
from gridweave.storage.tables import originals


@dataclass(frozen=True)
class Replacement:
    number: int
    before: str
    after: str


class Originals:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def replace(self, path: Path, before: str, after: str) -> None:
        """The original is stored first, so that no crash can lose it."""
        row = {"path": str(path.resolve()), "created_at": time.time(), "undone": False}
        row |= {"before": before.encode(), "after": after.encode()}
        with self._engine.begin() as connection:
            number = connection.scalar(insert(originals).returning(originals.c.number), row)
        try:
            replace_text(path, after, expected=before)
        except InputError:
            with self._engine.begin() as connection:
                connection.execute(delete(originals).where(originals.c.number == number))
            raise

    def last(self, path: Path) -> Replacement:
        """The latest replacement of this file that has not been undone."""
        standing = select(originals).where(originals.c.path == str(path.resolve()), ~originals.c.undone)
        with self._engine.connect() as connection:
            row = connection.execute(standing.order_by(originals.c.number.desc()).limit(1)).first()
        if row is None:
            raise NotFoundError(f"There is no edit of {path} to undo.")
        return Replacement(row.number, row.before.decode(), row.after.decode())

    def undo(self, path: Path, replacement: Replacement, current: str | None) -> None:
        """Where this overwrites later changes, it counts as a replacement itself, so the next undo brings them back."""
        if current in (None, replacement.after):
            replace_text(path, replacement.before, expected=current)
        else:
            self.replace(path, current, replacement.before)
        with self._engine.begin() as connection:
            connection.execute(update(originals).where(originals.c.number == replacement.number), {"undone": True})
