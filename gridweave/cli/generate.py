"""`generate` and `run-all`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridweave import limits
from gridweave.cli.common import Accept, Force, Json, Model, Project, ReflectionModel, confirm, run
from gridweave.cli.saved_tests import NoTests, SaveTests, tests_for

if TYPE_CHECKING:
    from gridweave.generate.request import GenerateRequest
    from gridweave.wiring import Gridweave

Generations = Annotated[int, typer.Option(min=1, max=limits.GENERATIONS, help="Attempts at most.")]
Picture = Annotated[Path | None, typer.Option(metavar="FILE", help="A screenshot or sketch for the model.")]
Also = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="A further file or folder that the model may change. Repeatable."),
]
Review = Annotated[bool, typer.Option("--review", help="Have a model compare a screenshot with the request.")]
SeedPrompt = Annotated[Path | None, typer.Option(metavar="FILE", help="A seed prompt, for this run.")]


def read_request(task: str, generations: int, image: Path | None, prompt: Path | None, **more: Any) -> GenerateRequest:
    import base64

    from gridweave.files import read_bytes
    from gridweave.generate.request import GenerateRequest
    from gridweave.prompts.plain_text import read_prompt_file

    return GenerateRequest(
        task=task,
        generations=generations,
        image=base64.b64encode(read_bytes(image, limits.IMAGE_BYTES)).decode() if image else None,
        seed_prompt=read_prompt_file(prompt).text if prompt else None,
        **more,
    )


def generate(
    task: Annotated[str, typer.Argument(help="The component, in words.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="Write the code here, to suit the project there."),
    ] = None,
    generations: Generations = limits.DEFAULT_GENERATIONS,
    accept: Accept = None,
    no_tests: NoTests = False,
    save_tests: SaveTests = False,
    also: Also = None,
    review: Review = False,
    image: Picture = None,
    prompt: SeedPrompt = None,
    project: Project = None,
    model: Model = None,
    reflection_model: ReflectionModel = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a component, check it, and try again until it passes."""
    from gridweave.check.files import language_of
    from gridweave.check.workspace.finding import place_for_new
    from gridweave.cli.changes import write_change
    from gridweave.cli.output import out
    from gridweave.cli.watch import exit_status, print_code, watch_generation
    from gridweave.files import read_text, require_writable
    from gridweave.runs.events import RunFinished

    tests = tests_for(output, accept, no_tests=no_tests, save=save_tests)
    request = read_request(
        task, generations, image, prompt, language=language_of(output) if output else None, review=review, **tests
    )
    existing = read_text(output, limits.CODE_BYTES) if output and output.exists() else None
    if output and existing is not None:
        require_writable(output)
        confirm(f"{output} exists.", "Replace it?", force=force)

    async def work(app: Gridweave) -> int:
        checker = app.checker.at(place_for_new(output, app.settings.project))
        last = await watch_generation(app, request, checker, as_json=as_json, file=output, also=also or ())
        passed = last.code if isinstance(last, RunFinished) and last.status == "passed" else None
        if not (as_json or (output and passed and out.is_terminal)):
            print_code(last)
        if output and passed:
            assert isinstance(last, RunFinished)
            await write_change(
                app, checker, last, output, existing, save_tests=save_tests, force=force, as_json=as_json
            )
        return exit_status(last)

    run(work, model=model, reflection_model=reflection_model, project=project)


def run_all(
    file: Annotated[Path | None, typer.Argument(help="Your own tasks: .txt, .csv, .xlsx, .jsonl or .yaml.")] = None,
    generations: Generations = limits.DEFAULT_GENERATIONS,
    project: Project = None,
    model: Model = None,
    reflection_model: ReflectionModel = None,
    as_json: Json = False,
) -> None:
    """Take the dozen showcase tasks, or a file's, through the loop in turn."""
    from gridweave.cli.watch import exit_status, watch
    from gridweave.experiments.loading import showcase_tasks
    from gridweave.experiments.task_files import read_tasks

    tasks = read_tasks(file) if file else showcase_tasks()

    async def work(app: Gridweave) -> int:
        return exit_status(await watch(app, await app.jobs.run_all(tasks, generations), as_json=as_json))

    run(work, model=model, reflection_model=reflection_model, project=project)
