"""Training, and each experiment's active prompt."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BeforeValidator, Field

from gridweave.errors import ConflictError
from gridweave.experiments.loading import InlineExperiment, builtin_names, requested_experiment
from gridweave.experiments.protocol import Budget, Experiment
from gridweave.prompts.active import Version
from gridweave.record import Input, Record
from gridweave.runs.training_events import Audited
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin

router = APIRouter(prefix="/gepa", tags=["training"])


class Spending(Input):
    budget: Budget | None = None
    """In place of the experiment's own."""
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0

    def applied_to(self, experiment: Experiment) -> Experiment:
        return experiment.model_copy(update={"budget": self.budget or experiment.budget})


def _name_or_inline(given: object) -> object:
    """Left to the union, every mistake in an inline experiment would also be reported as not being a string."""
    return InlineExperiment.model_validate(given) if isinstance(given, dict) else given


class Training(Spending):
    experiment: Annotated[str | InlineExperiment, BeforeValidator(_name_or_inline)]
    step: bool = False


class Promotion(Input):
    force: bool = False
    to: str | None = None


class Pin(Input):
    rule: Annotated[str, Field(min_length=1, max_length=2000)]
    pinned: bool = True


class ExperimentInfo(Record):
    name: str
    judge: str
    train: int
    val: int
    test: int
    budget: Budget


class Experiments(Record):
    experiments: list[ExperimentInfo]
    """The built-in ones."""
    with_prompts: list[str]
    """Those, and every other that has a stored prompt."""


class PromptState(Record):
    experiment: str
    history: list[Version]
    """Oldest first; the last is active."""
    tokens: dict[str, int]
    """Of each active rule, by id."""
    audit: Audited | None
    """The latest, which may be of an earlier version."""


@router.get("/experiments")
def list_experiments(app: App) -> Experiments:
    experiments = [
        ExperimentInfo(
            name=e.name, judge=e.judge, train=len(e.train), val=len(e.val), test=len(e.test), budget=e.budget
        )
        for e in map(requested_experiment, builtin_names())
    ]
    return Experiments(
        experiments=experiments, with_prompts=list(dict.fromkeys([*builtin_names(), *app.prompts.names()]))
    )


@router.post("/train", **STREAM)
async def train(app: App, body: Training, last_event_id: LastEventId = None) -> Response:
    """Evolve a prompt. With `step`, the run pauses after one phase."""

    async def start() -> str:
        experiment = await asyncio.to_thread(requested_experiment, body.experiment)
        return await app.jobs.train(body.applied_to(experiment), seed=body.seed, single_step=body.step)

    return await start_or_rejoin(app, last_event_id, start)


@router.post("/runs/{run_id}/promote")
async def promote(app: App, run_id: str, body: Promotion) -> Version:
    """Make a training's or an audit's prompt the active one. Without a shown gain: 409, unless `force`."""
    offer = app.results.offer(run_id, body.to)
    if offer.doubt and not body.force:
        raise ConflictError(offer.doubt)
    return app.results.promote(offer)


@router.get("/prompts/{name}")
async def get_prompt(app: App, name: str) -> PromptState:
    history = app.prompts.history(app.prompt_owner(name))
    tokens = {rule.id: rule.tokens for rule in history[-1].prompt.rules}
    return PromptState(experiment=name, history=history, tokens=tokens, audit=app.results.latest_audit(name))


@router.post("/prompts/{name}/rollback")
async def roll_back(app: App, name: str) -> Version:
    return app.prompts.roll_back(app.prompt_owner(name))


@router.post("/prompts/{name}/pin")
async def pin(app: App, name: str, body: Pin) -> Version:
    return app.prompts.pin(app.prompt_owner(name), body.rule, pinned=body.pinned)


@router.post("/prompts/{name}/audit", **STREAM)
async def audit(app: App, name: str, body: Spending, last_event_id: LastEventId = None) -> Response:
    """What each rule of the active prompt is worth."""
    return await start_or_rejoin(
        app, last_event_id, lambda: app.jobs.audit(body.applied_to(app.results.experiment(name)), seed=body.seed)
    )
