"""Mounts a component inside the router and the query client that its app would give it."""

import json
import re

from gridweave.check.browser.build import CHECKED, MOUNTED
from gridweave.check.code.component import mounted_export
from gridweave.check.code.syntax import Syntax
from gridweave.check.workspace.graph import Graph, requiring
from gridweave.check.workspace.vendor import PROVIDERS

# For each package that esbuild/stubs/providers.tsx knows: the sign that the code brings its own provider.
_OWN_ROUTER = re.compile(r"\b(?:Browser|Hash|Memory|Static|History)Router\b|RouterProvider|<Router\b")
_OWN_PROVIDER = {
    "react-router": _OWN_ROUTER,
    "react-router-dom": _OWN_ROUTER,
    "@tanstack/react-router": _OWN_ROUTER,
    "@tanstack/react-query": re.compile(r"<\w*QueryClientProvider"),
}


def mount_in_providers(syntax: Syntax, graph: Graph) -> None:
    texts = [syntax.source.text, *(each.text for each in graph.scripts.values())]
    needed = [name for name, own in _OWN_PROVIDER.items() if name in graph.packages and not any(map(own.search, texts))]
    if needed and (export := mounted_export(syntax)):
        libraries = ", ".join(f"{json.dumps(name)}: {requiring(name)}" for name in needed)
        component = f"{requiring(CHECKED)}[{json.dumps(export)}]"
        graph.sources[MOUNTED] = (
            f"exports.__esModule = true;\n"
            f"exports.default = {requiring(PROVIDERS)}.inProviders({component}, {{ {libraries} }});"
        )
        graph.packages.add(PROVIDERS)
        graph.providers = needed
