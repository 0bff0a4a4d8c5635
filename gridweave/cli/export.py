"""`export`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridweave import limits
from gridweave.cli.common import Force, confirm, run
from gridweave.export.formats import Document, Folder, Format

if TYPE_CHECKING:
    from gridweave.check.code.source import Source
    from gridweave.wiring import Gridweave

_NEXT_STEP = {
    "html": "It opens in a browser, with no server or network.",
    "vite": "Run it with: cd {path} && npm install && npm run dev",
    "shadcn": "Add it to a project with: npx shadcn add {path}",
}


def export(
    subject: Annotated[str, typer.Argument(metavar="RUN|FILE", help="A run that passed, or a component's file.")],
    form: Annotated[Format, typer.Option("--format", help="One page, a Vite project, or a registry item.")] = "html",
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="PATH", help="The file, or the project's folder.")
    ] = None,
    force: Force = False,
) -> None:
    """Export a component as an HTML page, a Vite project or a shadcn registry item."""
    from gridweave.cli.output import err, plain, print_exact
    from gridweave.export import exporting

    # A run's id has no dot or slash, so a mistyped file is reported as a file.
    file = Path(subject) if Path(subject).exists() or {".", "/"} & set(subject) else None

    async def work(app: Gridweave) -> None:
        source = _from_file(file, app.settings.project) if file else _from_run(app, subject)
        made = await exporting.export(source, form, with_sources=True, browser=app.settings.browser)
        path, texts = _place(made, output)
        _write(path, texts, file, force=force)
        print_exact(str(path))
        err.print(plain(_NEXT_STEP[form].format(path=shlex.quote(str(path.resolve())))))

    run(work)


def _from_file(file: Path, project: Path | None) -> Source:
    from gridweave.check.code.source import Source
    from gridweave.check.files import language_of
    from gridweave.check.workspace.finding import place_of
    from gridweave.files import read_text

    return Source(read_text(file, limits.CODE_BYTES), language_of(file), place_of(file, project))


def _from_run(app: Gridweave, run_id: str) -> Source:
    from gridweave.check.code.source import Source
    from gridweave.errors import ConflictError

    found = app.runs.get(run_id)
    if found.status != "passed" or not found.preview_id:
        raise ConflictError(f"Run {run_id} ({found.kind}, {found.status}) has no component that passed.")
    preview = app.previews.get(found.preview_id)
    return Source(preview.code, preview.language, preview.place)


def _place(made: Document | Folder, output: str | None) -> tuple[Path, dict[Path, str | bytes]]:
    """Where the export goes, and the content of each file there."""
    from gridweave.errors import InputError

    path = Path(output or made.name)
    if isinstance(made, Document):
        path = path / made.name if output and (output.endswith("/") or path.is_dir()) else path
        return path, {path: made.text}
    if path.is_file() or path.suffix.lower() == ".zip":
        raise InputError(f"A Vite project is written as a folder, and {path} names a file. Give -o a folder.")
    return path, {path / name: text for name, text in made.files.items()}


def _write(path: Path, contents: dict[Path, str | bytes], source: Path | None, *, force: bool) -> None:
    from gridweave.errors import InputError
    from gridweave.files import read_bytes, replace_bytes

    after = {file: each.encode() if isinstance(each, str) else each for file, each in contents.items()}
    before = {file: read_bytes(file, limits.FILE_BYTES) for file in after if file.exists()}
    if source and any(file.samefile(source) for file in before):
        raise InputError(f"The export would replace {source}, which it is made from. Give -o another place.")
    if path in before:
        confirm(f"{path} exists.", "Replace it?", force=force)
    elif path.is_dir() and any(path.iterdir()):
        replaced = sum(data != after[file] for file, data in before.items())
        situation = f"{path} is not empty, and {replaced} of its files would be replaced."
        confirm(situation, "Write the project into it?", force=force)
    for file, data in after.items():
        replace_bytes(file, data, expected=before.get(file))
