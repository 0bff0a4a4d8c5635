"""What every provider shares: turns, pacing, retries, time limits and metering."""

import asyncio
import math
import random
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from gridweave.errors import ProviderError, QuotaError
from gridweave.models.endpoints import Endpoint
from gridweave.models.failures import NO_CONNECTION, CallError, Cause
from gridweave.models.pacing import Pacer
from gridweave.models.protocol import Meter, Piece, Reply, Request, Retrying, Text, Thought, Usage
from gridweave.models.providers import PROVIDERS
from gridweave.models.transcript import Transcript
from gridweave.models.wire import Call, Wire

# A rate limit gets enough attempts for its back-off to outlast a window of one minute.
_ATTEMPTS = {
    Cause.PASSING: 5,
    Cause.RATE_LIMIT: 7,
    Cause.STALL: 3,
    Cause.SILENCE: 2,
    Cause.EMPTY: 3,
    Cause.UNREACHABLE: 5,
    Cause.PROXY: 5,
    Cause.RECITATION: 2,
    Cause.OPTION: 6,
    Cause.ALLOWANCE: 4,
}
_AT_ONCE = (Cause.OPTION, Cause.ALLOWANCE, Cause.RECITATION)
# Tokens for a reply, and what to ask for when that is rejected. After the last, the host decides.
_ALLOWANCE = 32_768
_LOWER_ALLOWANCE: dict[int | None, int] = {32_768: 16_384, 16_384: 8192}
_ATTEMPTS_ON_A_SERVER_NEVER_REACHED = 2
FIRST_BACK_OFF_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 600
# In stall timeouts. A model may read the prompt or think for a long time before it shows anything.
_FIRST_PIECE_STALLS, _SILENT_THINKING_STALLS, _WHOLE_REPLY_STALLS = 3, 15, 30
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
        self._replies = 0
        self._rejected_options: set[str] = set()
        self._allowance: int | None = _ALLOWANCE
        self._unsent: set[asyncio.Future[str]] = set()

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
            wire, allowance, replies = await self._opened(), self._allowance, self._replies
            while True:
                call = Call(lambda: charge(Usage(requests=1)), self._rejected_options, allowance)
                try:
                    async for progress in wire.prepare(request):
                        yield progress
                    await self._pace()
                    async with aclosing(self._attempt(wire, request, call, charge)) as pieces:
                        async for piece in pieces:
                            if isinstance(piece, Reply):
                                self._note_reply(allowance)
                                piece = replace(piece, usage=spent.usage)
                            yield piece
                    return
                except CallError as caught:
                    failure = caught
                # Outside the handler, so that the error has no chain back to the provider's own words.
                if self._replies > replies:  # A limit that lets other calls through will let this one through too.
                    replies, failures[Cause.RATE_LIMIT] = self._replies, 0
                failures[failure.cause] += 1
                wait = self._plan_retry(failure, failures)
                if failure.cause is Cause.ALLOWANCE:
                    allowance = _LOWER_ALLOWANCE.get(allowance)
                if failure.cause is not Cause.ALLOWANCE or call.text_bytes:
                    yield Retrying(failure.reason(self._endpoint), round(wait, 2))
                if failure.cause is not Cause.RATE_LIMIT:  # The pacer keeps that wait.
                    await asyncio.sleep(wait)

    async def close(self) -> None:
        wire, self._wire = self._wire, None
        if wire:
            await wire.close()

    async def _opened(self) -> Wire:
        async with self._opening:
            self._wire = self._wire or await asyncio.to_thread(self._open_wire, self._endpoint)
            return self._wire

    async def _pace(self) -> None:
        """A call that is still waiting when the quota runs out stops there, unsent."""
        out_of_quota: asyncio.Future[str] = asyncio.Future()
        self._unsent.add(out_of_quota)
        pacing = asyncio.create_task(self._pacer.pace())
        try:
            either: list[asyncio.Future[Any]] = [pacing, out_of_quota]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._unsent.discard(out_of_quota)
            pacing.cancel()
        if out_of_quota.done():
            raise QuotaError(out_of_quota.result())
        pacing.result()

    def _note_reply(self, allowance: int | None) -> None:
        self._replies += 1
        self._allowance = allowance
        self._pacer.speed_up()

    def _plan_retry(self, failure: CallError, failures: Counter[Cause]) -> float:
        """Seconds to wait before the next attempt, or `ProviderError` if there is to be none."""
        cause, wait = failure.cause, failure.delay
        if wait is None:
            back_off = FIRST_BACK_OFF_SECONDS * 2 ** (failures[cause] - 1) * random.uniform(1, 1.2)
            wait = 0 if cause in _AT_ONCE else back_off
        if cause in _ATTEMPTS and wait > _LONGEST_WAIT_SECONDS:
            cause = Cause.DAILY_QUOTA if failure.quota and failure.quota.daily else Cause.QUOTA
            detail = f"it asks for a wait of {wait:.0f} s: {failure.detail}"
            raise self._give_up(CallError(cause, detail, delay=wait, quota=failure.quota), 1)
        most = _ATTEMPTS.get(cause, 1)
        if cause in NO_CONNECTION and not self._was_reached:
            most = min(most, _ATTEMPTS_ON_A_SERVER_NEVER_REACHED)
        if failures[cause] >= most:
            raise self._give_up(failure, failures.total())
        if cause is Cause.RATE_LIMIT:
            self._pacer.slow_down(wait, failure.requests_per_minute)
        elif failure.delay:
            self._pacer.hold_back(wait)
        return wait

    def _give_up(self, failure: CallError, attempts: int) -> ProviderError:
        error = failure.to_error(self._endpoint, attempts, has_answered=self._replies > 0)
        while isinstance(error, QuotaError) and self._unsent:
            self._unsent.pop().set_result(str(error))
        return error

    async def _attempt(
        self, wire: Wire, request: Request, call: Call, charge: Callable[[Usage], None]
    ) -> AsyncGenerator[Text | Thought | Reply, None]:
        transcript = Transcript()
        # In a task of its own, cancelling reaches the socket through the SDKs' nested generators and closes it.
        sending = asyncio.create_task(wire.send(request, call))
        sending.add_done_callback(lambda _: call.pieces.put_nowait(None))
        stall = self._endpoint.stall_seconds
        may_be_thinking = PROVIDERS[self._endpoint.provider].thinks_in_silence
        patience = stall * (_SILENT_THINKING_STALLS if may_be_thinking else _FIRST_PIECE_STALLS)
        deadline = time.monotonic() + stall * _WHOLE_REPLY_STALLS
        stopped = answered = False
        try:
            while not stopped and (piece := await _next_piece(call, patience, deadline, may_be_thinking)):
                may_be_thinking &= isinstance(piece, Thought)
                patience = patience if may_be_thinking else stall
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
        # A hosted model does this now and then whatever it is asked. The local one does it for a reason.
        if answered and not text.strip() and not self._endpoint.is_local:
            raise CallError(Cause.EMPTY)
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


async def _next_piece(call: Call, patience: float, deadline: float, may_be_thinking: bool) -> Text | Thought | None:
    left = deadline - time.monotonic()
    try:
        async with asyncio.timeout(min(patience, left)):
            return await call.pieces.get()
    except TimeoutError:
        detail = f"nothing for {patience:g} s" if patience < left else "it never finished"
        raise CallError(Cause.SILENCE if may_be_thinking else Cause.STALL, detail) from None
