"""`edit`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave import limits
from gridweave.cli.common import Accept, Force, Json, Model, Project, ReflectionModel, run
from gridweave.cli.generate import Also, Generations, Picture, Review, SeedPrompt, read_request
from gridweave.cli.saved_tests import NoTests, SaveTests, tests_for

if TYPE_CHECKING:
    from gridweave.wiring import Gridweave


def edit(
    file: Annotated[Path, typer.Argument(dir_okay=False)],
    request: Annotated[str | None, typer.Argument(help="The change, in words.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Bring back what the last edit or fix replaced.")] = False,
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
    """Change a file through the loop. It is replaced only by code that passed."""
    from gridweave.check.files import checker_for, language_of, require_source_file
    from gridweave.cli.changes import write_change
    from gridweave.cli.output import err, plain
    from gridweave.cli.project_files import undo_replacements
    from gridweave.cli.watch import exit_status, watch_generation
    from gridweave.errors import InputError
    from gridweave.files import read_text, require_writable
    from gridweave.runs.events import RunFinished

    if undo == (request is not None):
        raise InputError("Give either a REQUEST or --undo.")
    if request is None:

        async def restore(app: Gridweave) -> None:
            undo_replacements(app.originals, [file], force=force, as_json=as_json)

        return run(restore)
    require_source_file(file)
    before, language = read_text(file, limits.CODE_BYTES), language_of(file)
    require_writable(file)  # before a model is paid
    tests = tests_for(file, accept, no_tests=no_tests, save=save_tests)
    brief = read_request(request, generations, image, prompt, code=before, language=language, review=review, **tests)

    async def work(app: Gridweave) -> int:
        checker = checker_for(file, app.checker)
        last = await watch_generation(app, brief, checker, as_json=as_json, file=file, also=also or ())
        if not (isinstance(last, RunFinished) and last.status == "passed" and last.code):
            err.print(plain(f"{file} is unchanged."))
            return exit_status(last)
        await write_change(app, checker, last, file, before, save_tests=save_tests, force=force, as_json=as_json)
        return 0

    return run(work, model=model, reflection_model=reflection_model, project=project)
