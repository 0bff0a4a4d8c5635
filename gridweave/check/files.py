"""Checking files and folders."""

import asyncio
import contextlib
import os
import re
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gridweave import limits
from gridweave.check.checker import Checker
from gridweave.check.protocol import Checked
from gridweave.check.repeats import Repeats
from gridweave.check.steps import Acceptance
from gridweave.check.tools import capacity
from gridweave.check.verdict import Language, Stage, Verdict
from gridweave.check.workspace.finding import place_of, project_around
from gridweave.check.workspace.tree import OUTPUT_FOLDERS, is_hidden
from gridweave.errors import InputError
from gridweave.experiments.step_files import with_saved
from gridweave.files import read_text

_NOT_APP_CODE = re.compile(r"\.(?:d|config|min)\.\w+$|^\.")

Replace = Callable[[Path, str, str], None]
"""Replaces a file, given its text before and after."""


@dataclass(frozen=True)
class FileReport:
    path: Path
    checked: Checked
    fixes: list[str]
    root: Path | None
    """Of its project."""


def language_of(path: Path) -> Language:
    return "jsx" if path.suffix.lower() in (".jsx", ".js") else "tsx"


def require_source_file(path: Path) -> None:
    """For a file whose text will be shown to a model, so that a slip or a link cannot show it a secret."""
    target = path.resolve()
    if target.name.startswith(".") or target.suffix.lower() not in (".tsx", ".jsx", ".ts", ".js"):
        raise InputError(f"{path} is not a .tsx, .jsx, .ts or .js source file.")


def checker_for(path: Path, checker: Checker) -> Checker:
    """For a file that exists: in the project that the settings name, or else in its own, if it has one."""
    return checker.at(place_of(path, checker.place.project if checker.place else None))


def find_files(paths: Sequence[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        found = list(_components_in(path)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds no .tsx or .jsx file.")
        files += found
    return list(dict.fromkeys(files))


async def check_files(
    checker: Checker, files: Sequence[Path], *, through: Stage, accept: Acceptance, fix: Replace | None = None
) -> AsyncIterator[FileReport | InputError]:
    """In the order given. A file that cannot be read or written gives its error, and the rest go on.

    With `fix`, the fixes that need no model are made, and written through it.
    """
    checker = checker if fix else checker.as_of_now()
    # While one file has a page, the next is being compiled.
    turn = asyncio.Semaphore(2 * capacity.pages())

    async def check(path: Path) -> FileReport:
        async with turn:
            code = read_text(path, limits.CODE_BYTES)
            tests = with_saved(accept, path) if through == "accept" else accept
            try:
                checks = checker_for(path, checker)
            except InputError as unusable:
                if fix or checker.place:
                    raise
                checked = await checker.check(code, language=language_of(path), through=through, accept=tests)
                return FileReport(path, _without_its_project(checked, unusable), [], None)
            root = checks.place.project if checks.place else None
            checked = await checks.check(code, language=language_of(path), through=through, accept=tests)
            if (
                fix
                and not checked.verdict.ok
                and (repaired := await checks.fix(checked, through=through, accept=tests))
            ):
                fix(path, code, repaired.checked.code)
                return FileReport(path, repaired.checked, repaired.changes, root)
            return FileReport(path, checked, [], root)

    tasks = [asyncio.create_task(check(path)) for path in files]
    by_path = {path.resolve(): task for path, task in zip(files, tasks, strict=True)}

    async def own_verdict(path: Path) -> Verdict | None:
        with contextlib.suppress(InputError):
            return (await by_path[path]).checked.verdict if path in by_path else None
        return None

    repeats = Repeats(own_verdict)
    try:
        for task in tasks:
            try:
                report = await task
                verdict = await repeats.without(report.checked.verdict, report.root)
                yield replace(report, checked=replace(report.checked, verdict=verdict))
            except InputError as error:
                yield error
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _without_its_project(checked: Checked, unusable: InputError) -> Checked:
    """What the built-in stack finds wrong may be right in the project, and what it finds right may be wrong."""
    if not checked.verdict.ok:
        raise unusable
    reason = f"It passes on the built-in stack, but its project could not be used. {unusable}"
    return replace(checked, verdict=checked.verdict.model_copy(update={"status": "unverified", "reason": reason}))


def _components_in(folder: Path) -> Iterator[Path]:
    """In a project, also its other scripts."""
    for parent, folders, names in os.walk(folder):
        root = project_around(real := Path(parent).resolve())
        # Within a project's sources, `build` or `coverage` may well be a page or a feature.
        outputs = OUTPUT_FOLDERS if root in (None, real) else ()
        folders[:] = sorted(name for name in folders if name not in outputs and not is_hidden(name))
        scripts = {name for name in names if name.endswith((".ts", ".js")) and not _NOT_APP_CODE.search(name)}
        if not root or real == root or real.is_relative_to(root / "public"):
            scripts = set()
        wanted = [name for name in sorted(names) if name in scripts or name.lower().endswith((".tsx", ".jsx"))]
        yield from (Path(parent, name) for name in wanted)
