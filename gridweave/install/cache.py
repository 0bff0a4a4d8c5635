"""Folders in the cache that are made on first use. Each is filled under another name, so one that exists is whole."""

import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

_UNUSED_SECONDS = 30 * 24 * 3600


def make_once(folder: Path, fill: Callable[[Path], None]) -> None:
    if folder.is_dir():
        if os.access(folder, os.W_OK):
            folder.touch()  # Marks it as in use.
        return
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "setup.lock"):
        if folder.is_dir():
            return
        _remove_leftovers(folder.parent)
        # The name is new each time, since npm may outlive an interrupted set-up and go on writing.
        partial = folder.with_name(f"{folder.name}-{os.getpid()}.partial")
        partial.mkdir()
        fill(partial)
        partial.rename(folder)


def _remove_leftovers(parent: Path) -> None:
    """Interrupted set-ups, and those of other versions that have not been used for a month."""
    unused = [each for each in parent.glob("[0-9a-f]" * 16) if time.time() - each.stat().st_mtime > _UNUSED_SECONDS]
    for folder in unused:
        folder.rename(folder.with_suffix(".partial"))
    for folder in parent.glob("*.partial"):
        shutil.rmtree(folder, ignore_errors=True)
