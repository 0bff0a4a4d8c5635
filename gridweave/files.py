"""Reading and replacing a user's files."""

import os
import secrets
import shutil
import stat
from pathlib import Path
from typing import BinaryIO

import webencodings

from gridweave.errors import ConflictError, InputError


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes // 1024:,} KB.")
    return data


def read_text(path: Path, most_bytes: int, errors: str = "strict") -> str:
    """Source in UTF-8 or UTF-16. Line ends and a byte order mark are kept, so that writing it back changes nothing."""
    try:
        return decode(read_bytes(path, most_bytes), errors)
    except UnicodeDecodeError as error:
        line = decode(error.object[: error.start]).count("\n") + 1
        raise InputError(f"{path}, line {line}, is not {error.encoding.upper()} text. Save it as UTF-8.") from error


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(encoding_of(data), errors)


def encoding_of(data: bytes) -> str:
    """By the byte order mark, as browsers and TypeScript tell it."""
    return str(webencodings.decode(data[:3], "utf-8")[1].name)


def require_writable(path: Path) -> None:
    """The mode counts for root too, and renaming over a file would not heed it."""
    if not path.is_file():
        raise InputError(f"{path} is not a regular file, so it was not written.")
    if not (path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only, so it was not written.")


def replace_text(path: Path, text: str, *, expected: str | None) -> None:
    """In UTF-8. A user's source file is replaced through `Originals`, which keeps its encoding and can undo it."""
    replace_bytes(path, text.encode(), expected=None if expected is None else expected.encode())


def replace_bytes(path: Path, data: bytes, *, expected: bytes | None) -> None:
    """Write, unless the file no longer holds `expected` (None: unless it has come to exist).

    The file keeps its links, owner and permissions. After a crash it is whole, or else the original lies beside it.
    """
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        if exists := target.exists():
            require_writable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        _create(draft, data, private=exists)
        found = target.read_bytes() if target.exists() else None
        if found != expected:
            raise ConflictError(f"{path} was changed meanwhile, so it was not written.")
        if found is None or _can_take_place(draft, target):
            draft.replace(target)
        else:
            _overwrite(target, data, found, backup=draft.with_suffix(".orig"))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _can_take_place(draft: Path, target: Path) -> bool:
    """Gives the draft the file's owner and permissions, if a new file can be all that the old one was."""
    status = target.stat()
    if status.st_nlink > 1:
        return False
    try:
        os.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(target, draft)  # with access lists and other attributes
        os.utime(draft)
    except OSError:
        return False
    return True


def _overwrite(target: Path, data: bytes, original: bytes, backup: Path) -> None:
    with target.open("r+b", buffering=0) as file:
        _create(backup, original, private=True)
        try:
            _fill(file, data)
        except BaseException:
            _fill(file, original)
            backup.unlink()
            raise
    backup.unlink()


def _create(path: Path, data: bytes, *, private: bool) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    with os.fdopen(descriptor, "wb", buffering=0) as file:
        try:
            _fill(file, data)
        except BaseException:
            path.unlink()
            raise


def _fill(file: BinaryIO, data: bytes) -> None:
    """Cut to size last, so that a full disk still has room for what the file held."""
    file.seek(0)
    while file.tell() < len(data):
        file.write(data[file.tell() :])
    file.truncate()
    os.fsync(file.fileno())
