"""`train` and `eval`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Json, Model, Project, ReflectionModel, run

if TYPE_CHECKING:
    from gridweave.experiments.protocol import Experiment
    from gridweave.prompts.rules import Prompt
    from gridweave.wiring import Gridweave

Named = Annotated[
    str, typer.Argument(metavar="EXPERIMENT", help="A YAML file, or a name such as components, math or sentiment.")
]
PromptFile = Annotated[Path | None, typer.Option(metavar="FILE", help="In place of the active prompt.")]
Seed = Annotated[int, typer.Option(min=0, help="For the search's random choices.")]
Rollouts = Annotated[int | None, typer.Option(min=1, help="In place of the experiment's budget of rollouts.")]
Tokens = Annotated[int | None, typer.Option(min=1, help="In place of the experiment's budget of tokens.")]
Minutes = Annotated[float | None, typer.Option(min=0.01, help="In place of the experiment's budget of time.")]


def find(app: Gridweave, name: str, **budget: float | None) -> Experiment:
    """A file, a built-in experiment, or one that is stored under this name."""
    from gridweave.experiments import builtin_names, users_file
    from gridweave.experiments.loading import load_experiment

    is_stored = not users_file(name) and name not in builtin_names()
    found = app.experiments.with_tasks(app.experiments.find(name)) if is_stored else load_experiment(name)
    return found.with_budget(**{limit: value for limit, value in budget.items() if value})


def train(
    name: Named,
    prompt: PromptFile = None,
    step: Annotated[bool, typer.Option("--step", help="Run one phase; `runs step` runs the next.")] = False,
    seed: Seed = 0,
    rollouts: Rollouts = None,
    tokens: Tokens = None,
    minutes: Minutes = None,
    model: Model = None,
    reflection_model: ReflectionModel = None,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Evolve an experiment's prompt, and test the gain on held-out tasks."""
    from gridweave.cli.watch import exit_status, watch
    from gridweave.prompts.plain_text import read_prompt_file

    root = read_prompt_file(prompt) if prompt else None

    async def work(app: Gridweave) -> int:
        experiment = find(app, name, rollouts=rollouts, tokens=tokens, minutes=minutes)
        run_id = await app.jobs.train(experiment, root, seed=seed, single_step=step)
        return exit_status(await watch(app, run_id, as_json=as_json))

    run(work, model=model, reflection_model=reflection_model, project=project)


def evaluate(
    name: Named,
    prompt: Annotated[str, typer.Option(metavar="none|root|final|active|FILE", help="The prompt to score.")] = "active",
    run_id: Annotated[str | None, typer.Option("--run", metavar="ID", help="The training of root or final.")] = None,
    model: Model = None,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Score a prompt on an experiment's test tasks."""
    from gridweave.cli.watch import exit_status, watch

    async def work(app: Gridweave) -> int:
        experiment = find(app, name)
        chosen = _choose(app, experiment, prompt, run_id)
        return exit_status(await watch(app, await app.jobs.evaluate(experiment, chosen), as_json=as_json))

    run(work, model=model, project=project)


def _choose(app: Gridweave, experiment: Experiment, choice: str, run_id: str | None) -> Prompt | None:
    """None is the active one."""
    from gridweave.errors import InputError
    from gridweave.prompts.plain_text import read_prompt_file
    from gridweave.prompts.rules import Prompt

    if run_id and choice not in ("root", "final"):
        raise InputError("--run goes with --prompt root or --prompt final.")
    match choice:
        case "none":
            return Prompt()
        case "root":
            return app.results.spec(run_id).prompt if run_id else app.prompts.own(app.experiments.open(experiment))
        case "final":
            return app.results.final_prompt(app.experiments.open(experiment), run_id)
        case "active":
            return None
    return read_prompt_file(Path(choice))
