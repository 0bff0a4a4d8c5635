"""A DSPy program as the job of a run."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from gridweave.check.protocol import Checks
from gridweave.generate.request import GenerateRequest
from gridweave.memory.protocol import Recall
from gridweave.models.protocol import Model
from gridweave.runs.events import RunStarted
from gridweave.runs.job import Events, Job, RunContext
from gridweave.runs.specs import DspySpec

_importing = threading.Lock()  # DSPy's modules import each other in cycles, which two threads could deadlock on


@dataclass(frozen=True)
class Dependencies:
    model: Model
    checks: Checks
    memory: Recall
    loop: Callable[[GenerateRequest], Job]


async def run_dspy(spec: DspySpec, parts: Dependencies, context: RunContext) -> Events:
    """DSPy's state is not stored, so a resumed run starts its program afresh."""
    if not context.history:
        yield RunStarted(kind=spec.kind, task=spec.task, prompt=spec.prompt.text, model=parts.model.name)
        await parts.memory.remember_task(context.run_id, spec.task)
    async with aclosing(await asyncio.to_thread(_program_events, spec, parts, context)) as events:
        async for event in events:
            yield event


def generations_so_far(context: RunContext) -> int:
    return sum(event.type == "generation_started" for event in context.history)


def _program_events(spec: DspySpec, parts: Dependencies, context: RunContext) -> Events:
    """Called in a thread, since importing DSPy would hold up every other request."""
    with _importing:
        from gridweave.agent import engine, react, writer

    program = react.answer if spec.kind == "agent" else writer.write
    return engine.run_program(parts.model, context.acting, partial(program, spec, parts, context))
