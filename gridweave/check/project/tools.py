"""The stages' tools for a project. What differs from the built-in stack is how a file's imports and types are found."""

import asyncio
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from gridweave.check.code import component
from gridweave.check.code.imports import module_requests, requested_module
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.findings import Finding, Reporter
from gridweave.check.hints.adviser import package_of
from gridweave.check.hints.catalogue import Catalogue
from gridweave.check.project import excuses
from gridweave.check.project.assets import classes_in
from gridweave.check.project.graph import MOUNTED, OPEN, Graph, is_package_path, requiring
from gridweave.check.project.layout import Layout
from gridweave.check.project.packages import declared, module_folders
from gridweave.check.project.scripts import DEFINE, REQUIRE, Scripts
from gridweave.check.project.tree import SCRIPTS, SHEETS, Tree, read_source
from gridweave.check.project.types import program_for
from gridweave.check.project.vendor import Vendor
from gridweave.check.protocol import Offer
from gridweave.check.static import bundle
from gridweave.check.static.analysis import Tools
from gridweave.check.static.links import Links
from gridweave.check.tools.stack import COMPILER_OPTIONS, Module, Stack
from gridweave.check.tools.toolchain import Toolchain

_SHARED = re.compile(r"(?:^|/)(?:components|ui|lib|hooks|utils)(?:/|\.)")
_MOST_OFFERED = 300
_TOOLING = re.compile(
    r"@types/|@tailwindcss/|(?:tailwindcss|typescript|vite|postcss|autoprefixer|eslint|react-scripts)\b"
)
_STANDS_ALONE = frozenset({"no-export", "no-default-export", "requires-props"})


