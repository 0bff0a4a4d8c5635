"""Writes several files, all or none.

A journal in the home says what each file held. It is locked while the files are written, so one that can be locked was
left by a crash, and is rolled back: at once by a guard process, and after a power cut by the next command.
"""

import fcntl
import glob
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from gridweave.errors import ConflictError, InputError, StorageError
from gridweave.files import replace_bytes, require_writable


@dataclass(frozen=True)
class Write:
    path: Path
    before: bytes | None
    after: bytes | None
    """None is no file."""

    def is_due(self) -> bool:
        return self.before == _content(self.path)

    def make(self) -> None:
        if self.before == self.after:
            return
        if self.after is not None:
            replace_bytes(self.path, self.after, expected=self.before)
        elif not self.is_due():
            raise ConflictError(f"{self.path} was changed meanwhile, so it was not removed.")
        else:
            try:
                self.path.unlink()
            except OSError as error:
                raise InputError(f"Cannot remove {self.path}: {error.strerror}.") from error


def require_due(writes: Sequence[Write]) -> None:
    for write in writes:
        if write.path.exists() and write.before != write.after:
            require_writable(write.path)
        if not write.is_due():
            raise ConflictError(f"{write.path} was changed meanwhile, so nothing was written.")


@contextmanager
def journalled(journal: Path, writes: Sequence[Write], note: Any) -> Iterator[None]:
    """Unless the block ends well, the journal stays for `abandoned`, which hands back the `note`."""
    entries = [
        [str(each.path.resolve()), *(None if data is None else data.hex() for data in (each.before, each.after))]
        for each in writes
    ]
    draft = journal.with_suffix(".draft")
    try:
        journal.parent.mkdir(exist_ok=True, mode=0o700)
        file = draft.open("x")
        fcntl.flock(file, fcntl.LOCK_EX)
        json.dump({"writes": entries, "note": note}, file)
        file.flush()
        os.fsync(file.fileno())
        draft.rename(journal)
    except OSError as error:
        raise StorageError(f"Cannot write {journal}: {error.strerror}. No file was changed.") from error
    with file, _guarded(journal, is_needed=len(writes) > 1):
        yield
        journal.unlink()


def abandoned(journals: Sequence[Path]) -> Iterator[Any]:
    """Rolls back each journal that nobody is writing, and gives its note before it removes it."""
    for journal in journals:
        with suppress(FileNotFoundError), journal.open() as file:
            # Its writer, or its guard, takes only a moment.
            fcntl.flock(file, fcntl.LOCK_EX)
            if journal.exists():
                yield _roll_back(file)
                journal.unlink()


@contextmanager
def _guarded(journal: Path, *, is_needed: bool) -> Iterator[None]:
    if not is_needed:
        yield
        return
    # It has a session of its own, which a kill of ours spares, and waits for its input to close.
    command = [sys.executable, "-P", "-m", __name__, str(journal)]
    guard = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    with guard:
        assert guard.stdout
        guard.stdout.readline()
        try:
            yield
        finally:
            guard.kill()


def _roll_back(journal: IO[str]) -> Any:
    """A file that holds anything but what was written to it is the user's, and is left alone."""
    stored = json.load(journal)
    for name, *contents in stored["writes"]:
        path = Path(name)
        before, after = (None if each is None else bytes.fromhex(each) for each in contents)
        if (back := Write(path, after, before)).is_due():
            back.make()
        for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.tmp"):
            draft.unlink()
    return stored["note"]


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _guard(journal: Path) -> None:
    with journal.open() as file:
        print(flush=True)
        sys.stdin.read()
        fcntl.flock(file, fcntl.LOCK_EX)
        if journal.exists():
            _roll_back(file)


if __name__ == "__main__":
    _guard(Path(sys.argv[1]))
