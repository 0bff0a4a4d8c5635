"""Things that are kept warm, and replaced while others may still be using them."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Generic, Protocol, TypeVar


class Closable(Protocol):
    async def close(self) -> None: ...


T = TypeVar("T", bound=Closable)


class Leases(Generic[T]):
    """Keeps the latest version of the `most` names that were used last. The rest are closed once they are idle."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: dict[tuple[Hashable, Hashable], T] = {}
        self._users: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def lease(self, name: Hashable, version: Hashable, make: Callable[[], T]) -> AsyncIterator[T]:
        key = name, version
        self._open[key] = self._open.pop(key, None) or make()
        self._users[key] += 1
        try:
            yield self._open[key]
        finally:
            self._users -= Counter([key])
            latest = {key[0]: key for key in self._open}
            kept = [key for key in self._open if key in latest.values()][-self._most :]
            for each in [self._open.pop(key) for key in list(self._open) if not (key in kept or self._users[key])]:
                await each.close()

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()
