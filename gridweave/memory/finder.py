"""Finds texts by meaning and by terms."""

import re
from collections.abc import Sequence

from gridweave.memory import likeness
from gridweave.memory.embedder import Embedder
from gridweave.memory.index import Hit, Terms, Where
from gridweave.memory.indexer import Indexer
from gridweave.memory.texts import Kind, Texts, storable

# A text answers a query if it comes this near in meaning, or holds this share of the query's terms.
_MIN_COSINE = 0.4
_MIN_SHARED_TERMS = 0.5
_SHORTEST_PART_BYTES = 4
_PART_SCORE = 0.1
# Such as useEffect, TS2304 or bg-red-500: one of these is a match however long the query.
_IDENTIFIER = re.compile(r"[a-z][A-Z]|[A-Za-z]-?\d")
_WORD = re.compile(r"\w[\w-]*")


class Finder:
    """Methods block, and any thread may call them."""

    def __init__(self, texts: Texts, embedder: Embedder, indexer: Indexer) -> None:
        self._texts = texts
        self._embedder = embedder
        self._indexer = indexer

    def near(self, text: str, where: Where, limit: int, floor: float) -> dict[int, float]:
        """The ids of the nearest texts in meaning, with their cosines, best first."""
        self._indexer.embed_pending([Kind(where.kind)])
        vector = self._indexer.vector(where.kind, storable(text))
        (hits,) = self._indexer.query([(vector.tolist(), where, limit, floor)])
        return dict(hits)

    def is_alike(self, task: str, text_id: int) -> bool:
        others = self._texts.read([text_id]).values()
        return any(likeness.is_alike(self._embedder, storable(task), other) for other in others)

    def matching(self, query: str, wheres: Sequence[Where], limit: int) -> list[dict[int, float]]:
        """For each filter, the texts that match by meaning or by terms, each of which gives half of a score up to 1."""
        self._indexer.embed_pending([Kind(where.kind) for where in wheres])
        query = storable(query)
        sparse = self._indexer.bm25.embed_query(query)
        asked = [(self._embedder.embed(query).tolist(), _MIN_COSINE), (Terms(sparse.indices, sparse.values), 0.0)]
        answers = self._indexer.query([(vector, where, limit, floor) for where in wheres for vector, floor in asked])
        # Any two texts in a script that the model does not know are near each other.
        trusts_meaning = likeness.is_mostly_ascii(query)
        return [
            self._by_part(query, where, limit) | self._fuse(query, by_meaning if trusts_meaning else [], by_terms)
            for where, by_meaning, by_terms in zip(wheres, answers[::2], answers[1::2], strict=True)
        ]

    def _by_part(self, query: str, where: Where, limit: int) -> dict[int, float]:
        """One word may be part of a name, or of a sentence in a script without spaces. Any other match ranks higher."""
        word, *more = query.split() or [""]
        if more or len(word.encode()) < _SHORTEST_PART_BYTES:
            return {}
        return dict.fromkeys(self._texts.containing(word, where.kind, where.scope, limit), _PART_SCORE)

    def _fuse(self, query: str, by_meaning: list[Hit], by_terms: list[Hit]) -> dict[int, float]:
        """Qdrant's own fusion goes by rank alone, so it would answer every query with something."""
        scores = {hit.id: hit.score / 2 for hit in by_meaning}
        wanted = set(self._indexer.bm25.embed_query(query).indices)
        identifiers = {word.casefold() for word in _WORD.findall(query) if _IDENTIFIER.search(word)}
        texts = self._texts.read([hit.id for hit in by_terms])
        for hit in by_terms:
            text = texts.get(hit.id, "")
            shared = len(wanted.intersection(self._indexer.bm25.embed_query(text).indices)) / len(wanted)
            if identifiers and not identifiers.isdisjoint(_WORD.findall(text.casefold())):
                shared = max(shared, _MIN_SHARED_TERMS)
            if shared >= _MIN_SHARED_TERMS or hit.id in scores:
                scores[hit.id] = scores.get(hit.id, 0) + shared * hit.score / by_terms[0].score / 2
        return scores
