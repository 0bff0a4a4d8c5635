"""A component as an item of a shadcn registry, for `npx shadcn add`."""

import re

from gridweave.check.tools.stack import Stack
from gridweave.export.component import Component
from gridweave.export.formats import Document
from gridweave.export.packages import packages_of, versions
from gridweave.export.templating import as_json

_SCHEMA = "https://ui.shadcn.com/schema/registry-item.json"
# shadcn/ui has an item by the name of each of these files. `@/lib/utils` comes with `shadcn init`.
_REGISTERED = ("@/components/ui/", "@/hooks/")
_IN_EVERY_PROJECT = {"react", "react-dom"}
# The one colour of the kit's theme that shadcn/ui's no longer has.
_EXTRA_COLOUR = "destructive-foreground"


def registry_item(component: Component, stack: Stack) -> Document:
    parts = sorted(each.rpartition("/")[2] for each in component.imports if each.startswith(_REGISTERED))
    packages = packages_of(component.imports, stack)
    # The CLI tells items, and the files that imports lead to, apart by their names.
    is_taken = any(folder + component.slug in stack.modules for folder in _REGISTERED)
    name = f"{component.slug}-block" if is_taken else component.slug
    file = {
        "path": f"components/{name}.{component.source.language}",
        "type": "registry:component",
        "content": _as_client_component(component),
    }
    item = {
        "$schema": _SCHEMA,
        "name": name,
        "type": "registry:component",
        "title": component.name,
        # Without versions, so that the item forces none on a project that already has the package.
        "dependencies": sorted(packages - _IN_EVERY_PROJECT),
        "registryDependencies": parts,
        "files": [file],
        "meta": {"checkedWith": versions(packages | {"react", "tailwindcss"}, stack)},
    }
    if _EXTRA_COLOUR in component.code:
        light, dark = re.findall(rf"--{_EXTRA_COLOUR}: (.+);", stack.theme.read_text("utf-8"))
        item["cssVars"] = {"light": {_EXTRA_COLOUR: light}, "dark": {_EXTRA_COLOUR: dark}}
    if of_next := [each for each in component.imports if each.startswith("next/")]:
        item["docs"] = f"{component.name} imports {', '.join(of_next)}, so it needs a Next.js project."
    return Document(f"{name}.json", as_json(item))


def _as_client_component(component: Component) -> str:
    """It was checked in a browser, so Next.js must not take it for a server component."""
    if any(each.get("directive") == "use client" for each in component.syntax.program["body"]):
        return component.code
    return '"use client"' + component.source.newline * 2 + component.code
