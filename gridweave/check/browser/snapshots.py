"""What the page reports. The other side of these shapes is in `esbuild/runtime`."""

from typing import Any, Literal

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from gridweave.check.browser.behaviour.reports import Report
from gridweave.check.browser.positions import Frame, Position
from gridweave.check.browser.scenario import Form
from gridweave.record import Record

Refusal = Literal["gone", "disabled", "covered"]


class _Reported(Record):
    model_config = ConfigDict(alias_generator=to_camel)


class Problem(_Reported):
    kind: Literal["thrown", "rejected", "caught", "endless", "console", "request"]
    name: str
    message: str
    frames: list[Frame]
    site: Frame | None
    """The element that React was working on. Unlike frames, it is a position in the source."""
    child: int | None
    """Which of that element's children is at fault."""
    update_frames: list[Frame]
    component_frames: list[Frame]
    effect_frames: list[Frame]
    is_inside: bool
    """It happened inside an element that the file under check made."""
    is_ours: bool
    """A page with a network, devices and an origin of its own would not have met it."""
    lacks: list[tuple[str, str | None]]
    """The contexts that the failing component read with no provider above, as in `Observed.missing`."""
    has_just_missed: bool
    is_in_a_package: bool


class Control(_Reported):
    id: int
    kind: Literal["button", "link", "toggle", "option", "text", "select", "slider", "file", "area", "hover"]
    type: str
    names: list[str]
    nicknames: list[str]
    site: Position | None
    maker: Frame | None
    form: Position | None
    submits: bool
    invalid: bool
    purposes: list[str]
    key_handler: Frame | None
    minds_leaving: bool
    disabled: bool
    checked: bool
    is_on: bool | None = None
    """Checked, pressed or selected, if it is of a kind that can be."""
    chosen: str = ""
    """The label of a select's option."""
    value: str
    options: list[str]
    """The labels of a select's options, or the types that a file input accepts."""
    min: float | None
    max: float | None
    layered: bool
    draggable: bool

    @property
    def name(self) -> str:
        return (self.names or self.nicknames or [""])[0]

    def __str__(self) -> str:
        if self.name:
            return f'"{shorten(self.name, 40)}"'
        return f"the {self.type} element" + (f" of line {self.site[0]}" if self.site else "")


class LayoutNews(_Reported):
    """Since the layout was last measured. `esbuild/runtime/layout/changes.ts` explains the fields."""

    parts: list[int]
    styles: list[int]
    withdrawn: list[str]


class Trace(_Reported):
    """What the code did. `esbuild/runtime/trace` explains the fields."""

    ran: list[int]
    gaps: list[tuple[int, int]]
    reaches: list[tuple[int, int]]
    listeners: list[str]
    keys: list[str | int]
    wishes: list[tuple[int, str, bool]]
    focused: int | None


class PageSnapshot(_Reported):
    """The page after something was done to it, and what happened since it was last looked at."""

    problems: list[Problem]
    text: str
    """As a person reads it in a thorough look. Otherwise, only enough to tell states apart."""
    behaviour: Report
    size: int
    """In elements."""
    changed: bool
    kept_state: bool
    """The code set some state to the value that it had, as the button of a tab that is open does."""
    dialogs: list[str]
    stored: str
    """All that is in storage, in the form that a mount takes."""
    classes: list[tuple[str, Position | None]]
    selectors: list[str]
    timeouts: list[tuple[float, float]]
    """Of each that is pending: its delay, and how much of that is left."""
    ticking: bool
    controls: list[Control]
    spoken: list[str]
    trace: Trace
    layout: LayoutNews


class Call(_Reported):
    prop: str
    args: list[Any]


class SentRequest(_Reported):
    method: str
    url: str
    body: Any


class Effects(_Reported):
    """What the component has told the world outside it since the mount."""

    calls: list[Call]
    requests: list[SentRequest]


class Overflow(_Reported):
    width: int
    site: Position | None


class Resized(_Reported):
    overflow: Overflow | None
    controls: list[Control]


class Mounted(_Reported):
    found: bool
    candidates: list[str]


class Observed(_Reported):
    """What has come of a scenario's inputs. `esbuild/runtime/scenario/run.ts` explains the first fields."""

    made_up: bool = False
    guessed: bool = False
    has_texts: bool = False
    has_children: bool = False
    has_session: bool = False
    reads_storage: bool = False
    requests: int = 0
    shell_requests: int = 0
    flags: dict[str, bool] = {}
    picks: int = 1
    forms: list[Form] = []
    answer_forms: list[Form] = []
    reads_state: bool = False
    reads_variables: bool = False
    reads_app: bool = False
    uses_app: bool = False
    place: str | None = None
    redirected: bool = False
    has_strict_mode: bool = False
    props: str = ""
    missing: list[tuple[str, str | None]] = []
    """The contexts that were read with no provider above: an id, and the project's module that made it, if one did."""
    provided: list[str] = []
    """The contexts that its children are given."""
    exports: list[str] = []
    """Those of the file under check that were in the page."""
    sites: list[str] = []
    """Where that file's elements were made, of those that were in the page."""
    later_requests: int = 0
    """Those that using it led to."""

    def then(self, later: "Observed") -> "Observed":
        """Both together. Exploring may have mounted the scenario afresh."""
        either = {
            name: getattr(self, name) or getattr(later, name)
            for name in ("made_up", "guessed", "reads_state", "reads_variables")
        }
        both = {name: list({*getattr(self, name), *getattr(later, name)}) for name in ("missing", "exports", "sites")}
        requests = max(later.requests - self.requests, self.later_requests)
        return self.model_copy(update=either | both | {"later_requests": requests})


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
