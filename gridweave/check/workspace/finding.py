"""Which project a file belongs to."""

import re
from pathlib import Path

from gridweave.check.location import ProjectLocation
from gridweave.check.workspace.packages import declared, find_installed, read_manifest, workspace_manifest
from gridweave.check.workspace.tree import SCRIPTS
from gridweave.errors import InputError

_OLDEST_REACT = 18
# A checkout of Gridweave has a package.json with React in it: that of the built-in stack.
_BUILT_IN = "gridweave-toolchain"


def require_project(folder: Path) -> Path:
    """The real path of a project that the user named."""
    root = folder.expanduser().resolve()
    if not (root / "package.json").is_file():
        raise InputError(f"{folder} is no project: it {'has no package.json' if root.is_dir() else 'is not a folder'}.")
    if problem := _problem(root):
        raise InputError(problem)
    return root


def place_of(file: Path, project: Path | None) -> ProjectLocation | None:
    """Of a file that exists, in the project that was named or else in its own."""
    place = place_for_new(file, project)
    return place and place.model_copy(update={"existing": bool(place.file) and file.suffix in SCRIPTS})


def place_for_new(file: Path | None, project: Path | None) -> ProjectLocation | None:
    """A file outside the project that was named is judged as a component in its source folder would be."""
    real = file and file.resolve()
    if not (root := require_project(project) if project else real and require_project_around(real.parent)):
        return None
    return ProjectLocation(project=root, file=real if real and real.is_relative_to(root) else None)


def project_around(folder: Path) -> Path | None:
    root = _nearest_react_project(folder)
    return root if root and not _problem(root) else None


def require_project_around(folder: Path) -> Path | None:
    """None outside any project. One that cannot be used is refused: the built-in stack's rules are not its rules."""
    root = _nearest_react_project(folder)
    return root and require_project(root)


def _nearest_react_project(folder: Path) -> Path | None:
    root = next((each for each in (folder, *folder.parents) if (each / "package.json").is_file()), None)
    if not root or (manifest := read_manifest(root)).get("name") == _BUILT_IN:
        return None
    return root if "react" in declared(manifest) or "react" in declared(workspace_manifest(root)) else None


def _problem(root: Path) -> str | None:
    install = "Run `npm install` or `pnpm install` there."
    react = find_installed(root, "react")
    if not react or not find_installed(root, "react-dom"):
        return f"react and react-dom are not installed in {root}. {install}"
    if react.major < _OLDEST_REACT:
        return f"{root} has React {react.version}, and Gridweave needs {_OLDEST_REACT} or later."
    manifest = read_manifest(root)
    for section in ("dependencies", "devDependencies"):
        if "tailwindcss" not in declared(manifest, section):
            continue
        if not (tailwind := find_installed(root, "tailwindcss")):
            return f"tailwindcss is not installed in {root}. {install}"
        # What Node finds may be left from another branch, or belong to a folder above.
        wanted = re.fullmatch(r"[\^~=]?([1-9]\d*)(?:\.\S*)?", str(manifest[section]["tailwindcss"]))
        if wanted and int(wanted[1]) != tailwind.major:
            return f"{root} asks for tailwindcss {wanted[0]}, but {tailwind.version} is installed. {install}"
    return None
