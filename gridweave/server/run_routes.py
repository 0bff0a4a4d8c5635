"""Past and running work."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from gridweave.errors import InputError
from gridweave.record import Record
from gridweave.runs.deleting import delete_runs, family_of
from gridweave.runs.events import Kind, Status
from gridweave.runs.store import Filters, Run
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, follow, read_event_id

router = APIRouter(prefix="/gepa/runs", tags=["runs"])


class RunPage(Record):
    runs: list[Run]
    total: int


@router.get("")
async def list_runs(
    app: App,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    kind: Kind | None = None,
    status: Status | None = None,
    batches: Annotated[bool, Query(description="Without `kind`, list batches beside their runs.")] = False,
    q: Annotated[str, Query(max_length=200, description="Words that the task must all hold.")] = "",
) -> RunPage:
    """Newest first."""
    filters = Filters(kind=kind, status=status, containing=q, with_batches=batches)
    return RunPage(runs=app.runs.page(limit, offset, **filters), total=app.runs.count(**filters))


@router.get("/{run_id}")
async def get_run(app: App, run_id: str) -> Run:
    return app.runs.get(run_id)


@router.delete("/{run_id}", status_code=204)
async def delete_run(app: App, run_id: str) -> None:
    """With its previews and all that the memory has from it; a batch with its runs. 409 while it is running."""
    await asyncio.to_thread(delete_runs, app.database, [family_of(app.runs, run_id)], app.memory.erase_runs)


@router.get("/{run_id}/events", **STREAM)
async def run_events(
    app: App, run_id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0, last_event_id: LastEventId = None
) -> Response:
    """The stored events, then the live ones. Those of a batch are its runs', then its summary."""
    if not last_event_id:
        return follow(app, run_id, after)
    seen_id, seq = read_event_id(f"{run_id}:{last_event_id}" if last_event_id.isdecimal() else last_event_id)
    if seen_id != run_id and app.runs.get(seen_id).batch_id != run_id:
        raise InputError(f"Last-Event-ID: that event is not one of run {run_id}.")
    return follow(app, seen_id, seq, whole_batch=seen_id != run_id)


@router.post("/{run_id}/cancel")
async def cancel_run(app: App, run_id: str) -> Run:
    return await app.runner.cancel(run_id)


@router.post("/{run_id}/resume")
async def resume_run(app: App, run_id: str) -> Run:
    """Go on to the end. The new events are those after `last_seq`."""
    return await app.jobs.resume(run_id)


@router.post("/{run_id}/step")
async def step_run(app: App, run_id: str) -> Run:
    """Run the next phase of a paused training. The new events are those after `last_seq`."""
    return await app.jobs.resume(run_id, single_step=True)
