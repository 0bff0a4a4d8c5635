"""The accept stage: the user's steps, on a fresh mount."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from gridweave.check.browser.keys import key_events
from gridweave.check.browser.matching import closeness, contains, equals, named
from gridweave.check.browser.page import Action, ClockAdvance, Page
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.snapshots import Control, PageSnapshot, shorten
from gridweave.check.steps import Step

_AT_ONCE = ClockAdvance(16)
_A_MOMENT = ClockAdvance(500, ticks=200, frame_growth=2)
# While a step waits, the page is looked at often at first, and every frame is drawn.
_WAITS = [ClockAdvance(ms, ticks=100, frame_growth=1) for ms in [100] * 5 + [250] * 10 + [500] * 6]
_SHORT_WAITS = _WAITS[:5]
_PRESSABLE = ("button", "link", "toggle", "option")
_LISTED = 12


@dataclass
class _StepError(Exception):
    code: str
    found: str
    """What was on the page instead."""
    hint: str


class _CrashError(Exception):
    """Already among the findings."""


async def accept(page: Page, findings: Findings, scenario: Scenario, steps: Sequence[Step]) -> None:
    await page.mount(scenario)
    person = _Person(page, findings, await page.look(_AT_ONCE, "thorough"))
    try:
        person.notice(person.snapshot)
        for number, step in enumerate(steps, 1):
            try:
                await person.follow(step)
            except _StepError as error:
                message = f"Step {number}, {step}, failed: {error.found}"
                findings.add("error", error.code, message, hint=error.hint)
                return
        await person.wait(_A_MOMENT)
    except _CrashError:
        return


class _Person:
    def __init__(self, page: Page, findings: Findings, snapshot: PageSnapshot) -> None:
        self.snapshot = snapshot
        self._page = page
        self._findings = findings
        self._rested = False
        """Whether the page has had a moment since the last action."""
        self._earlier = snapshot.text
        """What was there to read before the last action, or was expected since."""

    async def follow(self, step: Step) -> None:
        if step.see:
            return await self._see(step.see)
        if not self._rested:
            await self.wait(_A_MOMENT)
        if step.not_see:
            return await self._not_see(step.not_see)
        self._earlier = self.snapshot.text
        self._page.steps.append(str(step))
        if events := key_events(step.press or ""):
            self._rested = False
            self.notice(await self._page.press(events, _AT_ONCE, "thorough"))
        elif name := step.click or step.press:  # What is pressed and is no key is a button.
            await self._patiently(lambda: self._click(name))
        elif fill := step.fill:
            await self._patiently(lambda: self._fill(fill.field, fill.value))
        elif select := step.select:
            await self._patiently(lambda: self._select(select.field, select.option))
        return None

    def notice(self, snapshot: PageSnapshot) -> None:
        self.snapshot = snapshot
        if self._findings.take(self._page, snapshot):
            raise _CrashError

    async def wait(self, pace: ClockAdvance) -> None:
        self.notice(await self._page.look(pace, "thorough"))
        self._rested = self._rested or pace is _A_MOMENT

    async def _patiently(self, attempt: Callable[[], Awaitable[None]], waits: Sequence[ClockAdvance] = _WAITS) -> None:
        for pace in waits:
            try:
                return await attempt()
            except _StepError as error:
                if error.code == "no-option":
                    raise
                await self.wait(pace)
        return await attempt()

    @property
    def _text(self) -> str:
        return "\n".join([*self.snapshot.dialogs, self.snapshot.text])

    def _shows(self, near: str = "") -> str:
        lines = self._text.split("\n")
        words = [word for word in re.findall(r"\w+", near) if len(word) > 2]
        # On a long page, start just above the line that has most in common with what was wanted.
        best = max(range(len(lines)), key=lambda at: sum(contains(lines[at], word) for word in words))
        start = max(best - 2, 0) if len(self._text) > 500 else 0
        shown = shorten(" | ".join(filter(None, lines[start:])), 500)
        return f'the page shows "{"… " if start else ""}{shown}".' if shown else "the page shows no text."

    async def _see(self, wanted: str) -> None:
        async def attempt() -> None:
            spoken = re.search(r"[^\W\d]", wanted) and any(equals(name, wanted) for name in self.snapshot.spoken)
            if not (spoken or contains(self._text, wanted, inflected=True)):
                raise _StepError("not-seen", self._shows(wanted), f'At this point the page must show "{wanted}".')

        await self._patiently(attempt)
        self._earlier += f"\n{self.snapshot.text}"

    async def _not_see(self, unwanted: str) -> None:
        async def attempt() -> None:
            if contains(self._text, unwanted):
                raise _StepError("seen", self._shows(unwanted), f'At this point the page must not show "{unwanted}".')

        # What was there before gets time to go. What the last action brought up must not be waited out.
        await self._patiently(attempt, _WAITS if contains(self._earlier, unwanted) else _SHORT_WAITS)

    async def _click(self, name: str) -> None:
        controls = [each for each in self.snapshot.controls if each.kind != "hover"]
        pressable = [each for each in controls if each.kind in _PRESSABLE]
        found = named(pressable, name)
        if not any(closeness(each.names, name) == (0, 0) for each in found):
            others = named([each for each in controls if each.kind not in _PRESSABLE], name)
            exact = [each for each in others if each.kind == "area" and closeness(each.names, name) == (0, 0)]
            # Within a clickable area, it is the text that is aimed at, not the area's middle.
            texts = named(await self._page.texts(), name) if not (found or exact) else []
            found = exact or found or texts or others
            if texts and not others and not any(equals(each.name, name) for each in texts):
                found = []
        if not found:
            hint = f'Give the control the visible text or aria-label "{name}".'
            raise _StepError("no-control", f"nothing is called that. {_listing('controls', pressable)}", hint)
        await self._use(found, "click")

    async def _fill(self, name: str, value: str) -> None:
        found = self._fields(name, lambda each: each.kind in ("text", "slider"))
        if not found and self._fields(name, _offers_options):
            return await self._select(name, value)
        if not found:
            raise self._no_field(name)
        if found[0].kind == "slider" or found[0].type == "number":
            number = re.search(r"-?[\d,]*\.?\d+", value)
            value = number[0].replace(",", "") if number else ""
        return await self._use(found, "slide" if found[0].kind == "slider" else "fill", value)

    async def _select(self, name: str, option: str) -> None:
        fields = self._fields(name, _offers_options)
        if not fields:
            # A group of radio buttons or toggles has its name in a heading; a lone select may have none.
            choices = named([each for each in self.snapshot.controls if each.kind in _PRESSABLE], option)
            fields = [
                each for each in self.snapshot.controls if each.kind == "select" and closeness(each.options, option)
            ]
            if not (choices or fields) or not contains(
                "\n".join([self._text, *self.snapshot.spoken]), name, inflected=True
            ):
                raise self._no_field(name)
            if choices:
                return await self._use(choices, "click")
        if fields[0].kind == "select":
            offered = fields[0].options
            ranked = [(rank, at) for at, label in enumerate(offered) if (rank := closeness([label], option))]
            if not ranked:
                raise _no_option(option, offered)
            return await self._use(fields, "choose", offered[min(ranked)[1]])

        before = {each.id for each in self.snapshot.controls}
        await self._use(fields, "fill" if fields[0].kind == "text" else "click", option)
        await self.wait(_A_MOMENT)
        opened = [each for each in self.snapshot.controls if each.id not in before or each.kind == "option"]
        if not (choices := named(opened, option)):
            raise _no_option(option, [each.name for each in opened])
        return await self._use(choices, "click")

    def _fields(self, name: str, fits: Callable[[Control], bool]) -> list[Control]:
        return named([each for each in self.snapshot.controls if fits(each)], name)

    def _no_field(self, name: str) -> _StepError:
        fields = [each for each in self.snapshot.controls if each.kind in ("text", "slider") or _offers_options(each)]
        hint = f'Give the field a <label>, placeholder or aria-label that says "{name}".'
        return _StepError("no-field", f"no field is called that. {_listing('fields', fields)}", hint)

    async def _use(self, candidates: list[Control], action: Action, value: str = "") -> None:
        """The first that can be used. Those in an open dialog come before those behind it."""
        refusals = []
        for control in sorted(candidates, key=lambda each: not each.layered):
            result = await self._page.act(control, action, value, _AT_ONCE, "thorough")
            if isinstance(result, PageSnapshot):
                self._rested = False
                return self.notice(result)
            refusals.append(result)
        state = "disabled" if "disabled" in refusals else "covered or out of reach"
        hint = "At this point a person must be able to use it."
        raise _StepError("unusable", f"{candidates[0]} is {state}; {self._shows()}", hint)


def _offers_options(control: Control) -> bool:
    return control.kind == "select" or control.type in ("combobox", "menu-button")


def _no_option(wanted: str, offered: list[str]) -> _StepError:
    listed = ", ".join(f'"{shorten(each, 40)}"' for each in offered[:_LISTED]) or "none"
    return _StepError("no-option", f"its options are {listed}.", f'Offer an option that reads "{wanted}".')


def _listing(what: str, controls: list[Control]) -> str:
    names = list(dict.fromkeys(map(str, controls)))
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return f"The {what} are {', '.join(names[:_LISTED])}{more}." if names else f"The page has no {what}."
