"""Mounts a component inside the router and the query client that its app would give it."""

import json
import re
from pathlib import Path

from gridweave.check.browser.build import CHECKED
from gridweave.check.code.component import mounted_export
from gridweave.check.code.syntax import Syntax
from gridweave.check.project.graph import Graph, requiring

# For each package that esbuild/stand-ins/providers.cjs can wrap with: the sign that the code brings its own provider.
_OWN_ROUTER = re.compile(r"\b(?:Browser|Hash|Memory|Static|History)Router\b|RouterProvider|<Router\b")
_OWN_PROVIDER = {
    "react-router": _OWN_ROUTER,
    "react-router-dom": _OWN_ROUTER,
    "@tanstack/react-router": _OWN_ROUTER,
    "@tanstack/react-query": re.compile(r"<\w*QueryClientProvider"),
}


def wrapping_script(syntax: Syntax, graph: Graph, built_in: Path) -> str | None:
    """A module to mount in the component's place, if it needs one."""
    texts = [syntax.source.text, *(each.text for each in graph.scripts.values())]
    needed = [name for name, own in _OWN_PROVIDER.items() if name in graph.packages and not any(map(own.search, texts))]
    if not needed or not (export := mounted_export(syntax)):
        return None
    wrap = (built_in / "esbuild/stand-ins/providers.cjs").read_text("utf-8")
    return f"{wrap}\nmodule.exports = module.exports({requiring(CHECKED)}[{json.dumps(export)}], {json.dumps(needed)});"
