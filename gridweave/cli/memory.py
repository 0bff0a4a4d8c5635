"""`memory`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Json, Project, run

if TYPE_CHECKING:
    from gridweave.memory.protocol import Failure
    from gridweave.wiring import Gridweave

cli = typer.Typer(help="Past failures, and the lessons that fixed them.", no_args_is_help=True)
Limit = Annotated[int, typer.Option(min=1, max=100_000)]
_MOST_CONSIDERED = 1000


@cli.command()
def search(
    query: Annotated[list[str], typer.Argument(help="An error, a name or a task.")],
    limit: Limit = 10,
    as_json: Json = False,
) -> None:
    """Find failures by meaning and by exact terms."""

    async def work(app: Gridweave) -> None:
        _print(await app.memory.search(" ".join(query), limit), as_json)

    run(work)


@cli.command("list")
def list_failures(limit: Limit = 50, as_json: Json = False) -> None:
    """Failures, grouped by signature."""

    async def work(app: Gridweave) -> None:
        _print(app.memory.list_failures(limit), as_json)

    run(work)


@cli.command()
def forget(failure_id: Annotated[str, typer.Argument(metavar="ID")], as_json: Json = False) -> None:
    """Delete a failure's group, and the lesson that is shown with it. Its other lessons stay."""
    from gridweave.cli.output import out, plain, print_json

    async def work(app: Gridweave) -> None:
        count, lesson, kept = app.memory.forget(failure_id)
        if as_json:
            return print_json(forgotten=failure_id, failures=count, lesson=lesson, kept=[each.id for each in kept])
        out.print(
            plain(f"Forgot {failure_id}: {count:,} failure(s)" + (f", and the lesson: {lesson}" if lesson else "."))
        )
        for each in kept:
            out.print(plain(f"Kept {each.id}, with another lesson: {each.lesson}"))
        return None

    run(work)


@cli.command()
def export(limit: Limit = 10, project: Project = None) -> None:
    """This project's recurring failures and what fixed them, as Markdown for AGENTS.md."""
    from gridweave.check.location import ProjectLocation
    from gridweave.check.workspace.finding import project_around, require_project
    from gridweave.cli.output import err, print_exact
    from gridweave.memory.export import as_markdown
    from gridweave.memory.protocol import scope_of

    async def work(app: Gridweave) -> None:
        root = require_project(named) if (named := app.settings.project) else project_around(Path.cwd())
        scope = scope_of(ProjectLocation(project=root) if root else None)
        if markdown := as_markdown(app.memory.list_failures(_MOST_CONSIDERED, scope=scope), limit):
            print_exact(markdown)
        else:
            err.print(f"No failure has both recurred and been fixed in {root or 'the built-in stack'}.")

    run(work, project=project)


def _print(failures: list[Failure], as_json: bool) -> None:
    from gridweave.cli.output import err, one_line, out, plain, print_json
    from gridweave.memory.protocol import BY_AN_AGENT

    if not failures:
        err.print("No failures found.")
    for failure in failures:
        if as_json:
            print_json(failure)
            continue
        out.print(plain(f"{failure.id}  {failure.stage}/{failure.code}  {failure.count}x", "bold"))
        out.print(plain(f"  {one_line(failure.message, 200)}"))
        origin = "an agent" if failure.run_id.startswith(BY_AN_AGENT) else f"run {failure.run_id}"
        out.print(plain(f"  task: {one_line(failure.task)} ({origin})", "dim"))
        if failure.retired:
            out.print(plain(f"  retired lesson: {failure.lesson}", "dim"))
        elif failure.lesson:
            out.print(plain(f"  lesson: {failure.lesson}", "green"))
