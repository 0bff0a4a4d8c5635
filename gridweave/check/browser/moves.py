"""What a person would try on each kind of control."""

import re
from dataclasses import dataclass
from typing import Literal

from gridweave.check.browser.page import Action
from gridweave.check.browser.snapshots import Control

_MOST_OPTIONS = 8
_LINES_OF_A_TAG = 20
_BY_TYPE = {
    "email": "ada@example.com",
    "password": "Correct-horse-42",
    "url": "https://example.com",
    "tel": "2025550142",
    "date": "2026-07-15",
    "time": "14:30",
    "datetime-local": "2026-07-15T14:30",
    "month": "2026-07",
    "week": "2026-W29",
    "color": "#3366cc",
}
_BY_NAME = {
    r"e-?mail": _BY_TYPE["email"],
    r"\burl|website|\blink": _BY_TYPE["url"],
    r"phone": _BY_TYPE["tel"],
    r"card.?number": "4242424242424242",
    r"expir|mm/yy": "12/29",
    r"cv[cv]": "123",
    r"zip|postal": "94103",
    r"\bdate\b": _BY_TYPE["date"],
    r"search|filter|find": "a",
    r"amount|price|quantity|bill|weight|height|\bage\b|\brate\b|number|guess": "12",
}
# Matches nothing in a search, is no number, and is no valid pattern.
_STRAY_TEXT = "zq ("
_UNDOING = re.compile(
    r"\b(delete|remove|clear|reset|restart|close|cancel|dismiss|discard|trash|back|prev(ious)?|(log|sign) ?out)\b"
    r"|^[x×✕]$",
    re.IGNORECASE,
)
_FORWARD = re.compile(r"\b(next|continue|skip|more|(chevron|arrow)-right)\b|^[>›»→]$", re.IGNORECASE)
_KEYS = ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "Enter", "Escape", "Backspace", "Delete")


@dataclass(frozen=True)
class Move:
    action: Action | Literal["mount", "key", "scroll", "wait", "narrow"]
    value: str = ""

    def told(self, control: Control) -> str:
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
            case _:
                return f"click {control}"


PRESS = Move("press")
LEAVE = Move("leave")


def is_pressed(control: Control) -> bool:
    return control.kind not in ("text", "select", "slider", "file", "hover")


def undoes(control: Control) -> bool:
    """Such a control is left for last, as it may take others with it."""
    return is_pressed(control) and bool(_UNDOING.search(control.name))


def goes_forward(control: Control) -> bool:
    return bool(_FORWARD.search(control.name))


def is_switch(control: Control) -> bool:
    return control.type in ("checkbox", "switch")


def usual_move(control: Control, code: str) -> Move:
    """What leaves a field or a select in a state that lets a form go on."""
    if control.kind == "select":
        return _choices(control)[-1]
    return Move("fill", _awaited_text(control, code) or _usual_text(control))


def stray_move(control: Control) -> Move | None:
    """For a field that takes any text."""
    return Move("fill", _STRAY_TEXT) if control.kind == "text" and control.type in ("text", "textarea") else None


def moves_for(control: Control, code: str) -> list[Move]:
    """For a control that is not pressed."""
    match control.kind:
        case "text":
            return [*(Move("fill", text) for text in _odd_texts(control)), usual_move(control, code)]
        case "select":
            return _choices(control)
        case "slider":
            low, high = control.min or 0, 100 if control.max is None else control.max
            return [Move("slide", _plain(value)) for value in (low, high)]
        case "file":
            return [Move("upload", name)] if (name := _sample_file(control, code)) else []
        case _:
            return [Move("hover"), *[LEAVE] * bool(re.search(r"on(?:Mouse|Pointer)(?:Leave|Out)", code))]


def keys_for(code: str) -> list[str]:
    """The keys that the source listens for."""
    if not re.search(r"key(down|up|press)", code, re.IGNORECASE):
        return []
    space = ["Space"] if re.search(r"""["'](Space| )["']""", code) else []
    letters = dict.fromkeys(re.findall(r"""\bkey(?:\.toLowerCase\(\))? *===? *["']([a-z\d])["']""", code))
    return [*(key for key in _KEYS if key in code), *space, *list(letters)[:_MOST_OPTIONS]]


def _choices(control: Control) -> list[Move]:
    options = control.options
    options = options if len(options) <= _MOST_OPTIONS else [*options[: _MOST_OPTIONS - 1], options[-1]]
    # The first is chosen already, or is a prompt, so it is come back to and not ended on.
    return [Move("choose", label) for label in (*options[1:], *options[:2])] or [Move("hover")]


def _sample_file(control: Control, code: str) -> str | None:
    """None where the code expects a format of its own, since a crash on any other would be the file's fault."""
    accepted = set(control.options)
    if accepted & {"image/*", "image/png", ".png"}:
        return "photo.png"
    if re.search(r"readAsText|\.text\(\)|[aA]rrayBuffer", code):
        return "notes.txt" if accepted & {".txt", "text/plain"} and not re.search(r"JSON|csv", code, re.I) else None
    if accepted <= {"*", "*/*"}:
        return "photo.png"
    if "application/pdf" in accepted:
        return "sample.pdf"
    return next(
        (f"sample{each}" for each in control.options if re.fullmatch(r"\.(?:pdf|docx?|txt|md|zip)", each)), None
    )


def _awaited_text(control: Control, code: str) -> str | None:
    """What the code compares the field's value with, such as a demo's password or the word that confirms."""
    if not control.site:
        return None
    tag = "\n".join(code.split("\n")[control.site[0] - 1 :][:_LINES_OF_A_TAG])[control.site[1] :].split("/>")[0]
    bound = re.search(r"\bvalue=\{([\w.]+)\}", tag)
    if not bound:
        return None
    compared = re.search(rf"""(?<![\w.]){re.escape(bound[1])}(?:\.\w+\(\))* [!=]== (["'])([^"'\n]+)\1""", code)
    return compared[2] if compared else None


def _odd_texts(control: Control) -> list[str]:
    if control.type == "number":
        lowest = -3 if control.min is None else control.min
        return [*[_plain(lowest)] * (lowest != 0), *["0"] * (lowest <= 0), ""]
    if control.type == "color":
        return []
    return [_usual_text(control) if control.type in _BY_TYPE else _STRAY_TEXT, ""]


def _usual_text(control: Control) -> str:
    if control.type == "number":
        return _plain(
            min(max(12, control.min or 0), 12 + abs(control.min or 0) if control.max is None else control.max)
        )
    described = " ".join([control.type, *control.names, *control.nicknames]).lower()
    by_name = next((text for pattern, text in _BY_NAME.items() if re.search(pattern, described)), None)
    return _BY_TYPE.get(control.type) or by_name or ("12" if re.fullmatch(r"[\d.]+", control.value) else "Sample text")


def _plain(number: float) -> str:
    return f"{number:.10g}"
