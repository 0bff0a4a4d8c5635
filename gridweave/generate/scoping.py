"""Works out a run's scope, and holds the bounds of what a model may change."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridweave import limits
from gridweave.check.checker import Checker
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.secrets import secret_in
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, Tree, is_hidden
from gridweave.errors import InputError
from gridweave.files import read_text, require_writable
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope

_WRITABLE = (*SCRIPTS, *SHEETS, ".json", ".svg", ".md", ".mdx", ".txt", ".csv", ".html", ".graphql")
# In characters, for a capable model and for a small one.
_ROOM_FOR_EXCERPTS = {False: 24_000, True: 2_000}
_ROOM_FOR_FOLDERS = {False: 64_000, True: 4_000}


async def scope_for(
    request: GenerateRequest, checker: Checker, file: Path | None, also: Sequence[Path], *, is_small: bool
) -> Scope:
    place = checker.place
    if not (place and place.file) and also:
        raise InputError("--also needs a file in a React project, since the files are judged together there.")
    if not place:
        return Scope(is_small=is_small, file=file and file.name)
    root = place.project
    main = place.file and place.file.relative_to(root).as_posix()
    allowed, originals = _read_also(Tree(root), also, request.task, _ROOM_FOR_FOLDERS[is_small]) if also else ([], {})
    excerpts = await checker.excerpts(request.task, request.code or "", _ROOM_FOR_EXCERPTS[is_small])
    return Scope(
        is_small=is_small,
        # Only a caller that names the file will write it, and so would write others.
        root=root if main and file else None,
        file=main or (file and file.name),
        also=allowed,
        originals={name: text for name, text in originals.items() if name != main},
        excerpts=[each for each in excerpts if each.file not in originals],
    )


def changeable(tree: Tree, path: Path) -> tuple[str, str | None]:
    """The real name and the text of a file that a model may change or create. Any other raises, with the reason."""
    name = _name_in(tree.root, path)
    real = tree.root / name
    if not (tree.may_hold(name) and name.endswith(_WRITABLE)):
        raise InputError("It is not a source file of the project.")
    if real.is_dir() or any(each.is_file() for each in real.parents):
        raise InputError("No file can have that path.")
    text = read_text(real, limits.CODE_BYTES) if real.is_file() else None
    if real.exists():
        require_writable(real)
    if text is not None and (where := secret_in(name, text)):
        raise InputError(f"It seems to hold a secret ({where}), so no model is shown it.")
    return name, text


def set_up_files(tree: Tree, files: dict[str, str]) -> list[str]:
    """Those that Tailwind would run in Node, or that say what it runs. A model's code runs only in the browser."""
    of_the_theme = {name for each in (tree, tree.under(files)) for name in Layout(each).theme_files}
    return [name for name in files if name in of_the_theme or name == "package.json"]


def _name_in(root: Path, path: Path) -> str:
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(root):
        raise InputError("It is outside the project.")
    given = Path(os.path.normpath(path.absolute()))
    parts = [part for each in (real, given) if each.is_relative_to(root) for part in each.relative_to(root).parts]
    if any(map(is_hidden, parts)):
        raise InputError("It is a dot-file, or in a hidden folder.")
    return real.relative_to(root).as_posix()


def _read_also(tree: Tree, also: Sequence[Path], task: str, room: int) -> tuple[list[str], dict[str, str]]:
    allowed, originals = list[str](), dict[str, str]()
    for path in also:
        try:
            if path.is_dir() or not (path.suffix or path.exists()):
                allowed.append(f"{_name_in(tree.root, path)}/")
                continue
            name, text = changeable(tree, path)
            if set_up_files(tree, {name: text or ""}):
                raise InputError("It sets up the project's build, which a model may not change.")
        except InputError as error:
            raise InputError(f"--also {path}: {error}") from None
        allowed.append(name)
        originals |= {} if text is None else {name: text}
    in_folders = list(filter(Scope(also=allowed).allows, tree.ending(*SCRIPTS, *SHEETS)))
    for name in sorted(in_folders, key=lambda name: Path(name).stem.lower() not in task.lower()):
        if name not in originals and tree.stamps[name][1] <= room:
            with suppress(InputError):
                name, text = changeable(tree, tree.root / name)
                originals[name] = text or ""
                room -= len(originals[name])
    return list(dict.fromkeys(allowed)), originals
