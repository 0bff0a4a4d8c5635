"""Keeps the vectors and the index level with SQL."""

import threading
import time
from collections.abc import Collection, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from gridweave.errors import RecallError
from gridweave.memory import likeness
from gridweave.memory.embedder import Embedder
from gridweave.memory.index import Hit, Index, Point, Terms, Where
from gridweave.memory.texts import Kind, Position, Texts

if TYPE_CHECKING:
    from qdrant_edge import Bm25

    from gridweave.memory.embedder import Vector

_EMBEDDED_AT_ONCE = 32
_SECONDS_BETWEEN_CONNECTIONS = 10


class Indexer:
    """Methods block, and any thread may call them."""

    def __init__(self, texts: Texts, embedder: Embedder, home: Path, qdrant_url: str | None) -> None:
        self._texts = texts
        self._embedder = embedder
        self._home = home
        self._qdrant_url = qdrant_url
        self._index: Index | None = None
        self._index_lock = threading.Lock()
        self._embedding_lock = threading.Lock()
        self._outage: tuple[float, str] = (0.0, "")
        self._closed = False

    def warm_up(self) -> None:
        """For a process that will stay, and keep its shard to itself."""
        self._embedder.load()
        if self._texts.has():
            self.embed_pending(list(Kind))
            self.open_index()
            if not self._qdrant_url:
                # The next shard is levelled too, so that a command run beside this process need not build it.
                with closing(self._open_index()) as spare:
                    self._catch_up(spare)

    def open_index(self) -> None:
        self.query([])

    def embed_pending(self, kinds: Collection[Kind]) -> None:
        while not self._closed and self._texts.pending(kinds, 1):
            with self._embedding_lock:
                if rows := self._texts.pending(kinds, _EMBEDDED_AT_ONCE):
                    self._texts.store_vectors({row.id: self.vector(row.kind, row.text).tobytes() for row in rows})

    def close(self) -> None:
        self._closed = True
        with self._index_lock:
            self._close_index(sound=True)

    @cached_property
    def bm25(self) -> "Bm25":
        from qdrant_edge import Bm25

        return Bm25()

    def vector(self, kind: str, text: str) -> "Vector":
        return likeness.task_vector(self._embedder, text) if kind == Kind.CURED_TASK else self._embedder.embed(text)

    def query(self, queries: Sequence[tuple[list[float] | Terms, Where, int, float]]) -> list[list[Hit]]:
        """Each is a vector, a filter, a limit and the least score. The index first catches up with SQL."""
        with self._index_lock:
            until, reason = self._outage
            if time.monotonic() < until:
                raise RecallError(reason)
            # After an error the embedded index is opened empty, so a second try rebuilds it.
            for _ in range(1 if self._qdrant_url else 2):
                if self._closed:
                    raise RecallError("Memory is closed.")
                try:
                    index = self._level_index()
                    return [index.query(*query) for query in queries]
                except Exception as error:
                    self._close_index(sound=False)
                    reason = self._describe(error)
            if self._qdrant_url:
                self._outage = time.monotonic() + _SECONDS_BETWEEN_CONNECTIONS, reason
            raise RecallError(reason)

    def _describe(self, error: Exception) -> str:
        if self._qdrant_url:
            return (
                f"The Qdrant server cannot be used ({' '.join(str(error).split())}). Check that it runs, and the "
                "address and key in GRIDWEAVE_QDRANT_URL. Failures are still stored."
            )
        return f"Memory's index in {self._home} cannot be built ({error}). Failures are still stored."

    def _level_index(self) -> Index:
        is_new = self._index is None
        index = self._index = self._index or self._open_index()
        expected = self._texts.count_embedded() if is_new else 0
        self._catch_up(index)
        if is_new and index.count() < expected:
            self._replay(index, Position())
        return index

    def _catch_up(self, index: Index) -> None:
        position = index.position()
        if not self._texts.is_on_log(position):
            index.clear()
            position = Position()
        self._replay(index, position)

    def _open_index(self) -> Index:
        if self._qdrant_url:
            from gridweave.memory import server_index

            return server_index.ServerIndex(server_index.connect(self._qdrant_url), self._texts.collection_name())
        from gridweave.memory.edge_index import EdgeIndex

        return EdgeIndex(self._home)

    def _close_index(self, *, sound: bool) -> None:
        index, self._index = self._index, None
        if index:
            index.close(sound=sound)

    def _replay(self, index: Index, position: Position) -> None:
        while not self._closed and (rows := self._texts.changes_after(position)):
            position = Position(rows[-1].revision, rows[-1].token)
            added = [self._point(row) for row in rows if row.vector]
            index.apply(added, [row.text_id for row in rows if not row.vector], position)

    def _point(self, row: Row[Any]) -> Point:
        sparse = self.bm25.embed_document(row.text)
        meaning: list[Any] = memoryview(row.vector).cast("f").tolist()
        return Point(row.id, meaning, Terms(sparse.indices, sparse.values), row.kind, row.scope, row.signature_key)
