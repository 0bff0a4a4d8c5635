"""A provider's limits, kept by all processes together. Of those that live processes state, the strictest holds."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import ColumnElement, Double, Engine, Integer, cast, extract, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, Insert, insert

from gridweave.models.endpoints import Endpoint
from gridweave.models.pacing import Pacer
from gridweave.settings import Settings
from gridweave.storage.tables import provider_clocks as clocks
from gridweave.storage.tables import provider_limits as limits
from gridweave.workers.postgres import DatabaseLostError
from gridweave.workers.presence import Presence, is_gone

_POLL_SECONDS = 0.05
# The server's clock, since those of machines differ.
_NOW = cast(extract("epoch", func.clock_timestamp()), Double)


def pacer_for(settings: Settings, engine: Engine, presence: Presence, endpoint: Endpoint) -> Pacer:
    if endpoint.is_local:  # each machine runs its own
        return Pacer(endpoint)
    return SharedPacer(endpoint, settings.positive_int("GRIDWEAVE_TOTAL_CONCURRENCY"), engine, presence)


class SharedPacer(Pacer):
    def __init__(self, endpoint: Endpoint, total_concurrency: int | None, engine: Engine, presence: Presence) -> None:
        super().__init__(endpoint)
        self._engine, self._presence, self._model = engine, presence, endpoint.name
        # A call in flight holds the advisory lock (key, seat), so a killed process frees its seats.
        self._key = zlib.crc32(self._model.encode()) >> 1
        self._seats: set[int] = set()
        self._seating = asyncio.Lock()
        if total_concurrency or endpoint.requests_per_minute:
            presence.announce(
                limits, model=self._model, concurrency=total_concurrency, per_minute=endpoint.requests_per_minute
            )

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with super().turn():
            seat = await self._take_seat()
            try:
                yield
            finally:
                if seat is not None:
                    self._seats.remove(seat)
                    with suppress(DatabaseLostError):  # the lock went with the session
                        self._presence.ask(select(func.pg_advisory_unlock(self._key, seat)))

    def hold_back(self, seconds: float) -> None:
        with self._engine.begin() as connection:
            connection.execute(self._push_clock(seconds, clocks.c.not_before < _NOW + seconds))

    def _claim(self) -> float:
        per_minute = self._strictest(limits.c.per_minute)
        with self._engine.begin() as connection:
            if per_minute:
                claim = self._push_clock(60 / per_minute, clocks.c.not_before <= _NOW)
                if connection.scalar(claim.returning(clocks.c.model)):
                    return 0
            wait = connection.scalar(select(clocks.c.not_before - _NOW).where(clocks.c.model == self._model)) or 0
        # A claim that failed is made again, even if its moment has come since.
        return max(wait, 0.001) if per_minute else wait

    def _push_clock(self, seconds: float, only_if: ColumnElement[bool]) -> Insert:
        moment = {"not_before": _NOW + seconds}
        first = insert(clocks).values(model=self._model, **moment)
        return first.on_conflict_do_update(index_elements=[clocks.c.model], set_=moment, where=only_if)

    async def _take_seat(self) -> int | None:
        """None where nobody limits the calls in flight."""
        async with self._seating:
            while total := self._strictest(limits.c.concurrency):
                # A session is granted a lock that it holds already, so its own seats are left out.
                others = [seat for seat in range(int(total)) if seat not in self._seats]
                each = func.unnest(literal(others, ARRAY(Integer))).column_valued()
                seat: int | None = self._presence.ask(
                    select(each).where(func.pg_try_advisory_lock(self._key, each)).limit(1)
                )
                if seat is not None:
                    self._seats.add(seat)
                    return seat
                await asyncio.sleep(_POLL_SECONDS)
        return None

    def _strictest(self, limit: ColumnElement[float]) -> float | None:
        with self._engine.connect() as connection:
            return connection.scalar(
                select(func.min(limit)).where(limits.c.model == self._model, ~is_gone(limits.c.owner))
            )
