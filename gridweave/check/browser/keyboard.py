"""Presses the keys that the code listens for. It names them by what it compares a key of no meaning with."""

from gridweave.check.browser.forms import Forms
from gridweave.check.browser.keys import key_named
from gridweave.check.browser.moves import ENTER, Move
from gridweave.check.browser.streak import LONGEST_STREAK, Streak
from gridweave.check.browser.visit import Key, Visit

_PROBE = "F9"
"""As in `esbuild/runtime/trace/wishes.ts`."""
_MOST_KEYS = 14
_OF_A_GAME = ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "Space", "Enter")
"""For code that only notes which keys are down, and looks them up later."""


def is_listening(visit: Visit) -> bool:
    return any(each.startswith("key") for each in visit.snapshot.trace.listeners)


async def press_keys(visit: Visit, forms: Forms, key: Key | None) -> None:
    """In a control, or else wherever the focus is."""
    plain = await _probe(visit, key, "")
    held = [] if visit.progress.is_complete else await _probe(visit, key, "Control+")
    names = [*plain, *(f"Control+{each}" for each in held if each not in plain)] or [*_OF_A_GAME * (not key)]
    control = visit.controls.get(key) if key else None
    is_field = bool(control and control.kind == "text")
    # Escape is apt to take the control away.
    for name in sorted(names, key=lambda each: each == "Escape")[:_MOST_KEYS]:
        move, filled, streak = Move("key", name), forms.filled(), Streak(visit)
        for _ in range(1 if is_field and not name.startswith("Arrow") else LONGEST_STREAK):
            if not (await visit.make(key, move) and streak.goes_on()):
                break
        may_need_control = len(name) == 1 or move == ENTER
        if may_need_control and not (visit.snapshot.changed and filled != forms.filled()) and _may_go_on(visit, key):
            await visit.make(key, Move("key", f"Control+{name}"))
        if key and is_field:
            if move == ENTER:
                await forms.insist(key, move, filled)
            await forms.refill([key])


async def _probe(visit: Visit, key: Key | None, held: str) -> list[str]:
    compared = visit.snapshot.trace.keys if await visit.make(key, Move("key", held + _PROBE)) else []
    # Tab would take the focus out of the page.
    return [each for each in dict.fromkeys(map(key_named, compared)) if each and each != "Tab"]


def _may_go_on(visit: Visit, key: Key | None) -> bool:
    if key:
        return key in visit.controls and visit.progress.leads_on(visit.controls[key])
    return not (visit.progress.is_complete or visit.snapshot.changed)
