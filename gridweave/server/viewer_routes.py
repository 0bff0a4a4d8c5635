"""What the viewer needs beyond the public routes: each answers in one request what would otherwise take many."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from gridweave import limits
from gridweave.brief import Brief
from gridweave.check.steps import Step
from gridweave.errors import NotFoundError
from gridweave.experiments.step_files import parse_steps
from gridweave.record import Input, Record
from gridweave.runs.any_event import AnyEvent
from gridweave.runs.specs import BatchSpec, GenerateSpec, read_spec
from gridweave.runs.store import Run
from gridweave.server.context import App

router = APIRouter(prefix="/gepa", tags=["viewer"])


class RunLog(Record):
    run: Run
    brief: Brief | None
    """What a component's run was asked, less its picture."""
    events: list[AnyEvent]


class Members(Record):
    runs: list[Run]
    waiting: list[str]
    """The tasks that have not started."""


class Proposal(Record):
    experiment: str
    doubt: str | None
    """Why promoting needs `force`."""
    active: bool
    """Whether it is the active prompt already."""


class PreviewFacts(Record):
    hung: bool
    screenshot: bool


class StepsText(Input):
    text: Annotated[str, Field(max_length=limits.PROMPT_BYTES)]


@router.get("/runs/{run_id}/log", response_model=RunLog)
async def run_log(app: App, run_id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> Response:
    """A run and its events up to `last_seq`, as one document."""
    run = app.runs.get(run_id)
    spec = read_spec(app.runs.spec(run_id)) if run.kind == "generate" else None
    brief = spec.brief.model_dump_json(exclude={"image"}) if isinstance(spec, GenerateSpec) else "null"
    # Events are stored as JSON, and parsing thousands only to write them again would take most of the time.
    events = ",".join(stored.data for stored in app.runs.events(run_id, after, max(run.last_seq - after, 0)))
    return Response(
        f'{{"run":{run.model_dump_json()},"brief":{brief},"events":[{events}]}}', media_type="application/json"
    )


@router.get("/runs/{run_id}/members")
async def batch_members(app: App, run_id: str) -> Members:
    """The runs of a `run-all`, in order."""
    spec = read_spec(app.runs.spec(run_id))
    if not isinstance(spec, BatchSpec):
        raise NotFoundError(f"Run {run_id} is of kind {spec.kind}, and only a batch has members.")
    runs = app.runs.in_batch(run_id)
    return Members(runs=runs, waiting=[brief.task for brief in spec.briefs[len(runs) :]])


@router.get("/runs/{run_id}/proposal")
async def proposal(app: App, run_id: str) -> Proposal:
    """What promoting this run would mean."""
    offer = app.results.offer(run_id)
    active = app.prompts.active(offer.experiment)
    return Proposal(experiment=offer.experiment.name, doubt=offer.doubt, active=active.text == offer.prompt.text)


@router.get("/previews")
async def preview_facts(app: App, ids: Annotated[list[str], Query(max_length=100)]) -> dict[str, PreviewFacts]:
    """Whether each preview hung in its check, and whether it has a screenshot."""
    return {
        preview.id: PreviewFacts(hung=preview.hung, screenshot=preview.screenshot is not None)
        for preview in map(app.previews.get, ids)
    }


@router.post("/steps")
def read_steps(body: StepsText) -> list[Step]:
    """Acceptance steps as typed, in the form that `accept` takes."""
    return parse_steps(body.text, "Acceptance steps")