class ProjectTools(Tools):
    def __init__(self, layout: Layout, tree: Tree, built_in: Path) -> None:
        installed = layout.installed
        linked = [each.folder for each in installed.values() if not each.folder.is_relative_to(layout.root)]
        folders = module_folders(layout.root)
        # A package that is linked in from elsewhere finds its own packages there.
        outside = [next((p for p in reversed(each.parents) if p.name == "node_modules"), each) for each in linked]
        at_run_time = dict.fromkeys(["react", *declared(layout.manifest, "dependencies", "peerDependencies")])
        stack = Stack(
            root=layout.root,
            readable=tuple(dict.fromkeys(map(str, [*folders, *outside]))),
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
        )
        super().__init__(stack, Toolchain(built_in / "esbuild/toolchain/main.mjs", stack))
        self.tree = tree
        """Whoever uses these tools first puts the files as they are now here."""
        self._layout = layout
        self._vendor = Vendor(layout, built_in, self.toolchain)
        self._scripts = Scripts(self.toolchain)
        self._theme: str | None = None
        self._specifier_for = cache(layout.specifier_for)
        sheets = [name for name in tree.ending(*SHEETS) if ".module." not in name]
        self._classes = frozenset(each for name in sheets for each in classes_in(tree.text(name)))

    async def compile(self, source: Source) -> bundle.Compiled:
        compiled = await bundle.compile_source(source, self.toolchain, define=DEFINE)
        if source.is_existing and any("Top-level await" in each.diagnostic.message for each in compiled.errors):
            # Valid in the project's build. Such a file is not mounted.
            return replace(await bundle.compile_source(source, self.toolchain, format="esm"), script="")
        return compiled

    def program(self, source: Source) -> dict[str, Any]:
        return program_for(self._name_of(source), self._layout, self.tree)

    async def offer(self, source: Source) -> Offer:
        files = await self._offered_files(self._name_of(source), self.tree)
        components = {
            specifier: names
            for specifier, module in files.items()
            if (names := sorted(name for name in module.exports if re.match(r"[A-Z][a-z]|default$|cn$", name)))
        }
        return Offer(self.stack.packages, self.stack.tailwind, components)

    async def link(self, syntax: Syntax, script: str) -> Links:
        source, tree = syntax.source, self.tree
        graph = Graph(self._layout, tree, self._vendor, self._scripts, self._name_of(source))
        for specifier, importer in self._layout.global_sheets:
            await graph.follow(specifier, importer)
        if self._theme is None:
            self._theme = await self.tailwind.build(())
        modules, faults = await self._follow_imports(syntax, script, graph)
        not_rendered, has_preview = await self._plan(syntax, script, graph) if source.is_existing else (None, False)
        prebuilt = await self._vendor.holding(() if not_rendered else graph.packages, tree)
        listed = {key: each for key, each in prebuilt.modules.items() if each.package in self.stack.modules}
        offered = await self._offered_files(graph.file, tree)
        modules = {**self.stack.modules, **modules, **offered, **listed}
        sheets = {file: read_source(file) for file in graph.sheets if file != self.stack.sheet}
        imported_text = "\n".join(each.text for each in graph.scripts.values())
        may_be_excused = source.is_existing and not has_preview
        return Links(
            Catalogue(replace(self.stack, modules=modules, prebuilt=prebuilt.folder)),
            tuple(sorted(graph.packages)),
            sources=graph.sources,
            css="\n".join(re.sub(r"@import[^\n]*;", "", each) for each in sheets.values()),
            words=frozenset().union(*(each.words for each in graph.scripts.values())),
            classes=self._classes.union(*map(classes_in, [self._theme, *sheets.values()])),
            is_written_elsewhere=lambda word: any(
                word in tree.text(name) for name in tree.ending(*SCRIPTS, ".css", ".html") if name != graph.file
            ),
            faults=tuple(faults),
            waived=await self._waived(syntax, graph),
            not_rendered=not_rendered,
            excuse=lambda error: excuses.after_failing(error, syntax, imported_text) if may_be_excused else None,
        )

    async def _follow_imports(
        self, syntax: Syntax, script: str, graph: Graph
    ) -> tuple[dict[str, Module], list[Finding]]:
        """The modules that the file's specifiers stand for, and what is wrong behind them."""
        modules: dict[str, Module] = {}
        faults, report = [], Reporter("bundle", syntax.source)
        at_run_time = set(REQUIRE.findall(script))
        for request in module_requests(syntax):
            specifier = requested_module(request)
            if not specifier or specifier in modules or not self._may_import(specifier, syntax.source, graph):
                continue
            # An import that is erased must exist, but nothing behind it runs.
            is_erased = specifier not in at_run_time
            followed = Graph(self._layout, graph.tree, self._vendor, self._scripts, graph.file) if is_erased else graph
            seen_faults, seen_obstacles = len(graph.faults), len(graph.obstacles)
            if target := await followed.follow(specifier, graph.file):
                modules[specifier] = replace(target.module, subpath=True)
                if target.id != specifier and not is_erased:
                    graph.sources[specifier] = f"module.exports = {requiring(target.id)};"
            elif is_erased and is_package_path(specifier) and self._has_types(package_of(specifier)):
                modules[specifier] = OPEN
            problems = graph.faults[seen_faults:] + (
                [] if syntax.source.is_existing else graph.obstacles[seen_obstacles:]
            )
            if problems:
                message, hint = f"{specifier} cannot be loaded: {problems[0]}", "Correct that file, or do without it."
                faults.append(report("broken-import", message, hint, at=request["start"], subject=specifier))
        return modules, faults

    def _may_import(self, specifier: str, source: Source, graph: Graph) -> bool:
        """New code keeps to the packages that the project lists. The others are there by chance."""
        path, package = specifier.partition("?")[0], package_of(specifier)
        return source.is_existing or self._has_types(package) or bool(self._layout.find(path, graph.file, graph.tree))

    def _has_types(self, package: str) -> bool:
        return bool({package, f"@types/{package.lstrip('@').replace('/', '__')}"} & self._layout.installed.keys())

    async def _plan(self, syntax: Syntax, script: str, graph: Graph) -> tuple[str | None, bool]:
        """Why an existing file is not rendered, and whether it is run from a preview file."""
        stem, seen_faults = re.sub(r"\.\w+$", "", graph.file), len(graph.faults)
        preview = next((name for each in (".tsx", ".jsx") if (name := f"{stem}.preview{each}") in graph.tree), None)
        if preview and (target := await graph.follow(f"/{preview}", graph.file)):
            graph.sources[MOUNTED] = f"module.exports = {requiring(target.id)};"
            graph.obstacles += graph.faults[seen_faults:]
        elif reason := excuses.before_running(syntax, graph.file, is_next=self._layout.is_next):
            return reason, False
        if not script or "import_meta.glob" in script or None in map(requested_module, module_requests(syntax)):
            return "it loads modules in a way that needs the project's own build", False
        return next(iter(graph.obstacles), None), bool(preview)

    async def _waived(self, syntax: Syntax, graph: Graph) -> frozenset[str]:
        if not syntax.source.is_existing:
            return frozenset()
        # An edit that leaves a file with no export at all has lost its component.
        if not component.exported_values(syntax) and graph.file in graph.tree:
            on_disk = await self._scripts.get(graph.file, graph.tree)
            if on_disk.module.exports and not on_disk.module.is_open:
                return frozenset()
        return _STANDS_ALONE | {"dynamic-import"}

    async def _offered_files(self, importer: str, tree: Tree) -> dict[str, Module]:
        """The project's shared code, for hints and for the model, with the basic parts first."""
        names = [
            name
            for name in tree.ending(".tsx", ".jsx", ".ts", ".js")
            if _SHARED.search(name) and name != importer and not re.search(r"\.(?:d|preview)\.", name)
        ]
        names = [name for name in names if not excuses.TEST_FILE.search(name)]
        names = sorted(names, key=lambda name: ("/ui/" not in name, name.count("/")))[:_MOST_OFFERED]
        await asyncio.gather(*(self._scripts.get(name, tree) for name in names if not self._scripts.has(name, tree)))
        return {self._specifier_for(name, importer): (await self._scripts.get(name, tree)).module for name in names}

    def _name_of(self, source: Source) -> str:
        if source.place and source.place.file:
            name = source.place.file.relative_to(self._layout.root).as_posix()
            return name if name.endswith(SCRIPTS) else f"{name}.{source.language}"
        return Path(self._layout.home, f"GridweaveComponent.{source.language}").as_posix()
