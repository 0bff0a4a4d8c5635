"""What a person would try on each kind of control."""

import re
import string
from dataclasses import dataclass
from typing import Literal

from gridweave.check.browser.page import Action
from gridweave.check.browser.snapshots import Control

_MOST_OPTIONS = 8
# By a field's `type`, `inputmode` or `autocomplete`, whose values HTML defines.
_BY_TOKEN = {
    "email": "ada@example.com",
    "password": "Correct-horse-42!",
    "url": "https://example.com",
    "tel": "2025550142",
    "date": "2026-07-15",
    "time": "14:30",
    "datetime-local": "2026-07-15T14:30",
    "month": "2026-07",
    "week": "2026-W29",
    "color": "#3366cc",
    "cc-number": "4242424242424242",
    "cc-exp": "12/29",
    "cc-csc": "123",
    "postal-code": "94103",
    "one-time-code": "123456",
}
_OTHER_TEXTS = (
    "Sample text that goes on for long enough to describe the thing in some detail",
    "12",
    *(_BY_TOKEN[each] for each in ("email", "url", "tel", "one-time-code", "date", "cc-number")),
    "ab",
)
_OTHERS_BY_TYPE = {"number": ("1", "25", "100", "2026"), "date": ("1990-05-20", "2026-08-20")}
# Matches nothing in a search, is no number, and is no valid pattern.
_STRAY_TEXT = "zq ("
_PLAIN_TEXT_FILES = {".txt", ".md", "text/plain", "text/markdown"}


@dataclass(frozen=True)
class Move:
    action: Action | Literal["mount", "key", "scroll", "wait", "narrow", "reload"]
    value: str = ""

    def told(self, control: Control | None) -> str:
        match self.action:
            case "fill":
                return f'type "{self.value}" in {control}' if self.value else f"clear {control}"
            case "choose":
                return f'choose "{self.value}" in {control}'
            case "slide":
                return f"move {control} to {self.value}"
            case "upload":
                return f"choose the file {self.value} in {control}"
            case "hover":
                return f"point at {control}"
            case "leave" | "drag":
                return f"{self.action} {control}"
            case "key":
                return f"press {self.value}" + (f" in {control}" if control else "")
            case "scroll":
                return "scroll to the end"
            case "wait":
                return f"wait {self.value}"
            case "narrow":
                return "narrow the window to a phone's width"
            case "reload":
                return "reload the page"
            case _:
                return f"click {control}"


PRESS = Move("press")
LEAVE = Move("leave")
ENTER = Move("key", "Enter")


def is_pressed(control: Control) -> bool:
    return control.kind not in ("text", "select", "slider", "file", "hover")


def is_switch(control: Control) -> bool:
    return control.type in ("checkbox", "switch")


def stray_move(control: Control) -> Move | None:
    """For a field that takes any text."""
    return Move("fill", _STRAY_TEXT) if control.kind == "text" and control.type in ("text", "textarea") else None


def moves_for(control: Control) -> list[Move]:
    """For a control that is not pressed. Those for a field are what it should withstand."""
    match control.kind:
        case "text":
            return [Move("fill", text) for text in _odd_texts(control)]
        case "select":
            return _choices(control)
        case "slider":
            low, high = control.min or 0, 100 if control.max is None else control.max
            return [Move("slide", _plain(value)) for value in (low, high)]
        case "file":
            return [Move("upload", name)] if (name := _sample_file(control)) else []
        case _:
            # An imported part may have made a plain element the trigger of a dialog.
            return [Move("hover"), *[PRESS] * bool(control.maker)]


def usual_text(control: Control, ordinal: int) -> str:
    """Fields get different texts where they can, so that a comparison shows which of them it is about."""
    if control.type == "number":
        usual = max(12 + ordinal, control.min or 0)
        return _plain(usual if control.max is None else min(usual, control.max))
    if by_token := next((_BY_TOKEN[each] for each in (control.type, *control.purposes) if each in _BY_TOKEN), None):
        return by_token
    if {"numeric", "decimal"} & {*control.purposes} or re.fullmatch(r"[\d.]+", control.value):
        return str(12 + ordinal)
    return f"Sample text {string.ascii_lowercase[ordinal % 26]}" if ordinal else "Sample text"


def other_texts(control: Control) -> list[str]:
    """For a field that has refused the usual text without showing why."""
    return [each for each in _OTHERS_BY_TYPE.get(control.type, _OTHER_TEXTS) if takes(control, each)]


def takes(control: Control, text: str) -> bool:
    """Whether a person could enter the text, and would within the field's own bounds."""
    if control.type == "number":
        if not re.fullmatch(r"-?\d+(\.\d+)?", text):
            return False
        return (control.min is None or control.min <= float(text)) and (
            control.max is None or float(text) <= control.max
        )
    if control.type in ("date", "time", "datetime-local", "month", "week", "color"):
        return re.sub(r"\d", "0", text) == re.sub(r"\d", "0", _BY_TOKEN[control.type])
    return control.kind == "text" and (control.type != "email" or "@" in text)


def _choices(control: Control) -> list[Move]:
    options = control.options
    options = options if len(options) <= _MOST_OPTIONS else [*options[: _MOST_OPTIONS - 1], options[-1]]
    # The first is chosen already, or is a prompt, so it is come back to and not ended on.
    return [Move("choose", label) for label in (*options[1:], *options[:2])] or [Move("hover")]


def _sample_file(control: Control) -> str | None:
    """None where the field asks for a format of its own, since a crash on any other would be the file's fault."""
    accepted = set(control.options)
    if accepted & {"image/*", "image/png", ".png"} or accepted <= {"*", "*/*"}:
        return "photo.png"
    if accepted <= _PLAIN_TEXT_FILES:
        return "notes.txt"
    if "application/pdf" in accepted:
        return "sample.pdf"
    return next((f"sample{each}" for each in control.options if re.fullmatch(r"\.(?:pdf|docx?|zip)", each)), None)


def _odd_texts(control: Control) -> list[str]:
    if control.type == "number":
        lowest = -3 if control.min is None else control.min
        return [*[_plain(lowest)] * (lowest != 0), *["0"] * (lowest <= 0), ""]
    if control.type == "color":
        return []
    return [_BY_TOKEN.get(control.type, _STRAY_TEXT), ""]


def _plain(number: float) -> str:
    return f"{number:.10g}"
