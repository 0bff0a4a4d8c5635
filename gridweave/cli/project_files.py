"""What `check`, `edit` and `generate` say and ask about a user's files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from gridweave.check.checker import Checker
from gridweave.check.findings import listed
from gridweave.check.project.finding import why_not_used
from gridweave.check.protocol import Breakage
from gridweave.cli.output import err, plain
from gridweave.cli.verdict_view import diagnostic_text

_MOST_SHOWN = 8
_MOST_NAMED = 3


def warn_of_unusable_projects(files: Iterable[Path], checker: Checker) -> None:
    one_of_each_folder = {file.parent: file for file in files}.values()
    for problem in () if checker.place else dict.fromkeys(filter(None, map(why_not_used, one_of_each_folder))):
        err.print(plain(f"{problem} Checking on the built-in stack.", "yellow"))


def show_breakages(breakages: Sequence[Breakage]) -> str:
    """Prints the errors, and gives their files in words."""
    for each in breakages[:_MOST_SHOWN]:
        err.print(diagnostic_text(each.diagnostic, each.code, os.path.relpath(each.file)))
    files = list(dict.fromkeys(os.path.relpath(each.file) for each in breakages))
    if len(files) > _MOST_NAMED + 1:
        files[_MOST_NAMED:] = [f"{len(files) - _MOST_NAMED} more files"]
    return listed(files, "and")
