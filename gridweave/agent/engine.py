"""Runs a DSPy program on a Gridweave model, as part of a run."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

import dspy
import dspy.teleprompt  # DSPy would import this, the bulk of it, at its first call and so on the event loop
from dspy import lm15

from gridweave.errors import ProviderError
from gridweave.models.protocol import Meter, Model, Request
from gridweave.runs.events import Delta, Event, Replied, Retry
from gridweave.runs.job import Events, call

Emit = Callable[[Event], None]


class Escape(BaseException):
    """Carries an error out of a program. DSPy would wrap an `Exception`, or hand it to the model as text."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class Voided(BaseException):
    """The streamed pieces so far are void. Calling the program again takes up the retry that is under way."""

    def __init__(self, retry: Retry) -> None:
        self.retry = retry


class Engine:
    """DSPy's async engine for one run. Retries, keys and metering are the model's, and nothing is cached."""

    def __init__(self, model: Model, meter: Meter, emit: Emit) -> None:
        self.grammar: str | None = None
        self._reply: Replied | None = None
        self._model = model
        self._meter = meter
        self._emit = emit
        self._call: Events | None = None

    @property
    def reply(self) -> str:
        """The latest."""
        return self._reply.text if self._reply else ""

    @property
    def was_cut_off(self) -> bool:
        return bool(self._reply and self._reply.cut_off)

    async def complete(self, request: lm15.Request) -> lm15.Response:
        async for event in self._events(request):
            if isinstance(event, Retry):
                self._emit(event)
        if self.was_cut_off:  # DSPy would use whatever part of it parses
            raise Escape(self.format_error())
        message = lm15.Message.assistant([lm15.TextPart(self.reply)])
        return lm15.Response(id=None, model=request.model, message=message, finish_reason="stop", usage=lm15.Usage())

    async def stream(self, request: lm15.Request) -> AsyncIterator[object]:
        yield lm15.StreamStartEvent(model=request.model)
        async for event in self._events(request):
            if isinstance(event, Retry):
                raise Voided(event)  # DSPy has no way to take back what it was streamed
            yield lm15.StreamDeltaEvent(delta=lm15.TextDelta(text=event.text))
        yield lm15.StreamEndEvent(finish_reason="stop")

    async def hang_up(self) -> None:
        if self._call:
            await self._call.aclose()

    def format_error(self) -> ProviderError:
        if self.was_cut_off:
            return ProviderError(
                f"The reply of {self._model.name} was cut off before it had filled DSPy's format. "
                "Raise GRIDWEAVE_MAX_TOKENS, or use a stronger model."
            )
        began = " ".join(self.reply.split())[:120]
        return ProviderError(
            f"{self._model.name} did not follow DSPy's format, in which each output field stands in its own XML tag. "
            f"Its reply began: {began!r}. Use a stronger model, or /gepa/run-experiment, which needs no such format."
        )

    async def _events(self, request: lm15.Request) -> AsyncIterator[Delta | Retry]:
        """The pieces of the answer, and retries. Thinking and downloads go straight to the run."""
        self._call = self._call or call(self._model, _as_one_turn(request, self.grammar), self._meter, "code")
        try:
            async for event in self._call:
                match event:
                    case Delta(type="code") | Retry():
                        yield event
                    case Replied():
                        self._reply = event
                    case _:
                        self._emit(event)
        except Exception as error:
            raise Escape(error) from error
        self._call = None


async def run_program(model: Model, meter: Meter, program: Callable[[Engine, Emit], Awaitable[None]]) -> Events:
    """What `program` emits, as it does. It has a task of its own, so its DSPy settings reach no other run."""
    emitted: asyncio.Queue[Event | None] = asyncio.Queue()
    engine = Engine(model, meter, emitted.put_nowait)

    async def work() -> None:
        lm = dspy.LM("gridweave/acting", engine=None, async_engine=engine, cache=False, num_retries=0)
        # The fallback would spend a second call on a model that has just failed an easier format.
        adapter = dspy.XMLAdapter(use_json_adapter_fallback=False)
        try:
            with dspy.context(lm=lm, adapter=adapter, disable_history=True, trace=None):
                await program(engine, emitted.put_nowait)
        except Escape as escape:
            raise escape.error from None
        except dspy.AdapterParseError:
            raise engine.format_error() from None
        finally:
            await engine.hang_up()

    task = asyncio.create_task(work())
    task.add_done_callback(lambda _: emitted.put_nowait(None))
    try:
        while event := await emitted.get():
            yield event
        await task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def _as_one_turn(request: lm15.Request, grammar: str | None) -> Request:
    """A model takes one user message, so an agent's earlier turns are written out in it."""
    turns = [
        ("You replied:\n" if message.role == "assistant" else "") + "".join(part.text for part in message.parts)
        for message in request.messages
    ]
    return Request(system=request.system, user="\n\n".join(turns), grammar=grammar)
