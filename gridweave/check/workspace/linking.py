"""What one file's imports lead to in a project."""

import re
from dataclasses import dataclass, replace
from functools import partial

from gridweave.check.code.imports import imported_names, module_requests, requested_module
from gridweave.check.code.syntax import Syntax, name_of
from gridweave.check.findings import Finding, Reporter
from gridweave.check.hints.adviser import package_of
from gridweave.check.hints.catalogue import Catalogue
from gridweave.check.static.links import Links
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.tools.stack import Module, Stack
from gridweave.check.workspace import next_server
from gridweave.check.workspace.assets import classes_in
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.graph import OPEN, Graph, is_package_path
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.offer import shared_files
from gridweave.check.workspace.outline import with_what_it_names
from gridweave.check.workspace.packages import types_package
from gridweave.check.workspace.scripts import REQUIRE, Scripts
from gridweave.check.workspace.tree import SHEETS
from gridweave.check.workspace.vendor import Vendor

_ONE_COMPONENT = frozenset({"no-export", "no-default-export"})
_MOST_SUGGESTED = 500


@dataclass(frozen=True, kw_only=True)
class ProjectLinks(Links):
    graph: Graph
    imports: ImportMap


@dataclass
class Linker:
    layout: Layout
    vendor: Vendor
    scripts: Scripts
    tailwind: Tailwind
    stack: Stack
    _defined_classes: frozenset[str] | None = None

    async def link(self, syntax: Syntax, script: str, file: str, imports: ImportMap) -> Links:
        source, tree = syntax.source, imports.tree
        graph = Graph(self.layout, tree, self.vendor, self.scripts, file)
        for specifier, importer in self.layout.global_sheets:
            await graph.follow(specifier, importer)
        imported, faults = await self._follow_imports(syntax, script, graph)
        if source.place and source.place.file:
            faults += await next_server.missing_directive(syntax, file, imports, self.scripts)
        # A server's packages are never built.
        is_a_client_s = syntax.all("JSXElement") and not (self.layout.is_next and '"use client";' not in script)
        prebuilt = await self.vendor.holding(graph.packages if is_a_client_s or not source.is_existing else (), imports)
        if not source.is_existing and (unbuilt := min(graph.packages & self.vendor.unbuildable, default=None)):
            said = f"{unbuilt} cannot be built for a browser without the project's own tools"
            faults.append(Reporter("bundle", source)("broken-import", said, "Do without it.", at=None, subject=unbuilt))
        listed = {key: each for key, each in prebuilt.modules.items() if each.package in self.stack.modules}
        modules = {**self.stack.modules, **imported, **self._suggested(imported, graph), **listed}
        sheets = [graph.tree.read(each) for each in graph.sheets if each != self.stack.sheet]
        return ProjectLinks(
            Catalogue(replace(self.stack, modules=modules, prebuilt=prebuilt.folder)),
            tuple(sorted(graph.packages)),
            graph=graph,
            imports=imports,
            css=self.css_of(graph),
            words=frozenset().union(*(each.words for each in graph.scripts.values())),
            classes=(await self._classes(graph)).union(*map(classes_in, sheets)),
            is_written_elsewhere=lambda word: bool(imports.mentioning(re.compile(re.escape(word))) - {file}),
            faults=tuple(faults),
            waived=await self._waived(syntax, graph),
            is_copied=source.is_existing and not source.is_generated and self.layout.is_copied(file, tree),
            with_declaration=partial(self._with_declaration, syntax=syntax, graph=graph),
        )

    def css_of(self, graph: Graph) -> str:
        """Besides what Tailwind builds."""
        sheets = [graph.tree.read(each) for each in graph.sheets if each != self.stack.sheet]
        return "\n".join(re.sub(r"@import[^\n]*;", "", each) for each in sheets)

    async def _follow_imports(
        self, syntax: Syntax, script: str, graph: Graph
    ) -> tuple[dict[str, Module], list[Finding]]:
        """The modules that the file's specifiers stand for, and what is wrong behind them."""
        modules: dict[str, Module] = {}
        source, faults = syntax.source, []
        at_run_time = set(REQUIRE.findall(script))
        for request in module_requests(syntax):
            specifier = requested_module(request)
            if not specifier or specifier in modules or not (source.is_existing or self._is_listed(specifier, graph)):
                continue
            # An import that is erased must exist, but nothing behind it runs.
            is_erased = specifier not in at_run_time
            followed = Graph(self.layout, graph.tree, self.vendor, self.scripts, graph.file) if is_erased else graph
            seen_faults, seen_obstacles = len(graph.faults), len(graph.obstacles)
            if target := await followed.follow(specifier, graph.file):
                modules[specifier] = replace(target.module, subpath=True)
            elif is_erased and is_package_path(specifier) and self._has_types(package_of(specifier)):
                modules[specifier] = OPEN
            report = partial(Reporter("bundle", source), "broken-import", at=request["start"], subject=specifier)
            hint = "Correct that file, or do without it."
            for name, line, fault in graph.faults[seen_faults:][:1]:
                found = report(f"{specifier} cannot be loaded: {name}, line {line}: {fault}", hint)
                elsewhere = {"file": name, "imported": True, "line": line, "column": None, "message": fault}
                is_theirs = source.is_existing and not source.is_generated
                faults.append(Finding(found.diagnostic.model_copy(update=elsewhere)) if is_theirs else found)
            for obstacle in [] if source.is_existing else graph.obstacles[seen_obstacles:][:1]:
                faults.append(report(f"{specifier} cannot be loaded: {obstacle}", hint))
        return modules, faults

    def _is_listed(self, specifier: str, graph: Graph) -> bool:
        """New code keeps to the project's files and the packages that it lists. The others are there by chance."""
        path = specifier.partition("?")[0]
        return self._has_types(package_of(specifier)) or bool(self.layout.find(path, graph.file, graph.tree))

    def _has_types(self, package: str) -> bool:
        return bool({package, types_package(package)} & self.layout.installed.keys())

    def _suggested(self, imported: dict[str, Module], graph: Graph) -> dict[str, Module]:
        """The project's shared code, from which hints and fixes may import."""
        modules = {}
        for name in shared_files(graph.tree)[:_MOST_SUGGESTED]:
            if name != graph.file:
                specifier = self.layout.specifier_for(name, graph.file)
                known = imported.get(specifier) or Module(frozenset(glance(graph.tree, name).values))
                modules[specifier] = replace(known, subpath=False)
        return modules

    async def _classes(self, graph: Graph) -> frozenset[str]:
        """Those that the theme or any global sheet defines. A change to one of these makes new tools."""
        if self._defined_classes is None:
            sheets = [graph.tree.text(name) for name in graph.tree.ending(*SHEETS) if ".module." not in name]
            self._defined_classes = frozenset().union(*map(classes_in, [await self.tailwind.build(()), *sheets]))
        return self._defined_classes

    async def _waived(self, syntax: Syntax, graph: Graph) -> frozenset[str]:
        if not syntax.source.is_existing:
            return frozenset()
        # An edit that leaves a file with no export at all has lost its component.
        exports = syntax.all("ExportDefaultDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
        if all(each.get("exportKind") == "type" for each in exports) and graph.file in graph.tree:
            on_disk = await self.scripts.get(graph.file, graph.tree)
            if on_disk.module.exports and not on_disk.module.is_open:
                return frozenset()
        return _ONE_COMPONENT | {"dynamic-import"}

    async def _with_declaration(self, finding: Finding, syntax: Syntax, graph: Graph) -> Finding:
        """TypeScript says that a prop is wrong, but seldom which props there are."""
        said = finding.diagnostic
        if said.code not in ("unknown-property", "missing-property"):
            return finding
        at = syntax.source.index_of(said.line, said.column)
        names = {
            name_of(tag["name"])
            for tag in syntax.all("JSXOpeningElement")
            if at in (tag["name"]["start"], *(each["start"] for each in tag["attributes"]))
        }
        for each in imported_names(syntax):
            if each.local in names and (file := self.layout.find(each.module, graph.file, graph.tree)):
                lines = with_what_it_names(each.name, await self.scripts.outline(file, graph.tree))
                hint = f"{each.module} declares: {'; '.join(lines)}" if lines else said.hint
                return replace(finding, diagnostic=said.model_copy(update={"hint": hint}))
        return finding
