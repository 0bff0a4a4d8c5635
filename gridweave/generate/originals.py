"""Replacing a user's files in a way that can be undone."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine, Executable, delete, func, insert, select, update

from gridweave import limits
from gridweave.errors import ConflictError, NotFoundError
from gridweave.files import decode, encoding_of, read_bytes
from gridweave.generate.transactions import Write, abandoned, journalled, require_due
from gridweave.storage.tables import originals

# Stored for a file that is not there. It is text in no encoding, so no source file holds it.
_NO_FILE = b"\xff\x00no file"

Texts = tuple[str | None, str]
"""Before and after. None is no file."""


@dataclass(frozen=True)
class Replacement:
    number: int
    path: Path
    original: bytes | None
    after: str | None

    @property
    def before(self) -> str:
        return decode(self.original or b"", "replace")


class Originals:
    def __init__(self, engine: Engine, folder: Path) -> None:
        """`folder` holds the journals, and a mark for each change of several files, named by its time."""
        self._engine, self._folder = engine, folder

    def replace(self, path: Path, before: str, after: str, *, at: float | None = None) -> None:
        """In the file's own encoding. `last_replaced` finds the files that are given the same time `at`."""
        found = read_bytes(path, limits.FILE_BYTES)
        if found != after.encode(encoding_of(found)):  # It may have been written through another of its links.
            self.change({path: (before, after)}, at=at)

    def change(self, files: Mapping[Path, Texts], *, at: float | None = None) -> None:
        """They are written, and later undone, all or none."""
        writes = []
        for path, (before, after) in files.items():
            found = _unchanged(path, before)
            writes.append(Write(path, found, after.encode(encoding_of(found or b""))))
        self._commit(writes, stored=True, at=at)

    def last(self, path: Path) -> list[Replacement]:
        """The latest replacement of this file that has not been undone, then those that were one change with it."""
        standing = select(originals).where(~originals.c.undone).order_by(originals.c.number.desc())
        latest = standing.where(originals.c.path == str(path.resolve())).limit(1)
        with self._engine.connect() as connection:
            row = connection.execute(latest).first()
        if row is None:
            raise NotFoundError(f"There is no edit or fix of {path} to undo.")
        others = standing.where(originals.c.created_at == row.created_at, originals.c.number != row.number)
        return self._read(latest) + (self._read(others) if self._mark(row.created_at).exists() else [])

    def last_replaced(self, paths: Iterable[Path]) -> list[Path]:
        """Those of the files that were written by the latest command to write any of them."""
        latest = select(originals.c.path, func.max(originals.c.created_at)).where(~originals.c.undone)
        with self._engine.connect() as connection:
            stored = dict(connection.execute(latest.group_by(originals.c.path)).tuples().all())
        by_target = {str(path.resolve()): path for path in paths}
        times = {path: stored[target] for target, path in by_target.items() if target in stored}
        newest = max(times.values(), default=None)
        return [path for path, at in times.items() if at == newest]

    def undo(self, change: Sequence[Replacement], current: Mapping[Path, str | None]) -> None:
        """Where this overwrites later changes, it counts as a change itself, so the next undo brings them back."""
        writes = [Write(each.path, _unchanged(each.path, current[each.path]), each.original) for each in change]
        overwrites = any(current[each.path] not in (None, each.after) for each in change)
        self._commit(writes, stored=overwrites, undone=[each.number for each in change])

    def recover(self) -> None:
        """Takes back what a crash left half done."""
        for note in abandoned(sorted(self._folder.glob("*.journal"))):
            its_rows = originals.c.created_at == note["at"], originals.c.path.in_(note["paths"])
            with self._engine.begin() as connection:
                connection.execute(delete(originals).where(*its_rows))
                connection.execute(update(originals).where(originals.c.number.in_(note["undone"])), {"undone": False})

    def _commit(
        self, writes: Sequence[Write], *, stored: bool, undone: Sequence[int] = (), at: float | None = None
    ) -> None:
        """The originals are stored first, so that no crash can lose them."""
        require_due(writes)
        at, paths = at or time.time(), [str(each.path.resolve()) for each in writes]
        rows = [
            {"path": path, "created_at": at, "undone": False, "before": _kept(each.before), "after": _kept(each.after)}
            for path, each in zip(paths, writes, strict=True)
        ]
        note = {"at": at, "paths": paths, "undone": list(undone)}
        try:
            with journalled(self._folder / f"{time.time_ns()}.journal", writes, note):
                if stored and len(writes) > 1:
                    self._mark(at).touch()
                with self._engine.begin() as connection:
                    if stored:
                        connection.execute(insert(originals), rows)
                    connection.execute(update(originals).where(originals.c.number.in_(undone)), {"undone": True})
                for write in writes:
                    write.make()
        except BaseException:
            self.recover()
            raise

    def _mark(self, at: float) -> Path:
        return self._folder / f"{at!r}.together"

    def _read(self, query: Executable) -> list[Replacement]:
        with self._engine.connect() as connection:
            return [
                Replacement(
                    row.number,
                    Path(row.path),
                    None if row.before == _NO_FILE else row.before,
                    None if row.after == _NO_FILE else decode(row.after, "replace"),
                )
                for row in connection.execute(query)
            ]


def _kept(content: bytes | None) -> bytes:
    return _NO_FILE if content is None else content


def _unchanged(path: Path, text: str | None) -> bytes | None:
    found = read_bytes(path, limits.FILE_BYTES) if path.exists() else None
    if (None if found is None else decode(found, "replace")) != text:
        raise ConflictError(f"{path} was changed meanwhile, so it was not written.")
    return found
