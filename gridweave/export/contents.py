"""The source files and packages that a component needs in order to build somewhere else."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path
from typing import Any

from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import Stack, source_file
from gridweave.check.workspace.glance import imports_in
from gridweave.check.workspace.graph import Graph
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import read_source
from gridweave.check.workspace.vendor import PROVIDERS
from gridweave.errors import InputError
from gridweave.export.component import Component
from gridweave.export.packages import packages_of

_NEEDS_A_PLUGIN = re.compile(r"\?react$|\.(?:s[ac]ss|less|mdx)$|^next/font/")


@dataclass(frozen=True)
class Contents:
    """Paths are those in the exported project."""

    files: dict[str, Path]
    """All but the component's, and where each is now."""
    packages: set[str]
    tools: set[str]
    """The packages that only the build needs."""
    sheets: list[str]
    """As the entry, in `src`, imports them."""
    aliases: dict[str, list[str]]
    options: dict[str, Any] = field(default_factory=dict)
    """For the compiler."""
    preview: str | None = None
    """A file whose default export is mounted in the component's place."""
    providers: list[str] = field(default_factory=list)


def contents_of(component: Component, stack: Stack) -> Contents:
    return _in_project(component, component.graph, stack) if component.graph else _built_in(component, stack)


def own_files(
    component: Component, graph: Graph, also: Iterable[str] = (), ends_at: Callable[[str], bool] = lambda name: False
) -> tuple[list[str], set[str]]:
    """The project's files that the component leads to, by types too, and the other specifiers in them all."""
    layout, imports = graph.layout, ImportMap(graph.layout, graph.tree)
    found = {each: layout.find(each.partition("?")[0], graph.file, graph.tree) for each in component.imports}
    reached = imports.reached_from(
        [*filter(None, found.values()), *also], lambda name: name == graph.file or ends_at(name)
    )
    names = [name for name in reached if name != graph.file]
    specifiers = {each for each, name in found.items() if not name} | imports.foreign(filterfalse(ends_at, names))
    return names, _from_npm(specifiers, layout)


def _from_npm(specifiers: Iterable[str], layout: Layout) -> set[str]:
    installed = {each for each in specifiers if package_of(each) in layout.installed}
    if local := sorted(each for each in installed if layout.installed[package_of(each)].is_workspace):
        raise InputError(f"The code needs {local[0]}, which is of your workspace and not on npm. Export it as html.")
    return installed


def _built_in(component: Component, stack: Stack) -> Contents:
    kit, specifiers = _reached(filter(None, map(stack.file_of, component.imports)))
    specifiers.update(component.imports)
    files = {f"src/{path.relative_to(stack.theme.parent.resolve()).as_posix()}": path for path in kit}
    files |= {f"src/{Path(each).name}": stack.root / each for each in stack.declarations}
    uses_next = any(each.startswith("next/") for each in specifiers)
    return Contents(
        files=files | {"src/index.css": stack.theme},
        packages=packages_of(specifiers, stack),
        tools=set(imports_in(read_source(stack.theme))),
        sheets=["./index.css"],
        aliases={"@/*": ["./src/*"]} | ({"next/*": ["./src/next/*"]} if uses_next else {}),
    )


def _in_project(component: Component, graph: Graph, stack: Stack) -> Contents:
    layout, tree = graph.layout, graph.tree
    sheets = {each: layout.find(each, importer, tree) for each, importer in layout.global_sheets}
    if layout.sheet and layout.sheet.is_relative_to(layout.root):
        sheets.setdefault("", layout.sheet.relative_to(layout.root).as_posix())
    theme = [*layout.theme_files, *filter(None, sheets.values())]
    names, specifiers = own_files(component, graph, [*theme, *filter(None, [component.mounting.preview])])
    written = [each for links in graph.links.values() for each in links]
    if unfit := [*filter(_NEEDS_A_PLUGIN.search, written), *filter(graph.is_server_actions, graph.scripts)]:
        raise InputError(f"The code needs {unfit[0]}, which a plain Vite project cannot build. Export it as html.")

    stubs = {name: file for name, file in graph.vendor.stubs.items() if name in graph.packages}
    ours = graph.vendor.stubs[PROVIDERS].parent.parent.resolve()
    copies = {path: f"src/gridweave/{path.relative_to(ours).as_posix()}" for path in _reached(stubs.values())[0]}
    aliases = {name: [copies[file.resolve()]] for name, file in stubs.items()} | layout.aliases
    packages = set(map(package_of, specifiers | _from_npm((each for each in sheets if not sheets[each]), layout)))
    of_the_theme = {package_of(each) for each in ImportMap(layout, tree).foreign(layout.theme_files)} & packages
    config = layout.config_for(layout.root / graph.file)
    return Contents(
        files={name: layout.root / name for name in names} | {copy: path for path, copy in copies.items()},
        packages=packages - of_the_theme - {"next"},
        tools=of_the_theme | ({"tailwindcss"} if stack.tailwind else set()),
        sheets=list(dict.fromkeys(from_the_entry(name) if name else each for each, name in sheets.items())),
        aliases={pattern: [f"./{each}" for each in targets] for pattern, targets in aliases.items()},
        options={
            "strict": bool(config and config.compiler_options(layout.typescript).get("strict", True)),
            "types": ["vite/client"],
        },
        preview=component.mounting.preview,
        providers=component.mounting.providers,
    )


def from_the_entry(path: str) -> str:
    return f"./{path.removeprefix('src/')}" if path.startswith("src/") else f"../{path}"


def _reached(files: Iterable[Path]) -> tuple[list[Path], set[str]]:
    """Those of Gridweave's own files that these lead to, and every specifier met on the way."""
    found, specifiers = list(dict.fromkeys(file.resolve() for file in files)), set[str]()
    for file in found:
        imported = imports_in(read_source(file))
        specifiers.update(imported)
        near = (source_file(file.parent / each) for each in imported if each.startswith("."))
        found += [each for each in dict.fromkeys(path.resolve() for path in near if path) if each not in found]
    return found, specifiers
