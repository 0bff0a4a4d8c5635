"""The page as the interact stage holds it: what is on it now, how it got there, and the warnings on the way."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from gridweave.check.browser.keys import key_events
from gridweave.check.browser.moves import Move
from gridweave.check.browser.page import ClockAdvance, Page
from gridweave.check.browser.positions import Frame, Position
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.progress import Progress
from gridweave.check.browser.render import settle
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.snapshots import Control, Observed, PageSnapshot

Group = tuple[Position | None, Frame | None, str]
"""The controls of one type that one place in the source makes, such as a button in each row."""
Key = tuple[Group, str, int]
"""A control that is known again after a render or a fresh mount: by group, name, and place among its namesakes."""
Step = tuple[Key | None, Move]
Trail = tuple[Step, ...]

PHONE_WIDTH = 375
EVERY_FRAME = Move("wait", "a second")
LONG_WAIT = Move("wait", "a minute")
_WAITS = {
    EVERY_FRAME: ClockAdvance(1000, frame_growth=1),
    LONG_WAIT: ClockAdvance(65_000, ticks=70, frame_growth=20, timeouts=200),
}
_AFTER_A_MOVE = ClockAdvance(3000, ticks=3, frame_growth=14)
_AFTER_TYPING = ClockAdvance(1000, ticks=3, frame_growth=14)
_EFFORT = 200
"""In moves. On a large page a move counts for more, which bounds the time without looking at a clock."""
_ELEMENTS_IN_A_MOVE = 800
_NEAR = 2


class VisitOverError(Exception):
    """The effort allowed is spent, or an observer has found an error."""


class CrashError(Exception):
    """The last step of the visit's trail crashed the component."""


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
    return (control.site, control.maker, control.type)


