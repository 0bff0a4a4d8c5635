"""The memory of one home."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Engine

from gridweave import limits
from gridweave.errors import InputError
from gridweave.faults import Fault
from gridweave.memory import recall, search
from gridweave.memory.embedder import Embedder
from gridweave.memory.finder import Finder
from gridweave.memory.indexer import Indexer
from gridweave.memory.protocol import Failure, Recall
from gridweave.memory.rating import rate_lessons
from gridweave.memory.store import Forgotten, Store
from gridweave.memory.texts import Kind, Texts

T = TypeVar("T")

# A short command leaves its few texts for the next search to embed. A long one loads the model and keeps up.
_WRITES_WORTH_LOADING_FOR = 20
_LARGEST_SQL_INTEGER = 2**31 - 1
_MOST_RESULTS = 10_000


class Memory:
    """Cheap to make: the embedding model and Qdrant are loaded by the first search that has something to find."""

    def __init__(self, engine: Engine, home: Path, qdrant_url: str | None = None) -> None:
        self._store = Store(engine)
        self._texts = Texts(engine)
        self._embedder = Embedder()
        self._indexer = Indexer(self._texts, self._embedder, home, qdrant_url)
        self._finder = Finder(self._texts, self._embedder, self._indexer)
        self._writes = 0
        self._background: asyncio.Task[None] | None = None

    def scoped(self, scope: str) -> Recall:
        return _Scope(self, scope)

    async def search(self, query: str, limit: int = 20, scope: str | None = None) -> list[Failure]:
        """Failures that match in meaning or in terms, grouped by signature, best first. By default, of all scopes."""
        return await self._search(partial(search.search_failures, scope=scope), Kind.FAULT, query, limit)

    async def search_runs(self, query: str, limit: int = 20) -> list[str]:
        """The ids of the runs whose task matches, best first."""
        return await self._search(search.search_runs, Kind.RUN_TASK, query, limit)

    def list_failures(self, limit: int = 20, offset: int = 0, scope: str | None = None) -> list[Failure]:
        """Failures grouped by signature, commonest first."""
        return self._store.commonest(_checked("limit", limit), _checked("offset", offset), scope)

    def forget(self, failure_id: str) -> Forgotten:
        """Delete this failure's lesson, and the failures of its signature that hold no other lesson."""
        return self._store.forget(failure_id)

    def forget_runs(self, run_ids: Collection[str]) -> None:
        """Take deleted runs out of `search_runs`. Their failures and lessons stay."""
        self._store.forget_runs(run_ids)

    def erase_runs(self, run_ids: Collection[str]) -> None:
        """Their failures and lessons go too."""
        self._store.forget_runs(run_ids, with_failures=True)

    def lessons_of_runs(self, run_ids: Collection[str]) -> list[str]:
        return self._store.lessons_of_runs(run_ids)

    async def start(self) -> None:
        """Warm up in the background. It downloads nothing, and what goes wrong is left for a search to report."""
        if self._embedder.is_downloaded:
            self._in_background(self._indexer.warm_up)

    async def load(self) -> bool:
        """Open the index, even of an empty memory, and the embedding model if it is downloaded. Returns if it is."""
        await asyncio.to_thread(self._indexer.open_index)
        if self._embedder.is_downloaded:
            await asyncio.to_thread(self._embedder.load)
        return self._embedder.is_loaded

    async def close(self) -> None:
        await asyncio.to_thread(self._indexer.close)
        if self._background and not self._background.done():
            await self._background

    async def _search(self, find: Callable[..., list[T]], kind: Kind, query: str, limit: int) -> list[T]:
        if len(query.encode(errors="replace")) > limits.TASK_BYTES:
            raise InputError(f"The query is longer than {limits.TASK_BYTES // 1024} KB.")
        if not (_checked("limit", limit) and query.strip() and await asyncio.to_thread(self._texts.has, kind)):
            return []
        return await self._find(find, query, min(limit, _MOST_RESULTS))

    async def _find(self, find: Callable[..., list[T]], *arguments: Any) -> list[T]:
        await self._embedder.download()
        return await asyncio.to_thread(find, self._store, self._finder, *arguments)

    async def _write(self, write: Callable[..., None], *arguments: Any) -> None:
        await asyncio.to_thread(write, *arguments)
        self._writes += 1
        if self._embedder.is_loaded or (self._writes >= _WRITES_WORTH_LOADING_FOR and self._embedder.is_downloaded):
            self._in_background(lambda: self._indexer.embed_pending(list(Kind)))

    def _in_background(self, work: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                work()
            except Exception:  # The next search does the same work, and reports the error.
                logging.getLogger(__name__).debug("Memory could not work ahead.", exc_info=True)

        if self._background is None or self._background.done():
            self._background = asyncio.create_task(asyncio.to_thread(attempt))


class _Scope:
    def __init__(self, memory: Memory, scope: str) -> None:
        self._memory = memory
        self._store = memory._store
        self._scope = scope

    async def lessons_for(self, task: str) -> list[Failure]:
        if not task.strip() or not (await asyncio.to_thread(self._memory._texts.has, Kind.CURED_TASK, self._scope)):
            return []
        return await self._memory._find(recall.lessons_for, self._scope, task)

    async def similar(
        self, task: str, faults: Sequence[Fault], *, run_id: str, hidden_tasks: Collection[str] = ()
    ) -> list[Failure]:
        if not faults or not (await asyncio.to_thread(self._store.has_failures, self._scope, run_id)):
            return []
        return await self._memory._find(recall.similar, self._scope, task, faults, run_id, hidden_tasks)

    async def search(self, query: str, limit: int) -> list[Failure]:
        if query.strip():
            found = await self._memory.search(query, limit, self._scope)
        else:
            found = await asyncio.to_thread(self._memory.list_failures, limit, scope=self._scope)
        return [each.model_copy(update={"lesson": None}) if each.retired else each for each in found]

    async def remember_task(self, run_id: str, task: str) -> None:
        await self._memory._write(self._store.add_run, self._scope, run_id, task)

    async def remember_failure(self, run_id: str, task: str, faults: Sequence[Fault]) -> None:
        if faults:
            await self._memory._write(self._store.add_failures, self._scope, run_id, task, faults)

    async def remember_lesson(self, run_id: str, fault: Fault, lesson: str) -> None:
        if lesson.strip():
            await self._memory._write(self._store.add_lesson, self._scope, run_id, fault, lesson.strip())

    async def rate_lessons(self, offered: Sequence[Failure], faults: Sequence[Fault]) -> None:
        if offered:
            await asyncio.to_thread(self._store.rate, self._scope, rate_lessons(offered, faults), faults)


def _checked(name: str, value: int) -> int:
    if value < 0:
        raise InputError(f"{name} must be 0 or more, not {value}.")
    return min(value, _LARGEST_SQL_INTEGER)
