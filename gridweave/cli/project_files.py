"""What `check`, `edit` and `generate` say and ask about a user's files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave import limits
from gridweave.check.findings import listed
from gridweave.check.protocol import Breakage
from gridweave.cli.common import confirm
from gridweave.cli.output import diff, err, out, plain
from gridweave.cli.verdict_view import diagnostic_text
from gridweave.files import read_text, require_writable

if TYPE_CHECKING:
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


def show_breakages(breakages: Sequence[Breakage]) -> str:
    """Prints the errors, and gives their files in words."""
    for each in breakages[:_MOST_SHOWN]:
        err.print(diagnostic_text(each.diagnostic, each.code, os.path.relpath(each.file)))
    files = list(dict.fromkeys(os.path.relpath(each.file) for each in breakages))
    if len(files) > _MOST_NAMED + 1:
        files[_MOST_NAMED:] = [f"{len(files) - _MOST_NAMED} more files"]
    return listed(files, "and")
