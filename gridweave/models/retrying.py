"""What every provider shares: turns, pacing, retries, time limits and metering."""

import asyncio
import math
import random
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace

from gridweave.models.endpoints import Endpoint
from gridweave.models.failures import CallError, Cause
from gridweave.models.pacing import Pacer
from gridweave.models.protocol import Meter, Piece, Reply, Request, Retrying, Text, Thought, Usage
from gridweave.models.transcript import Transcript
from gridweave.models.wire import Call, Wire

# A rate limit gets enough attempts for its back-off to outlast a window of one minute.
_ATTEMPTS = {
    Cause.PASSING: 5,
    Cause.RATE_LIMIT: 7,
    Cause.STALL: 3,
    Cause.UNREACHABLE: 5,
    Cause.RECITATION: 2,
    Cause.OPTION: 3,
}
_ATTEMPTS_ON_A_SERVER_NEVER_REACHED = 2
FIRST_BACK_OFF_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 600
# In stall timeouts. A model may read the prompt or think for a long time before it shows anything.
_FIRST_PIECE_STALLS, _WHOLE_REPLY_STALLS = 3, 30
# A shorter key is a placeholder such as "ollama", which code may well contain.
_SHORTEST_REAL_KEY = 16
_BYTES_PER_TOKEN = 4


class RetryingModel:
    def __init__(self, endpoint: Endpoint, open_wire: Callable[[Endpoint], Wire], pacer: Pacer) -> None:
        self.name = endpoint.name
        self.concurrency = endpoint.concurrency
        self._endpoint = endpoint
        self._open_wire = open_wire
        self._wire: Wire | None = None
        self._opening = asyncio.Lock()
        self._pacer = pacer
        self._was_reached = False
        self._rejected_options: set[str] = set()

    async def stream(self, request: Request, meter: Meter) -> AsyncGenerator[Piece, None]:
        request = replace(request, max_tokens=request.max_tokens or self._endpoint.max_tokens)
        failures: Counter[Cause] = Counter()
        spent = Meter()

        def charge(usage: Usage) -> None:
            price = self._endpoint.price
            priced = usage.model_copy(update={"cost": price and price.of(usage.input_tokens, usage.output_tokens)})
            meter.add(priced)
            spent.add(priced)

        async with self._pacer.turn():
            wire = await self._opened()
            while True:
                try:
                    async for progress in wire.prepare(request):
                        yield progress
                    await self._pacer.pace()
                    async with aclosing(self._attempt(wire, request, charge)) as pieces:
                        async for piece in pieces:
                            yield replace(piece, usage=spent.usage) if isinstance(piece, Reply) else piece
                    return
                except CallError as caught:
                    failure = caught
                # Outside the handler, so that the error has no chain back to the provider's own words.
                failures[failure.cause] += 1
                wait = self._plan_retry(failure, failures)
                yield Retrying(failure.reason(self._endpoint), round(wait, 2))
                await asyncio.sleep(wait)

    async def close(self) -> None:
        wire, self._wire = self._wire, None
        if wire:
            await wire.close()

    async def _opened(self) -> Wire:
        async with self._opening:
            self._wire = self._wire or await asyncio.to_thread(self._open_wire, self._endpoint)
            return self._wire

    def _plan_retry(self, failure: CallError, failures: Counter[Cause]) -> float:
        """Seconds to wait before the next attempt, or `ProviderError` if there is to be none."""
        cause, wait = failure.cause, failure.delay
        if wait is None:
            back_off = FIRST_BACK_OFF_SECONDS * 2 ** (failures[cause] - 1) * random.uniform(1, 1.2)
            wait = 0 if cause in (Cause.OPTION, Cause.RECITATION) else back_off
        if cause in _ATTEMPTS and wait > _LONGEST_WAIT_SECONDS:
            raise CallError(Cause.QUOTA, f"it asks for a wait of {wait:.0f} s: {failure.detail}").to_error(
                self._endpoint
            )
        never_reached = cause is Cause.UNREACHABLE and not self._was_reached
        if failures[cause] >= (_ATTEMPTS_ON_A_SERVER_NEVER_REACHED if never_reached else _ATTEMPTS.get(cause, 1)):
            raise failure.to_error(self._endpoint, failures.total())
        if cause is Cause.RATE_LIMIT or failure.delay:
            self._pacer.hold_back(wait)
        return wait

    async def _attempt(
        self, wire: Wire, request: Request, charge: Callable[[Usage], None]
    ) -> AsyncGenerator[Text | Thought | Reply, None]:
        call = Call(lambda: charge(Usage(requests=1)), self._rejected_options)
        transcript = Transcript()
        # In a task of its own, cancelling reaches the socket through the SDKs' nested generators and closes it.
        sending = asyncio.create_task(wire.send(request, call))
        sending.add_done_callback(lambda _: call.pieces.put_nowait(None))
        stall = self._endpoint.stall_seconds
        patience, deadline = stall * _FIRST_PIECE_STALLS, time.monotonic() + stall * _WHOLE_REPLY_STALLS
        stopped = answered = False
        try:
            while not stopped and (piece := await _next_piece(call, patience, deadline)):
                patience = stall
                for shown in transcript.add(type(piece)(self._redact(piece.text))):
                    yield shown
                stopped = transcript.is_full or (self._endpoint.is_local and transcript.is_looping)
            if not stopped:
                await sending
                answered = True
        finally:
            sending.cancel()
            self._was_reached |= call.sent
            charge(_tokens_used(request, call, answered))
            await asyncio.gather(sending, return_exceptions=True)

        for shown in transcript.flush():
            yield shown
        text, thinking = map(self._redact, transcript.text_and_thinking())
        if call.cut_off and not text.strip():
            raise CallError(Cause.ALL_THINKING, "the reply was cut off before any answer")
        yield Reply(text, thinking, cut_off=stopped or call.cut_off, usage=Usage())

    def _redact(self, text: str) -> str:
        return self._endpoint.redact(text, _SHORTEST_REAL_KEY)


def _tokens_used(request: Request, call: Call, answered: bool) -> Usage:
    """A count that did not come is estimated, or a budget in tokens would never run out."""
    read, written = call.input_tokens, call.output_tokens
    if answered or call.text_bytes:
        read = read or math.ceil(len((request.system + request.user).encode(errors="replace")) / _BYTES_PER_TOKEN)
        written = written or math.ceil(call.text_bytes / _BYTES_PER_TOKEN)
    estimated = read + written - call.input_tokens - call.output_tokens
    return Usage(input_tokens=read, output_tokens=written, estimated_tokens=estimated)


async def _next_piece(call: Call, patience: float, deadline: float) -> Text | Thought | None:
    left = deadline - time.monotonic()
    try:
        async with asyncio.timeout(min(patience, left)):
            return await call.pieces.get()
    except TimeoutError:
        raise CallError(
            Cause.STALL, f"nothing for {patience:g} s" if patience < left else "it never finished"
        ) from None
