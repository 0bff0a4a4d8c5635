"""What `check`, `edit` and `generate` say and ask about a user's files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave import limits
from gridweave.check.findings import listed
from gridweave.cli.common import confirm
from gridweave.cli.output import diff, err, out, plain
from gridweave.cli.verdict_view import diagnostic_text
from gridweave.files import read_text, require_writable

if TYPE_CHECKING:
    from gridweave.check.checker import Checker
    from gridweave.generate.originals import Originals

_MOST_SHOWN = 8
_MOST_NAMED = 3


def undo_replacements(originals: Originals, files: Sequence[Path], *, force: bool, as_json: bool) -> None:
    """Brings back what each file held before Gridweave last wrote it. Every question is asked first."""
    last = {file: originals.last(file) for file in files}
    current = {file: read_text(file, limits.FILE_BYTES, "replace") for file in files if file.exists()}
    for file in current:
        require_writable(file)
    if changed := [str(file) for file, text in current.items() if text != last[file].after]:
        situation = f"{listed(changed, 'and')} changed after Gridweave wrote {'them' if changed[1:] else 'it'}."
        confirm(situation, "Undo that too? A second undo brings it back.", force=force)
    for file in files:
        originals.undo(file, last[file], current.get(file))
        show_diff(current.get(file, ""), last[file].before, as_json=as_json)
        err.print(plain(f"Restored {file}."))


def show_diff(before: str, after: str, *, as_json: bool) -> None:
    (err if as_json else out).print(diff(before, after, context=3))


async def show_breakages(checker: Checker, code: str) -> str:
    """Prints the errors that other files would get with this code in the checker's file, and gives those in words."""
    place = checker.place
    if not (place and place.file):
        return ""
    name = place.file.relative_to(place.project).as_posix()
    change = await checker.check_change({}, {name: code}, through="types")
    errors = [(each, os.path.relpath(change.root / (each.file or ""))) for each in change.errors if each.file != name]
    for found, file in errors[:_MOST_SHOWN]:
        err.print(diagnostic_text(found.model_copy(update={"imported": False}), change.code_of(found), file))
    files = list(dict.fromkeys(file for _, file in errors))
    if len(files) > _MOST_NAMED + 1:
        files[_MOST_NAMED:] = [f"{len(files) - _MOST_NAMED} more files"]
    return listed(files, "and")
