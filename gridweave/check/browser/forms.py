"""Finds what to type: what the code compares a field with, and what makes a form accept it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gridweave.check.browser.moves import PRESS, Move, is_switch, moves_for, other_texts, takes, usual_text
from gridweave.check.browser.visit import Group, Key, Visit

_MOST_WISHES = 6
"""For the fields that one place in the source makes."""
_MOST_ROUNDS = 10
_BUTTONS_FOR_A_WISH = 2
_DIGITS = "4242424242424242"


class Forms:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._usual: dict[Key, str] = {}
        self._typed: dict[Key, str] = {}
        self._wishes: dict[tuple[Key, str], bool] = {}
        """Each text that the code has asked of a field, and whether it is a form that all text there must have."""
        self._sent: defaultdict[tuple[Key, str], set[Group]] = defaultdict(set)
        """The controls that were pressed with a text in a field."""
        self._refusals: Counter[Key] = Counter()

    async def try_field(self, key: Key) -> None:
        """Types what the code asks for as it renders, and leaves the text that opens up most of the page."""
        visit = self._visit
        offered = {visit.controls[key].value: self._enabled()} if key in visit.controls else {}
        disabled = {each for each, control in visit.controls.items() if control.disabled}
        if not await self.fill([key]):
            return
        # Text in a search field hides rows. Elsewhere it is worth the hints that it hides, as it can be sent.
        controls = visit.controls.items()
        if any((each in disabled and not one.disabled) or (each == key and one.form) for each, one in controls):
            offered = {}
        if key in visit.controls and not visit.controls[key].value and takes(visit.controls[key], _DIGITS):
            # A mask has turned the letters away.
            self._usual[key] = _DIGITS
            await self.fill([key])
        tried, waiting = {self._usual[key]: self._enabled()}, self._take_wishes()
        while wish := next((each for each in waiting if each[0] == key and each[1] not in tried), None):
            await self._grant(*wish)
            tried[wish[1]] = self._enabled()
            waiting = self._take_wishes() + waiting
        offered = {self._usual[key]: tried[self._usual[key]]} | tried | offered
        best = max(offered, key=offered.__getitem__)
        self._usual[key] = best
        if best != self._typed[key]:
            await self._type(key, best)

    async def fill(self, keys: Iterable[Key]) -> bool:
        """With what lets a form go on."""
        is_filled = False
        for key in keys:
            if not (control := self._visit.controls.get(key)):
                continue
            if control.kind == "select":
                is_filled |= await self._visit.make(key, moves_for(control)[-1])
            elif control.kind == "text":
                is_filled |= await self._type(key, self._usual.setdefault(key, usual_text(control, len(self._usual))))
        return is_filled

    async def refill(self, keys: Iterable[Key]) -> None:
        controls = self._visit.controls
        await self.fill(
            [each for each in keys if each in controls and not controls[each].value and self._usual.get(each) != ""]
        )

    def filled(self) -> list[Key]:
        return [key for key, each in self._visit.controls.items() if each.kind in ("text", "select") and each.value]

    async def insist(self, key: Key, move: Move, filled: list[Key]) -> None:
        """After a move that may have sent the `filled` fields, makes it again with what the code or the form wants."""
        visit, enabled = self._visit, self._enabled()
        odd: dict[Key, str] = {}
        for _ in range(_MOST_ROUNDS):
            if key not in visit.controls:
                return
            if texts := self._next_wishes(key):
                await self.refill(each for each in filled if each not in texts)
                for field, text in texts.items():
                    self._sent[field, text].add(key[0])
                    await self._grant(field, text)
                odd |= texts
            elif not await self._correct(key):
                break
            if not await visit.make(key, move):
                break
        if self._enabled() <= enabled:
            left = [each for each, text in odd.items() if each in visit.controls and visit.controls[each].value == text]
            await self.fill(each for each in left if self._usual.get(each) != odd[each])

    def _next_wishes(self, key: Key) -> dict[Key, str]:
        """Those that the move has just brought out, or else an older one, if it may run more of the move's code."""
        if fresh := self._take_wishes():
            # For each field the first, and a form before a value.
            return dict(sorted(fresh, key=lambda each: (self._wishes[each], -fresh.index(each))))
        if self._visit.progress.leads_on(self._visit.controls[key]):
            for (field, text), is_form in self._wishes.items():
                sent = self._sent[field, text]
                is_due = not is_form and key[0] not in sent and len(sent) < _BUTTONS_FOR_A_WISH
                if is_due and self._is_beside(field, key) and self._visit.controls[field].value != text:
                    return {field: text}
        return {}

    def _take_wishes(self) -> list[tuple[Key, str]]:
        """The new ones of the last move."""
        fields = {each.id: key for key, each in self._visit.controls.items() if key in self._typed}
        fresh = []
        for control, text, is_form in self._visit.snapshot.trace.wishes:
            key = fields.get(control)
            if not key or (key, text) in self._wishes or not takes(self._visit.controls[key], text):
                continue
            if sum(each[0] == key[0] and form == is_form for (each, _), form in self._wishes.items()) < _MOST_WISHES:
                self._wishes[key, text] = is_form
                fresh.append((key, text))
        return fresh

    async def _correct(self, key: Key) -> bool:
        """Gives another value to each field that the form has marked, or has moved the focus to."""
        visit = self._visit
        sender = visit.controls[key]
        if not (sender.submits or visit.progress.leads_on(sender)):
            return False
        focused = visit.snapshot.trace.focused if sender.submits and visit.progress.leads_on(sender) else None
        has_changed = False
        for field, control in list(visit.controls.items()):
            is_refused = control.invalid or (control.id == focused and bool(control.value))
            if not (is_refused and self._is_beside(field, key)):
                continue
            count = self._refusals[field]
            self._refusals[field] += bool(control.value or count) or control.kind != "text"
            if control.kind == "text" and control.value:
                for text in other_texts(control)[count : count + 1]:
                    has_changed |= await self._adopt(field, text)
            elif not count and control.kind == "toggle" and not (is_switch(control) and control.checked):
                has_changed |= await visit.make(field, PRESS)
            elif not count:
                has_changed |= await self.fill([field]) and field in self.filled()
        return has_changed

    async def _grant(self, key: Key, text: str) -> None:
        await (self._adopt(key, text) if self._wishes[key, text] else self._type(key, text))

    async def _adopt(self, key: Key, text: str) -> bool:
        """A field that had the same text may be there to repeat it."""
        alike = [each for each, usual in self._usual.items() if usual == self._usual.get(key) and each != key]
        for each in (each for each in alike if each[0][2] == key[0][2] == "password"):
            self._usual[each] = text
            await self._type(each, text)
        self._usual[key] = text
        return await self._type(key, text)

    async def _type(self, key: Key, text: str) -> bool:
        self._typed[key] = text
        return await self._visit.make(key, Move("fill", text))

    def _is_beside(self, field: Key, key: Key) -> bool:
        one, other = self._visit.controls.get(field), self._visit.controls.get(key)
        return bool(one and other and (one.form, one.layered) == (other.form, other.layered))

    def _enabled(self) -> int:
        return sum(not each.disabled for each in self._visit.controls.values())
