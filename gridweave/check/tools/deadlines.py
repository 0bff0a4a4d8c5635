"""Time limits that stand still while this process does, as under Ctrl-Z or in a sleeping laptop."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator

_TICK_SECONDS = 0.25


@contextlib.contextmanager
def deadline(seconds: float, expire: Callable[[], object]) -> Iterator[None]:
    """Calls `expire` if the block lasts that long. Time is counted in ticks, so a pause of any length is one tick."""
    loop = asyncio.get_running_loop()
    timer: asyncio.Handle

    def tick(left: float) -> None:
        nonlocal timer
        if left > 0:
            timer = loop.call_later(min(left, _TICK_SECONDS), tick, left - _TICK_SECONDS)
        else:
            expire()

    timer = loop.call_soon(tick, seconds)
    try:
        yield
    finally:
        timer.cancel()


@contextlib.asynccontextmanager
async def timeout(seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`."""
    async with asyncio.timeout(None) as limit:
        with deadline(seconds, lambda: limit.reschedule(0)):
            yield
