"""The failure memory."""

from typing import Annotated

from fastapi import APIRouter, Query

from gridweave import limits
from gridweave.memory.protocol import Failure
from gridweave.record import Record
from gridweave.server.context import App

router = APIRouter(prefix="/gepa/memory", tags=["memory"])


class Failures(Record):
    failures: list[Failure]
    pruned_runs: list[str]
    """Those of their runs that are no longer stored."""


@router.get("")
async def search_memory(
    app: App,
    q: Annotated[str, Query(max_length=limits.TASK_BYTES)] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 20,
) -> Failures:
    """Failures grouped by signature: those like `q`, or without it all."""
    failures = await app.memory.search(q, limit) if q.strip() else app.memory.list_failures(limit, 0)
    run_ids = {failure.run_id for failure in failures}
    return Failures(failures=failures, pruned_runs=sorted(run_ids - {run.id for run in app.runs.among(run_ids)}))


@router.delete("/{failure_id}", status_code=204)
async def forget_failure(app: App, failure_id: str) -> None:
    app.memory.forget(failure_id)
