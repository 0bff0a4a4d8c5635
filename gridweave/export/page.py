"""A component as one HTML file, which asks for nothing else."""

import asyncio
import json
import re
import subprocess
from typing import Any

from gridweave.check.node import child_environment, find_program
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.tools.stack import Stack
from gridweave.errors import InputError, ToolchainError
from gridweave.export.component import Component
from gridweave.export.formats import Document
from gridweave.export.templating import render

# Only a bundler that has hung takes this long.
_BUNDLING_SECONDS = 90


async def standalone_page(component: Component, stack: Stack, tailwind: Tailwind) -> Document:
    imports = [each for each in ("react", "react/jsx-runtime", *component.imports) if each in stack.modules]
    request = {
        **component.source.for_tools,
        "entry": render("page_entry.jsx", component=component),
        "allowed": {each: str(stack.file_of(each) or each) for each in imports},
        "css": await tailwind.build(await tailwind.scan(component.code, imports)),
    }
    built = await asyncio.to_thread(_bundle, request, stack)
    if "errors" in built:
        raise InputError(f"The code does not bundle, so it cannot be exported: {built['errors'][0]}")
    # A "<!--" in the script could hide the element's end from the browser, unless a "-->" follows.
    script = _kept_inside("script", built["script"]) + "//-->"
    page = render("page.html", component=component, script=script, css=_kept_inside("style", built["css"]))
    return Document(f"{component.slug}.html", page)


def _kept_inside(element: str, text: str) -> str:
    """Such text can stand only in a string, a pattern or a comment, where an escaped slash means the same."""
    return re.sub(rf"</(?={element})", r"<\\/", text, flags=re.IGNORECASE)


def _bundle(request: dict[str, Any], stack: Stack) -> Any:
    try:
        done = subprocess.run(
            [find_program("node"), "esbuild/standalone.mjs"],
            input=json.dumps(request).encode(),
            cwd=stack.root,
            env=child_environment(),
            capture_output=True,
            timeout=_BUNDLING_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise ToolchainError(f"esbuild did not finish the page in {_BUNDLING_SECONDS} s.") from error
    if done.returncode:
        raise ToolchainError(f"esbuild broke down: {done.stderr.decode(errors='replace')[-1000:]}")
    return json.loads(done.stdout)
