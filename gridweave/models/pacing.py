"""When a request to a provider may be sent."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gridweave.models.endpoints import Endpoint

_MARGIN = 1.03  # Requests that leave evenly do not arrive evenly.
_STATED_RATE_SECONDS = 3600  # The account's plan may change while a service runs.
_SHARE_OF_A_WAIT, _EASING = 1 / 8, 0.9


class Pacer:
    """Keeps this process within a provider's limits: those that the user stated, and those that refusals show."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._turns = asyncio.Semaphore(endpoint.concurrency)
        self._line = asyncio.Lock()
        self._not_before = 0.0
        self._gap = 0.0
        self._gap_holds_until = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Held for the whole of a call, retries included."""
        async with self._turns:
            yield

    async def pace(self) -> None:
        """Returns when one request may be sent."""
        async with self._line:
            while (wait := self._claim()) > 0:
                await asyncio.sleep(wait)
            if self._gap:
                self.hold_back(self._gap)

    def hold_back(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def slow_down(self, wait: float, requests_per_minute: float | None) -> None:
        """After a refusal. With no rate stated, the calls that now wait are spread out, so as not to return at once."""
        self.hold_back(wait)
        if requests_per_minute:
            self._gap = _MARGIN * 60 / requests_per_minute
            self._gap_holds_until = time.monotonic() + _STATED_RATE_SECONDS
        else:
            self._gap = max(self._gap, wait * _SHARE_OF_A_WAIT)

    def speed_up(self) -> None:
        """After a reply."""
        if time.monotonic() > self._gap_holds_until:
            self._gap = self._gap * _EASING if self._gap > 0.01 else 0

    def _claim(self) -> float:
        """Takes the next request's moment if it has come, and else gives the seconds until then."""
        wait = self._not_before - time.monotonic()
        if wait <= 0 and self._endpoint.requests_per_minute:
            self.hold_back(60 / self._endpoint.requests_per_minute)
        return wait
