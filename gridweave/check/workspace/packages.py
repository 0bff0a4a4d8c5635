"""A project's package.json, and what is installed for it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridweave import limits
from gridweave.errors import InputError
from gridweave.files import read_text

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
PACKAGE_NAME = re.compile(r"(?:@\w[\w.-]*/)?\w[\w.-]*")


@dataclass(frozen=True)
class Installed:
    folder: Path
    """Its real place, behind the links of pnpm or of a workspace."""
    version: str

    @property
    def major(self) -> int:
        return int(number[0]) if (number := re.match(r"\d+", self.version)) else 0

    @property
    def is_workspace(self) -> bool:
        return "node_modules" not in self.folder.parts


def read_manifest(folder: Path) -> dict[str, Any]:
    file = folder / "package.json"
    try:
        manifest = json.loads(read_text(file, limits.FILE_BYTES).removeprefix("\ufeff"))
    except ValueError as error:
        raise InputError(f"{file} is not valid JSON: {error}") from error
    if not isinstance(manifest, dict):
        raise InputError(f"{file} does not hold a JSON object.")
    return manifest


def declared(manifest: dict[str, Any], *sections: str) -> list[str]:
    lists = [each for section in sections or _SECTIONS if isinstance(each := manifest.get(section), dict)]
    return list(dict.fromkeys(name for each in lists for name in each if PACKAGE_NAME.fullmatch(name)))


def types_package(name: str) -> str:
    return f"@types/{name.lstrip('@').replace('/', '__')}"


def workspace_manifest(root: Path) -> dict[str, Any]:
    """That of the workspace around a project, whose packages the project may use too."""
    for folder in root.parents:
        if (folder / "package.json").is_file():
            manifest = read_manifest(folder)
            if "workspaces" in manifest or (folder / "pnpm-workspace.yaml").is_file():
                return manifest
    return {}


def module_folders(root: Path) -> list[Path]:
    """Where Node looks for packages, nearest first."""
    return [each for folder in (root, *root.parents) if (each := folder / "node_modules").is_dir()]


def find_installed(root: Path, name: str) -> Installed | None:
    for folder in module_folders(root):
        if (folder / name / "package.json").is_file():
            return Installed((folder / name).resolve(), str(read_manifest(folder / name).get("version", "")))
    return None
