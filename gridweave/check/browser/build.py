"""What goes into the browser stages, and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gridweave.check.verdict import AcceptanceResult, Coverage, Diagnostic, ScenarioResult, StageResult
from gridweave.record import Record

CHECKED = "gridweave:checked"
"""The id of the file under check."""
PLACE_OF_A_PAGE = "gridweave:page"
"""Where the innermost layout shows its page."""
SERVER = "gridweave:server"
"""The id of whatever only a server can load."""


class Handled(Record):
    """An element that is given handlers."""

    site: tuple[int, int]
    blocks: frozenset[int]
    """Theirs, and those of the functions that they name."""
    clears: bool


class Traced(Record):
    """A module's code as it tells the page what it does. Offsets are in the code as it was."""

    script: str
    insertions: list[tuple[int, int]]
    """The offset and length of each."""
    blocks: int
    handlers: list[tuple[int, int]]
    """The first block of each, and its offset."""
    elements: list[Handled]


@dataclass(frozen=True)
class PageModule:
    id: str
    code: str
    """CommonJS with development JSX, not minified."""
    file: str | None = None
    """From the project's root, unless it is the file under check."""
    source_map: str = ""
    shifts: Sequence[Sequence[int]] = ()
    """The line, column and length of each text that was put into the source before it was compiled."""
    links: Mapping[str, str] = field(default_factory=dict)
    probes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    boundaries: Sequence[object] = ()
    usage: Mapping[str, object] = field(default_factory=dict)
    traced: Traced | None = None
    is_served: bool = False


@dataclass(frozen=True)
class Surroundings:
    """As `Workspace` in `esbuild/runtime/scenario/types.ts`."""

    entry: str | None = None
    layouts: Sequence[str] = ()
    places: Sequence[str] = ()
    libraries: Sequence[str] = ()
    handlers: Sequence[str] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    is_project: bool = False
    is_next: bool = False


@dataclass(frozen=True)
class Build:
    code: str
    """The source, as given."""
    modules: Sequence[PageModule]
    """The first is the file under check."""
    css: str
    imports: Collection[str]
    """The prebuilt modules that the page needs."""
    shapes: Mapping[str, object] = field(default_factory=dict)
    surroundings: Surroundings = field(default_factory=Surroundings)

    def for_page(self) -> dict[str, Any]:
        sent = ("id", "links", "probes", "boundaries", "usage")
        around = dict(vars(self.surroundings))
        around |= {"isProject": around.pop("is_project"), "isNext": around.pop("is_next")}
        modules = [{name: getattr(each, name) for name in sent} | {"isServed": each.is_served} for each in self.modules]
        for each, module in zip(self.modules, modules, strict=True):
            module["code"] = each.traced.script if each.traced else each.code
        return {"modules": modules, "shapes": self.shapes, **around}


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
    scenarios: Sequence[ScenarioResult] = ()
    unverified: str | None = None
    """Why a component could not be run."""
    classes: Sequence[LiveClass] = ()
    defined_classes: frozenset[str] = frozenset()
    """Named by a style sheet that the component or a library put in the page."""
    screenshot: bytes | None = None
    hung: bool = False
    has_mounted: bool = False
    components: Mapping[str, bool] = field(default_factory=dict)
    """By name, whether each was seen at work."""
    guessed: frozenset[str] = frozenset()
    """The scenarios with an input that no type of the code's own describes."""
    tests: Sequence[AcceptanceResult] = ()
    coverage: Coverage | None = None
