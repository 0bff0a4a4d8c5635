"""A cache for results that are awaited, which `functools.lru_cache` cannot hold."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps the `most` entries that were used last."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._entries: dict[Hashable, T] = {}

    def get(self, key: Hashable) -> T | None:
        return self.put(key, self._entries[key]) if key in self._entries else None

    def put(self, key: Hashable, value: T) -> T:
        self._entries.pop(key, None)
        self._entries[key] = value
        if len(self._entries) > self._most:
            del self._entries[next(iter(self._entries))]
        return value

    async def get_or_make(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        return self.put(key, self._entries[key] if key in self._entries else await make())
