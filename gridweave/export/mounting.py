"""How an export shows a component. It has none of the app around it."""

import re
from dataclasses import dataclass, field

from gridweave.check.code import component
from gridweave.check.code.syntax import Syntax
from gridweave.check.workspace.graph import Graph
from gridweave.check.workspace.vendor import LIBRARIES, PROVIDERS

_OWN_ROUTER = re.compile(r"\b(?:Browser|Hash|Memory|Static|History)Router\b|RouterProvider|<Router\b")
_OWN_CLIENT = re.compile(r"<\w*QueryClientProvider")


@dataclass(frozen=True)
class Mounting:
    preview: str | None = None
    """The file that is mounted in the component's place."""
    providers: list[str] = field(default_factory=list)
    """The packages in whose providers it is mounted."""
    obstacle: str | None = None
    """Why it cannot be shown alone."""
    props: str | None = None
    """Made up, as an object in JSX, if it needs any."""


async def mounting_of(syntax: Syntax, graph: Graph | None) -> Mounting:
    """Takes what that needs into the graph."""
    if not graph:
        return Mounting()
    stem = re.sub(r"\.\w+$", "", graph.file)
    previews = [name for each in (".tsx", ".jsx") if (name := f"{stem}.preview{each}") in graph.tree]
    if previews and syntax.source.is_existing:
        await graph.follow(f"/{previews[0]}", graph.file)
        return Mounting(previews[0], obstacle=next(iter([*graph.obstacles, *(each[2] for each in graph.faults)]), None))
    texts = [syntax.source.text, *(each.text for each in graph.scripts.values())]
    used = [name for name in LIBRARIES if name in graph.packages]
    providers = [
        name for name in used if not any(map((_OWN_ROUTER if "router" in name else _OWN_CLIENT).search, texts))
    ]
    graph.packages.update([PROVIDERS] * bool(providers))
    return Mounting(providers=providers, obstacle=_obstacle(syntax, graph) if syntax.source.is_existing else None)


def _obstacle(syntax: Syntax, graph: Graph) -> str | None:
    found = component.mounted_component(syntax)
    if not component.mounted_export(syntax) or not syntax.all("JSXElement", "JSXFragment"):
        return "it exports no single component"
    if found and found.definition.get("async"):
        return "it is an async server component"
    return next(iter(graph.obstacles), None)
