"""The tools of the static stages, as the built-in stack has them. A project overrides some."""

from typing import Any

from gridweave.check.code.imports import module_requests, requested_module
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.hints.catalogue import Catalogue
from gridweave.check.protocol import Excerpt, Offer
from gridweave.check.static import bundle
from gridweave.check.static.links import Links
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.tools.stack import Stack
from gridweave.check.tools.toolchain import Toolchain


class Tools:
    """What is kept warm for one stack."""

    def __init__(self, stack: Stack, toolchain: Toolchain) -> None:
        self.stack = stack
        self.toolchain = toolchain
        self.catalogue = Catalogue(stack)
        self.tailwind = Tailwind(stack, toolchain)

    def name_of(self, source: Source) -> str | None:
        """The path of its file, from the project's root."""
        return None

    def saved(self, source: Source) -> Source | None:
        """What its file holds now, if that is something else."""
        return None

    async def compile(self, source: Source) -> bundle.Compiled:
        return await bundle.compile_source(source, self.toolchain)

    def program(self, source: Source) -> dict[str, Any] | None:
        """What TypeScript needs to know beyond the stack."""
        return None

    async def link(self, syntax: Syntax, script: str) -> Links:
        """`script` is the file as compiled."""
        requested = dict.fromkeys(map(requested_module, module_requests(syntax)))
        return Links(self.catalogue, tuple(each for each in requested if each and each in self.stack.modules))

    async def excerpts(self, source: Source, task: str, room: int) -> list[Excerpt]:
        return []

    async def offer(self, source: Source, task: str) -> Offer:
        return Offer(self.stack.packages, self.stack.tailwind)
