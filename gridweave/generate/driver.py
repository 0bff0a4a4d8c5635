"""Runs the loop as a job. What the stored events hold is answered from them; the rest goes to the real parts."""

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any

from gridweave.check.protocol import Checked, Checks
from gridweave.errors import ProviderError, QuotaError, RecallError
from gridweave.generate.attempts import Attempts
from gridweave.generate.journal import Journal
from gridweave.generate.loop import evolve
from gridweave.generate.protocol import JudgesDrafts
from gridweave.generate.removals import failed_by, find_removal
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope
from gridweave.generate.steps import Ask, AskForTests, Check, Describe, IsReplaying, Rate, Search, Step, Teach
from gridweave.memory.protocol import Recall
from gridweave.models.protocol import Model, Request
from gridweave.models.sizes import is_small
from gridweave.prompts.rules import Prompt
from gridweave.prompts.testing import Outline
from gridweave.prompts.writing import with_screenshot
from gridweave.runs.events import Event, Fixed, Judged, Notice, Recalled, Replied, Retry
from gridweave.runs.job import Events, RunContext, call


@dataclass(frozen=True)
class Dependencies:
    writer: Model
    reflector: Model
    checks: Checks
    drafts: JudgesDrafts
    memory: Recall
    scope: Scope


async def run_loop(request: GenerateRequest, seed: Prompt, deps: Dependencies, context: RunContext) -> Events:
    driver = _Driver(request, deps, context)
    for step in evolve(request, seed, deps.writer.name, deps.scope):
        async with aclosing(driver.take(step)) as events:
            async for event in events:
                yield event


class _Driver:
    def __init__(self, request: GenerateRequest, deps: Dependencies, context: RunContext) -> None:
        self._request, self._deps, self._context = request, deps, context
        self._journal = Journal(context.history)
        self._drafts = deps.drafts
        self._writer_sees = True

    def take(self, step: Event | Step[Any] | Rate | Teach) -> Events:
        match step:
            case Search():
                return self._search(step)
            case Ask():
                return self._ask(step)
            case AskForTests():
                return self._ask_for_tests(step)
            case Check():
                return self._check(step)
        return self._note(step)

    async def _note(self, step: Event | Step[Any] | Rate | Teach) -> Events:
        match step:
            case Event() if not self._journal.already_told(step):
                yield step
            case IsReplaying():
                step.answer = self._journal.replaying
            case Describe():
                step.answer = await self._outline()
            case Rate() if not self._journal.replaying:
                await self._deps.memory.rate_lessons(step.offered, step.faults)
            case Teach():
                await self._deps.memory.remember_lesson(self._context.run_id, step.fault, step.lesson)

    async def _search(self, step: Search) -> Events:
        memory, task, run_id = self._deps.memory, self._request.task, self._context.run_id
        stored = self._journal.take(Recalled)
        step.answer = stored.failures if stored else []
        if not step.faults:
            await memory.remember_task(run_id, task)
        if stored or self._journal.replaying:
            return
        try:
            search = memory.similar(task, step.faults, run_id=run_id) if step.faults else memory.lessons_for(task)
            step.answer = await search
        except RecallError as error:
            yield Notice(message=f"Going on without recall: {error}")
        else:
            yield Recalled(failures=step.answer)

    async def _ask(self, step: Ask) -> Events:
        if stored := self._journal.take_reply():
            step.answer = stored
            return
        screenshot = await self._drafts.screenshot(step.screenshot_of) if step.screenshot_of else None
        if screenshot and step.role == "code" and self._writer_sees:
            try:
                async with aclosing(self._call(step, with_screenshot(step.request, screenshot))) as events:
                    async for event in events:
                        yield event
                return
            except QuotaError:
                raise
            except ProviderError:
                self._writer_sees = False
                yield Retry(reason="The model did not take the screenshot, so it is asked without.", wait_seconds=0)
        request = with_screenshot(step.request, screenshot) if screenshot and step.role != "code" else step.request
        async with aclosing(self._call(step, request)) as events:
            async for event in events:
                yield event

    async def _call(self, step: Ask, request: Request) -> Events:
        deps, context = self._deps, self._context
        model, meter = (deps.writer, context.acting) if step.role == "code" else (deps.reflector, context.reflecting)
        try:
            async with aclosing(call(model, request, meter, step.role)) as events:
                async for event in events:
                    if isinstance(event, Replied):
                        step.answer = event
                    yield event
        except ProviderError as error:
            if not step.is_optional and (error.fatal or step.role == "code"):
                raise
            yield Notice(message=str(error))
            # Stored like any reply, so that a resumed run takes the same path.
            step.answer = Replied(role=step.role, text="", cut_off=False)
            yield step.answer

    async def _ask_for_tests(self, step: AskForTests) -> Events:
        """A resumed run does as it did, though its model may now be another."""
        journal, step.answer = self._journal, None
        if journal.next_is_a_reflection if journal.replaying else not is_small(self._deps.reflector.name):
            async with aclosing(self._ask(ask := Ask("reflection", step.request))) as events:
                async for event in events:
                    yield event
            step.answer = ask.answer

    async def _outline(self) -> Outline:
        source = self._request.code or "", self._request.language or "tsx"
        contents, surface = await self._deps.checks.contents(*source), await self._deps.checks.surface(*source)
        return Outline(sorted(contents.texts), sorted(surface))

    async def _check(self, step: Check) -> Events:
        first, fixed = self._journal.take(Judged), self._journal.take(Fixed)
        second = self._journal.take(Judged) if fixed else None
        step.answer = verdicts = [each for each in (first, second) if each]
        if first and (first.ok or second or self._journal.replaying):
            return
        checked = await self._checked(step)
        if not first:
            yield await self._judged(step, checked)
        # The verdict on fixed code would know nothing of what is wrong with the reply itself.
        if verdicts[0].ok or verdicts[0].errors[0].stage == "reply":
            return
        if repaired := await self._drafts.fix(checked, step.accept):
            if not fixed:
                yield Fixed(changes=repaired.changes, code=repaired.checked.code)
            yield await self._judged(step, repaired.checked)

    async def _checked(self, step: Check) -> Checked:
        checked = await self._drafts.check(step.reply, Attempts(step.earlier), step.accept)
        # After a reply that was too long, less is what the model was asked for.
        earlier = [each.verdict for each in step.earlier if not each.was_too_long]
        is_code = all(error.stage != "reply" or error.code == "fragment" for error in checked.verdict.errors)
        if earlier and is_code:
            before = [await self._drafts.contents(each) for each in reversed(earlier)]
            if removal := find_removal(before, await self._drafts.contents(checked)):
                return replace(checked, verdict=failed_by(removal, checked.verdict))
        return checked

    async def _judged(self, step: Check, checked: Checked) -> Judged:
        """Memory comes first, since a resumed run does not return to a verdict that is stored."""
        known = _signatures(step.answer)
        faults = [error.fault for error in checked.verdict.certain_errors if error.fault.signature not in known]
        await self._deps.memory.remember_failure(self._context.run_id, self._request.task, faults)
        generation = len(step.earlier) + 1
        judged = Judged(
            generation=generation,
            code=checked.code,
            language=checked.language,
            files=list(checked.files),
            **dict(checked.verdict),
        )
        step.answer.append(judged)
        return judged


def _signatures(verdicts: Sequence[Judged]) -> set[str]:
    return {error.fault.signature for verdict in verdicts for error in verdict.errors}
