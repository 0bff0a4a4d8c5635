"""Each experiment's active prompt, and the ways to change it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field, StringConstraints

from gridweave import limits
from gridweave.errors import ConflictError
from gridweave.prompts.active import Version
from gridweave.prompts.rules import Rule
from gridweave.record import Input, Record
from gridweave.runs.training_events import Audited
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin
from gridweave.server.training_routes import Spending


async def _make_parts(app: App) -> None:
    """Finding an experiment reads its files, so these routes run in threads, which must not each make the parts."""
    _ = app.results


router = APIRouter(prefix="/gepa", tags=["prompts"], dependencies=[Depends(_make_parts)])


class Promotion(Input):
    force: bool = False
    to: str | None = None


class Proposal(Record):
    experiment: str
    doubt: str | None
    """Why promoting needs `force`."""
    active: bool
    """Whether it is the active prompt already."""
    carried: list[Rule]
    """Learned and pinned rules of the active prompt that are added to the run's."""
    dropped: list[Rule]
    """Rules that the user wrote, and that would go."""


class RuleChoice(Input):
    rule: Annotated[str, Field(min_length=1, max_length=2000)]


class Pin(RuleChoice):
    pinned: bool = True


class Rewording(RuleChoice):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.PROMPT_BYTES)]


class Rollback(Input):
    undo: int | None = None
    """The version to undo. 409 if another has become active."""


class VersionChoice(Input):
    version: int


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
    notices: list[str]


@router.get("/prompts")
def list_prompts(app: App) -> list[str]:
    """The experiments that are built in or have been used. Those that share a name are listed by id."""
    return app.experiments.names()


@router.get("/prompts/{name}")
def get_prompt(app: App, name: str) -> PromptState:
    experiment = app.experiments.find(name)
    history = app.prompts.history(experiment)
    return PromptState(
        experiment=name,
        rules=[ActiveRule(rule=rule, tokens=rule.tokens) for rule in history[-1].prompt.rules],
        history=[PastVersion.model_validate(version, from_attributes=True) for version in history],
        audit=app.results.latest_audit(experiment),
        notices=app.experiments.notices(experiment),
    )


@router.post("/prompts/{name}/rollback")
def roll_back(app: App, name: str, body: Rollback | None = None) -> Version:
    experiment = app.experiments.find(name)
    active = app.prompts.active(experiment).version
    if body and body.undo not in (None, active):
        raise ConflictError(f"The prompt has changed since, and is at version {active}. Nothing was rolled back.")
    return app.prompts.roll_back(experiment)


@router.post("/prompts/{name}/restore")
def restore(app: App, name: str, body: VersionChoice) -> Version:
    return app.prompts.restore(app.experiments.find(name), body.version)


@router.post("/prompts/{name}/pin")
def pin(app: App, name: str, body: Pin) -> Version:
    return app.prompts.pin(app.experiments.find(name), body.rule, pinned=body.pinned)


@router.post("/prompts/{name}/edit")
def edit(app: App, name: str, body: Rewording) -> Version:
    return app.prompts.reword(app.experiments.find(name), body.rule, body.text)


@router.post("/prompts/{name}/remove")
def remove(app: App, name: str, body: RuleChoice) -> Version:
    return app.prompts.remove(app.experiments.find(name), body.rule)


@router.post("/prompts/{name}/audit", **STREAM)
async def audit(app: App, name: str, body: Spending | None = None, last_event_id: LastEventId = None) -> Response:
    """What each rule of the active prompt is worth."""
    given = body or Spending()

    async def start() -> str:
        experiment = await asyncio.to_thread(lambda: app.experiments.with_tasks(app.experiments.find(name)))
        return await app.jobs.audit(given.applied_to(experiment), seed=given.seed)

    return await start_or_rejoin(app, last_event_id, start)


@router.get("/runs/{run_id}/proposal")
def proposal(app: App, run_id: str) -> Proposal:
    """What promoting this run would mean."""
    offer = app.results.offer(run_id)
    return Proposal(
        experiment=app.experiments.name_of(offer.experiment),
        doubt=offer.doubt,
        active=app.prompts.active(offer.experiment).text == offer.prompt.text,
        carried=offer.carried,
        dropped=offer.dropped,
    )


@router.post("/runs/{run_id}/promote")
def promote(app: App, run_id: str, body: Promotion | None = None) -> Version:
    """Make a training's or an audit's prompt the active one. Where the proposal has a `doubt`: 409, unless `force`."""
    given = body or Promotion()
    offer = app.results.offer(run_id, app.experiments.find(given.to) if given.to else None)
    if offer.doubt and not given.force:
        raise ConflictError(offer.doubt)
    return app.results.promote(offer)
