"""A batch takes several tasks through the loop in turn. Each is a run of its own."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from functools import partial

from gridweave.runs.any_event import read_event
from gridweave.runs.events import RunFinished, Summary, SummaryRow
from gridweave.runs.job import Events, RunContext
from gridweave.runs.runner import POLL_SECONDS, Runner
from gridweave.runs.store import RESUMABLE, Run, RunStore, Stored
from gridweave.runs.unverified import is_unverified


async def run_batch(
    starts: Sequence[Callable[[str], Awaitable[str]]],
    resume: Callable[[str], Awaitable[object]],
    runner: Runner,
    store: RunStore,
    context: RunContext,
) -> Events:
    """Each of `starts` takes the batch's id and starts one run. A resumed batch first ends those that stopped short."""
    begun = store.in_batch(context.run_id)

    async def take_up(run_id: str) -> str:
        if store.get(run_id).status in RESUMABLE:
            await resume(run_id)
        return run_id

    again = [run for run in begun if run.status == "error" or run is begun[-1]]
    turns: list[Callable[[], Awaitable[str]]] = [partial(take_up, run.id) for run in again]
    turns += [partial(start, context.run_id) for start in starts[len(begun) :]]
    try:
        for turn in turns:
            run = await runner.wait(await turn())
            last = read_event(store.events(run.id, run.last_seq - 1)[-1].data)
            if isinstance(last, RunFinished) and last.fatal:
                message = f"The batch stopped, since its other tasks would fail too. {last.message}"
                yield RunFinished(status="error", message=message, fatal=True)
                return
    except asyncio.CancelledError:
        for member in store.in_batch(context.run_id):
            if member.status == "running":
                await runner.cancel(member.id)
        raise
    runs = store.in_batch(context.run_id)
    yield Summary(runs=[_row(store, run) for run in runs])


def _row(store: RunStore, run: Run) -> SummaryRow:
    told = run.model_dump(include={"task", "status", "generations"})
    return SummaryRow(run_id=run.id, is_unverified=is_unverified(store, run), **told)


async def follow_batch(runner: Runner, store: RunStore, run_id: str, after: int = 0) -> AsyncGenerator[Stored, None]:
    """A batch's events, from event `after` of `run_id`, which is the batch or one of its runs."""
    run = store.get(run_id)
    batch_id = run.batch_id or run.id
    position, seen = _place(store, batch_id, run_id, after)
    while True:
        batch = store.get(batch_id)
        # The run at `position` is asked again each time, since a resumed batch takes it up.
        members = store.in_batch(batch_id, position)
        for number, member in enumerate(members):
            if number:
                position, seen = position + 1, 0
            async for stored in runner.follow(member.id, seen):
                seen = stored.seq
                yield stored
        if batch.status != "running":
            break
        if not members or not store.in_batch(batch_id, position + 1):
            await asyncio.sleep(POLL_SECONDS / 10)
    # Its earlier events only tell of stops that it has gone on from.
    for stored in store.events(batch_id, max(batch.last_seq - 1, after if run_id == batch_id else 0), limit=1):
        yield stored


def _place(store: RunStore, batch_id: str, run_id: str, after: int) -> tuple[int, int]:
    """Which of the batch's runs a reader is at, and how many of that run's events it has seen."""
    members = store.in_batch(batch_id)
    if run_id != batch_id:
        return [member.id for member in members].index(run_id), after
    if after and (stops := store.events(batch_id, after - 1, limit=1)):
        stopped_at = read_event(stops[0].data).at
        if begun := [member for member in members if member.created_at <= stopped_at]:
            return len(begun) - 1, sum(read_event(each.data).at <= stopped_at for each in store.events(begun[-1].id))
    return 0, 0
