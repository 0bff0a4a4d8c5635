"""A project's compiler options, as written and in the terms of the TypeScript that Gridweave runs."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import json5

from gridweave.check.workspace.packages import module_folders
from gridweave.check.workspace.tree import Tree
from gridweave.errors import InputError

_OUTPUT = re.compile(
    "composite|incremental|tsBuildInfoFile|out(Dir|File)?|rootDir|declaration.*|emitDeclarationOnly|plugins"
    "|isolatedDeclarations"
)
_GONE = re.compile("baseUrl|downlevelIteration|importsNotUsedAsValues|preserveValueImports|ignoreDeprecations")
_ONLY_CHECK = {"noEmit": True, "skipLibCheck": True}
# Before it, `filter((each) => each !== null)` narrowed nothing.
_OLDEST_LIKE_OURS = (5, 5)
_BEFORE_TYPESCRIPT_6 = {"strict": False, "types": ["*"], "noUncheckedSideEffectImports": False}


@dataclass
class Config:
    """One tsconfig with all that it extends. Its paths are absolute."""

    options: dict[str, Any] = field(default_factory=dict)
    paths_base: str = ""
    selection: dict[str, list[str]] = field(default_factory=dict)
    """Its `files`, `include` and `exclude`."""
    read: list[Path] = field(default_factory=list)

    def covers(self, file: Path) -> bool:
        def matches(key: str) -> bool:
            return any(re.fullmatch(_glob(each), str(file)) for each in self.selection.get(key, ()))

        is_included = matches("include") or not self.selection.keys() & {"files", "include"}
        return matches("files") or (is_included and not matches("exclude"))

    @property
    def aliases(self) -> dict[str, list[str]]:
        base = self.options.get("baseUrl")
        paths = self.options.get("paths") or {}
        aliases = {key: [_absolute(base or self.paths_base, each) for each in paths[key]] for key in paths}
        return aliases | ({"*": [*aliases.get("*", ()), f"{base}/*"]} if base else {})

    def as_written(self) -> dict[str, Any]:
        """Its options for checking, without those about output and builds."""
        options = {name: value for name, value in self.options.items() if value is not None}
        return {name: value for name, value in options.items() if not _OUTPUT.fullmatch(name)} | _ONLY_CHECK

    def needs_its_own_compiler(self, version: tuple[int, ...] | None) -> bool:
        """Ours is far quicker, but would pass everyday code that these refuse, such as `[...new Set(tags)]` in ES5."""
        if not version or version >= (6,):
            return False
        is_es5 = str(self.options.get("target", "es5")).lower() in ("es3", "es5")
        return version < _OLDEST_LIKE_OURS or (is_es5 and not self.options.get("downlevelIteration"))

    def compiler_options(self, version: tuple[int, ...] | None) -> dict[str, Any]:
        """For our compiler, with the defaults of the project's."""
        options = {name: value for name, value in self.as_written().items() if not _GONE.fullmatch(name)}
        if not version or version < (6,):
            options = _BEFORE_TYPESCRIPT_6 | options
        if str(options.get("moduleResolution")).lower() in ("node", "node10", "classic"):
            options |= {"moduleResolution": "bundler", "module": "esnext", "resolvePackageJsonExports": False}
        if str(options.get("target")).lower() in ("es3", "es5"):
            options["target"] = "es2015"
        return options


def read_configs(tree: Tree) -> list[Config]:
    """The project's tsconfig or jsconfig, and then those in the project that it refers to."""
    root = tree.root
    file = next((each for name in ("tsconfig.json", "jsconfig.json") if tree.is_file(each := root / name)), None)
    if not file:
        return []
    try:
        referred = [Path(_absolute(root, each["path"])) for each in _parsed(file, tree).get("references") or ()]
        files = [file, *(each / "tsconfig.json" if each.is_dir() else each for each in referred)]
        configs = [_read(each, tree) for each in files if tree.is_file(each) and each.is_relative_to(root)]
        for config in configs:
            _ = config.aliases
    except (TypeError, KeyError, AttributeError, ValueError) as error:
        raise InputError(f"{file}, or a file that it names, has a setting of the wrong form: {error}") from error
    return configs


def _read(file: Path, tree: Tree) -> Config:
    config = Config()
    for each, content in _chain(file, (), tree):
        options = dict(content.get("compilerOptions") or {})

        def absolute(path: str, folder: Path = each.parent) -> str:
            return _absolute(folder, path.replace("${configDir}", str(file.parent)))

        if options.get("baseUrl"):
            options["baseUrl"] = absolute(options["baseUrl"])
        if paths := options.get("paths"):
            config.paths_base = str(each.parent)
            options["paths"] = {key: [p.replace("${configDir}", str(file.parent)) for p in paths[key]] for key in paths}
        config.options |= options
        config.selection |= {
            key: list(map(absolute, content[key])) for key in ("files", "include", "exclude") if key in content
        }
        config.read.append(each)
    return config


def _chain(file: Path, extending: tuple[Path, ...], tree: Tree) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The most general first."""
    if file in extending:
        raise InputError(f"{file} extends itself.")
    content = _parsed(file, tree)
    bases = content.get("extends") or []
    for base in [bases] if isinstance(bases, str) else bases:
        folders = [file.parent] if base.startswith((".", "/")) else module_folders(file.parent)
        candidates = (folder / (base + ending) for folder in folders for ending in ("", ".json", "/tsconfig.json"))
        if not (found := next((each for each in candidates if each.suffix == ".json" and tree.is_file(each)), None)):
            raise InputError(f"{file} extends {base}, which is not there.")
        yield from _chain(found.resolve(), (*extending, file), tree)
    yield file, content


def _parsed(file: Path, tree: Tree) -> dict[str, Any]:
    try:
        return dict(json5.loads(tree.read(file).strip() or "{}"))
    except ValueError as error:
        raise InputError(f"{file} is not valid JSON: {error}") from error


def _absolute(folder: Path | str, path: str) -> str:
    return os.path.normpath(Path(folder, path))


def _glob(pattern: str) -> str:
    """A pattern also stands for all that is below what it matches."""
    wild = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    return "".join(wild.get(each) or re.escape(each) for each in re.split(r"(\*\*/|\*|\?)", pattern)) + "(?:/.*)?"
