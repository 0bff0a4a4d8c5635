"""From code to an export."""

import asyncio

from gridweave.check.code.source import Source
from gridweave.check.install import ensure_installed
from gridweave.check.judge import Judge
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.static.tools import Tools
from gridweave.check.tools.stack import built_in_stack
from gridweave.check.tools.toolchain import Toolchain
from gridweave.errors import InputError
from gridweave.export.component import read_component
from gridweave.export.formats import Document, Folder, Format
from gridweave.export.page import standalone_page
from gridweave.export.registry import registry_item
from gridweave.export.vite import vite_project


async def export(source: Source, form: Format) -> Document | Folder:
    """Always on the built-in stack, and with a toolchain of its own, so that no check waits for it."""
    if source.place:
        raise InputError(
            f"The code belongs to the project {source.place.project.name}, whose packages, components and theme "
            "an export does not hold. Only code for the built-in stack can be exported."
        )
    root = await asyncio.to_thread(ensure_installed)
    stack = built_in_stack(root)
    toolchain = Toolchain(root / "esbuild/toolchain/main.mjs", stack)
    judge = Judge(Tools(stack, toolchain), browser=None)
    try:
        component = await read_component(source, judge)
        match form:
            case "html":
                return await standalone_page(component, stack, Tailwind(stack, toolchain))
            case "vite":
                return await vite_project(component, judge)
            case "shadcn":
                return registry_item(component, stack)
    finally:
        await judge.close()
