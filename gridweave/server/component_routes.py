"""Generating components."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from gridweave import limits
from gridweave.experiments.loading import showcase_tasks
from gridweave.generate.request import GenerateRequest, Generations, TaskText
from gridweave.server.context import App, AsIn, PlacedChecker
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin

router = APIRouter(prefix="/gepa", tags=["components"])


@router.get("/stream-evolution", **STREAM)
async def stream_evolution(
    app: App,
    task: Annotated[TaskText, Query()],
    generations: Annotated[Generations, Query()] = limits.DEFAULT_GENERATIONS,
    last_event_id: LastEventId = None,
) -> Response:
    """The loop for one task."""
    return await run_experiment(app, app.checker, GenerateRequest(task=task, generations=generations), last_event_id)


@router.post("/run-experiment", **STREAM)
async def run_experiment(
    app: App, checker: PlacedChecker, brief: GenerateRequest, last_event_id: LastEventId = None, as_in: AsIn = None
) -> Response:
    """The loop for one task, with all its options."""
    parent = as_in if brief.code else None
    return await start_or_rejoin(app, last_event_id, lambda: app.jobs.generate(brief, checker=checker, parent=parent))


@router.get("/run-all", **STREAM)
async def run_all(
    app: App,
    generations: Annotated[Generations, Query()] = limits.DEFAULT_GENERATIONS,
    last_event_id: LastEventId = None,
) -> Response:
    """The showcase tasks in turn, then a summary."""
    return await start_or_rejoin(
        app, last_event_id, lambda: app.jobs.run_all(showcase_tasks(), generations), whole_batch=True
    )
