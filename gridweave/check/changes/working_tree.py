"""The change between a git reference and the files as they are, or as they are staged, for each project."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridweave.check.changes import saved_tests
from gridweave.check.changes.git import Repository
from gridweave.check.changes.result import Change
from gridweave.check.location import Overlay, ProjectLocation
from gridweave.check.workspace.finding import require_project, require_project_around
from gridweave.check.workspace.packages import declared, find_installed, read_manifest
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, may_be_listed
from gridweave.errors import InputError

if TYPE_CHECKING:
    from gridweave.check.checker import Checker

_CODE = (*SCRIPTS, *SHEETS, saved_tests.ENDING)


@dataclass(frozen=True)
class Sides:
    root: Path
    before: Overlay
    after: Overlay
    outside: Sequence[str]
    """The changed files of the workspace packages that it uses, which no overlay can hold."""

    async def judged(self, checker: "Checker", **options: Any) -> Change:
        """`options` are those of `check_change`."""
        checks = checker.at(ProjectLocation(project=self.root))
        change = await checks.check_change(self.before, self.after, pictures=True, **options)
        return replace(change, unjudged=[*change.unjudged, *self.outside])


def sides_of(folder: Path, reference: str, project: Path | None, *, staged: bool = False) -> list[Sides]:
    """Of the project that is named, or else the one around the folder, or else each one below it that has changed."""
    root = require_project(project) if project else require_project_around(folder.resolve())
    repository = Repository.around(root or folder)
    before = repository.differing(repository.tree_of(reference))
    after = repository.differing(None) if staged else {}
    roots = [root] if root else _projects_of([*before, *after], folder.resolve())
    return [
        Sides(
            each,
            repository.overlay(before, each, _is_wanted),
            repository.overlay(after, each, _is_wanted),
            _outside(each, before),
        )
        for each in roots
    ]


def _is_wanted(name: str) -> bool:
    return may_be_listed(name) or name.endswith(saved_tests.ENDING)


def _outside(root: Path, files: Iterable[Path]) -> list[str]:
    installed = filter(None, (find_installed(root, name) for name in declared(read_manifest(root))))
    folders = [each.folder for each in installed if each.is_workspace and not each.folder.is_relative_to(root)]
    sources = [each for each in files if each.name.endswith(SCRIPTS + SHEETS) and not each.is_relative_to(root)]
    return [os.path.relpath(each, root) for each in sources if any(map(each.is_relative_to, folders))]


def _projects_of(files: list[Path], folder: Path) -> list[Path]:
    inside = [each for each in files if each.is_relative_to(folder) and each.name.endswith(_CODE)]
    sources = [each for each in inside if _is_wanted(each.relative_to(folder).as_posix())]
    around = cache(require_project_around)
    if lost := next(
        (each for each in sources if each.suffix in (".tsx", ".jsx") and each.exists() and not around(each.parent)),
        None,
    ):
        raise InputError(
            f"{lost} is in no React project.", hint="Name one with --project, or run `gridweave check` on the file."
        )
    return sorted({root for each in sources if (root := around(each.parent))})
