"""Starts and resumes each kind of run. Whatever can be refused is refused here, before a run exists."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from gridweave.agent import job as dspy_job
from gridweave.agent.dependencies import Dependencies as DspyDependencies
from gridweave.errors import ConflictError
from gridweave.experiments.protocol import Experiment, Judge, Task
from gridweave.generate import driver
from gridweave.generate.drafts import Drafts
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scoping import scope_for
from gridweave.memory.protocol import scope_of
from gridweave.models.endpoints import acting_model, endpoints
from gridweave.models.sizes import is_small
from gridweave.optimize import METHOD
from gridweave.prompts.active import GENERATE
from gridweave.prompts.builtin import judges_prompts
from gridweave.prompts.fitting import declarations, fitted
from gridweave.prompts.merging import recognised
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Prompt
from gridweave.runs.any_event import read_event
from gridweave.runs.batch import run_batch
from gridweave.runs.events import RunFinished
from gridweave.runs.job import Job
from gridweave.runs.specs import BatchSpec, DspySpec, ExperimentSpec, GenerateSpec, Spec, read_spec
from gridweave.runs.store import Run

if TYPE_CHECKING:
    from gridweave.check.checker import Checker
    from gridweave.memory.memory import Memory
    from gridweave.models.protocol import Model
    from gridweave.optimize.rollouts import Crew
    from gridweave.prompts.active import ActivePrompts
    from gridweave.runs.catalog import Catalog
    from gridweave.runs.runner import Runner
    from gridweave.runs.store import RunStore
    from gridweave.settings import Settings


class Services(Protocol):
    """What jobs need of the app, which makes each on first use."""

    @property
    def settings(self) -> Settings: ...
    @property
    def checker(self) -> Checker: ...
    @property
    def experiments(self) -> Catalog: ...
    @property
    def memory(self) -> Memory: ...
    @property
    def models(self) -> tuple[Model, Model]: ...
    @property
    def prompts(self) -> ActivePrompts: ...
    @property
    def runner(self) -> Runner: ...
    @property
    def runs(self) -> RunStore: ...
    def crew(self, spec: ExperimentSpec) -> Crew: ...


class Jobs:
    """Each method returns as soon as its run has started; `app.runner.follow` gives the events."""

    def __init__(self, app: Services) -> None:
        self._app = app

    async def generate(
        self,
        request: GenerateRequest,
        batch_id: str | None = None,
        *,
        checker: Checker | None = None,
        parent: str | None = None,
        file: Path | None = None,
        also: Sequence[Path] = (),
    ) -> str:
        """`checker` is for code that stands in some other place than the settings name, as `file` does."""
        checker = checker or self._app.checker
        prompt = self._generating_prompt()
        if request.seed_prompt and request.seed_prompt.strip():
            prompt = recognised(read_prompt(request.seed_prompt), *judges_prompts(GENERATE.judge), prompt)
        place = checker.place
        request = self._with_tests(request, parent)
        offer = await checker.offer(request.task, request.code or "")
        scope = await scope_for(request, checker, file, also, is_small=is_small(acting_model(self._app.settings)))
        scope = scope.model_copy(update={"declared": list(declarations(offer.project)) if offer.project else []})
        prompt = fitted(prompt, offer, tell=True)
        spec = GenerateSpec(brief=request, prompt=prompt, place=place, scope=scope, parent=parent)
        return await self._start(spec, request.task, batch_id=batch_id)

    async def run_all(self, tasks: Sequence[Task], generations: int) -> str:
        requests = [
            GenerateRequest(task=task.input, accept=task.accept or None, generations=generations) for task in tasks
        ]
        await self._app.checker.offer()  # fails here, once, if the toolchain is missing
        return await self._start(BatchSpec(briefs=requests, place=self._app.checker.place), f"{len(requests)} tasks")

    async def dspy(self, kind: Literal["agent", "program"], task: str) -> str:
        prompt = fitted(self._generating_prompt(), await self._app.checker.offer(task), tell=True)
        return await self._start(DspySpec(kind=kind, task=task, prompt=prompt, place=self._app.checker.place), task)

    async def train(
        self,
        experiment: Experiment,
        root: Prompt | None = None,
        *,
        seed: int = 0,
        single_step: bool = False,
        judge: Judge | None = None,
    ) -> str:
        from gridweave.optimize.plan import check_budget

        spec = self._experiment_spec("train", experiment, root, seed)
        check_budget(experiment, spec.prompt)
        return await self._start(spec, experiment.id, judge, single_step=single_step)

    async def evaluate(
        self, experiment: Experiment, prompt: Prompt | None = None, *, judge: Judge | None = None
    ) -> str:
        return await self._start(self._experiment_spec("eval", experiment, prompt), experiment.id, judge)

    async def audit(self, experiment: Experiment, prompt: Prompt | None = None, *, seed: int = 0) -> str:
        from gridweave.optimize.plan import check_audit_budget

        spec = self._experiment_spec("audit", experiment, prompt, seed)
        check_audit_budget(spec.prompt, experiment.budget)
        return await self._start(spec, experiment.id)

    async def resume(self, run_id: str, *, single_step: bool = False) -> Run:
        """The run as it was claimed: its new events are those after `last_seq`."""
        spec = read_spec(self._app.runs.spec(run_id))
        if single_step and spec.kind != "train":
            raise ConflictError(f"Only a training has steps, and run {run_id} is of kind {spec.kind}.")
        # Up to its first reflection, a training has only scored the root, which every method can use.
        has_decided = spec.kind == "audit" or self._app.runs.get(run_id).reflection_usage.requests
        if isinstance(spec, ExperimentSpec) and spec.method != METHOD and has_decided:
            raise ConflictError(
                f"Run {run_id} was started by a version of Gridweave with another method, so it cannot go on. "
                "It can still be shown and exported."
            )
        began_on, now_on = spec.models["acting"]["model"], self._app.models[0].name
        if isinstance(spec, ExperimentSpec) and began_on != now_on:
            raise ConflictError(
                f"Run {run_id} was scored on {began_on}, and scores on {now_on} would not compare. "
                f"Set GRIDWEAVE_MODEL={began_on} to go on."
            )
        return await self._app.runner.resume(self._job(spec), run_id, single_step=single_step)

    def _with_tests(self, request: GenerateRequest, parent: str | None) -> GenerateRequest:
        """A follow-up keeps the tests that its parent ended with."""
        changes: dict[str, object] = {"write_tests": request.write_tests and self._app.settings.write_tests}
        if parent and not request.earlier_tests:
            runs = self._app.runs
            ends = [read_event(each.data) for each in runs.events(parent, max(runs.get(parent).last_seq - 1, 0))]
            changes["earlier_tests"] = [test for each in ends if isinstance(each, RunFinished) for test in each.tests]
        return request.model_copy(update=changes)

    def _generating_prompt(self) -> Prompt:
        return self._app.prompts.active(self._app.experiments.find(GENERATE.id)).prompt

    def _experiment_spec(
        self, kind: Literal["train", "eval", "audit"], experiment: Experiment, given: Prompt | None, seed: int = 0
    ) -> ExperimentSpec:
        prompts, known = self._app.prompts, self._app.experiments.open(experiment)
        active = prompts.active(known)
        return ExperimentSpec(
            kind=kind,
            experiment=experiment,
            prompt=recognised(given, *judges_prompts(known.judge), active.prompt) if given else active.prompt,
            version=None if given else active.version,
            notices=[] if given else self._app.experiments.notices(known),
            memory=known.memory,
            seed=seed,
            method=METHOD,
        )

    async def _start(self, spec: Spec, task: str, judge: Judge | None = None, **options: Any) -> str:
        acting, reflecting = endpoints(self._app.settings)
        if isinstance(spec, ExperimentSpec) and spec.experiment.judge == GENERATE.judge:
            checker = self._app.checker
            spec = spec.model_copy(
                update={"place": checker.place, "prompt": fitted(spec.prompt, await checker.offer())}
            )
        spec = spec.model_copy(update={"models": {"acting": acting.describe(), "reflecting": reflecting.describe()}})
        return await self._app.runner.start(self._job(spec, judge), spec.kind, task, spec.model_dump_json(), **options)

    def _job(self, spec: Spec, judge: Judge | None = None) -> Job:
        app = self._app
        if isinstance(spec, ExperimentSpec):
            return self._experiment_job(spec, judge)
        if isinstance(spec, DspySpec):
            return self._dspy_job(spec)
        if isinstance(spec, BatchSpec):
            starts = [partial(self.generate, request, checker=app.checker.at(spec.place)) for request in spec.briefs]
            return partial(run_batch, starts, self.resume, app.runner, app.runs)
        checker, memory = app.checker.at(spec.place), app.memory.scoped(scope_of(spec.place))
        drafts = Drafts(checker, spec.brief, spec.scope)
        deps = driver.Dependencies(*app.models, checker, drafts, memory, spec.scope)
        return partial(driver.run_loop, spec.brief, spec.prompt, deps)

    def _dspy_job(self, spec: DspySpec) -> Job:
        def generation(request: GenerateRequest) -> Job:
            return self._job(GenerateSpec(brief=request, prompt=spec.prompt, place=spec.place))

        app = self._app
        deps = DspyDependencies(
            app.models[0], app.checker.at(spec.place), app.memory.scoped(scope_of(spec.place)), generation
        )
        return partial(dspy_job.run_dspy, spec, deps)

    def _experiment_job(self, spec: ExperimentSpec, judge: Judge | None) -> Job:
        from gridweave.experiments.judges import make_judge
        from gridweave.optimize.audit.job import audit
        from gridweave.optimize.dependencies import Dependencies
        from gridweave.optimize.evaluation import evaluate
        from gridweave.optimize.training import train

        app, experiment = self._app, spec.experiment
        acting, reflecting = app.models
        recall = app.memory.scoped(
            scope_of(spec.place) if experiment.judge == GENERATE.judge else f"experiment:{spec.memory or experiment.id}"
        )
        # A judge that is given as an object exists in this process alone.
        crew = app.crew(spec) if app.settings.database_url and not judge else None
        deps = Dependencies(
            acting, judge or make_judge(experiment, app.checker.at(spec.place)), reflecting, recall, crew, spec.notices
        )
        if spec.kind == "train":
            return partial(train, experiment, spec.prompt, deps, spec.seed)
        if spec.kind == "audit":
            return partial(audit, experiment, spec.prompt, deps, spec.seed)
        return partial(evaluate, experiment, spec.prompt, deps)
