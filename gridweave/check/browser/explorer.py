"""Uses a component as a person would, in a bounded number of steps. It goes by what the code does, never by a label.

Fields are filled before buttons are pressed, and what an action reveals is tried before the rest. A control that
went out of view untried is returned to, by the control that revealed it or else from a fresh mount.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from gridweave.check.browser.forms import Forms
from gridweave.check.browser.keyboard import is_listening, press_keys
from gridweave.check.browser.moves import ENTER, LEAVE, PRESS, Move, is_pressed, is_switch, moves_for, stray_move
from gridweave.check.browser.positions import Frame, Position
from gridweave.check.browser.snapshots import Control
from gridweave.check.browser.streak import LONGEST_STREAK, Streak, shape_of
from gridweave.check.browser.visit import EVERY_FRAME, LONG_WAIT, PHONE_WIDTH, Group, Key, Trail, Visit, group_of

_OF_A_GROUP = 8
"""How many controls that one line of source makes are tried, besides the last."""
_OF_A_GROUP_IN_A_PROJECT = 3
_FRESH_MOUNTS = 4
_LAST_ROUNDS = 20
_MOST_SWITCHES = 10
_KINDS_IN_A_PART = 2
"""An imported component with more kinds of control than this is no mere button or field."""
_PATIENCE = 6
"""How many controls of other files are used in a row, if none of them runs more of the file under check."""


@dataclass
class _Known:
    control: Control
    trail: Trail
    """What had been done when it first appeared."""
    tried: bool = False


class Explorer:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._progress = visit.progress
        self._forms = Forms(visit)
        self._is_project = visit.page.build.surroundings.is_project
        self._known: dict[Key, _Known] = {}
        self._taken: Counter[Group] = Counter()
        self._used: set[Group] = set()
        self._dragged: set[Group] = set()
        self._removing: set[Group] = set()
        """Groups whose members take themselves away."""
        self._endless: set[Group] = set()
        """Groups that go somewhere new however often they are pressed, such as "next month"."""
        self._makers: defaultdict[Position | None, set[Frame | None]] = defaultdict(set)
        self._key_handlers: set[Frame] = set()
        self._expects_keys = is_listening(visit)
        self._on_phone: list[Control] = []
        self._mounts = self._in_vain = 0
        self.phases = [
            self._submit_empty,
            self._explore,
            self._scroll,
            self._press_keys,
            self._be_thorough,
            self._be_contrary,
            self._use_a_phone,
            self._wait,
        ]

    async def resume(self) -> None:
        await self._visit.start_again()
        await self._explore()

    def way_to_last_step(self) -> Trail:
        """The step that revealed its control, the one that revealed the control of that, and so on."""
        way: Trail = ()
        trail = self._visit.trail
        while trail and (key := trail[-1][0]) in self._known and len(self._known[key].trail) < len(trail):
            trail = self._known[key].trail
            way = (*trail[-1:], *way)
        return way

    @property
    def _is_done(self) -> bool:
        """A project's page is slow to use, so it gets no second pass once all of the file has run."""
        return self._is_project and self._progress.is_complete

    def _is_aside(self, control: Control) -> bool:
        """Whether it is another file's business: its own check uses it."""
        is_in_a_whole = not control.site or len(self._makers[control.site]) > _KINDS_IN_A_PART
        is_direct = self._is_project and self._visit.start.is_direct
        return is_direct and is_in_a_whole and not self._progress.leads_on(control)

    def _is_worthwhile(self, control: Control) -> bool:
        return not self._is_aside(control) or not (self._is_done or self._in_vain >= _PATIENCE)

    def _takes_away(self, control: Control) -> bool:
        """Such a control is left for last, as it may take others with it."""
        only_closes = control.layered and control.type == "button" and not self._progress.leads_on(control)
        removes = group_of(control) in self._removing or self._progress.clears(control)
        return is_pressed(control) and not control.submits and (removes or only_closes)

    async def _submit_empty(self) -> None:
        """People press the button before they fill in the form."""
        self._on_phone = await self._visit.check_width(PHONE_WIDTH)
        self._learn()
        controls = [each for each in self._visit.controls.items() if not self._is_aside(each[1])]
        empty = [at for at, (_, each) in enumerate(controls) if each.kind == "text" and not each.value]
        below = controls[empty[-1] :] if empty else []
        buttons = [key for key, each in below if each.type in ("button", "submit") and not self._takes_away(each)]
        if buttons:
            await self._visit.make(max(buttons, key=lambda key: self._visit.controls[key].submits), PRESS)

    async def _explore(self) -> None:
        while True:
            self._learn()
            if not self._expects_keys and is_listening(self._visit):
                # The listener may go with the dialog that brought it.
                self._expects_keys = True
                await self._press_keys()
            elif not (await self._try_next() or await self._visit.leave_layer() or await self._go_back()):
                return

    def _learn(self) -> None:
        controls = self._visit.controls
        last = {key[0]: key for key in controls}
        most = _OF_A_GROUP_IN_A_PROJECT if self._is_project else _OF_A_GROUP
        for key, control in controls.items():
            if key in self._known:
                continue
            group, room = key[0], _OF_A_GROUP if self._progress.leads_on(control) else most
            if self._taken[group] < room + (last[group] == key):
                self._taken[group] += 1
                self._known[key] = _Known(control, self._visit.trail)
                self._makers[control.site].add(control.maker)

    async def _try_next(self) -> bool:
        """Use the most promising control that is untried and within reach."""
        controls = self._visit.controls

        def order(key: Key) -> tuple[bool, bool, bool, int, bool]:
            control, depth = controls[key], len(self._known[key].trail)
            return not control.layered, self._is_aside(control), self._takes_away(control), -depth, is_pressed(control)

        untried = [key for key in controls if key in self._known and not self._known[key].tried]
        for key in sorted((each for each in untried if self._is_worthwhile(controls[each])), key=order):
            # It is tried even if it crashes.
            self._known[key].tried = True
            if await self._use(key):
                return True
            self._known[key].tried = False
        return False

    async def _use(self, key: Key) -> bool:
        visit = self._visit
        if not (control := visit.controls.get(key)):
            return False
        is_aside, ran = self._is_aside(control), len(visit.page.ran)
        if control.draggable and key[0] not in self._dragged and await visit.make(key, Move("drag")):
            self._dragged.add(key[0])
            if key not in visit.controls:
                return True
        if not await (self._press_repeatedly(key) if is_pressed(control) else self._try_values(key)):
            return False
        self._used.add(key[0])
        if control.key_handler and control.key_handler not in self._key_handlers and key in visit.controls:
            self._key_handlers.add(control.key_handler)
            self._learn()
            await press_keys(visit, self._forms, key)
        if control.minds_leaving:
            await visit.make(key, LEAVE)
        if is_aside:
            self._in_vain = 0 if len(visit.page.ran) > ran else self._in_vain + 1
        return True

    async def _try_values(self, key: Key) -> bool:
        visit = self._visit
        control = visit.controls[key]
        for count, move in enumerate(moves_for(control)):
            if not (await visit.make(key, move) or count or (key[0], move) in visit.avoided):
                return False
            self._learn()
        if control.kind != "text":
            return True
        await self._forms.try_field(key)
        self._learn()
        form = [each for each in visit.controls.values() if control.form and each.form == control.form]
        if form and control.type != "textarea" and not any(each.submits for each in form):
            filled = self._forms.filled()
            if await visit.make(key, ENTER):
                await self._forms.insist(key, ENTER, filled)
                await self._forms.refill([key])
        return True

    async def _press(self, key: Key) -> bool:
        filled = self._forms.filled()
        if not await self._visit.make(key, PRESS):
            return False
        self._learn()
        if filled:
            await self._forms.insist(key, PRESS, filled)
            self._learn()
        return True

    async def _press_repeatedly(self, key: Key) -> bool:
        """Go on for as long as the page goes somewhere new: through a wizard, or to the end of a list."""
        visit = self._visit
        control, group = visit.controls[key], key[0]
        at_length = (group not in self._used or len(visit.members(group)) <= 2) and not self._is_aside(control)
        streak, start, takes_away = Streak(visit), visit.state, self._takes_away(control)
        filled = self._forms.filled() if group not in self._used else []
        for count in range(LONGEST_STREAK):
            before = len(visit.members(group))
            if not await self._press(key):
                return count > 0
            self._known.setdefault(key, _Known(control, visit.trail)).tried = True
            self._used.add(group)
            left = visit.members(group)
            if 0 < len(left) < before:
                self._removing.add(group)
                if not takes_away and any(each in self._known and not self._known[each].tried for each in left):
                    break
                key = left[0]
            elif not (streak.goes_on() and at_length) and count > 0:
                break
            elif key in visit.controls and not takes_away:
                # New fields, without which a wizard does not go on, and those that were cleared for a second entry.
                untried = [each for each in visit.controls if each in self._known and not self._known[each].tried]
                await self._forms.refill([*untried, *filled * (not count)])
        if streak.is_spent:
            self._endless.add(group)
        for neighbour in visit.idle_beside(key) if visit.state != start else ():
            await visit.make(neighbour, PRESS)
        return True

    async def _go_back(self) -> bool:
        """Try a control that is out of view. False if there are none left."""
        visit = self._visit
        for key, known in reversed(list(self._known.items())):
            if known.tried or (key in visit.controls and visit.controls[key].disabled):
                continue
            known.tried = True
            leads_on = self._progress.leads_on(known.control)
            if (known.control.disabled and not leads_on) or self._is_aside(known.control):
                continue
            if self._is_done and key[0] in self._used:
                continue
            # One or two steps back is enough for a menu, or for a list in a dialog.
            for depth in (1, 2):
                if known.trail and await visit.repeat(known.trail[-depth:]) and await self._use_again(key):
                    return True
            is_unlike = key[0] not in self._used or not (self._takes_away(known.control) or known.trail)
            if self._mounts < _FRESH_MOUNTS and is_unlike and (leads_on or not self._is_done):
                self._mounts += 1
                await visit.start_again(known.trail)
                await self._use_again(key)
                return True
        return False

    async def _use_again(self, key: Key) -> bool:
        """A form that has been shown afresh is empty."""
        controls = self._visit.controls
        if (control := controls.get(key)) and is_pressed(control) and self._progress.leads_on(control):
            beside = (control.form, control.layered)
            await self._forms.refill(each for each, other in controls.items() if (other.form, other.layered) == beside)
        return await self._use(key)

    async def _scroll(self) -> None:
        if "scroll" in self._visit.snapshot.trace.listeners and await self._visit.make(None, Move("scroll")):
            await self._explore()

    async def _press_keys(self) -> None:
        if is_listening(self._visit):
            await press_keys(self._visit, self._forms, None)
            await self._explore()

    async def _be_thorough(self) -> None:
        if not self._is_done:
            await self._set_switches(on=True)
            await self._go_round_again(_LAST_ROUNDS, insists=True)

    async def _be_contrary(self) -> None:
        """Press the buttons once more, with nothing ticked and with nonsense in the fields."""
        if self._is_done:
            return
        visit, before = self._visit, self._visit.trail
        await self._set_switches(on=False)
        for key, control in list(visit.controls.items()):
            if key in self._known and not self._is_aside(control) and (move := stray_move(control)):
                await visit.make(key, move)
        if visit.trail != before:
            await self._go_round_again(1, insists=False)

    async def _set_switches(self, *, on: bool) -> None:
        switches = [key for key, each in self._visit.controls.items() if is_switch(each) and not self._is_aside(each)]
        for key in [key for key in switches if self._visit.controls[key].checked != on][:_MOST_SWITCHES]:
            # One of them may have been "select all".
            if key in self._visit.controls and self._visit.controls[key].checked != on:
                await self._visit.make(key, PRESS)

    async def _go_round_again(self, rounds: int, *, insists: bool) -> None:
        """Press one control of each group in the state that all the others have left, such as an empty list.

        Those that lead to new text, as in a quiz, get another round.
        """
        visit = self._visit
        stale: set[Group] = set()
        for _ in range(rounds):
            done, went_on = set(stale), False
            while key := next((key for key in self._worth_repeating() if key[0] not in done), None):
                done.add(key[0])
                states = set(visit.states)
                is_made = await (self._press(key) if insists else visit.make(key, PRESS))
                if not is_made and await visit.leave_layer():
                    await visit.make(key, PRESS)
                opened_layer = any(each.layered for each in visit.controls.values())
                if opened_layer or key[0] in self._endless:
                    stale.add(key[0])
                elif self._progress.is_nearing and visit.state not in states:
                    # The next question may differ only in its numbers, and needs an answer all the same.
                    stale, went_on = set(), True
                elif shape_of(visit.state) in map(shape_of, states):
                    stale.add(key[0])
                else:
                    went_on = True
            await self._explore()
            if not went_on:
                return

    def _worth_repeating(self) -> list[Key]:
        pressed = ((key, each) for key, each in self._visit.controls.items() if is_pressed(each) and not each.disabled)
        if self._is_project and self._visit.start.is_direct:
            pressed = (each for each in pressed if self._progress.is_handled(each[1]))
        return [key for key, each in pressed if not (each.kind == "link" or is_switch(each) or self._is_aside(each))]

    async def _use_a_phone(self) -> None:
        unseen = {group_of(each) for each in self._on_phone if not self._is_aside(each)} - {*self._taken}
        if unseen and await self._visit.make(None, Move("narrow")):
            await self._explore()

    async def _wait(self) -> None:
        """Let an animation that counts frames run on, and a countdown reach its end."""
        if "frame" in self._visit.snapshot.trace.listeners:
            await self._visit.make(None, EVERY_FRAME)
        if self._visit.snapshot.ticking or self._visit.snapshot.timeouts:
            await self._visit.make(None, LONG_WAIT)
