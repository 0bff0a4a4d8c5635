"""How a project is set up: its packages, aliases and Tailwind. It is read again when `version` changes."""

import json
import posixpath
import re
from functools import cached_property
from pathlib import Path

from gridweave.check.hints.adviser import package_of
from gridweave.check.workspace import packages
from gridweave.check.workspace.finding import require_project
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, Tree, digest
from gridweave.check.workspace.tsconfig import Config, read_configs

_ENTRY = re.compile(r"(?:src/)?(?:main|index|app/root|app/(?:[^/]+/)?layout|pages/_app)\.[jt]sx?")
_TAILWIND = re.compile(r"""^\s*@import\s+(?:url\()?["']tailwindcss\b|^\s*@tailwind\s""", re.MULTILINE)
_VITE_ALIAS = re.compile(r"""["']([@~#][\w/-]*)["']\s*(?::|,\s*replacement:)[^\n]*?["']\.?/?(src[\w/-]*)["']""")
_INSTALL_MARKS = (".package-lock.json", ".modules.yaml", ".yarn-state.yml", ".yarn-integrity")


class Layout:
    def __init__(self, tree: Tree) -> None:
        self.root = root = require_project(tree.root)
        self.manifest = packages.read_manifest(root)
        names = [*packages.declared(self.manifest), *packages.declared(packages.workspace_manifest(root))]
        self._names = list(dict.fromkeys(["react", "react-dom", *names]))
        self.installed = {name: found for name in self._names if (found := packages.find_installed(root, name))}
        self.configs = read_configs(tree)
        self.home = "src" if (root / "src").is_dir() else ""
        self.aliases = self._aliases(tree)
        self._patterns = {
            re.compile(re.escape(each).replace(r"\*", "(.*)")): self.aliases[each]
            for each in sorted(self.aliases, key=len, reverse=True)
        }
        self._candidates: dict[tuple[str, str], list[str]] = {}
        entries = [name for name in tree.ending(*SCRIPTS) if _ENTRY.fullmatch(name)]
        self.global_sheets = [
            (each, name) for name in entries for each in glance(tree, name).imports if each.endswith(".css")
        ]
        """Those that the app's entry imports, and so every component sees: the specifier, and the importer."""
        self.tailwind_config = next(
            (each for each in tree.ending(*SCRIPTS) if each.startswith("tailwind.config.")), None
        )
        of_entries = [each for name in entries for each in self.imported_by(name, tree)]
        sheets = [each for each in (*of_entries, *tree.ending(".css")) if each.endswith(".css")]
        own = next((each for each in sheets if _TAILWIND.search(tree.text(each))), None)
        self.sheet = root / own if own else self._shared_sheet(sheets, tree)
        tailwind = packages.find_installed(self.sheet.parent if self.sheet else root, "tailwindcss")
        is_set_up = tailwind and (self.sheet or (self.tailwind_config and tailwind.major == 3))
        self.tailwind = tailwind.major if tailwind and is_set_up and tailwind.major >= 3 else None
        self.theme_files = [each for each in (self.tailwind_config, own) if each]
        for name in self.theme_files:
            self.theme_files += [each for each in self.imported_by(name, tree) if each not in self.theme_files]
        self.packages_version = self._packages_version()
        self.version = self._version(tree, self.packages_version)

    @property
    def is_next(self) -> bool:
        return "next" in self.installed

    @property
    def settings(self) -> object:
        """What was read of the set-up, whenever its files were written."""
        return self.packages_version, self.configs, self.aliases, self.sheet, self.tailwind, self.home

    def is_current(self, tree: Tree) -> bool:
        return self.version == self._version(tree, self._packages_version())

    def _version(self, tree: Tree, packages_version: str) -> str:
        watched = [
            (name, stamp)
            for name, stamp in tree.stamps.items()
            if name in self.theme_files
            or (name.endswith(SHEETS) and ".module." not in name)
            or ("/" not in name and ("config" in name or name in ("package.json", "components.json")))
        ]
        configs = [tree.is_file(file) and tree.read(file) for each in self.configs for file in each.read]
        entries = [(name, glance(tree, name).imports) for name in tree.stamps if _ENTRY.fullmatch(name)]
        sheets = [(name, [each for each in imports if ".css" in each]) for name, imports in sorted(entries)]
        return digest(sorted(watched), packages_version, configs, sheets)

    def config_for(self, file: Path) -> Config | None:
        """A file that no config covers, such as a test, goes by that of the app."""
        for covered in (file, self.root / self.home / "Component.tsx"):
            if config := next((each for each in self.configs if each.covers(covered)), None):
                return config
        return self.configs[0] if self.configs else None

    def find(self, specifier: str, importer: str, tree: Tree) -> str | None:
        """The file of the tree that an import leads to."""
        return next((name for name in self.candidates(specifier, importer) if name in tree.stamps), None)

    def candidates(self, specifier: str, importer: str) -> list[str]:
        """The names that an import may stand for, the best first."""
        key = specifier, importer.rpartition("/")[0] if specifier.startswith(".") else ""
        if key not in self._candidates:
            self._candidates[key] = [name for stem in self.stems(specifier, importer) for name in _completed(stem)]
        return self._candidates[key]

    def imported_by(self, name: str, tree: Tree) -> list[str]:
        """The files of the tree that a script or a style sheet imports."""
        specifiers = glance(tree, name).imports if name.endswith((*SCRIPTS, ".css")) else ()
        found = (self.find(each.partition("?")[0], name, tree) for each in specifiers)
        return list(dict.fromkeys(filter(None, found)))

    def is_copied(self, name: str, tree: Tree) -> bool:
        """Whether it is in the folder into which shadcn/ui puts its parts."""
        try:
            aliases = json.loads(tree.text("components.json"))["aliases"] if "components.json" in tree else {}
            folder = aliases.get("ui") or f"{aliases['components']}/ui"
        except (ValueError, LookupError, TypeError, AttributeError):
            return False
        return any(name.startswith(f"{each}/") for each in self.stems(folder, ""))

    def specifier_for(self, name: str, importer: str) -> str:
        """How the project would import one of its scripts."""
        stem = re.sub(r"(?:/index)?\.\w+$", "", name)
        for pattern, targets in self.aliases.items():
            prefix = targets[0].removesuffix("*")
            if pattern.endswith("/*") and targets[0].endswith("*") and stem.startswith(prefix):
                return pattern.removesuffix("*") + stem.removeprefix(prefix)
        relative = posixpath.relpath(f"/{stem}", f"/{posixpath.dirname(importer)}")
        return relative if relative.startswith(".") else f"./{relative}"

    @cached_property
    def typescript(self) -> tuple[int, ...] | None:
        """Its major and minor version, if it is installed."""
        found = packages.find_installed(self.root, "typescript")
        return tuple(map(int, re.findall(r"\d+", found.version)[:2])) if found else None

    def stems(self, specifier: str, importer: str) -> list[str]:
        if re.match(r"\.\.?(?:/|$)", specifier):
            return [posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))]
        if specifier.startswith("/"):
            return [f"public{specifier}", specifier[1:]]
        return [
            posixpath.normpath(each.replace("*", "".join(match.groups())))
            for pattern, targets in self._patterns.items()
            if (match := pattern.fullmatch(specifier))
            for each in targets
        ]

    def _aliases(self, tree: Tree) -> dict[str, list[str]]:
        """From a specifier's pattern to patterns under the root."""
        aliases: dict[str, list[str]] = {}
        for name in tree.ending(*SCRIPTS):
            if name.startswith("vite.config."):
                aliases |= {f"{alias}/*": [f"{folder}/*"] for alias, folder in _VITE_ALIAS.findall(tree.text(name))}
        if isinstance(imports := self.manifest.get("imports"), dict):
            aliases |= {key: [posixpath.normpath(each)] for key, each in imports.items() if isinstance(each, str)}
        for config in self.configs:
            aliases |= {
                key: [posixpath.relpath(each, self.root) for each in targets]
                for key, targets in config.aliases.items()
                if targets
            }
        return aliases

    def _shared_sheet(self, sheets: list[str], tree: Tree) -> Path | None:
        """In a workspace, the sheet that imports Tailwind may be another package's."""
        wanted = [(each, None) for each, _ in self.global_sheets]
        for specifier, importer in [*wanted, *((each, name) for name in sheets for each in glance(tree, name).imports)]:
            if (package := self.installed.get(package_of(specifier))) and package.is_workspace:
                theirs = Tree(package.folder)
                if found := next((each for each in theirs.ending(".css") if _TAILWIND.search(theirs.text(each))), None):
                    return self.root / importer if importer else package.folder / found
        return None

    def _packages_version(self) -> str:
        folders = packages.module_folders(self.root)
        marks = [*_INSTALL_MARKS, *(f"{name}/package.json" for name in self._names)]
        workspaces = [Tree(each.folder, frozenset()).version for each in self.installed.values() if each.is_workspace]
        return digest(self.root, [_stamp(f"{folder}/{mark}") for folder in folders for mark in marks], workspaces)


def _completed(stem: str) -> list[str]:
    # TypeScript lets `./a.js` stand for a.ts.
    bare, index = re.sub(r"\.[mc]?jsx?$", "", stem), posixpath.normpath(f"{stem}/index")
    files = [bare + each for each in (*SCRIPTS, ".json", ".d.ts")]
    return [stem, *files, *(index + each for each in (*SCRIPTS, ".d.ts"))]


def _stamp(file: Path | str) -> tuple[int, int, int] | None:
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
