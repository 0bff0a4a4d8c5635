"""Runs a procedure as a job. What the stored events hold is answered from them; the rest goes to the models."""

import asyncio
from contextlib import aclosing
from importlib import import_module

from gridweave.errors import ProviderError
from gridweave.optimize.budget import BudgetTracker
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.journal import Journal
from gridweave.optimize.recollection import Recollection
from gridweave.optimize.rollouts import Tell, roll_all, roll_out
from gridweave.optimize.steps import Limit, Procedure, Reflect, Roll, Teach, Trial, key_of
from gridweave.prompts.reflection import read_edits, reflection_request
from gridweave.runs.events import Event, Notice, Recalled, Replied
from gridweave.runs.job import Events, RunContext, call
from gridweave.runs.training_events import Paused, Phase, Planned, Reflected, Rollout


class Driver:
    def __init__(
        self, parts: Dependencies, context: RunContext, tracker: BudgetTracker, memory: Recollection | None = None
    ) -> None:
        self._parts, self._context, self._tracker, self._memory = parts, context, tracker, memory
        self._journal = Journal(context.history)

    async def drive(self, procedure: Procedure[None]) -> Events:
        # Loading takes long enough to stall a server's other streams.
        await asyncio.to_thread(import_module, "scipy.special")
        in_phase = worked = False
        for step in procedure:
            if isinstance(step, Phase):
                if worked and self._context.single_step:
                    yield Paused(next=step.name)
                    return
                in_phase = True
            async with aclosing(self._take(step)) as events:
                async for event in events:
                    worked = in_phase
                    self._journal.add(event)
                    self._tracker.note(event)
                    yield event
                    if isinstance(event, Rollout | Reflected):
                        self._journal.check_providers()

    async def _take(self, step: Event | Roll | Reflect | Teach) -> Events:
        if isinstance(step, Event):
            if not self._journal.already_told(step):
                yield step
            for message in self._parts.notices if isinstance(step, Planned) else ():
                if message not in self._journal.notices:
                    yield Notice(message=message)
        elif isinstance(step, Teach):
            if self._memory and not self._journal.replaying:
                await self._memory.teach(step.fault, step.lesson)
        else:
            async with aclosing(self._roll(step) if isinstance(step, Roll) else self._reflect(step)) as events:
                async for event in events:
                    yield event
        if self._memory and self._memory.trouble and self._memory.trouble not in self._journal.notices:
            yield Notice(message=self._memory.trouble)

    async def _roll(self, step: Roll) -> Events:
        def may_start(in_flight: int) -> bool:
            step.cut_by = self._limit(step.share, in_flight)
            return step.cut_by is None

        done = self._journal.rollouts
        missing = [trial for trial in step.trials if key_of(trial) not in done]
        async with aclosing(roll_all(self._roll_one, missing, self._width, may_start)) as events:
            async for event in events:
                yield event
                if self._memory and isinstance(event, Rollout):
                    await self._memory.remember(event)
        step.rollouts = [done[key] for trial in step.trials if (key := key_of(trial)) in done]

    async def _roll_one(self, trial: Trial, tell: Tell) -> Rollout:
        parts, meter = self._parts, self._context.acting
        elsewhere = await parts.crew.roll(meter, trial, tell) if parts.crew else None
        return elsewhere or await roll_out(parts.acting, parts.judge, meter, trial, tell)

    def _width(self) -> int:
        return (self._parts.crew.width if self._parts.crew else 0) or self._parts.acting.concurrency

    async def _reflect(self, step: Reflect) -> Events:
        number = step.started.number
        if number not in self._journal.reflections:
            step.cut_by = self._limit(step.share)
            if step.cut_by:
                return
            yield step.started
            recalled = await self._memory.similar(step.examples[0].task, step.faults) if self._memory else []
            if recalled:
                yield Recalled(failures=recalled)
            request = reflection_request(step.prompt, step.examples, recalled, step.background)
            try:
                async with aclosing(
                    call(self._parts.reflector, request, self._context.reflecting, "reflection")
                ) as told:
                    async for event in told:
                        if isinstance(event, Replied):
                            event = Reflected(number=number, text=event.text, edits=read_edits(event))
                        yield event
            except ProviderError as error:
                if error.fatal:
                    raise type(error)(f"The reflection model failed: {error}") from error
                yield Reflected(number=number, text="", edits=[], error=str(error))
        step.answer = self._journal.reflections[number]

    def _limit(self, share: float | None, in_flight: int = 0) -> Limit | None:
        reached = self._tracker.reached(share, in_flight)
        # A call that the run went past without making was cut by a limit, whatever the clock says now.
        return (reached or "minutes") if self._journal.replaying else reached
