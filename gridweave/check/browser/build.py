"""What goes into the browser stages, and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from gridweave.check.verdict import Diagnostic, StageResult

CHECKED, MOUNTED = "gridweave:checked", "gridweave:mounted"
"""Among a project's modules: the file being checked, and a preview file that is mounted in its place."""


@dataclass(frozen=True)
class Build:
    code: str
    """The source, as given."""
    script: str
    """CommonJS with development JSX, not minified, with every package left external."""
    source_map: str
    css: str
    imports: Collection[str]
    sources: Mapping[str, str]
    """The modules that are not prebuilt, which are a project's own files: CommonJS, by id."""
    bare_props: Sequence[str]
    """The props that the component reads and has no default for, as the source writes them."""


@dataclass(frozen=True)
class LiveClass:
    """A class that the component's own code put on the live page, and the element that was given it."""

    name: str
    line: int | None
    column: int | None


@dataclass(frozen=True)
class Seen:
    diagnostics: list[Diagnostic]
    stages: list[StageResult]
    classes: list[LiveClass]
    defined_classes: frozenset[str]
    """Named by a style sheet that the component or a library put in the page."""
    screenshot: bytes | None
    hung: bool
