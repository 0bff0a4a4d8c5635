"""The streamed DSPy program: it reasons, writes a component once, and is judged."""

from typing import Literal

import dspy
from dspy.streaming import StreamListener, StreamResponse

from gridweave.agent.dependencies import Dependencies, generations_so_far
from gridweave.agent.engine import Emit, Engine, Voided
from gridweave.runs.events import Delta, GenerationStarted, Judged, Replied, RunFinished
from gridweave.runs.job import RunContext
from gridweave.runs.specs import DspySpec

_EVENT_OF_FIELD: dict[str, Literal["thinking", "code"]] = {"reasoning": "thinking", "code": "code"}
# DSPy's format for this program. A small local model ignores it when asked, but llama.cpp can hold it to a grammar.
_FORMAT = r"""
root ::= "<reasoning>\n" [^<\n]{1,300} "\n</reasoning>\n\n<code>\n```tsx\n" unfenced "```\n</code>"
unfenced ::= ([^`] | "`" [^`] | "``" [^`])+
"""


class WriteComponent(dspy.Signature):  # type: ignore[misc]
    """Write the React component that the task asks for. What follows applies to the `code` field alone."""

    task: str = dspy.InputField()
    code: str = dspy.OutputField(desc="The whole TSX file.")


async def write(spec: DspySpec, deps: Dependencies, context: RunContext, engine: Engine, emit: Emit) -> None:
    generation = generations_so_far(context) + 1
    emit(GenerationStarted(generation=generation))
    signature = WriteComponent.with_instructions(f"{WriteComponent.instructions}\n\n{spec.prompt.text}")
    # Left to itself, ChainOfThought would call the field `plan` in the request.
    program = dspy.ChainOfThought(signature, rationale_field=dspy.OutputField(desc="A short plan."))
    engine.grammar = _FORMAT
    while True:
        try:
            reply = await _stream(program, spec.task, engine, emit)
            break
        except Voided as voided:
            emit(voided.retry)
    emit(reply)

    checked = await deps.checks.check_reply(reply.text, cut_off=reply.cut_off)
    verdict = checked.verdict
    emit(Judged(generation=generation, code=checked.code, language=checked.language, **dict(verdict)))
    faults = {error.fault.signature: error.fault for error in verdict.errors}
    await deps.memory.remember_failure(context.run_id, spec.task, list(faults.values()))
    emit(
        RunFinished(
            status="passed" if verdict.ok else "failed",
            message="It runs. Its behaviour was not checked." if verdict.ok else verdict.errors[0].message,
            code=checked.code,
            preview_id=verdict.preview_id,
            generations=generation,
        )
    )


async def _stream(program: dspy.Module, task: str, engine: Engine, emit: Emit) -> Replied:
    """Emits the fields as they arrive, and returns the code."""
    listeners = [StreamListener(field) for field in _EVENT_OF_FIELD]
    code = ""
    try:
        async for item in dspy.streamify(program, stream_listeners=listeners, is_async_program=True)(task=task):
            if isinstance(item, StreamResponse) and item.chunk:
                emit(Delta(type=_EVENT_OF_FIELD[item.signature_field_name], text=item.chunk))
                code += item.chunk if item.signature_field_name == "code" else ""
            elif isinstance(item, dspy.Prediction):
                code = item.code
    except dspy.AdapterParseError:
        # Code that the token limit cut short lacks its closing tag. That is for the verdict to say.
        if not (code and engine.was_cut_off):
            raise
    return Replied(role="code", text=code, cut_off=engine.was_cut_off)
