"""`runs`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Force, Json, confirm, run

if TYPE_CHECKING:
    from gridweave.wiring import Gridweave

cli = typer.Typer(help="Past and running work.", no_args_is_help=True)
RunId = Annotated[str, typer.Argument(metavar="ID")]


@cli.command("list")
def list_runs(
    limit: Annotated[int, typer.Option(min=1, max=1_000_000)] = 50,
    like: Annotated[str | None, typer.Option(metavar="TASK", help="Only runs with a task like this.")] = None,
    as_json: Json = False,
) -> None:
    """Runs, newest first."""
    from datetime import datetime

    from gridweave.cli.output import err, one_line, out, print_json, print_table
    from gridweave.runs.unverified import is_unverified

    async def work(app: Gridweave) -> None:
        runs = (
            [app.runs.get(each) for each in await app.memory.search_runs(like, limit)] if like else app.runs.page(limit)
        )
        if as_json:
            for each in runs:
                print_json(each)
        elif runs:
            rows = [
                (
                    r.id,
                    r.kind,
                    "unverified" if is_unverified(app.runs, r) else r.status,
                    f"{datetime.fromtimestamp(r.created_at):%Y-%m-%d %H:%M}",
                    one_line(r.task),
                )
                for r in runs
            ]
            print_table(out, ("id", "kind", "status", "started", "task"), rows)
        else:
            err.print('No runs found. Start one with: gridweave generate "a counter"')

    run(work)


@cli.command()
def show(run_id: RunId, as_json: Json = False) -> None:
    """What a run has done so far."""
    from gridweave.cli.output import out, print_exact
    from gridweave.cli.watch import view_of
    from gridweave.runs.events import RunFinished

    async def work(app: Gridweave) -> None:
        view = view_of(app.runs.get(run_id), out)
        if as_json:
            for stored in app.runs.events(run_id):
                print(stored.data)
            return
        for event in app.runner.history(run_id):
            view.show(event)
            if isinstance(event, RunFinished) and event.code:
                print_exact(f"\n{event.code}")
        view.close()

    run(work)


@cli.command()
def cancel(run_id: RunId, as_json: Json = False) -> None:
    """Stop a run, whichever process it is in."""
    from gridweave.cli.output import print_json

    async def work(app: Gridweave) -> None:
        stopped = await app.runner.cancel(run_id)
        if as_json:
            print_json(stopped)
        else:
            print(f"Run {stopped.id} is {stopped.status}.")

    run(work)


@cli.command()
def resume(run_id: RunId, as_json: Json = False) -> None:
    """Take a paused or stopped run to its end, within its original budget."""
    _go_on(run_id, as_json, single_step=False)


@cli.command()
def step(run_id: RunId, as_json: Json = False) -> None:
    """Run the next phase of a paused training."""
    _go_on(run_id, as_json, single_step=True)


@cli.command()
def export(
    run_id: RunId,
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a run's records into a folder."""
    import json

    from gridweave.optimize.export import export_files
    from gridweave.runs.specs import read_spec

    async def work(app: Gridweave) -> None:
        settings = read_spec(app.runs.spec(run_id)).settings()
        files = export_files(app.runner.history(run_id), settings)
        if taken := [name for name in files if (folder / name).exists()]:
            confirm(f"{folder} already holds {', '.join(taken)}.", "Replace?", force=force)
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8", newline="")
            print(json.dumps({"file": str(folder / name)}) if as_json else folder / name)

    run(work)


@cli.command()
def prune(
    older_than: Annotated[
        float | None,
        typer.Option(
            metavar="DAYS",
            min=0,
            max=36_500,
            help="Only runs that stopped this long ago. [default: 30, or 0 with --keep]",
        ),
    ] = None,
    keep: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**31 - 1, help="Spare the newest N runs.")
    ] = None,
    unpromoted: Annotated[bool, typer.Option("--unpromoted", help="Also trainings that were never promoted.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Delete old runs and previews, and give the disk back.

    Running and paused runs, unpromoted trainings, prompts and lessons stay.
    """
    from gridweave.cli.output import print_json
    from gridweave.runs.deleting import delete_runs
    from gridweave.runs.prune import find_stale

    days = older_than if older_than is not None else 30 if keep is None else 0

    async def work(app: Gridweave) -> None:
        app.release_reserve()
        app.runs.notice_interrupted()
        stale = find_stale(app.database, older_than=days * 86_400, keep=keep or 0, with_unpromoted=unpromoted)
        trainings = f"{len(stale.unpromoted):,} unpromoted training(s): {', '.join(stale.unpromoted)}"
        if stale.families or stale.previews:
            what = f"{stale.run_count:,} run(s) and {len(stale.previews):,} unused preview(s)"
            among = f" Among them are {trainings}." if unpromoted and stale.unpromoted else ""
            confirm(f"This deletes {what} for good.{among}", "Go ahead?", force=force)
        deleted, freed = delete_runs(app.database, stale.families, app.memory.forget_runs, stale.previews)
        kept = [] if unpromoted else stale.unpromoted
        if as_json:
            return print_json(runs=len(deleted), previews=len(stale.previews), bytes=freed, kept_unpromoted=kept)
        if deleted or stale.previews:
            print(
                f"Deleted {len(deleted):,} run(s) and {len(stale.previews):,} unused preview(s): {freed / 1e6:,.1f} MB."
            )
        elif not kept:
            print("Nothing is old enough to delete. See --older-than and --keep.")
        if kept:
            print(f"Kept {trainings}. `prompt promote ID` adopts one; --unpromoted deletes them.")
        return None

    run(work)


@cli.command()
def delete(
    run_ids: Annotated[list[str], typer.Argument(metavar="ID...")], force: Force = False, as_json: Json = False
) -> None:
    """Delete runs, with their previews and all that the memory has from them."""
    from gridweave.cli.output import one_line, plain, print_json
    from gridweave.runs.deleting import delete_runs, family_of

    async def work(app: Gridweave) -> None:
        app.release_reserve()
        families = [family_of(app.runs, run_id) for run_id in run_ids]
        runs = [app.runs.get(run_id) for run_id in dict.fromkeys(each for family in families for each in family)]
        listed = [f"  {each.id}  {each.kind}, {each.status}: {one_line(each.task)}\n" for each in runs]
        listed += [f"  the lesson: {lesson}\n" for lesson in app.memory.lessons_of_runs([each.id for each in runs])]
        confirm(plain(f"This deletes:\n{''.join(listed)}It cannot be undone.").plain, "Go ahead?", force=force)
        deleted, freed = delete_runs(app.database, families, app.memory.erase_runs)
        if as_json:
            print_json(deleted=deleted, bytes=freed)
        else:
            print(f"Deleted {len(deleted):,} run(s): {freed / 1e6:,.1f} MB.")

    run(work)


def _go_on(run_id: str, as_json: bool, *, single_step: bool) -> None:
    from gridweave.cli.watch import exit_status, print_code, watch

    async def work(app: Gridweave) -> int:
        claimed = await app.jobs.resume(run_id, single_step=single_step)
        last = await watch(app, run_id, as_json=as_json, after=claimed.last_seq)
        if not as_json:
            print_code(last)
        return exit_status(last)

    run(work)
