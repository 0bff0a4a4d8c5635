"""`edit`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave import limits
from gridweave.cli.common import Accept, Force, Json, Model, Project, ReflectionModel, confirm, run
from gridweave.cli.generate import Generations, Picture, SeedPrompt, read_request
from gridweave.cli.saved_tests import NoTests, SaveTests, tests_for, to_save, write_saved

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
    from gridweave.cli.project_files import show_breakages, show_diff, undo_replacements
    from gridweave.cli.watch import exit_status, watch_generation
    from gridweave.errors import GridweaveError, InputError
    from gridweave.files import read_text, require_writable
    from gridweave.generate.edits import in_style_of, losses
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
    brief = read_request(request, generations, image, prompt, code=before, language=language, **tests)

    async def work(app: Gridweave) -> int:
        checker = checker_for(file, app.checker)
        last = await watch_generation(app, brief, checker, as_json=as_json, file=file)
        if not (isinstance(last, RunFinished) and last.status == "passed" and last.code):
            _tell(f"{file} is unchanged.")
            return exit_status(last)
        after = in_style_of(before, last.code)
        if after == before:
            _tell(f"The model changed nothing in {file}.")
            return 0
        show_diff(before, after, as_json=as_json)
        try:
            lost = ", ".join(await losses(checker, before, after, language))
            broken = await show_breakages(checker, after)
            if harms := [f"{verb} {what}" for verb, what in (("drops", lost), ("breaks", broken)) if what]:
                confirm(f"This edit {', and '.join(harms)}.", "Write it anyway?", force=force)
            saved = to_save(file, brief, last, save=save_tests, force=force)
            app.originals.replace(file, before, after)
            write_saved(app, saved)
        except GridweaveError:
            _tell(f"`gridweave runs show {last.run_id}` prints the new code.")
            raise
        _tell(f"Wrote {file}. `gridweave edit {shlex.quote(str(file))} --undo` brings the original back.")
        if broken:
            _tell(f"Now mend {broken}.")
        return 0

    return run(work, model=model, reflection_model=reflection_model, project=project)


def _tell(message: str) -> None:
    from gridweave.cli.output import err, plain

    err.print(plain(message))
