"""The interact stage: uses the component as a person would, in a fixed order and a bounded number of steps.

Fields are filled before buttons are pressed, and what an action reveals is tried before the rest. A control that
went out of snapshot untried is returned to, by the control that revealed it or else from a fresh mount.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from gridweave.check.browser.moves import (
    LEAVE,
    PRESS,
    Move,
    goes_forward,
    is_pressed,
    is_switch,
    keys_for,
    moves_for,
    stray_move,
    undoes,
    usual_move,
)
from gridweave.check.browser.page import ClockAdvance, Page
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.snapshots import Control, PageSnapshot
from gridweave.check.browser.streak import Streak, shape_of
from gridweave.check.browser.visit import Group, Key, Observer, Trail, Visit, VisitOverError, group_of

PHONE_WIDTH = 375
_OF_A_GROUP = 8
"""How many controls that one line of source makes are tried, besides the last."""
_LONGEST_STREAK = 40
_FRESH_MOUNTS = 4
_LAST_ROUNDS = 20
_MOST_SWITCHES = 10
_LONG_WAIT = ClockAdvance(65_000, ticks=70, frame_growth=20, timeouts=200)
_EVERY_FRAME = ClockAdvance(1000, frame_growth=1)
_LISTENS_TO_SCROLLING = re.compile(r"""onScroll|["']scroll["']""")


@dataclass
class _Known:
    control: Control
    trail: Trail
    """What had been done when it first appeared."""
    tried: bool = False


async def interact(page: Page, findings: Findings, snapshot: PageSnapshot, observers: Sequence[Observer]) -> None:
    visit = Visit(page, findings, snapshot, observers)
    with suppress(VisitOverError):
        await visit.begin()
        await _Explorer(visit).run()
    if not findings.failed:
        visit.report_idle_buttons()
        await visit.reload()


class _Explorer:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._known: dict[Key, _Known] = {}
        self._taken: Counter[Group] = Counter()
        self._used: set[Group] = set()
        self._dragged: set[Group] = set()
        self._endless: set[Group] = set()
        """Groups that go somewhere new however often they are pressed, such as "next month"."""
        self._mounts = 0

    async def run(self) -> None:
        visit = self._visit
        on_phone = await visit.check_width(PHONE_WIDTH)
        await self._submit_empty()
        await self._explore()
        if _LISTENS_TO_SCROLLING.search(visit.code):
            await visit.scroll_to_end()
            await self._explore()
        for key in keys_for(visit.code):
            await self._press_key_repeatedly(key)
        await self._set_switches(on=True)
        await self._go_round_again(_LAST_ROUNDS)
        await self._be_contrary()
        if {group_of(each) for each in on_phone} - {group_of(each.control) for each in self._known.values()}:
            await visit.narrow(PHONE_WIDTH)
            await self._explore()
        await self._wait()

    async def _submit_empty(self) -> None:
        """People press the button before they fill in the form."""
        controls = list(self._visit.controls.values())
        last_field = max(
            (at for at, each in enumerate(controls) if each.kind == "text" and not each.value), default=None
        )
        if last_field is not None:
            buttons = [each for each in controls[last_field:] if each.type in ("button", "submit") and not undoes(each)]
            self._learn()
            if buttons:
                await self._visit.make(self._visit.key_of(buttons[0]), PRESS)

    async def _explore(self) -> None:
        while True:
            self._learn()
            if key := await self._try_next():
                self._known[key].tried = True
            elif not (await self._visit.leave_layer() or await self._go_back()):
                return

    def _learn(self) -> None:
        controls = self._visit.controls
        last = {group_of(control): key for key, control in controls.items()}
        for key, control in controls.items():
            group = group_of(control)
            if key not in self._known and self._taken[group] < _OF_A_GROUP + (last[group] == key):
                self._taken[group] += 1
                self._known[key] = _Known(control, self._visit.trail)

    async def _try_next(self) -> Key | None:
        """Use the most promising control that is untried and within reach."""

        def order(key: Key) -> tuple[bool, bool, int, bool]:
            known = self._known[key]
            return (not known.control.layered, undoes(known.control), -len(known.trail), is_pressed(known.control))

        untried = [key for key in self._visit.controls if key in self._known and not self._known[key].tried]
        for key in sorted(untried, key=order):
            if await self._use(key):
                return key
        return None

    async def _use(self, key: Key) -> bool:
        visit = self._visit
        control = visit.controls[key]
        if control.draggable and key[0] not in self._dragged and await visit.make(key, Move("drag")):
            self._dragged.add(key[0])
            if key not in visit.controls:
                return True
        if is_pressed(control):
            return await self._press_repeatedly(key)
        moves = moves_for(control, visit.code)
        if moves and not await visit.make(key, moves[0]):
            return False
        self._used.add(key[0])
        for move in moves[1:]:
            self._learn()
            await visit.make(key, move)
        if control.kind == "text" and control.type != "textarea" and self._listens_for_enter(key):
            await visit.press_key("Enter")
            if key in visit.controls and not visit.controls[key].value:
                await visit.make(key, usual_move(control, self._visit.code))
        if control.kind == "text" and "onBlur" in visit.code:
            await visit.make(key, LEAVE)
        return True

    def _listens_for_enter(self, key: Key) -> bool:
        fields = [each for each, control in self._visit.controls.items() if control.kind == "text"]
        code = self._visit.code
        return "Enter" in keys_for(code) or (fields[-1:] == [key] and "<form" in code)

    async def _press_repeatedly(self, key: Key) -> bool:
        """Go on for as long as the page goes somewhere new: through a wizard, or to the end of a list."""
        visit = self._visit
        control = visit.controls[key]
        group = group_of(control)
        at_length = group not in self._used or len(visit.members(group)) <= 2
        streak, start = Streak(visit, turns_pages=goes_forward(control)), visit.state
        filled = {each for each, field in visit.controls.items() if field.value} if group not in self._used else set()
        for count in range(_LONGEST_STREAK):
            before = len(visit.members(group))
            if not await visit.make(key, PRESS):
                return count > 0
            self._learn()
            self._known[key].tried = True
            self._used.add(group)
            left = visit.members(group)
            if 0 < len(left) < before:
                key = left[0]
                self._known.setdefault(key, _Known(control, visit.trail))
            elif not (streak.goes_on() and at_length) and count > 0:
                break
            elif key in visit.controls and not undoes(control):
                await self._fill_empty_fields(again=set() if count else filled)
        if streak.is_spent:
            self._endless.add(group)
        for neighbour in visit.idle_beside(key) if visit.state != start else ():
            await visit.make(neighbour, PRESS)
        return True

    async def _press_key_repeatedly(self, name: str) -> None:
        streak = Streak(self._visit)
        for _ in range(_LONGEST_STREAK):
            await self._visit.press_key(name)
            if not streak.goes_on():
                return

    async def _fill_empty_fields(self, again: set[Key]) -> None:
        """New ones, without which a wizard does not go on, and those that a form has cleared for a second entry."""
        for key, control in list(self._visit.controls.items()):
            known = self._known.get(key)
            is_due = key in again or (known and not known.tried)
            if is_due and control.kind in ("text", "select") and not control.value:
                await self._visit.make(key, usual_move(control, self._visit.code))

    async def _go_back(self) -> bool:
        """Try a control that is out of snapshot. False if there are none left."""
        visit = self._visit
        for key, known in reversed(self._known.items()):
            if known.tried or (key in visit.controls and visit.controls[key].disabled):
                continue
            known.tried = True
            if known.control.disabled:
                continue
            # One or two steps back is enough for a menu, or for a list in a dialog.
            for depth in (1, 2):
                if known.trail and await visit.repeat(known.trail[-depth:]) and await self._use_if_there(key):
                    return True
            if self._mounts < _FRESH_MOUNTS and (
                key[0] not in self._used or not (undoes(known.control) or known.trail)
            ):
                self._mounts += 1
                await visit.start_again(known.trail)
                await self._use_if_there(key)
                return True
        return False

    async def _use_if_there(self, key: Key) -> bool:
        return key in self._visit.controls and await self._use(key)

    async def _set_switches(self, *, on: bool) -> None:
        controls = self._visit.controls
        for key in [key for key, each in controls.items() if is_switch(each) and each.checked != on][:_MOST_SWITCHES]:
            # One of them may have been "select all".
            if key in self._visit.controls and self._visit.controls[key].checked != on:
                await self._visit.make(key, PRESS)

    async def _be_contrary(self) -> None:
        """Press the buttons once more, with nothing ticked and with nonsense in the fields."""
        visit, before = self._visit, self._visit.trail
        await self._set_switches(on=False)
        for key, control in list(visit.controls.items()):
            if key in self._known and (move := stray_move(control)):
                await visit.make(key, move)
        if visit.trail != before:
            await self._go_round_again(1)

    async def _go_round_again(self, rounds: int) -> None:
        """Press one control of each group in the state that all the others have left, such as an empty list.

        Those that lead to new text, as in a quiz, get another round.
        """
        visit = self._visit
        stale: set[Group] = set()
        for _ in range(rounds):
            done, went_on = set(stale), False
            while key := next((key for key in _worth_repeating(visit.controls) if key[0] not in done), None):
                done.add(key[0])
                states, is_forward = set(visit.states), goes_forward(visit.controls[key])
                if not await visit.make(key, PRESS) and await visit.leave_layer():
                    await visit.make(key, PRESS)
                opened_layer = any(each.layered for each in visit.controls.values())
                if opened_layer or key[0] in self._endless:
                    stale.add(key[0])
                elif is_forward and visit.state not in states:
                    # The next question may differ only in its numbers, and needs an answer all the same.
                    stale, went_on = set(), True
                elif shape_of(visit.state) in map(shape_of, states):
                    stale.add(key[0])
                else:
                    went_on = True
            await self._explore()
            if not went_on:
                return

    async def _wait(self) -> None:
        """Let an animation that counts frames run on, and a countdown reach its end."""
        if "requestAnimationFrame" in self._visit.code:
            await self._visit.wait("a second", _EVERY_FRAME)
        if self._visit.snapshot.ticking or self._visit.snapshot.timeouts:
            await self._visit.wait("a minute", _LONG_WAIT)


def _worth_repeating(controls: dict[Key, Control]) -> list[Key]:
    pressed = ((key, each) for key, each in controls.items() if is_pressed(each) and not each.disabled)
    return [key for key, each in pressed if each.kind != "link" and not is_switch(each)]
