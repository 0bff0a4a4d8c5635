"""Experiments, and training on them."""

import asyncio
from functools import cache
from typing import Annotated, Self

from fastapi import APIRouter, Response
from pydantic import BeforeValidator, Field

from gridweave.experiments import builtin_names
from gridweave.experiments.loading import InlineExperiment, requested_experiment
from gridweave.experiments.protocol import Budget, Experiment
from gridweave.prompts.active import GENERATE
from gridweave.record import Input, Record
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin
from gridweave.wiring import Gridweave

router = APIRouter(prefix="/gepa", tags=["training"])


class Spending(Input):
    budget: Budget | None = None
    """The limits that it names take the place of the experiment's own."""
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0

    def applied_to(self, experiment: Experiment) -> Experiment:
        return experiment.with_budget(**self.budget.model_dump(exclude_unset=True)) if self.budget else experiment


class SameAs(Input):
    """The experiment of an earlier run."""

    run_id: str


def _one_form(given: object) -> object:
    """Left to the union, every mistake in one form would also be reported as not being either of the others."""
    if isinstance(given, str):
        return given
    if not isinstance(given, dict):
        raise ValueError("must be a name or an object")
    return (SameAs if "run_id" in given else InlineExperiment).model_validate(given)


class Choice(Input):
    experiment: Annotated[str | SameAs | InlineExperiment, BeforeValidator(_one_form)]

    async def read(self, app: Gridweave) -> Experiment:
        if isinstance(self.experiment, SameAs):
            run_id = self.experiment.run_id
            then = app.results.spec(run_id).experiment
            if then.id == GENERATE.id:
                return then
            return await asyncio.to_thread(lambda: app.experiments.with_tasks(app.experiments.of_run(run_id), run_id))
        return await asyncio.to_thread(requested_experiment, self.experiment)


class Training(Choice, Spending):
    step: bool = False


class ExperimentInfo(Record):
    id: str
    name: str
    train: int
    val: int
    test: int
    budget: Budget

    @classmethod
    def of(cls, whole: Experiment) -> Self:
        return cls(
            id=whole.id,
            name=whole.name,
            train=len(whole.train),
            val=len(whole.val),
            test=len(whole.test),
            budget=whole.budget,
        )


@router.get("/experiments")
@cache
def list_experiments() -> list[ExperimentInfo]:
    """The built-in ones."""
    return [ExperimentInfo.of(requested_experiment(name)) for name in builtin_names()]


@router.post("/experiments/read")
async def read_experiment(app: App, body: Choice) -> ExperimentInfo:
    """Reads an experiment as `/train` would. Nothing is stored or spent."""
    return ExperimentInfo.of(await body.read(app))


@router.post("/train", **STREAM)
async def train(app: App, body: Training, last_event_id: LastEventId = None) -> Response:
    """Evolve a prompt. With `step`, the run pauses after one phase."""

    async def start() -> str:
        experiment = body.applied_to(await body.read(app))
        return await app.jobs.train(experiment, seed=body.seed, single_step=body.step)

    return await start_or_rejoin(app, last_event_id, start)
