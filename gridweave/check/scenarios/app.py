"""The app around a file: where it starts, the route that leads to the file, and who uses it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from gridweave.check.code.syntax import Syntax
from gridweave.check.scenarios.wiring import ANY, Use, Wiring, joined, wiring_of
from gridweave.check.tools.recent import Recent
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.scripts import Scripts, by_version
from gridweave.check.workspace.tree import SCRIPTS, TEST_FILE

_WRAPPER = re.compile(r"(?:src/)?gridweave\.wrapper\.[jt]sx")
_NEXT_FILE = re.compile(
    r"((?:src/)?app)(/.*)?/(page|layout|template|loading|error|not-found)\.[jt]sx?|((?:src/)?pages)(/.*)\.[jt]sx?"
)
_SCRIPT_TAG = re.compile(r"""<script[^>]+src=["']\.?/?([^"']+)""")
# Only such a file is worth parsing for routes.
_MAY_ROUTE = re.compile(r"\bpath\s*[=:]|Route\w*\(|\bOutlet\b|\bbase(?:name|path)\b")
_PARAMETER = re.compile(r":(\w+)\??|\$(\w*)|\[+(\.\.\.)?(\w+)\]+|\*")
_SAMPLE = "1"
_MOST_CALLERS_READ = 4


@dataclass(frozen=True)
class Route:
    address: str = "/"
    params: dict[str, str | list[str]] = field(default_factory=dict)


@dataclass
class Shell:
    """What must run for a component to have the app around it."""

    entry: str | None = None
    layouts: list[str] = field(default_factory=list)
    probes: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By importer and specifier, the exports that are replaced by probes."""
    unfollowed: set[tuple[str, str]] = field(default_factory=set)
    untyped: set[tuple[str, str]] = field(default_factory=set)
    """The imports from which their importers take no type."""
    base: str = ""

    @property
    def roots(self) -> list[str]:
        return [self.entry] if self.entry else self.layouts


class Wirings:
    """Kept until the file changes."""

    def __init__(self, scripts: Scripts) -> None:
        self._scripts = scripts
        self._kept: dict[str, Recent[Wiring]] = by_version()

    async def of(self, name: str, imports: ImportMap) -> Wiring:
        async def read() -> Wiring:
            syntax = await self._scripts.syntax(name, imports.tree)
            return wiring_of(syntax) if syntax else Wiring()

        return await self._kept[name].get_or_make(imports.tree.stamp(name), read)


class App:
    def __init__(self, file: str, syntax: Syntax, imports: ImportMap, wirings: Wirings) -> None:
        self.file = file
        self.own = wiring_of(syntax) if _MAY_ROUTE.search(syntax.source.text) else Wiring()
        self._imports, self._layout, self._tree = imports, imports.layout, imports.tree
        self._wirings = wirings

    @cached_property
    def ancestors(self) -> list[str]:
        """The app's files that lead to it, the nearest first."""
        return [each for each in self._imports.leading_to(self.file) if not _is_for_development(each)]

    @cached_property
    def entry(self) -> str | None:
        if self._layout.is_next:
            return None
        named = _SCRIPT_TAG.findall(self._tree.text("index.html")) if "index.html" in self._tree else []
        usual = [
            f"{folder}{stem}{suffix}" for folder in ("src/", "") for stem in ("main", "index") for suffix in SCRIPTS
        ]
        found = (each for each in (*named, *usual) if each in self._tree and each.endswith(SCRIPTS))
        return next(
            (each for each in found if {"react-dom/client", "react-dom"} & {*glance(self._tree, each).imports}), None
        )

    @cached_property
    def wrapper(self) -> str | None:
        return next((each for each in self._tree.stamps if _WRAPPER.fullmatch(each) and each != self.file), None)

    @property
    def is_in_use(self) -> bool:
        """Whether the app's entry, or one of its pages, leads to it."""
        return self.entry in (self.file, *self.ancestors) or bool(self._next_file)

    @property
    def is_a_page(self) -> bool:
        return bool(self._next_file and self._next_file[0] == self.file)

    async def route(self, base: str) -> Route:
        if found := self._next_file:
            return route_at(found[2] or re.sub(r"/index$|/_\w+$", "", found[5] or ""))
        path, name = next(iter(self.own.routes), None), self.file
        for importer in self.ancestors:
            if path and path.startswith("/"):
                break
            wiring = await self._routing(importer)
            leading = (each for specifier, each in wiring.route_to.items() if self._leads_to(specifier, importer, name))
            if (outer := next(leading, None)) is not None:
                path, name = joined(outer, path) if path else outer, importer
        return route_at(path or "", base)

    def routes_showing(self, pages: Collection[str]) -> list[str]:
        """All of the file's own, unless each of these is the page of one of them, and no more."""
        own = self.own
        specifiers = [each for each in own.route_to if self._find(each, self.file) in pages]
        is_shown_once = all(sum(use.specifier == each for use in own.uses) <= 1 for each in specifiers)
        if not is_shown_once or len(specifiers) != len(pages) or own.needed.intersection(specifiers):
            return own.routes
        paths = [own.route_to[each] for each in specifiers]
        return [each for each in own.routes if any(f"{each}/".startswith(f"{path}/") for path in paths)] or own.routes

    async def uses(self, export: str) -> list[Use]:
        found = []
        for importer in [each for each in self._imports.importers(self.file) if each in self.ancestors][
            :_MOST_CALLERS_READ
        ]:
            uses = (await self._wirings.of(importer, self._imports)).uses
            found += [
                each
                for each in uses
                if each.export in (export, ANY) and self._find(each.specifier, importer) == self.file
            ]
        return found

    @property
    def has_unread_callers(self) -> bool:
        return len(self._imports.importers(self.file)) > _MOST_CALLERS_READ

    async def shell(self, own_components: list[str]) -> Shell:
        """`own_components` are the file's exports, which the app must not show while it stands around them."""
        shell = Shell(layouts=[self.wrapper]) if self.wrapper else Shell(self.entry, self._next_layouts())
        for name in (pending := [each for each in shell.roots if each != self.file]):
            wiring = await self._wirings.of(name, self._imports) if name.endswith("x") else await self._routing(name)
            shell.base = shell.base or wiring.base
            shell.untyped |= {(name, each) for each in wiring.leaves.keys() - wiring.needed - wiring.typed}
            for specifier in glance(self._tree, name).imports:
                target = self._find(specifier, name)
                if not target or not target.endswith(SCRIPTS):
                    continue
                if target == self.file:
                    shell.probes.setdefault(name, {})[specifier] = own_components
                    continue
                if (leaves := wiring.leaves.get(specifier)) and name != shell.entry and not await self._frames(target):
                    shell.probes.setdefault(name, {})[specifier] = sorted(leaves)
                    if specifier not in wiring.needed:
                        shell.unfollowed.add((name, specifier))
                        continue
                pending += [target] * (target not in pending)
        return shell

    async def _frames(self, name: str, depth: int = 2) -> bool:
        """Whether pages are shown inside it."""
        if name not in self._above_routing:
            return False
        wiring = await self._routing(name)
        if wiring.has_outlet or (wiring.routes and name in self.ancestors):
            return True
        below = self._imports.imported_by(name) if depth and name.endswith("x") else []
        for each in below:
            is_component = each.endswith("x") and glance(self._tree, each).values != ("Route",)
            if is_component and each != self.file and await self._frames(each, depth - 1):
                return True
        return False

    @cached_property
    def _above_routing(self) -> set[str]:
        """The files that may route, and those that lead to them. No other part of a large app need be looked into."""
        return set(self._imports.users_of(self._imports.mentioning(_MAY_ROUTE)))

    async def _routing(self, name: str) -> Wiring:
        if name.endswith(SCRIPTS) and self._imports.mentions(name, _MAY_ROUTE):
            return await self._wirings.of(name, self._imports)
        return Wiring()

    def _find(self, specifier: str, importer: str) -> str | None:
        return self._layout.find(specifier, importer, self._tree)

    def _leads_to(self, specifier: str, importer: str, name: str) -> bool:
        target = self._find(specifier, importer)
        order = [self.file, *self.ancestors]
        return target == name or (name == self.file and target in order and order.index(target) < order.index(importer))

    @cached_property
    def _next_file(self) -> re.Match[str] | None:
        """The nearest page or layout that leads to it."""
        names = (self.file, *self.ancestors) if self._layout.is_next else ()
        return next(filter(None, map(_NEXT_FILE.fullmatch, names)), None)

    def _next_layouts(self) -> list[str]:
        if not self._layout.is_next:
            return []
        found = self._next_file
        folder = PurePosixPath(found[0]).parent if found else PurePosixPath(self._layout.home, "app")
        stems = [f"{each}/layout" for each in (*reversed(folder.parents), folder)]
        layouts = [name for stem in stems for each in SCRIPTS if (name := stem + each) in self._tree]
        older = [name for home in ("", "src/") for each in SCRIPTS if (name := f"{home}pages/_app{each}") in self._tree]
        return [each for each in (older if (found and found[4]) or not layouts else layouts) if each != self.file]


def route_at(path: str, base: str = "") -> Route:
    """Each parameter gets a value. Groups, slots and layouts have no part in the address."""
    params: dict[str, str | list[str]] = {}

    def value(found: re.Match[str]) -> str:
        params[found[1] or found[2] or found[4] or "*"] = [_SAMPLE] if found[3] else _SAMPLE
        return _SAMPLE

    shown = [each.removesuffix("_") for each in path.split("/") if each and each[0] not in "(@_"]
    return Route(
        "/" + "/".join([*filter(None, base.split("/")), *(_PARAMETER.sub(value, each) for each in shown)]), params
    )


def _is_for_development(name: str) -> bool:
    return bool(TEST_FILE.search(name)) or ".preview." in name
