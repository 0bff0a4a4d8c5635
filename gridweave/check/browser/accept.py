"""The accept stage: the user's steps, on a fresh mount."""

import re
from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile

from gridweave.check.browser import expectations
from gridweave.check.browser.expectations import LISTED, StepError, listing
from gridweave.check.browser.keys import key_events
from gridweave.check.browser.matching import closeness, contains, equals, named
from gridweave.check.browser.page import Action, ClockAdvance, Page
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.snapshots import Control, PageSnapshot, shorten
from gridweave.check.steps import Called, Step

_AT_ONCE = ClockAdvance(16)
_A_MOMENT = ClockAdvance(500, ticks=200, frame_growth=2)
# While a step waits, the page is looked at often at first, and every frame is drawn.
_WAITS = [ClockAdvance(ms, ticks=100, frame_growth=1) for ms in [100] * 5 + [250] * 10 + [500] * 6]
_SHORT_WAITS = _WAITS[:5]
_PRESSABLE = ("button", "link", "toggle", "option")
_LONGEST_TEXT = 500


class _CrashError(Exception):
    """Already among the findings."""


async def accept(page: Page, findings: Findings, steps: Sequence[Step], story: list[str]) -> None:
    """Adds what the page shows to `story`, whenever a step has changed it."""
    await page.mount(findings.scenario)
    person = _Person(page, findings, await page.look(_AT_ONCE, "thorough"))
    # The scenario holds what the first steps give.
    first = len(list(takewhile(lambda each: each.is_input, steps)))
    try:
        person.notice(person.snapshot)
        story.append(f"At first {(shown := person.shows())}")
        for number, step in enumerate(steps[first:], first + 1):
            try:
                await person.follow(step)
            except StepError as error:
                found = f"{error.found}; {person.shows()}" if error.needs_the_page else error.found
                findings.add("error", error.code, f"Step {number}, {step}, failed: {found}", hint=error.hint)
                return
            if shown != (shown := person.shows()):
                story.append(f"After step {number}, {step}, {shown}")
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
        if step.wait:
            return await self._let_pass(step.wait)
        if not self._rested:
            await self.wait(_A_MOMENT)
        if step.not_see:
            return await self._not_see(step.not_see)
        if not (step.acts or step.gives):
            return await self._patiently(lambda: self._expect(step))
        self._earlier = self.snapshot.text
        self._page.steps.append(str(step))
        if step.is_input:
            await self._page.give(step.props or {}, [step.answer.model_dump()] if step.answer else [])
            self._rested = False
            await self.wait(_AT_ONCE)
        elif events := key_events(step.press or ""):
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
            except StepError as error:
                if error.code == "no-option":
                    raise
                await self.wait(pace)
        return await attempt()

    async def _let_pass(self, seconds: float) -> None:
        """A second at a time, since a timer's successor is often set only once React has drawn."""
        self._earlier, self._rested = self.snapshot.text, True
        whole, part = divmod(seconds, 1)
        for ms in [1000] * int(whole):
            self.notice(await self._page.look(ClockAdvance(ms, ticks=100, frame_growth=2)))
        await self.wait(ClockAdvance(part * 1000, ticks=100, frame_growth=2))

    async def _expect(self, step: Step) -> None:
        controls = [each for each in self.snapshot.controls if each.kind != "hover"]
        if step.called or step.not_called:
            expectations.expect_call(step.called or Called(prop=step.not_called, times=0), await self._page.effects())
        elif step.requested:
            expectations.expect_request(step.requested, await self._page.effects())
        elif step.count:
            expectations.expect_count(step.count, self._text, controls)
        elif step.order:
            expectations.expect_order(step.order, self._text)
        elif step.value:
            if not (fields := self._fields(step.value.field, _is_a_field)):
                raise self._no_field(step.value.field)
            expectations.expect_value(step.value, min(fields, key=lambda each: not each.layered))
        else:
            expectations.expect_state(step, controls)

    @property
    def _text(self) -> str:
        return "\n".join([*self.snapshot.dialogs, self.snapshot.text])

    def shows(self, near: str = "") -> str:
        lines = self._text.split("\n")
        words = [word for word in re.findall(r"\w+", near) if len(word) > 2]
        # On a long page, start just above the line that has most in common with what was wanted.
        best = max(range(len(lines)), key=lambda at: sum(contains(lines[at], word) for word in words))
        start = max(best - 2, 0) if len(self._text) > _LONGEST_TEXT else 0
        shown = shorten(" | ".join(filter(None, lines[start:])), _LONGEST_TEXT)
        return f'the page shows "{"… " if start else ""}{shown}".' if shown else "the page shows no text."

    async def _see(self, wanted: str) -> None:
        async def attempt() -> None:
            spoken = re.search(r"[^\W\d]", wanted) and any(equals(name, wanted) for name in self.snapshot.spoken)
            if not (spoken or contains(self._text, wanted, inflected=True)):
                raise StepError("not-seen", self.shows(wanted), f'At this point the page must show "{wanted}".')

        await self._patiently(attempt)
        self._earlier += f"\n{self.snapshot.text}"

    async def _not_see(self, unwanted: str) -> None:
        async def attempt() -> None:
            if contains(self._text, unwanted):
                raise StepError("seen", self.shows(unwanted), f'At this point the page must not show "{unwanted}".')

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
            raise StepError("no-control", f"nothing is called that. {listing('controls', pressable)}", hint)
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

    def _no_field(self, name: str) -> StepError:
        fields = [each for each in self.snapshot.controls if _is_a_field(each)]
        hint = f'Give the field a <label>, placeholder or aria-label that says "{name}".'
        return StepError("no-field", f"no field is called that. {listing('fields', fields)}", hint)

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
        raise StepError("unusable", f"{candidates[0]} is {state}; {self.shows()}", hint)


def _is_a_field(control: Control) -> bool:
    return control.kind in ("text", "slider") or _offers_options(control)


def _offers_options(control: Control) -> bool:
    return control.kind == "select" or control.type in ("combobox", "menu-button")


def _no_option(wanted: str, offered: list[str]) -> StepError:
    listed = ", ".join(f'"{shorten(each, 40)}"' for each in offered[:LISTED]) or "none"
    return StepError("no-option", f"its options are {listed}.", f'Offer an option that reads "{wanted}".')
