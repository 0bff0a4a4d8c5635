"""Key names as people write them, and the events that Chromium needs for each."""

import re
from difflib import get_close_matches

from gridweave.check.browser.devtools import Json

_RUNS_OF_CODES = {
    8: ["Backspace", "Tab"],
    13: ["Enter"],
    16: ["Shift", "Control", "Alt"],
    27: ["Escape"],
    32: [" ", "PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"],
    45: ["Insert", "Delete"],
    91: ["Meta"],
    112: [f"F{number}" for number in range(1, 13)],
}
_CODES = {name: code for first, names in _RUNS_OF_CODES.items() for code, name in enumerate(names, first)}
_SPELLINGS = (
    {name.lower(): name for name in _CODES}
    | {"return": "Enter", "esc": "Escape", "space": " ", "spacebar": " ", "del": "Delete"}
    | {"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt"}
    | {way + word: f"Arrow{way.title()}" for way in ("left", "up", "right", "down") for word in ("", "arrow")}
)
_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
# On macOS these edit a field only if the command comes with the key. Elsewhere it takes the key's place.
_COMMANDS = {
    "Backspace": "deleteBackward",
    "Delete": "deleteForward",
    "ArrowLeft": "moveLeft",
    "ArrowRight": "moveRight",
    "Control+a": "selectAll",
    "Meta+a": "selectAll",
}


def key_events(written: str) -> list[Json] | None:
    """For `Enter`, `a` or `Ctrl+K`. None if it names no key."""
    parts = [part.strip() or part for part in re.split(r"\+(?=.)", written)]
    *held, key = [part if len(part) == 1 else _SPELLINGS.get(re.sub(r"[\s_-]", "", part.lower()), "") for part in parts]
    if not key or not set(held) <= _MODIFIERS.keys():
        return None
    if len(key) == 1 and held:
        key = key.upper() if "Shift" in held else key.lower()
    plain = key.isascii() and key.isalnum() and len(key) == 1
    code = {" ": "Space"}.get(key, ("Digit" if key.isdigit() else "Key") + key.upper() if plain else key)
    event: Json = {
        "key": key,
        "code": code,
        "windowsVirtualKeyCode": ord(key.upper()) if plain else _CODES.get(key, 0),
        "modifiers": sum(_MODIFIERS[each] for each in set(held)),
    }
    text = "" if set(held) - {"Shift"} else "\r" if key == "Enter" else key if len(key) == 1 else ""
    commands = [command] if (command := _COMMANDS.get("+".join([*held, key]))) else []
    down = {"type": "keyDown" if text else "rawKeyDown", "text": text, "commands": commands}
    return [event | down, event | {"type": "keyUp"}]


def misspelt_key(written: str) -> str | None:
    """The key that was probably meant, if this names none."""
    if key_events(written):
        return None
    near = get_close_matches(written.lower(), [name for name in _SPELLINGS if name[0] == written[0].lower()], 1, 0.78)
    return (_SPELLINGS[near[0]].strip() or "Space") if near else None


def key_named(compared: str | int) -> str | None:
    """The name of the key that has this `key`, `code` or `keyCode`."""
    if isinstance(compared, int):
        named = next((name for name, code in _CODES.items() if code == compared), "")
        compared = chr(compared) if 48 <= compared <= 57 or 65 <= compared <= 90 else named
    compared = re.sub(r"^(?:Key|Digit)(?=.$)", "", compared)
    name = compared.lower() if len(compared) == 1 else _SPELLINGS.get(compared.lower())
    return "Space" if name == " " else None if name in _MODIFIERS else name
