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
    """Brings back what each file held before Gridweave last wrote it, and so for all the files of that change.

    Every question is asked first.
    """
    changes = {min(each.number for each in change): change for change in map(originals.last, files)}.values()
    last = {each.path: each for change in changes for each in change}
    current = {file: read_text(file, limits.FILE_BYTES, "replace") if file.exists() else None for file in last}
    names = {file: os.path.relpath(file) for file in last} | {file.resolve(): str(file) for file in files}
    for file in filter(Path.exists, last):
        require_writable(Path(names[file]))
    if changed := [names[file] for file, text in current.items() if text not in (None, last[file].after)]:
        situation = f"{listed(changed, 'and')} changed after Gridweave wrote {'them' if changed[1:] else 'it'}."
        confirm(situation, "Undo that too? A second undo brings it back.", force=force)
    for change in changes:
        originals.undo(change, current)
        for each in change:
            show_diff(current[each.path] or "", each.before, as_json=as_json)
            err.print(plain(f"{'Removed' if each.original is None else 'Restored'} {names[each.path]}."))


def show_diff(before: str, after: str, *, as_json: bool, file: Path | None = None) -> None:
    console = err if as_json else out
    if file:
        console.print(plain(str(file), "bold"))
    console.print(diff(before, after, context=3))


async def show_breakages(checker: Checker, code: str) -> str:
    """Prints the errors that other files would get with this code in the checker's file, and gives those in words."""
    from gridweave.check.workspace.tree import Tree
    from gridweave.generate.scoping import set_up_files

    place = checker.place
    if not (place and place.file):
        return ""
    name = place.file.relative_to(place.project).as_posix()
    if set_up_files(Tree(place.project), {name: code}):  # The check would run it.
        return ""
    change = await checker.check_change({}, {name: code}, through="types")
    errors = [(each, os.path.relpath(change.root / (each.file or ""))) for each in change.errors if each.file != name]
    for found, file in errors[:_MOST_SHOWN]:
        err.print(diagnostic_text(found.model_copy(update={"imported": False}), change.code_of(found), file))
    files = list(dict.fromkeys(file for _, file in errors))
    if len(files) > _MOST_NAMED + 1:
        files[_MOST_NAMED:] = [f"{len(files) - _MOST_NAMED} more files"]
    return listed(files, "and")
