"""Gridweave from Python."""

import atexit
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Self

from anyio.from_thread import start_blocking_portal
from pydantic import TypeAdapter

from gridweave import limits
from gridweave.check.steps import Step
from gridweave.check.verdict import Language, Stage, Verdict
from gridweave.errors import GridweaveError
from gridweave.experiments.definition import build_experiment
from gridweave.experiments.judges.function import FunctionJudge
from gridweave.experiments.loading import load_experiment
from gridweave.experiments.protocol import Experiment
from gridweave.experiments.step_files import steps_from
from gridweave.generate.request import CodeText, GenerateRequest
from gridweave.prompts.plain_text import read_prompt
from gridweave.runs.any_event import read_event
from gridweave.runs.events import Event, RunFinished
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

Accept = Sequence[Step | Mapping[str, Any]]
ExperimentSource = str | Path | Mapping[str, Any]
"""A built-in name, a file, or a file's keys, in which `judge` may be a function of (task, reply)."""
OnEvent = Callable[[Event], object] | None

_CODE: TypeAdapter[str] = TypeAdapter(CodeText)


class Client:
    """Keeps the checker warm until `close()`, or the end of a `with` block. Any thread may call it.

    `settings` are the variables without their prefix, as in `Client(model="ollama:qwen3")`. A job that cannot be done
    raises `GridweaveError`; a component that fails does not.
    """

    def __init__(self, **settings: str | int | Path) -> None:
        self._app = Gridweave(Settings.load(**{name: str(value) for name, value in settings.items() if value}))
        self._open = ExitStack()
        self._portal = self._open.enter_context(start_blocking_portal())
        self._open.enter_context(self._portal.wrap_async_context_manager(self._app))
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._open.close()

    def check(
        self, code: str, *, language: Language = "tsx", through: Stage = "accept", accept: Accept = ()
    ) -> Verdict:
        async def work() -> Verdict:
            steps, source = steps_from(list(accept), "accept"), _CODE.validate_python(code)
            return (await self._app.checker.check(source, language=language, through=through, accept=steps)).verdict

        return self._portal.call(work)

    def generate(
        self, task: str, *, generations: int = limits.DEFAULT_GENERATIONS, accept: Accept = (), on_event: OnEvent = None
    ) -> RunFinished:
        request = GenerateRequest(task=task, generations=generations, accept=steps_from(list(accept), "accept"))
        return self._portal.call(self._run, lambda: self._app.jobs.generate(request), on_event)

    def train(self, experiment: ExperimentSource, *, seed: int = 0, on_event: OnEvent = None) -> RunFinished:
        found, judge = _experiment(experiment)
        return self._portal.call(self._run, lambda: self._app.jobs.train(found, seed=seed, judge=judge), on_event)

    def evaluate(self, experiment: ExperimentSource, prompt: str, *, on_event: OnEvent = None) -> RunFinished:
        found, judge = _experiment(experiment)
        rules = read_prompt(prompt)
        return self._portal.call(self._run, lambda: self._app.jobs.evaluate(found, rules, judge=judge), on_event)

    async def _run(self, start: Callable[[], Awaitable[str]], on_event: OnEvent) -> RunFinished:
        run_id = await start()
        try:
            async for stored in self._app.runner.follow(run_id):
                event = read_event(stored.data)
                if on_event:
                    on_event(event)
        finally:
            self._app.runner.stop(run_id)
        assert isinstance(event, RunFinished)
        if event.status == "error":
            raise GridweaveError(str(event.message))
        return event


def _experiment(source: ExperimentSource) -> tuple[Experiment, FunctionJudge | None]:
    if not isinstance(source, Mapping):
        return load_experiment(source), None
    build = partial(build_experiment, source="experiment", default_name="python", folder=Path.cwd())
    function = source.get("judge")
    if not callable(function):
        return build(source), None
    # Stored by name, so that `runs resume` can import it, if it stands at the top of a module.
    name = f"{function.__module__}:{getattr(function, '__name__', 'judge').strip('<>')}"
    return build({**source, "judge": name}), FunctionJudge(function, name)
