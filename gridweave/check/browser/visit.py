"""The page as the interact stage holds it: what is on it now, how it got there, and the warnings on the way."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import cast

from gridweave.check.browser.keys import key_events
from gridweave.check.browser.moves import Move
from gridweave.check.browser.page import Action, ClockAdvance, Page
from gridweave.check.browser.positions import Position
from gridweave.check.browser.problems import Findings, after
from gridweave.check.browser.render import settle
from gridweave.check.browser.snapshots import Control, PageSnapshot

Group = tuple[Position | None, str]
"""The controls of one type that one place in the source makes, such as a button in each row."""
Key = tuple[Group, str, int]
"""A control that is known again after a render or a fresh mount: by group, name, and place among its namesakes."""
Trail = tuple[tuple[Key, Move] | str, ...]
"""Moves on controls, and keys pressed."""

_AFTER_A_MOVE = ClockAdvance(3000, ticks=3, frame_growth=14)
_AFTER_TYPING = ClockAdvance(1000, ticks=3, frame_growth=14)
_EFFORT = 200
"""In moves. On a large page a move counts for more, which bounds the time without looking at a clock."""
_ELEMENTS_IN_A_MOVE = 800
_NEAR = 2


class VisitOverError(Exception):
    """The component crashed, or the effort allowed is spent."""


@dataclass(frozen=True)
class Made:
    """A move that has just been made."""

    move: Move
    control: Control | None
    """As it was before the move."""
    before: PageSnapshot
    is_new_state: bool


Observer = Callable[["Visit", Made, PageSnapshot], Awaitable[None]]
"""Is told of each move that did not crash. It leaves the page as it found it. An error that it adds ends the visit."""


def group_of(control: Control) -> Group:
    return (control.site, control.type)


class Visit:
    def __init__(self, page: Page, findings: Findings, snapshot: PageSnapshot, observers: Sequence[Observer]) -> None:
        self._observers = observers
        self.code = f"{page.build.code}\n{page.build.imported_code}"
        self.trail: Trail = ()
        self.state = ""
        """What tells the page as it is now from the page at another time."""
        self.states: set[str] = set()
        self.controls: dict[Key, Control] = {}
        self.snapshot = snapshot
        self.page = page
        self.findings = findings
        self._effort = 0
        self._presses: dict[Group, Control | None] = {}
        """For each group of buttons that was pressed: one of them, or None once any has had an effect."""
        self._fullest: tuple[str, list[str]] = ("", [])
        """The most that was ever in storage, and the steps that led to that."""
        self._stuck_in: str | None = None
        self._take_in(snapshot)

    def key_of(self, control: Control) -> Key:
        return next(key for key, each in self.controls.items() if each is control)

    def members(self, group: Group) -> list[Key]:
        return [key for key in self.controls if key[0] == group]

    def idle_beside(self, key: Key) -> list[Key]:
        """Buttons that have done nothing so far, to which this one may have given work, as plus does to minus."""
        keys = list(self.controls)
        at = keys.index(key) if key in keys else None
        near = [] if at is None else keys[max(at - _NEAR, 0) : at + _NEAR + 1]
        return [each for each in near if self._presses.get(each[0])]

    async def make(self, key: Key, move: Move) -> bool:
        """False if a person could not have."""
        control = self.controls.get(key)
        if not control or control.disabled:
            return False
        self.page.steps.append(move.told(control))
        pace = _AFTER_A_MOVE if move.action == "press" else _AFTER_TYPING
        snapshot = await self.page.act(control, cast(Action, move.action), move.value, pace, "named")
        if not isinstance(snapshot, PageSnapshot):
            self.page.steps.pop()
            return False
        # Of several things typed in one field, the last is what matters.
        if move.action == "fill" and self.trail and self.trail[-1][0] == key:
            del self.page.steps[-2]
        if control.kind == "button" and control.type != "tab" and self._presses.get(key[0], control):
            self._presses[key[0]] = None if snapshot.changed or snapshot.kept_state else control
        self.trail += ((key, move),)
        await self._went_on(snapshot, move, control)
        return True

    async def press_key(self, name: str) -> None:
        self.page.steps.append(f"press {name}")
        self.trail += (name,)
        await self._went_on(await self.page.press(key_events(name) or [], _AFTER_TYPING, "named"), Move("key", name))

    async def scroll_to_end(self) -> None:
        self.page.steps.append("scroll to the end")
        await self._went_on(await self.page.scroll_to_end(_AFTER_TYPING, "named"), Move("scroll"))

    async def wait(self, how_long: str, pace: ClockAdvance) -> None:
        self.page.steps.append(f"wait {how_long}")
        await self._went_on(await self.page.look(pace, "named"), Move("wait", how_long))

    async def leave_layer(self) -> bool:
        """Close the dialog or menu that is open, and say whether that worked."""
        layered = sum(each.layered for each in self.controls.values())
        if not layered or self._stuck_in == self.snapshot.text:
            return False
        await self.press_key("Escape")
        if sum(each.layered for each in self.controls.values()) < layered:
            return True
        self._stuck_in = self.snapshot.text
        return False

    async def repeat(self, trail: Trail) -> bool:
        for step in trail:
            if isinstance(step, str):
                await self.press_key(step)
            elif not await self.make(*step):
                return False
        return True

    async def start_again(self, trail: Trail) -> None:
        await self.page.mount()
        self.trail = ()
        await self._went_on((await settle(self.page, self.findings, "named"))[0], Move("mount"))
        await self.repeat(trail)

    async def reload(self) -> None:
        """Come back to what the page stored. A date, say, comes back from JSON as text."""
        stored, steps = self._fullest
        if any(json.loads(stored).values()):
            await self.page.mount(stored=stored)
            self.page.steps = [*steps, "reload the page"]
            self._take_in((await settle(self.page, self.findings, None))[0])

    async def check_width(self, width: int) -> list[Control]:
        """Warn of sideways scrolling at this width, and give the controls that are there."""
        narrow = await self.page.resize(width, None)
        if narrow.overflow:
            # The code hears of the change only where it might mend something, as that costs two renders.
            narrow = await self.page.resize(width, _AFTER_TYPING)
            await self.page.resize(None, _AFTER_TYPING)
            await self._went_on(await self.page.look(ClockAdvance(0), "named"), Move("wait"))
        else:
            await self.page.set_width(None)
        if narrow.overflow:
            self.findings.add(
                "warning",
                "overflow",
                f"At a phone's width of {width} px the page is {narrow.overflow.width} px wide, and scrolls sideways.",
                hint="Use w-full with a max-w-* in place of a fixed width, let rows wrap, or add overflow-x-auto.",
                at=narrow.overflow.site,
            )
        return narrow.controls

    async def narrow(self, width: int) -> None:
        self.page.steps.append("narrow the window to a phone's width")
        await self.page.resize(width, _AFTER_TYPING)
        await self._went_on(await self.page.look(ClockAdvance(0), "named"), Move("narrow"))

    def report_idle_buttons(self) -> None:
        hint = "Give it an onClick that changes something, or leave it out."
        if "sonner" in self.page.build.imports and "<Toaster" not in self.code:
            hint += ' A toast shows only if <Toaster /> from "@/components/ui/sonner" is rendered.'
        for control in filter(None, self._presses.values()):
            self.findings.add("warning", "dead-button", f"Clicking {control} does nothing.", hint=hint, at=control.site)

    async def begin(self) -> None:
        await self._tell(Made(Move("mount"), None, self.snapshot, is_new_state=True))

    async def _tell(self, made: Made) -> None:
        for observe in self._observers:
            await observe(self, made, self.snapshot)
        if self.findings.failed:
            raise VisitOverError

    async def _went_on(self, snapshot: PageSnapshot, move: Move, control: Control | None = None) -> None:
        if self.findings.failed or self.findings.take(self.page, snapshot):
            raise VisitOverError
        before, known = self.snapshot, len(self.states)
        self._take_in(snapshot)
        await self._tell(Made(move, control, before, len(self.states) > known))
        self._effort += 1 + snapshot.size // _ELEMENTS_IN_A_MOVE
        if self._effort > _EFFORT:
            raise VisitOverError

    def _take_in(self, snapshot: PageSnapshot) -> None:
        """A control whose name has changed, as Play does to Pause, is still the same control."""
        keys = {control.id: key for key, control in self.controls.items()} if self.trail else {}
        kept = {keys[control.id] for control in snapshot.controls if control.id in keys}
        namesakes: Counter[tuple[Group, str]] = Counter()
        self.snapshot, self.controls = snapshot, {}
        self.state = "\n".join([snapshot.text, *(each.name for each in snapshot.controls)])
        self.states.add(self.state)
        if len(snapshot.stored) > len(self._fullest[0]):
            self._fullest = snapshot.stored, list(self.page.steps)
        for control in snapshot.controls:
            key = keys.get(control.id)
            while key is None or (control.id not in keys and key in kept):
                kind = (group_of(control), control.name)
                key = (*kind, namesakes[kind])
                namesakes[kind] += 1
            self.controls[key] = control
        for text, site in snapshot.odd:
            if not _says(self.code, text):
                message = f'The page shows "{text}"{after(self.page.steps)}.'
                hint = "Handle the missing or invalid value before it is shown."
                self.findings.add("warning", "odd-text", message, hint=hint, subject=text, at=site)


def _says(code: str, text: str) -> bool:
    """Whether the source has the text as prose or as data, as a lesson on JavaScript might."""
    return any(f"{before}{text}" in code for before in (">", "is ", "and ", "or ", "of ", "returns ", ": '", ': "'))
