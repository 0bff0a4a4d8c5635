"""Each experiment's active prompt, and the ways to change it."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from gridweave.errors import ConflictError
from gridweave.experiments import builtin_names
from gridweave.prompts.active import Version
from gridweave.prompts.rules import Rule
from gridweave.record import Input, Record
from gridweave.runs.training_events import Audited
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin
from gridweave.server.training_routes import Spending

router = APIRouter(prefix="/gepa", tags=["prompts"])


class Promotion(Input):
    force: bool = False
    to: str | None = None


class Proposal(Record):
    experiment: str
    doubt: str | None
    """Why promoting needs `force`."""
    active: bool
    """Whether it is the active prompt already."""


class Pin(Input):
    rule: Annotated[str, Field(min_length=1, max_length=2000)]
    pinned: bool = True


class PastVersion(Record):
    """A version without its rules, which would make a long history several times as large."""

    version: int
    text: str
    note: str
    previous: int | None
    run_id: str | None
    created_at: float


class ActiveRule(Record):
    rule: Rule
    tokens: int


class PromptState(Record):
    experiment: str
    rules: list[ActiveRule]
    history: list[PastVersion]
    """Oldest first; the last is active."""
    audit: Audited | None
    """The latest, which may be of an earlier version."""


@router.get("/prompts")
async def list_prompts(app: App) -> list[str]:
    """The experiments that are built in, have a stored prompt, or were lately trained."""
    trained = [run.task for run in app.runs.page(100, kind="train")]
    return list(dict.fromkeys([*builtin_names(), *app.prompts.names(), *trained]))


@router.get("/prompts/{name}")
async def get_prompt(app: App, name: str) -> PromptState:
    history = app.prompts.history(app.prompt_owner(name))
    return PromptState(
        experiment=name,
        rules=[ActiveRule(rule=rule, tokens=rule.tokens) for rule in history[-1].prompt.rules],
        history=[PastVersion.model_validate(version, from_attributes=True) for version in history],
        audit=app.results.latest_audit(name),
    )


@router.post("/prompts/{name}/rollback")
async def roll_back(app: App, name: str) -> Version:
    return app.prompts.roll_back(app.prompt_owner(name))


@router.post("/prompts/{name}/pin")
async def pin(app: App, name: str, body: Pin) -> Version:
    return app.prompts.pin(app.prompt_owner(name), body.rule, pinned=body.pinned)


@router.post("/prompts/{name}/audit", **STREAM)
async def audit(app: App, name: str, body: Spending | None = None, last_event_id: LastEventId = None) -> Response:
    """What each rule of the active prompt is worth."""
    given = body or Spending()
    return await start_or_rejoin(
        app, last_event_id, lambda: app.jobs.audit(given.applied_to(app.results.experiment(name)), seed=given.seed)
    )


@router.get("/runs/{run_id}/proposal")
async def proposal(app: App, run_id: str) -> Proposal:
    """What promoting this run would mean."""
    offer = app.results.offer(run_id)
    active = app.prompts.active(offer.experiment)
    return Proposal(experiment=offer.experiment.name, doubt=offer.doubt, active=active.text == offer.prompt.text)


@router.post("/runs/{run_id}/promote")
async def promote(app: App, run_id: str, body: Promotion | None = None) -> Version:
    """Make a training's or an audit's prompt the active one. Without a shown gain: 409, unless `force`."""
    given = body or Promotion()
    offer = app.results.offer(run_id, given.to)
    if offer.doubt and not given.force:
        raise ConflictError(offer.doubt)
    return app.results.promote(offer)
