"""Reading and replacing a user's files."""

import os
import secrets
import shutil
from pathlib import Path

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


def read_text(path: Path, most_bytes: int) -> str:
    """Line ends and a byte order mark are kept, so that writing the text back changes nothing."""
    try:
        return read_bytes(path, most_bytes).decode()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def replace_text(path: Path, text: str, *, expected: str | None) -> None:
    replace_bytes(path, text.encode(), expected=None if expected is None else expected.encode())


def replace_bytes(path: Path, data: bytes, *, expected: bytes | None) -> None:
    """Write atomically, unless the file no longer holds `expected` (None: unless it has come to exist)."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        found = target.read_bytes() if target.exists() else None
        if found != expected:
            raise ConflictError(f"{path} was changed meanwhile, so it was not written.")
        if found is not None:
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
