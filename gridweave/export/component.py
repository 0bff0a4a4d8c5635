"""What every format needs to know of a component, or why it cannot be exported."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NoReturn

from gridweave.check.code.component import mounted_component, mounted_export
from gridweave.check.code.imports import module_requests, requested_module
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.findings import Finding, listed
from gridweave.check.hints.adviser import is_file
from gridweave.check.judge import Judge
from gridweave.check.reply import intake
from gridweave.check.static.links import Links
from gridweave.check.workspace.graph import Graph
from gridweave.check.workspace.linking import ProjectLinks
from gridweave.errors import InputError
from gridweave.export.mounting import Mounting, mounting_of

_LONGEST_NAME = 60
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")


@dataclass(frozen=True)
class Component:
    syntax: Syntax
    export: str
    """The name that it is exported by, or `default`."""
    name: str
    links: Links
    mounting: Mounting

    @property
    def graph(self) -> Graph | None:
        """What it leads to in its project, if it has one."""
        return self.links.graph if isinstance(self.links, ProjectLinks) else None

    @property
    def source(self) -> Source:
        return self.syntax.source

    @property
    def code(self) -> str:
        """Without the blank lines that stand in for a reply's prose."""
        return self.source.for_tools["code"].strip() + self.source.newline

    @property
    def slug(self) -> str:
        return slug_of(self.name)

    @property
    def path(self) -> str:
        """Its file's, in an export. In a project it keeps its folder, so that its relative imports hold."""
        name = f"{self.slug}.{self.source.language}"
        if not self.graph:
            return f"src/components/{name}"
        has_a_file = self.source.place and self.source.place.file
        return self.graph.file if has_a_file else str(PurePosixPath(self.graph.file).with_name(name))

    @property
    def imports(self) -> list[str]:
        """Those of types too."""
        return sorted({each for each in map(requested_module, module_requests(self.syntax)) if each})

    @property
    def import_clause(self) -> str:
        """Binds it to the name `Component`."""
        return "Component" if self.export == "default" else f"{{ {self.export} as Component }}"


async def read_component(source: Source, judge: Judge, *, is_shown: bool) -> Component:
    async def parses(candidate: Source) -> bool:
        return not (await judge.parse(candidate)).errors

    found = await intake.from_file(source, parses)
    if found.failure:
        _refuse([found.failure], source)
    analysis = await judge.analyse(
        Source(found.source.code, found.source.language, source.place, is_generated=True), "bundle"
    )
    if not (analysis.compiled and analysis.syntax):
        _refuse(analysis.findings, source)
    # A project's file may have several components, and is then named after itself.
    export = mounted_export(analysis.syntax) or "default"
    unnamed = source.place.file.stem if source.place and source.place.file else "Component"
    mounted = mounted_component(analysis.syntax)
    declared = mounted.name if mounted and mounted.name.isidentifier() else unnamed
    name, graph = declared if export == "default" else export, getattr(analysis.links, "graph", None)
    mounting = await mounting_of(analysis.syntax, graph)
    if is_shown and not (mounting.preview or mounting.obstacle):
        sample = await judge.sample(analysis, export)
        mounting = replace(mounting, props=sample.props, obstacle=sample.obstacle)
    return Component(analysis.syntax, export, name, analysis.links, mounting)


def slug_of(name: str) -> str:
    """`PricingCard` gives `pricing-card`, which will do for a file, an npm package and a registry item."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(_WORD.findall(plain)).lower()[:_LONGEST_NAME].rstrip("-") or "component"


def _refuse(findings: list[Finding], source: Source) -> NoReturn:
    errors = [each.diagnostic for each in findings]
    unknown = [each.subject for each in errors if each.code == "unknown-file" and each.subject]
    if not source.place and (files := [each for each in dict.fromkeys(unknown) if is_file(each)]):
        raise InputError(
            f"The code cannot be exported: it imports {listed(files, 'and')}, and stands in no project with "
            "installed packages. Export it from within your own project, or move the rest into the one file."
        )
    first = errors[0]
    place = f"line {first.line}: " if first.line else ""
    raise InputError(f"The code does not bundle, so it cannot be exported: {place}{first.message}")
