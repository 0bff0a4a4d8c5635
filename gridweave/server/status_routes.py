"""The state of the service."""

import asyncio

from fastapi import APIRouter, BackgroundTasks, HTTPException, Request

from gridweave import limits
from gridweave.experiments.loading import showcase_tasks
from gridweave.experiments.protocol import Task
from gridweave.models.connect import import_wire
from gridweave.models.endpoints import endpoints
from gridweave.models.local.store import is_fetched
from gridweave.record import Record
from gridweave.runs.any_event import read_event
from gridweave.runs.events import Progress
from gridweave.runs.store import RunStore
from gridweave.server.context import App

router = APIRouter(tags=["service"])


class Health(Record):
    status: str = "ok"


class Status(Record):
    starting: bool
    """Whether the toolchain and the browser are still being set up."""
    trouble: str | None
    """Why that failed."""
    project: str | None
    """The name of the project that components are checked in."""
    model: str
    reflection_model: str
    local: bool
    """Whether the model runs inside Gridweave."""
    needs_download: bool
    """Whether the next run must fetch the model first."""
    download: Progress | None
    """How far a run has come with that."""
    has_login: bool
    examples: list[Task]
    most_picture_bytes: int = limits.IMAGE_BYTES
    default_generations: int = limits.DEFAULT_GENERATIONS
    most_generations: int = limits.GENERATIONS


@router.get("/health", responses={503: {"description": "Still starting, or checks cannot run."}})
async def health(request: Request) -> Health:
    """200 once checks can run."""
    warming: asyncio.Task[None] = request.app.state.warming
    if not warming.done():
        raise HTTPException(503, "The toolchain and the browser are starting.", {"Retry-After": "1"})
    warming.result()
    return Health()


@router.get("/gepa/status")
async def status(app: App, request: Request, afterwards: BackgroundTasks) -> Status:
    warming: asyncio.Task[None] = request.app.state.warming
    failure = warming.exception() if warming.done() else None
    acting, reflecting = endpoints(app.settings)
    needs_download = any(each.is_local and not is_fetched(each.model) for each in (acting, reflecting))
    afterwards.add_task(import_wire, acting)  # The provider's SDK loads while the user types a first task.
    return Status(
        starting=not warming.done(),
        trouble=str(failure) if failure else None,
        project=app.checker.place.project.name if app.checker.place else None,
        model=acting.name,
        reflection_model=reflecting.name,
        local=acting.is_local,
        needs_download=needs_download,
        download=_latest_progress(app.runs) if needs_download else None,
        has_login=bool(app.settings.token),
        examples=showcase_tasks(),
    )


def _latest_progress(runs: RunStore) -> Progress | None:
    running = (run for run in runs.page(10) if run.status == "running")
    last_events = (read_event(stored.data) for run in running for stored in runs.events(run.id, run.last_seq - 1))
    return next((event for event in last_events if isinstance(event, Progress)), None)
