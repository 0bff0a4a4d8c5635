"""Follows a file's imports through the project, and gathers what the page needs to run it."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from gridweave.check.browser.build import CHECKED
from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import Module
from gridweave.check.workspace.assets import asset_script, server_actions_script
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.packages import PACKAGE_NAME
from gridweave.check.workspace.scripts import REQUIRE, Script, Scripts
from gridweave.check.workspace.tree import IMPORTABLE, SCRIPTS, Tree
from gridweave.check.workspace.vendor import Vendor

OPEN = Module(frozenset(), subpath=True, is_open=True)

_NODE = re.compile(
    "node:.+|(assert|async_hooks|buffer|child_process|crypto|dns|events|fs|http|http2|https|module|net|os|path"
    "|perf_hooks|process|querystring|readline|stream|timers|tls|url|util|vm|worker_threads|zlib)(/.+)?"
)
_USE_SERVER = re.compile(r'^"use server";', re.MULTILINE)


@dataclass(frozen=True)
class Target:
    id: str
    module: Module = OPEN


@dataclass
class Graph:
    layout: Layout
    tree: Tree
    vendor: Vendor
    compiler: Scripts
    file: str
    """The one being checked. Whatever imports it gets the code under check, and not what is on disk."""
    sources: dict[str, str] = field(default_factory=dict)
    scripts: dict[str, Script] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each importer, the id that each of its specifiers stands for."""
    preview: str | None = None
    """The file that is mounted in the place of the one being checked."""
    providers: list[str] = field(default_factory=list)
    """The packages in whose providers the component is mounted."""
    sheets: list[Path] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What is wrong in the files that were reached."""
    obstacles: list[str] = field(default_factory=list)
    """What is right in them, but cannot run in a page of its own."""

    async def follow(self, specifier: str, importer: str) -> Target | None:
        """Takes in all that an import leads to. None if it leads nowhere, or out of bounds."""
        if target := await self._take(specifier, importer):
            self.links.setdefault(importer, {})[specifier] = target.id
        return target

    async def _take(self, specifier: str, importer: str) -> Target | None:
        path, _, query = specifier.partition("?")
        if name := self.layout.find(path, importer, self.tree):
            return await self._take_file(name, query)
        if path == "client-only":
            self.sources[path] = ""
            return Target(path)
        if is_package_path(path) and not self.vendor.needs_a_server(path) and (file := await self.vendor.find(path)):
            return self._take_package(path, query, file)
        is_next_server = self.layout.is_next and self.vendor.needs_a_server(path) and await self._exists(path)
        if is_next_server or _NODE.fullmatch(path) or path.startswith("virtual:"):
            self.obstacles.append(f"{importer} imports {path}, which only the project's own server provides")
            return Target(path)
        return None

    def is_server_actions(self, name: str) -> bool:
        return self.layout.is_next and bool(_USE_SERVER.search(self.scripts[name].compiled))

    def _take_sheet(self, name: str) -> None:
        if (file := self.tree.root / name) not in self.sheets:
            self.sheets.append(file)
            for each in self.layout.imported_by(name, self.tree):
                if each.endswith(".css"):
                    self._take_sheet(each)

    async def _exists(self, specifier: str) -> bool:
        return specifier == "server-only" or (is_package_path(specifier) and bool(await self.vendor.find(specifier)))

    def _take_package(self, specifier: str, query: str, file: Path) -> Target | None:
        if file.suffix in (*SCRIPTS, ".json") and not query:
            self.packages.add(specifier)
            return Target(specifier)
        if file.suffix not in IMPORTABLE:
            return None
        self.sheets += [file] if file.suffix == ".css" else []
        return self._take_asset(f"{specifier}?{query}", file, query)

    async def _take_file(self, name: str, query: str) -> Target:
        if name.endswith(".css") and not query:
            self._take_sheet(name)
        if query or not name.endswith(SCRIPTS):
            return self._take_asset(f"project:{name}?{query}", self.tree.root / name, query)
        if name == self.file:
            return Target(CHECKED)
        if name not in self.scripts:
            self.scripts[name] = await self.compiler.get(name, self.tree)
            self.sources[f"project:{name}"] = await self._linked(name, self.scripts[name])
        return Target(f"project:{name}", self.scripts[name].module)

    def _take_asset(self, key: str, file: Path, query: str) -> Target:
        if file.suffix == ".mdx" and not query:
            self.obstacles.append(f"{file.name} needs the project's own compiler")
        if key not in self.sources:
            self.sources[key] = asset_script(file, query, is_next=self.layout.is_next)
        return Target(key)

    async def _linked(self, name: str, script: Script) -> str:
        """Its compiled text, with ids in place of specifiers."""
        if script.error:
            is_valid = "Top-level await" in script.error
            (self.obstacles if is_valid else self.faults).append(f"{name}, {script.error}")
        if self.is_server_actions(name):
            return server_actions_script(script.module.exports)
        if "import_meta.glob" in script.compiled:
            self.obstacles.append(f"{name} uses import.meta.glob, which only Vite provides")
        for specifier in dict.fromkeys(REQUIRE.findall(script.compiled)):
            if not await self.follow(specifier, name) and specifier in script.imports:
                self.faults.append(f"{name} imports {specifier}, which is not there")
        ids = self.links.get(name, {})
        return REQUIRE.sub(lambda call: requiring(ids[call[1]]) if call[1] in ids else call[0], script.compiled)


def requiring(module_id: str) -> str:
    return f"require({json.dumps(module_id)})"


def is_package_path(specifier: str) -> bool:
    """Whether it stays inside a package, and clear of dot-files."""
    return bool(PACKAGE_NAME.fullmatch(package_of(specifier))) and not re.search(r"/\.|[\\%\0]", specifier)