class Visit:
    def __init__(
        self,
        page: Page,
        findings: Findings,
        snapshot: PageSnapshot,
        start: Scenario,
        observers: Sequence[Observer] = (),
    ) -> None:
        """`start` is the scenario as it was mounted. That of the findings may have another network."""
        self.page = page
        self.findings = findings
        self.snapshot = snapshot
        self.start = start
        self.progress = Progress(page)
        self.trail: Trail = ()
        self.state = ""
        """What tells the page as it is now from the page at another time."""
        self.states: set[str] = set()
        self.controls: dict[Key, Control] = {}
        self.avoided: set[tuple[Group | None, Move]] = set()
        """What has crashed it."""
        self.observed: list[Observed] = []
        """Of the mounts before this one."""
        self.effort = 0
        self._observers = observers
        self._presses: dict[Group, Control | None] = {}
        """For each group of buttons that was pressed: one of them, or None once any has had an effect."""
        self._fullest: tuple[str, Trail, list[str]] = ("{}", (), [])
        """The most that was ever in storage, and the steps that led to that."""
        self._stuck_in: str | None = None
        self._take_in(snapshot)

    def members(self, group: Group) -> list[Key]:
        return [key for key in self.controls if key[0] == group]

    def idle_beside(self, key: Key) -> list[Key]:
        """Buttons that have done nothing so far, to which this one may have given work, as plus does to minus."""
        keys = list(self.controls)
        at = keys.index(key) if key in keys else None
        near = [] if at is None else keys[max(at - _NEAR, 0) : at + _NEAR + 1]
        return [each for each in near if self._presses.get(each[0])]

    async def begin(self) -> None:
        await self._tell(Made(Move("mount"), None, self.snapshot, is_new_state=True))

    async def make(self, key: Key | None, move: Move) -> bool:
        """Without a key, the move is on the whole page. False if a person could not have."""
        control = self.controls.get(key) if key else None
        if (key and (not control or control.disabled)) or (key and key[0], move) in self.avoided:
            return False
        before = self.trail
        self.page.steps.append(move.told(control))
        self.trail += ((key, move),)
        if not (snapshot := await self._perform(control, move)):
            self.page.steps.pop()
            self.trail = before
            return False
        # Of several things typed in one field, the last is what matters.
        if move.action == "fill" and before and (before[-1][0], before[-1][1].action) == (key, "fill"):
            del self.page.steps[-2]
        is_button = control and move.action == "press" and control.kind == "button" and control.type != "tab"
        if key and is_button and self._presses.get(key[0], control):
            self._presses[key[0]] = None if snapshot.changed or snapshot.kept_state else control
        await self._went_on(snapshot, move, control)
        return True

    async def _perform(self, control: Control | None, move: Move) -> PageSnapshot | None:
        page = self.page
        match move.action:
            case "key":
                if control and not await page.focus(control):
                    return None
                return await page.press(key_events(move.value) or [], _AFTER_TYPING, "named")
            case "scroll":
                return await page.scroll_to_end(_AFTER_TYPING, "named")
            case "wait":
                return await page.look(_WAITS[move], "named")
            case "narrow":
                await page.resize(PHONE_WIDTH, _AFTER_TYPING)
                return await page.look(ClockAdvance(0), "named")
            case "reload" | "mount":
                return await self._mount(self.snapshot.stored, page.steps)
            case action:
                assert control
                pace = _AFTER_A_MOVE if action == "press" else _AFTER_TYPING
                snapshot = await page.act(control, action, move.value, pace, "named")
                return snapshot if isinstance(snapshot, PageSnapshot) else None

    async def leave_layer(self) -> bool:
        """Close the dialog or menu that is open, and say whether that worked."""
        layered = sum(each.layered for each in self.controls.values())
        if not layered or self._stuck_in == self.snapshot.text:
            return False
        await self.make(None, Move("key", "Escape"))
        if sum(each.layered for each in self.controls.values()) < layered:
            return True
        self._stuck_in = self.snapshot.text
        return False

    async def repeat(self, trail: Trail) -> bool:
        for step in trail:
            if not await self.make(*step):
                return False
        return True

    async def start_again(self, trail: Trail = ()) -> bool:
        self.trail = ()
        await self._went_on(await self._mount("{}", []), Move("mount"))
        return await self.repeat(trail)

    async def _mount(self, stored: str, steps: list[str]) -> PageSnapshot:
        page = self.page
        if page.build.surroundings.is_project:
            self.observed.append(await page.observe())
        await page.mount(self.start, stored=stored)
        page.steps, self.controls = steps, {}
        snapshot, _ = await settle(page, self.findings, "named")
        if self.findings.failed:
            raise CrashError
        if (network := self.findings.scenario.network) != self.start.network:
            await page.set_network(network)
        return snapshot

    async def reload(self) -> None:
        """Come back to what the page stored. A date, say, comes back from JSON as text."""
        stored, trail, steps = self._fullest
        if any(json.loads(stored).values()):
            self.trail, self.page.steps, self.effort = trail, steps, 0
            self.snapshot = self.snapshot.model_copy(update={"stored": stored})
            await self.make(None, Move("reload"))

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

    def report_idle_buttons(self) -> None:
        hint = "Give it an onClick that changes something, or leave it out."
        if "sonner" in self.page.build.imports:
            hint += ' A toast shows only if <Toaster /> from "@/components/ui/sonner" is rendered.'
        crashing = {group for group, _ in self.avoided}
        for control in filter(None, (each for group, each in self._presses.items() if group not in crashing)):
            self.findings.add("warning", "dead-button", f"Clicking {control} does nothing.", hint=hint, at=control.site)

    async def _tell(self, made: Made) -> None:
        for observe in self._observers:
            await observe(self, made, self.snapshot)
        if self.findings.failed:
            raise VisitOverError

    async def _went_on(self, snapshot: PageSnapshot, move: Move, control: Control | None = None) -> None:
        if self.findings.take(self.page, snapshot):
            raise CrashError
        before, known = self.snapshot, len(self.states)
        self._take_in(snapshot)
        await self._tell(Made(move, control, before, len(self.states) > known))
        self.effort += 1 + snapshot.size // _ELEMENTS_IN_A_MOVE
        if self.effort > _EFFORT:
            raise VisitOverError

    def _take_in(self, snapshot: PageSnapshot) -> None:
        """A control whose name has changed, as Play does to Pause, is still the same control."""
        keys = {control.id: key for key, control in self.controls.items()}
        kept = {keys[control.id] for control in snapshot.controls if control.id in keys}
        namesakes: Counter[tuple[Group, str]] = Counter()
        self.snapshot, self.controls = snapshot, {}
        self.state = "\n".join([snapshot.text, *(each.name for each in snapshot.controls)])
        self.states.add(self.state)
        self.progress.take_in(snapshot)
        if len(snapshot.stored) > len(self._fullest[0]):
            self._fullest = snapshot.stored, self.trail, list(self.page.steps)
        for control in snapshot.controls:
            key = keys.get(control.id)
            while key is None or (control.id not in keys and key in kept):
                kind = (group_of(control), control.name)
                key = (*kind, namesakes[kind])
                namesakes[kind] += 1
            self.controls[key] = control
