"""Following a run from the terminal."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from gridweave.check.tools.tasks import Tasks
from gridweave.cli.output import err, out, plain, print_exact
from gridweave.cli.run_view import RunView
from gridweave.cli.training_view import TrainingView
from gridweave.runs.any_event import read_event
from gridweave.runs.batch import follow_batch
from gridweave.runs.events import Event, RunFinished, Summary
from gridweave.runs.store import Run
from gridweave.wiring import Gridweave

if TYPE_CHECKING:
    from gridweave.check.checker import Checker
    from gridweave.generate.request import GenerateRequest

_EXIT_STATUS = {"passed": 0, "finished": 0, "paused": 0, "failed": 1, "error": 2, "interrupted": 2, "cancelled": 130}


def view_of(run: Run, progress: Console) -> RunView:
    return TrainingView(progress) if run.kind in ("train", "eval", "audit") else RunView(progress)


async def watch(app: Gridweave, run_id: str, *, as_json: bool, after: int = 0, file: Path | None = None) -> Event:
    """Show a run until it stops, and return its last event. Ctrl-C cancels it. `file` is where its code will go."""
    run = app.runs.get(run_id)
    view = RunView(err, file) if file else view_of(run, err)
    for earlier in app.runs.events(run_id, limit=after):
        view.catch_up(read_event(earlier.data))
    loop = asyncio.get_running_loop()

    def cancel() -> None:
        loop.remove_signal_handler(signal.SIGINT)  # a second Ctrl-C does not wait
        app.runner.stop(run_id)

    loop.add_signal_handler(signal.SIGINT, cancel)
    stream = (partial(follow_batch, app.runner, app.runs) if run.kind == "batch" else app.runner.follow)(run_id, after)
    stdout, sys.stdout = sys.stdout, sys.stderr  # a user's judge may print
    try:
        async for stored in stream:
            event = read_event(stored.data)
            if as_json:
                print(stored.data, file=out.file, flush=True)
                if isinstance(event, RunFinished) and event.status == "error":
                    err.print(plain(f"error: {event.message}"))
            else:
                view.show(event)
    finally:
        sys.stdout = stdout
        view.close()
        loop.remove_signal_handler(signal.SIGINT)
    return event


async def watch_generation(
    app: Gridweave,
    brief: GenerateRequest,
    checker: Checker,
    *,
    as_json: bool,
    file: Path | None,
    also: Sequence[Path] = (),
) -> Event:
    run_id = await app.jobs.generate(brief, checker=checker, file=file, also=also)
    async with Tasks() as ahead:
        ahead.start(checker.start())  # while the model writes
        return await watch(app, run_id, as_json=as_json, file=file)


def exit_status(last: Event) -> int:
    if isinstance(last, Summary):
        return max((_EXIT_STATUS[run.status] for run in last.runs), default=0)
    return _EXIT_STATUS[last.status] if isinstance(last, RunFinished) else 0


def print_code(last: Event) -> None:
    """Only code that passed goes to stdout, where it may be piped into a file."""
    if isinstance(last, RunFinished) and last.code:
        if last.status == "passed":
            print_exact(last.code)
        else:
            err.print(plain(f"\nThe best attempt, which did NOT pass:\n{last.code}"))
