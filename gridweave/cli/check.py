"""`check`."""

from __future__ import annotations

import shlex
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gridweave import limits
from gridweave.cli.common import Accept, Force, Json, Project, run

if TYPE_CHECKING:
    from gridweave.check.files import FileReport
    from gridweave.wiring import Gridweave


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...", help="Files, or folders of .tsx and .jsx files. With --changed, a git reference."
        ),
    ] = None,
    changed: Annotated[
        bool,
        typer.Option("--changed", help="Judge what differs from HEAD, or from that reference. Only a new error fails."),
    ] = False,
    staged: Annotated[
        bool, typer.Option("--staged", help="With --changed: judge the files as they are staged.")
    ] = False,
    users: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help=f"With --changed: how many files that lead to it to run. [default: {limits.USERS_CHECKED}]",
        ),
    ] = None,
    page: Annotated[
        Path | None,
        typer.Option(
            "--report",
            metavar="FILE",
            dir_okay=False,
            help="With --changed: write a page with before and after pictures.",
        ),
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Rewrite the files with the fixes that need no model.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Bring back what the last --fix replaced.")] = False,
    through: Annotated[str, typer.Option(metavar="STAGE", help="The last stage to run.")] = "accept",
    accept: Accept = None,
    project: Project = None,
    form: Annotated[Literal["text", "github"], typer.Option("--format", help="github adds annotations.")] = "text",
    require_run: Annotated[bool, typer.Option("--require-run", help="Fail a component that could not be run.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Judge components with real tools, and no model.

    The stages are reply, bundle, types, hooks, styles, render, interact, layout, a11y and accept.
    """
    from gridweave.check.files import check_files, find_files
    from gridweave.check.verdict import STAGES
    from gridweave.cli.github import Annotations, annotating
    from gridweave.cli.output import err, plain, print_json, report_error
    from gridweave.errors import InputError

    last_stage = next((stage for stage in STAGES if stage == through.lower()), None)
    if last_stage is None:
        raise InputError(f"--through: {through!r} is not one of {', '.join(STAGES)}.")
    if as_json and form != "text":
        raise InputError("Give either --json or --format.")
    if undo and (fix or accept):
        raise InputError("--undo checks nothing, so it takes neither --fix nor --accept.")
    if changed:
        from gridweave.cli.check_changed import ChangeCheck

        if fix or undo or accept or len(paths or ()) > 1:
            raise InputError("--changed takes one git reference at most, and no --fix, --undo or --accept.")
        reference, most = str(paths[0]) if paths else "HEAD", limits.USERS_CHECKED if users is None else users
        job = ChangeCheck(reference, staged, last_stage, most, page, require_run, "json" if as_json else form)
        return run(job.run, project=project)
    if staged or page or users is not None:
        raise InputError("--staged, --users and --report need --changed.")
    if not paths:
        raise InputError("Give the files or folders to check, or --changed.")
    files, steps = find_files(paths), []
    if undo:
        run(lambda app: _undo(app, files, force=force, as_json=as_json))
        return None
    if accept:
        from gridweave.experiments.step_files import read_acceptance

        steps = read_acceptance(accept)

    async def work(app: Gridweave) -> int:
        with annotating(form == "github") as annotations:
            return await check_all(app, annotations)

    async def check_all(app: Gridweave, annotations: Annotations) -> int:
        statuses, fixed, told = [], 0, set()
        counts: Counter[str] = Counter()
        # Only a verdict in JSON names its preview.
        checker = app.checker if as_json else app.new_checker(None)
        replace = partial(app.originals.replace, at=time.time()) if fix else None
        async for report in check_files(checker, files, through=last_stage, accept=steps, fix=replace):
            if isinstance(report, InputError):
                if str(report) not in told:  # One cause may stop every file of a project.
                    report_error(report)
                told.add(str(report))
                statuses.append(2)
                continue
            counts[status := report.checked.verdict.status] += 1
            statuses.append(int(status == "failed" or (require_run and status == "unverified")))
            fixed += bool(report.fixes)
            if as_json:
                print_json(report.checked.verdict, file=str(report.path), **({"fixes": report.fixes} if fix else {}))
            else:
                annotations.add(report.checked.verdict, report.path, report.root)
                _print(report)
        if fixed:
            command = shlex.join(["gridweave", "check", *map(str, paths), "--undo"])
            err.print(plain(f"Rewrote {fixed} file{'s' * (fixed > 1)}. `{command}` takes that back."))
        if len(files) > 1 and not as_json:
            aside = f" Unverified: {counts['unverified']}." * bool(counts["unverified"])
            err.print(plain(f"{counts['passed']} of {len(files)} files passed.{aside}", "bold"))
        return max(statuses)

    return run(work, project=project)


async def _undo(app: Gridweave, files: list[Path], *, force: bool, as_json: bool) -> None:
    from gridweave.cli.project_files import undo_replacements
    from gridweave.errors import NotFoundError

    if not (replaced := app.originals.last_replaced(files)):
        raise NotFoundError("There is no fix of these files to undo.")
    undo_replacements(app.originals, replaced, force=force, as_json=as_json)


def _print(report: FileReport) -> None:
    from gridweave.cli.output import out, plain
    from gridweave.cli.verdict_view import diagnostic_text, status_text

    verdict = report.checked.verdict
    for change in report.fixes:
        out.print(plain(f"{report.path}: fixed: {change}", "cyan"))
    for diagnostic in verdict.diagnostics:
        out.print(diagnostic_text(diagnostic, report.checked.code, str(report.path), report.root))
    out.print(status_text(str(report.path), verdict))
