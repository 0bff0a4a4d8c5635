"""What the viewer needs beyond the public routes: each answers in one request what would otherwise take many."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from gridweave import limits
from gridweave.check.browser.keys import misspelt_key
from gridweave.check.steps import Step
from gridweave.errors import InputError, NotFoundError
from gridweave.experiments import builtin_names
from gridweave.experiments.step_files import parse_steps
from gridweave.generate.images import decode_image
from gridweave.generate.request import GenerateRequest
from gridweave.record import Input, Record
from gridweave.runs.any_event import AnyEvent, read_event
from gridweave.runs.specs import BatchSpec, ExperimentSpec, GenerateSpec, Spec, read_spec
from gridweave.runs.store import Run
from gridweave.runs.unverified import is_unverified
from gridweave.server.context import App
from gridweave.server.training_routes import ExperimentInfo
from gridweave.wiring import Gridweave

router = APIRouter(prefix="/gepa", tags=["viewer"])


class Parent(Record):
    """The run whose code a follow-up changes."""

    run_id: str
    preview_id: str | None


class Setup(Record):
    """What a run was started with."""

    brief: GenerateRequest | None = None
    """That of a component's run, less its picture."""
    picture: bool = False
    parent: Parent | None = None
    experiment: ExperimentInfo | None = None
    project: str | None = None


class RunLog(Record):
    run: Run
    setup: Setup | None
    """Sent only with the first events."""
    events: list[AnyEvent]


class Members(Record):
    runs: list[Run]
    waiting: list[str]
    """The tasks that have not started."""


class PreviewFacts(Record):
    hung: bool
    screenshot: bool


class StepsText(Input):
    text: Annotated[str, Field(max_length=limits.PROMPT_BYTES)]


@router.get("/runs/{run_id}/log", response_model=RunLog)
async def run_log(app: App, run_id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> Response:
    """A run and its events up to `last_seq`, as one document."""
    run = app.runs.get(run_id)

    def written() -> str:
        setup = "null" if after else _setup(app, read_spec(app.runs.spec(run_id))).model_dump_json()
        # Events are stored as JSON, and parsing thousands only to write them again would take most of the time.
        stored = app.runs.events(run_id, after, max(run.last_seq - after, 0))
        events = ",".join(_up_to_date(each.data) for each in stored)
        return f'{{"run":{run.model_dump_json()},"setup":{setup},"events":[{events}]}}'

    return Response(await asyncio.to_thread(written), media_type="application/json")


def _up_to_date(event: str) -> str:
    """A verdict that an earlier release stored gains its status by being read."""
    return read_event(event).model_dump_json() if '"type":"verdict"' in event else event


def _setup(app: Gridweave, spec: Spec) -> Setup:
    project = spec.place.project.name if spec.place else None
    if isinstance(spec, GenerateSpec):
        brief = spec.brief.model_copy(update={"image": None})
        parents = app.runs.among([spec.parent]) if spec.parent else []
        parent = next((Parent(run_id=run.id, preview_id=run.preview_id) for run in parents), None)
        return Setup(brief=brief, picture=bool(spec.brief.image), parent=parent, project=project)
    experiment = ExperimentInfo.of(spec.experiment) if isinstance(spec, ExperimentSpec) else None
    return Setup(experiment=experiment, project=project)


@router.get("/runs/{run_id}/picture", response_class=Response, responses={200: {"content": {"image/*": {}}}})
async def run_picture(app: App, run_id: str) -> Response:
    """The screenshot or sketch that the model was shown."""
    spec = read_spec(app.runs.spec(run_id))
    if not isinstance(spec, GenerateSpec) or not spec.brief.image:
        raise NotFoundError(f"Run {run_id} was given no picture.")
    image = decode_image(spec.brief.image)
    return Response(image.data, media_type=image.media_type, headers={"X-Content-Type-Options": "nosniff"})


@router.get("/runs/{run_id}/members")
async def batch_members(app: App, run_id: str) -> Members:
    """The runs of a `run-all`, in order."""
    spec = read_spec(app.runs.spec(run_id))
    if not isinstance(spec, BatchSpec):
        raise NotFoundError(f"Run {run_id} is of kind {spec.kind}, and only a batch has members.")
    runs = app.runs.in_batch(run_id)
    return Members(runs=runs, waiting=[brief.task for brief in spec.briefs[len(runs) :]])


@router.get("/runs/{run_id}/lessons")
async def run_lessons(app: App, run_id: str) -> list[str]:
    """What the memory would lose if the run were deleted."""
    return app.memory.lessons_of_runs([run_id, *(run.id for run in app.runs.in_batch(run_id))])


@router.get("/trained")
async def trained_experiments(app: App) -> dict[str, ExperimentInfo]:
    """The user's own experiments, by the id of the latest training of each."""
    own = [each for each in app.experiments.listed() if each.id not in builtin_names()]
    latest = [run.id for each in own for run in app.runs.page(1, kind="train", task=each.id)]
    specs = await asyncio.to_thread(lambda: {run_id: read_spec(app.runs.spec(run_id)) for run_id in latest})
    return {
        run_id: ExperimentInfo.of(spec.experiment) for run_id, spec in specs.items() if isinstance(spec, ExperimentSpec)
    }


@router.get("/unverified")
def unverified_runs(app: App, ids: Annotated[list[str], Query(max_length=100)]) -> list[str]:
    """Those of these runs that ended without an error, on code that could not be run."""
    return [run.id for run in app.runs.among(ids) if is_unverified(app.runs, run)]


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
    steps = parse_steps(body.text, "Acceptance steps")
    for number, step in enumerate(steps, 1):
        if step.press and (key := misspelt_key(step.press)):
            advice = f"Did you mean {key}? For a button of that name, write `click`."
            raise InputError(f"Acceptance steps, step {number}: {step.press!r} is not a key. {advice}")
    return steps
