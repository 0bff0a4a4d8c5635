"""Room on the disk that is set aside for deleting runs, since SQLite must write its log before it can free anything."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Twice what the log grows to between checkpoints.
RESERVE_BYTES = 4 * 2**20
PAGES_PER_CHECKPOINT = 500


def keep_reserve(home: Path, free_at_least: int = 8 * RESERVE_BYTES) -> None:
    """Not on a disk that is nearly full, where it may just have been given up."""
    file = home / "reserve"
    with suppress(OSError):
        if not file.exists() and shutil.disk_usage(home).free >= free_at_least:
            file.write_bytes(os.urandom(RESERVE_BYTES))  # Zeros take no room on a file system that compresses.


@contextmanager
def reserve_released(home: Path) -> Iterator[None]:
    (home / "reserve").unlink(missing_ok=True)
    try:
        yield
    finally:
        keep_reserve(home, RESERVE_BYTES)
