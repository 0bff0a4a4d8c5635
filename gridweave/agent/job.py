"""A DSPy program as the job of a run."""

import asyncio
import threading
from contextlib import aclosing
from functools import partial

from gridweave.agent.dependencies import Dependencies
from gridweave.runs.events import RunStarted
from gridweave.runs.job import Events, RunContext
from gridweave.runs.specs import DspySpec

_importing = threading.Lock()  # DSPy's modules import each other in cycles, which two threads could deadlock on


async def run_dspy(spec: DspySpec, deps: Dependencies, context: RunContext) -> Events:
    """DSPy's state is not stored, so a resumed run starts its program afresh."""
    if not context.history:
        yield RunStarted(kind=spec.kind, task=spec.task, prompt=spec.prompt.text, model=deps.model.name)
        await deps.memory.remember_task(context.run_id, spec.task)
    async with aclosing(await asyncio.to_thread(_program_events, spec, deps, context)) as events:
        async for event in events:
            yield event


def _program_events(spec: DspySpec, deps: Dependencies, context: RunContext) -> Events:
    """Called in a thread, since importing DSPy would hold up every other request."""
    with _importing:
        from gridweave.agent import engine, react, writer

    program = react.answer if spec.kind == "agent" else writer.write
    return engine.run_program(deps.model, context.acting, partial(program, spec, deps, context))
