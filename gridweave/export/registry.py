"""A component as an item of a shadcn registry, for `npx shadcn add`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridweave.check.tools.stack import Stack
from gridweave.check.workspace.graph import Graph
from gridweave.check.workspace.tree import SCRIPTS, SHEETS
from gridweave.errors import InputError
from gridweave.export.component import Component
from gridweave.export.contents import own_files
from gridweave.export.formats import Document
from gridweave.export.packages import packages_of, versions
from gridweave.export.templating import as_json

_SCHEMA = "https://ui.shadcn.com/schema/registry-item.json"
# shadcn/ui has an item by the name of each of these files. `@/lib/utils` comes with `shadcn init`.
_REGISTERED = ("@/components/ui/", "@/hooks/")
_OF_SHADCN = re.compile(r"(?:src/)?(?:components/ui/[a-z-]+\.[jt]sx|lib/utils\.[jt]s)")
_COMPONENT = "registry:component"
_IN_EVERY_PROJECT = {"react", "react-dom"}
# The one colour of the kit's theme that shadcn/ui's no longer has.
_EXTRA_COLOUR = "destructive-foreground"


def registry_item(component: Component, stack: Stack) -> Document:
    specifiers, others = _of_a_project(component, component.graph) if component.graph else (component.imports, [])
    parts = sorted({each.rpartition("/")[2] for each in specifiers if each.startswith(_REGISTERED)})
    packages = packages_of((each for each in specifiers if not each.startswith(("@/", "next/"))), stack)
    # The CLI tells items, and the files that imports lead to, apart by their names.
    is_taken = component.slug in parts or any(folder + component.slug in stack.modules for folder in _REGISTERED)
    name = f"{component.slug}-block" if is_taken else component.slug
    content = _as_client_component(component)
    if component.graph:
        file = _placed(component.path, content, component.graph)
    else:
        file = {"path": f"components/{name}.{component.source.language}", "type": _COMPONENT, "content": content}
    item = {
        "$schema": _SCHEMA,
        "name": name,
        "type": _COMPONENT,
        "title": component.name,
        # Without versions, so that the item forces none on a project that already has the package.
        "dependencies": sorted(packages - _IN_EVERY_PROJECT),
        "registryDependencies": parts,
        "files": [file, *others],
        "meta": {"checkedWith": versions(packages | {"react", "tailwindcss"}, stack)},
    }
    if _EXTRA_COLOUR in component.code and not component.graph:
        light, dark = re.findall(rf"--{_EXTRA_COLOUR}: (.+);", stack.theme.read_text("utf-8"))
        item["cssVars"] = {"light": {_EXTRA_COLOUR: light}, "dark": {_EXTRA_COLOUR: dark}}
    if needs := list(_needs(component, specifiers)):
        item["docs"] = " ".join(needs)
    return Document(f"{name}.json", as_json(item))


def _needs(component: Component, specifiers: Sequence[str]) -> Iterator[str]:
    """What `shadcn add` cannot install, and so prints."""
    if of_next := sorted(each for each in specifiers if each.startswith("next/")):
        yield f"{component.name} imports {', '.join(of_next)}, so it needs a Next.js project."
    # The kit is on Radix. A project's own parts may be of either style.
    is_on_radix = not component.graph or any("radix-ui" in each for each in component.graph.layout.installed)
    if is_on_radix and any(each.startswith(_REGISTERED[0]) for each in specifiers):
        yield (
            f"{component.name} needs shadcn/ui's Radix style (`npx shadcn init --base radix`). "
            "The parts of the default style, on Base UI, take other props."
        )


def _of_a_project(component: Component, graph: Graph) -> tuple[list[str], list[dict[str, str]]]:
    """The specifiers of packages and of shadcn/ui's parts, and the project's other files that the component needs."""
    # Only where shadcn/ui is set up are the files in ui/ known to be its parts.
    has_shadcn = "components.json" in graph.tree

    def is_shadcns(name: str) -> bool:
        return has_shadcn and bool(_OF_SHADCN.fullmatch(name))

    names, specifiers = own_files(component, graph, ends_at=is_shadcns)
    parts = [f"{_REGISTERED[0]}{Path(name).stem}" for name in names if is_shadcns(name) and "/ui/" in name]
    names = [name for name in names if not is_shadcns(name)]
    if binary := [name for name in names if not name.endswith((*SCRIPTS, *SHEETS, ".json", ".svg", ".md"))]:
        raise InputError(f"The code needs {binary[0]}, and a registry item holds only text.")
    return [*specifiers, *parts], [_placed(name, graph.tree.text(name), graph) for name in names]


def _placed(name: str, content: str, graph: Graph) -> dict[str, str]:
    """At the same place under the source folder, so that the files' imports of each other hold."""
    path = name.removeprefix(f"{graph.layout.home}/")
    kind = _COMPONENT if name.endswith(SCRIPTS) else "registry:file"
    return {"path": path, "target": path, "type": kind, "content": content}


def _as_client_component(component: Component) -> str:
    """It was checked in a browser, so Next.js must not take it for a server component."""
    if any(each.get("directive") == "use client" for each in component.syntax.program["body"]):
        return component.code
    return '"use client"' + component.source.newline * 2 + component.code
