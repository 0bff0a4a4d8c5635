"""What the page finds wrong with its layout, and how that is told. The rules are in `esbuild/runtime/layout`."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from gridweave.check.browser.positions import Frame, Location
from gridweave.check.verdict import Diagnostic
from gridweave.record import Record

View = Literal["as-used", "narrowed", "dark"]

_WORDING = {
    "text-overlap": (
        "{what} is drawn over {other}",
        "Keep both in the flow and let them wrap or truncate, or give what is on top a background.",
    ),
    "text-cut-off": (
        "{what} is cut off at the {edge} edge of {of}, with no ellipsis and no scrolling",
        "Let it wrap or let its container grow, or add truncate or overflow-auto.",
    ),
    "covered": (
        "{what} is covered by {other}",
        "Leave room for both, or correct their z-index. Give a decoration pointer-events-none.",
    ),
    "out-of-reach": (
        "{what} is beyond the {edge} edge of {of}, and cannot be scrolled to",
        "Let the container wrap or scroll. A tall dialog needs max-h-[85vh] and overflow-y-auto.",
    ),
    "no-size": (
        "{what} has no {size}, so it does not show",
        "Give it or its parent a fixed {size}. A percentage of a parent that has no set {size} is zero.",
    ),
    "unreadable-text": (
        "{what} cannot be read: it is {ink} on {ground}, a contrast of {ratio} to 1",
        "Set the text's colour and its background as a pair: both from the theme, or both fixed.",
    ),
    "invalid-css": ("The browser throws away {what}, since {why}", "Write a valid value, with its unit if it has one."),
}


class _Reported(Record):
    model_config = ConfigDict(alias_generator=to_camel)


class Defect(_Reported):
    key: str
    """The same for the same fault of the same line."""
    code: str
    facts: dict[str, str]
    is_sure: bool
    """Otherwise it may be meant, or do no harm."""
    site: Frame


class Measured(_Reported):
    defects: list[Defect]
    width: int
    has_theme_switch: bool


@dataclass(frozen=True)
class Sighting:
    """A defect, where it was seen."""

    defect: Defect
    at: Location | None
    where: str
    """The window and the steps, as the end of a sentence."""

    @property
    def diagnostic(self) -> Diagnostic:
        message, hint = (each.format_map(self.defect.facts) for each in _WORDING[self.defect.code])
        line, column, file = self.at or (None, None, None)
        return Diagnostic(
            stage="layout",
            code=self.defect.code,
            severity="error" if self.defect.is_sure else "warning",
            line=line,
            column=column,
            file=file,
            imported=file is not None,
            message=f"{message[0].upper()}{message[1:]}{self.where}.",
            hint=hint,
            subject=self.defect.facts["what"] if self.defect.code == "invalid-css" else "",
        )
