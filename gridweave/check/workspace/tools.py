"""The stages' tools for a project. What differs from the built-in stack is how a file's imports and types are found."""

import copy
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.given import Given
from gridweave.check.location import ProjectLocation
from gridweave.check.protocol import Excerpt, Offer, ProjectOffer
from gridweave.check.static import bundle
from gridweave.check.static.links import Links
from gridweave.check.static.tools import Tools
from gridweave.check.static.typescript import hook_types
from gridweave.check.tools.recent import Recent
from gridweave.check.tools.stack import COMPILER_OPTIONS, Stack
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.workspace import next_server, offer
from gridweave.check.workspace.excerpts import choose_excerpts
from gridweave.check.workspace.graph import OPEN
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.linking import Linker
from gridweave.check.workspace.packages import declared, module_folders
from gridweave.check.workspace.scripts import DEFINE, Scripts, language_of
from gridweave.check.workspace.tree import SCRIPTS, Tree
from gridweave.check.workspace.types import Programs
from gridweave.check.workspace.vendor import Vendor

_TOOLING = re.compile(
    r"@types/|@tailwindcss/|(?:tailwindcss|typescript|vite|postcss|autoprefixer|eslint|react-scripts)\b"
    "|tw-animate-css|prisma$|sharp$"
)
_MOST_VIEWS = 3
_MOST_DESCRIBED = 2000


class ProjectTools(Tools):
    def __init__(self, layout: Layout, tree: Tree, built_in: Path) -> None:
        stack = _stack_of(layout, tree, built_in)
        super().__init__(stack, Toolchain(built_in / "esbuild/toolchain/main.mjs", stack))
        self._layout = layout
        self.imports, self.programs = ImportMap(layout, tree), Programs(layout, tree)
        self.scripts = Scripts(self.toolchain)
        self.linker = Linker(layout, Vendor(layout, built_in, self.toolchain), self.scripts, self.tailwind, stack)
        self.inputs: Recent[object] = Recent(_MOST_DESCRIBED)
        """What files take from outside."""
        self._colours: list[str] | None = None
        self._views = {tree.version: self}

    def seeing(self, tree: Tree) -> "ProjectTools":
        """The same warm tools, for the files as they are there."""
        if not (view := self._views.pop(tree.version, None)):
            view = copy.copy(self)
            view.imports, view.programs = ImportMap(self._layout, tree), Programs(self._layout, tree)
        self._views[tree.version] = view
        if len(self._views) > _MOST_VIEWS:
            del self._views[next(iter(self._views))]
        return view

    def name_of(self, source: Source) -> str | None:
        return self._name_of(source) if source.place and source.place.file else None

    def saved(self, source: Source) -> Source | None:
        tree, name = self.imports.tree, self._name_of(source)
        if not source.is_existing or name not in tree or tree.text(name).splitlines() == source.text.splitlines():
            return None
        return Source(tree.text(name), source.language, source.place, given=source.given)

    async def compile(self, source: Source) -> bundle.Compiled:
        compiled = await bundle.compile_source(source, self.toolchain, define=DEFINE)
        if source.is_existing and any("Top-level await" in each.diagnostic.message for each in compiled.errors):
            # Valid in the project's build. Such a file is not mounted.
            return replace(await bundle.compile_source(source, self.toolchain, format="esm"), script="")
        return compiled

    def program(self, source: Source) -> dict[str, Any]:
        return self.programs.for_checking(self._name_of(source))

    async def link(self, syntax: Syntax, script: str) -> Links:
        return await self.linker.link(syntax, script, self._name_of(syntax.source), self.imports)

    async def excerpts(self, source: Source, task: str, room: int) -> list[Excerpt]:
        file = self._name_of(source)
        hooks = partial(hook_types, toolchain=self.toolchain, project=self.programs.of(file))
        return await choose_excerpts(task, source.code, file, room, self.imports, self.scripts, hooks)

    async def offer(self, source: Source, task: str) -> Offer:
        file, imports = self._name_of(source), self.imports
        if self._colours is None:
            self._colours = await offer.own_colours(self.tailwind) if self.stack.tailwind else []
        project = ProjectOffer(
            files=await offer.offered_files(task, source.code, file, imports, self.scripts),
            colours=self._colours,
            file=file if source.place and source.place.file else None,
            is_existing=source.is_existing,
            uses=offer.uses_of(file, imports),
            has_server_components=next_server.may_be_served(file, imports),
        )
        return Offer(self.stack.packages, self.stack.tailwind, project)

    def source(self, name: str, given: Given | None = None) -> Source:
        """One of the project's files."""
        place = ProjectLocation(project=self._layout.root, file=self._layout.root / name, existing=True)
        return Source(self.imports.tree.text(name), "jsx" if language_of(name) == "jsx" else "tsx", place, given=given)

    def _name_of(self, source: Source) -> str:
        """Its path from the project's root."""
        if source.place and source.place.file:
            name = source.place.file.relative_to(self._layout.root).as_posix()
            return name if name.endswith(SCRIPTS) else f"{name}.{source.language}"
        return Path(self._layout.home, f"GridweaveComponent.{source.language}").as_posix()


def _stack_of(layout: Layout, tree: Tree, built_in: Path) -> Stack:
    installed = layout.installed
    linked = [each.folder for each in installed.values() if not each.folder.is_relative_to(layout.root)]
    # A package that is linked in from elsewhere finds its own packages there.
    outside = [next((p for p in reversed(each.parents) if p.name == "node_modules"), each) for each in linked]
    at_run_time = dict.fromkeys(["react", *declared(layout.manifest, "dependencies", "peerDependencies")])
    return Stack(
        root=layout.root,
        readable=tuple(dict.fromkeys(map(str, [*module_folders(layout.root), *outside]))),
        modules={name: replace(OPEN, package=name, version=each.version) for name, each in installed.items()},
        featured=tuple(name for name in at_run_time if name in installed and not _TOOLING.match(name)),
        aliases={},
        declarations=(),
        compiler_options=COMPILER_OPTIONS,
        sheet=layout.sheet,
        prebuilt=built_in / "prebuilt",
        tailwind=layout.tailwind,
        tailwind_config=layout.root / layout.tailwind_config if layout.tailwind_config else None,
        is_project=True,
        overlay=tree.overlaid(layout.theme_files),
    )
