"""What the page reports. The other side of these shapes is in `esbuild/runtime`."""

from typing import Literal

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from gridweave.check.browser.positions import Position
from gridweave.record import Record

Refusal = Literal["gone", "disabled", "covered"]


class _Reported(Record):
    model_config = ConfigDict(alias_generator=to_camel)


class Problem(_Reported):
    kind: Literal["thrown", "rejected", "caught", "endless", "console", "request"]
    name: str
    message: str
    frames: list[Position]
    site: Position | None
    """The element that React was working on. Unlike frames, it is a position in the source."""
    child: int | None
    """Which of that element's children is at fault."""
    update_frames: list[Position]
    component_frames: list[Position]


class Control(_Reported):
    id: int
    kind: Literal["button", "link", "toggle", "option", "text", "select", "slider", "file", "area", "hover"]
    type: str
    names: list[str]
    nicknames: list[str]
    site: Position | None
    disabled: bool
    checked: bool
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


class PageSnapshot(_Reported):
    """The page after something was done to it, and what happened since it was last looked at."""

    problems: list[Problem]
    text: str
    """As a person reads it in a thorough look. Otherwise, only enough to tell states apart."""
    odd: list[tuple[str, Position | None]]
    """Text such as NaN, with the element that shows it."""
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


class Overflow(_Reported):
    width: int
    site: Position | None


class Resized(_Reported):
    overflow: Overflow | None
    controls: list[Control]


class Mounted(_Reported):
    found: bool
    candidates: list[str]


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
