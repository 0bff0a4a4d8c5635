"""Follows a file's imports through the project, and gathers what the page needs to run it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridweave.check.browser.build import CHECKED, SERVER
from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import Module
from gridweave.check.workspace.assets import asset_script
from gridweave.check.workspace.glance import glance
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
    assets: dict[str, str] = field(default_factory=dict)
    """What is no script, as CommonJS, by id."""
    scripts: dict[str, Script] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each importer, the id that each of its specifiers stands for."""
    sheets: list[Path] = field(default_factory=list)
    unfollowed: set[tuple[str, str]] = field(default_factory=set)
    """The importer and the specifier of each import that is to be left alone."""
    faults: list[tuple[str, int | None, str]] = field(default_factory=list)
    """What is wrong in the files that were reached: the file, the line and the fault."""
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
        # A file of any other kind may hold a secret, so only the project's own code can ask for one.
        is_saved = (
            query in ("raw", "url") and importer in self.tree and specifier in glance(self.tree, importer).imports
        )
        if is_saved and (name := next(filter(self.tree.is_within_bounds, self.layout.stems(path, importer)), None)):
            return self._take_asset(f"{id_of(name)}?{query}", self.tree.root / name, query)
        if path == "msw/browser":
            return Target(SERVER)  # It would start a service worker. The page runs the handlers itself.
        if path == "client-only":
            self.assets[path] = ""
            return Target(path)
        if is_package_path(path) and not self.vendor.needs_a_server(path) and (file := await self.vendor.find(path)):
            return self._take_package(path, query, file)
        is_next_server = self.layout.is_next and self.vendor.needs_a_server(path) and await self._exists(path)
        if is_next_server or _NODE.fullmatch(path) or path.startswith("virtual:"):
            self.obstacles.append(f"{importer} imports {path}, which only the project's own server provides")
            return Target(SERVER)
        return None

    def copy(self) -> "Graph":
        """One that can take in more, without this one changing."""
        lists = {name: each.copy() for name, each in vars(self).items() if isinstance(each, list | dict | set)}
        return replace(self, **lists | {"links": {name: dict(each) for name, each in self.links.items()}})  # type: ignore[arg-type]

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
            return self._take_asset(f"{id_of(name)}?{query}", self.tree.root / name, query)
        if name == self.file:
            return Target(CHECKED)
        if name not in self.scripts:
            self.scripts[name] = await self.compiler.get(name, self.tree)
            await self._follow_imports(name, self.scripts[name])
        return Target(id_of(name), self.scripts[name].module)

    def _take_asset(self, key: str, file: Path, query: str) -> Target:
        if file.suffix == ".mdx" and not query:
            self.obstacles.append(f"{file.name} needs the project's own compiler")
        if key not in self.assets:
            self.assets[key] = asset_script(file, query, self.tree, is_next=self.layout.is_next)
        return Target(key)

    async def _follow_imports(self, name: str, script: Script) -> None:
        if script.error and "Top-level await" in script.error[1]:
            self.obstacles.append(f"{name} awaits at its top level")
        elif script.error:
            self.faults.append((name, *script.error))
        if self.is_server_actions(name):
            return
        if "$gw.glob" in script.compiled:
            self.obstacles.append(f"{name} uses import.meta.glob, which only Vite provides")
        for specifier in dict.fromkeys(REQUIRE.findall(script.compiled)):
            if (name, specifier) in self.unfollowed:
                continue
            if not await self.follow(specifier, name) and specifier in script.imports:
                line = script.text.count("\n", 0, script.imports[specifier]) + 1
                self.faults.append((name, line, f"It imports {specifier}, which is not there"))


def id_of(name: str) -> str:
    return f"project:{name}"


def is_package_path(specifier: str) -> bool:
    """Whether it stays inside a package, and clear of dot-files."""
    return bool(PACKAGE_NAME.fullmatch(package_of(specifier))) and not re.search(r"/\.|[\\%\0]", specifier)
