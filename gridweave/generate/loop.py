"""The loop for one task: generate, check, and on failure recall, reflect and edit the prompt."""

from collections.abc import Awaitable
from contextlib import aclosing
from dataclasses import dataclass

from gridweave.check.protocol import Checked, Checks
from gridweave.errors import RecallError
from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.request import GenerateRequest
from gridweave.memory.protocol import Failure, Recall
from gridweave.models.protocol import Model
from gridweave.prompts.reflection import read_edits, reflection_request
from gridweave.prompts.rules import Prompt
from gridweave.prompts.writing import failing_example, writing_request
from gridweave.runs.events import (
    Fixed,
    GenerationStarted,
    Judged,
    Notice,
    PromptMutated,
    Recalled,
    RunFinished,
    RunStarted,
)
from gridweave.runs.job import Events, RunContext, call


@dataclass(frozen=True)
class Dependencies:
    writer: Model
    reflector: Model
    checks: Checks
    memory: Recall


async def evolve(brief: GenerateRequest, seed: Prompt, parts: Dependencies, context: RunContext) -> Events:
    attempts = Attempts(seed)
    for event in context.history:
        attempts.note(event)
    async with aclosing(_Loop(brief, parts, context, attempts).run()) as events:
        async for event in events:
            attempts.note(event)
            yield event


@dataclass(frozen=True)
class _Loop:
    """Every event yielded here is noted in `attempts` before the next line runs."""

    brief: GenerateRequest
    parts: Dependencies
    context: RunContext
    attempts: Attempts

    async def run(self) -> Events:
        brief, attempts, memory = self.brief, self.attempts, self.parts.memory
        if not self.context.history:
            yield RunStarted(
                kind="generate", task=brief.task, prompt=attempts.prompt.text, model=self.parts.writer.name
            )
        if not any(isinstance(event, Recalled | GenerationStarted) for event in self.context.history):
            yield await _recalled(memory.lessons_for(brief.task))
        if not attempts:
            await memory.remember_task(self.context.run_id, brief.task)

        # Each step is chosen by what the last attempt still lacks, so a resumed run takes up where it stopped.
        while True:
            last = attempts[-1] if attempts else None
            if last and not last.judged:
                step = self._judge(last)
            elif last and (last.verdict.ok or len(attempts) == brief.generations):
                break
            elif last and not last.reflected:
                step = self._reflect(last)
            else:
                step = self._write()
            async with aclosing(step):
                async for event in step:
                    yield event

        if attempts.best.verdict.ok:
            for fault, lesson in attempts.lessons():
                await memory.remember_lesson(self.context.run_id, fault, lesson)
        yield self._finished()

    async def _write(self) -> Events:
        if self.attempts.repeated:
            yield Notice(message="The model repeated failing code, so it starts afresh at a higher temperature.")
        yield GenerationStarted(generation=len(self.attempts) + 1)
        request = writing_request(self.brief, self.attempts)
        async for event in call(self.parts.writer, request, self.context.acting, "code"):
            yield event

    async def _judge(self, attempt: Attempt) -> Events:
        checks, memory, accept = self.parts.checks, self.parts.memory, self.brief.accept or ()
        reply, language = attempt.reply, self.brief.language
        checked = await checks.check_reply(reply.text, cut_off=reply.cut_off, accept=accept, language=language)
        if not attempt.verdicts:
            yield await self._remembered(attempt, checked)
        if not attempt.verdict.ok and (repaired := await checks.fix(checked, accept=accept)):
            if not attempt.fixed:
                yield Fixed(changes=repaired.changes, code=repaired.checked.code)
            yield await self._remembered(attempt, repaired.checked)
        attempt.judged = True
        if len(self.attempts) == 1:
            await memory.rate_lessons(self.attempts.offered, list(attempt.all_faults.values()))

    async def _reflect(self, failed: Attempt) -> Events:
        if not failed.reflection:
            async for event in self._ask_for_edits(failed):
                yield event
        assert failed.reflection
        prompt, edits = self.attempts.prompt.apply(read_edits(failed.reflection))
        if edits:
            yield PromptMutated(prompt=prompt.text, edits=edits)
        else:
            cause = "was cut off" if failed.reflection.cut_off else "held no new edit"
            yield Notice(message=f"The reflection {cause}, so the prompt is unchanged.")
        failed.reflected = True

    async def _ask_for_edits(self, failed: Attempt) -> Events:
        recalled = await _recalled(
            self.parts.memory.similar(self.brief.task, failed.faults, run_id=self.context.run_id)
        )
        yield recalled
        similar = recalled.failures if isinstance(recalled, Recalled) else []
        request = reflection_request(self.attempts.prompt, [failing_example(self.brief, failed)], similar)
        async for event in call(self.parts.reflector, request, self.context.reflecting, "reflection"):
            yield event

    async def _remembered(self, attempt: Attempt, checked: Checked) -> Judged:
        """Memory comes first, since a resumed run does not return to a verdict that is stored."""
        faults = [error.fault for error in checked.verdict.errors if error.fault.signature not in attempt.all_faults]
        await self.parts.memory.remember_failure(self.context.run_id, self.brief.task, faults)
        return Judged(
            generation=len(self.attempts), code=checked.code, language=checked.language, **dict(checked.verdict)
        )

    def _finished(self) -> RunFinished:
        best, count = self.attempts.best.verdict, len(self.attempts)
        if not best.ok:
            message = f"No generation of {count} passed. The best attempt, generation {best.generation}, still fails."
        elif best.not_rendered:
            message = f"It passed the static stages. It was not rendered: {best.not_rendered}."
        elif self.brief.accept:
            message = "It runs, and it passed the acceptance steps."
        else:
            message = "It runs. Its behaviour was not checked, since there were no acceptance steps."
        return RunFinished(
            status="passed" if best.ok else "failed",
            message=message,
            code=best.code,
            preview_id=best.preview_id,
            generations=count,
        )


async def _recalled(search: Awaitable[list[Failure]]) -> Recalled | Notice:
    try:
        return Recalled(failures=await search)
    except RecallError as error:
        return Notice(message=f"Going on without recall: {error}")
