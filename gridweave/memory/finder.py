"""Keeps the vectors and the index level with SQL, and finds texts in them."""

import re
import threading
import time
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from gridweave.errors import RecallError
from gridweave.memory import likeness
from gridweave.memory.embedder import Embedder
from gridweave.memory.index import Hit, Index, Point, Terms, Where
from gridweave.memory.texts import Kind, Position, Texts, storable

if TYPE_CHECKING:
    from qdrant_edge import Bm25

    from gridweave.memory.embedder import Vector

# A text answers a query if it comes this near in meaning, or holds this share of the query's terms.
_MIN_COSINE = 0.4
_MIN_SHARED_TERMS = 0.5
# Such as useEffect, TS2304 or bg-red-500: one of these is a match however long the query.
_IDENTIFIER = re.compile(r"[a-z][A-Z]|[A-Za-z]-?\d")
_WORD = re.compile(r"\w[\w-]*")

_EMBEDDED_AT_ONCE = 32
_SECONDS_BETWEEN_CONNECTIONS = 10


class Finder:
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

    def near(self, text: str, where: Where, limit: int, floor: float) -> dict[int, float]:
        """The ids of the nearest texts in meaning, with their cosines, best first."""
        self.embed_pending([Kind(where.kind)])
        (hits,) = self._query([(self._vector(where.kind, storable(text)).tolist(), where, limit, floor)])
        return dict(hits)

    def is_alike(self, task: str, text_id: int) -> bool:
        others = self._texts.read([text_id]).values()
        return any(likeness.is_alike(self._embedder, storable(task), other) for other in others)

    def matching(self, query: str, wheres: Sequence[Where], limit: int) -> list[dict[int, float]]:
        """For each filter, the texts that match by meaning or by terms, each of which gives half of a score up to 1."""
        self.embed_pending([Kind(where.kind) for where in wheres])
        query = storable(query)
        sparse = self._bm25.embed_query(query)
        asked = [(self._embedder.embed(query).tolist(), _MIN_COSINE), (Terms(sparse.indices, sparse.values), 0.0)]
        answers = self._query([(vector, where, limit, floor) for where in wheres for vector, floor in asked])
        # Any two texts in a script that the model does not know are near each other.
        trusts_meaning = likeness.is_mostly_ascii(query)
        return [
            self._fuse(query, by_meaning if trusts_meaning else [], by_terms)
            for by_meaning, by_terms in zip(answers[::2], answers[1::2], strict=True)
        ]

    def _fuse(self, query: str, by_meaning: list[Hit], by_terms: list[Hit]) -> dict[int, float]:
        """Qdrant's own fusion goes by rank alone, so it would answer every query with something."""
        scores = {hit.id: hit.score / 2 for hit in by_meaning}
        wanted = set(self._bm25.embed_query(query).indices)
        identifiers = {word.casefold() for word in _WORD.findall(query) if _IDENTIFIER.search(word)}
        texts = self._texts.read([hit.id for hit in by_terms])
        for hit in by_terms:
            text = texts.get(hit.id, "")
            shared = len(wanted.intersection(self._bm25.embed_query(text).indices)) / len(wanted)
            if identifiers and not identifiers.isdisjoint(_WORD.findall(text.casefold())):
                shared = max(shared, _MIN_SHARED_TERMS)
            if shared >= _MIN_SHARED_TERMS or hit.id in scores:
                scores[hit.id] = scores.get(hit.id, 0) + shared * hit.score / by_terms[0].score / 2
        return scores

    def warm_up(self) -> None:
        self._embedder.load()
        if self._texts.has():
            self.embed_pending(list(Kind))
            self.open_index()

    def open_index(self) -> None:
        self._query([])

    def embed_pending(self, kinds: Collection[Kind]) -> None:
        while not self._closed and self._texts.pending(kinds, 1):
            with self._embedding_lock:
                if rows := self._texts.pending(kinds, _EMBEDDED_AT_ONCE):
                    self._texts.store_vectors({row.id: self._vector(row.kind, row.text).tobytes() for row in rows})

    def close(self) -> None:
        self._closed = True
        with self._index_lock:
            self._close_index(sound=True)

    @cached_property
    def _bm25(self) -> "Bm25":
        from qdrant_edge import Bm25

        return Bm25()

    def _vector(self, kind: str, text: str) -> "Vector":
        return likeness.task_vector(self._embedder, text) if kind == Kind.CURED_TASK else self._embedder.embed(text)

    def _query(self, queries: Sequence[tuple[list[float] | Terms, Where, int, float]]) -> list[list[Hit]]:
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
        position = index.position()
        if not self._texts.is_on_log(position):
            index.clear()
            position = Position()
        self._replay(index, position)
        if is_new and index.count() < expected:
            self._replay(index, Position())
        return index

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
        sparse = self._bm25.embed_document(row.text)
        meaning: list[Any] = memoryview(row.vector).cast("f").tolist()
        return Point(row.id, meaning, Terms(sparse.indices, sparse.values), row.kind, row.scope, row.signature_key)
