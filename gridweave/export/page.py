"""A component as one HTML file, which asks for nothing else."""

import asyncio
import json
import re
import subprocess
from typing import Any

from gridweave.check.browser.build import CHECKED
from gridweave.check.static.tools import Tools
from gridweave.check.workspace.assets import server_actions_script
from gridweave.check.workspace.graph import Graph, id_of
from gridweave.check.workspace.scripts import language_of
from gridweave.check.workspace.vendor import PROVIDERS
from gridweave.errors import InputError, ToolchainError
from gridweave.export.component import Component
from gridweave.export.formats import Document
from gridweave.export.templating import render
from gridweave.install.node import child_environment, find_program
from gridweave.install.toolchain import ensure_installed

_REACT = ("react", "react/jsx-runtime", "react-dom/client")
# Only a bundler that has hung takes this long.
_BUNDLING_SECONDS = 90


async def standalone_page(component: Component, tools: Tools) -> Document:
    links, graph, tailwind = component.links, component.graph, tools.tailwind
    needed = (*_REACT, *(sorted(graph.packages) if graph else links.packages))
    modules: dict[str, dict[str, Any]] = {CHECKED: {**component.source.for_tools}}
    if graph:
        modules[CHECKED]["links"] = graph.links.get(graph.file, {})
        modules |= _project_modules(graph)
        packages = {each: await graph.vendor.find(each) for each in needed}
    else:
        packages = {each: tools.stack.file_of(each) for each in needed}
    preview, providers = component.mounting.preview, component.mounting.providers
    words = links.words.union(*(each.words for each in graph.scripts.values())) if graph else links.words
    request = {
        "entry": render(
            "page_entry.jsx",
            module=id_of(preview) if preview else CHECKED,
            clause="Component" if preview else component.import_clause,
            props=component.mounting.props,
            providers=providers,
            providers_module=PROVIDERS,
        ),
        "modules": modules,
        "packages": {specifier: str(file or specifier) for specifier, file in packages.items()},
        "css": await tailwind.build(await tailwind.scan(component.code, needed) | words) + links.css,
    }
    built = await asyncio.to_thread(_bundle, request)
    if "errors" in built:
        raise InputError(f"The code does not bundle, so it cannot be exported: {built['errors'][0]}")
    # A "<!--" in the script could hide the element's end from the browser, unless a "-->" follows.
    script = _kept_inside("script", built["script"]) + "//-->"
    page = render("page.html", component=component, script=script, css=_kept_inside("style", built["css"]))
    return Document(f"{component.slug}.html", page)


def _project_modules(graph: Graph) -> dict[str, dict[str, Any]]:
    """Scripts go as they are written, since esbuild can leave out only what an ES module does not use."""
    return {key: {"code": code} for key, code in graph.assets.items()} | {
        id_of(name): {"code": server_actions_script(script.module.exports, "async (state) => state")}
        if graph.is_server_actions(name)
        else {"code": script.text, "language": language_of(name), "links": graph.links.get(name, {})}
        for name, script in graph.scripts.items()
    }


def _kept_inside(element: str, text: str) -> str:
    """Such text can stand only in a string, a pattern or a comment, where an escaped slash means the same."""
    return re.sub(rf"</(?={element})", r"<\\/", text, flags=re.IGNORECASE)


def _bundle(request: dict[str, Any]) -> Any:
    try:
        done = subprocess.run(
            [find_program("node"), "esbuild/standalone.mjs"],
            input=json.dumps(request).encode(),
            cwd=ensure_installed(),
            env=child_environment(),
            capture_output=True,
            timeout=_BUNDLING_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise ToolchainError(f"esbuild did not finish the page in {_BUNDLING_SECONDS} s.") from error
    if done.returncode:
        raise ToolchainError(f"esbuild broke down: {done.stderr.decode(errors='replace')[-1000:]}")
    return json.loads(done.stdout)
