"""The index on a Qdrant server."""

import warnings
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from qdrant_client import QdrantClient, models

from gridweave.addresses import is_this_machine
from gridweave.memory.embedder import DIMENSIONS
from gridweave.memory.index import MEANING, PAYLOAD_FIELDS, TERMS, Hit, Point, Terms, Where
from gridweave.memory.texts import Position

# A point without vectors holds the position, so that it is lost whenever the collection is.
_BOOKMARK = 0
# A read comes first and finds out whether the server is there. A write may wait for a disk or a cluster.
_READ_SECONDS, _WRITE_SECONDS = 3, 30


def connect(url: str) -> QdrantClient:
    """An API key is the address's password, and so can reach no other server."""
    parts = urlsplit(url)
    return QdrantClient(
        url=parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(),
        api_key=unquote(parts.password or parts.username or "") or None,
        timeout=_READ_SECONDS,
        check_compatibility=False,
        # A proxy from the environment could not reach this machine's own ports.
        trust_env=not is_this_machine(parts.hostname or ""),
    )


class ServerIndex:
    """All of a home's processes share one collection. Applying a change twice does no harm."""

    def __init__(self, client: QdrantClient, collection: str) -> None:
        self._client = client
        self._collection = collection

    def position(self) -> Position:
        if not self._client.collection_exists(self._collection):
            self._create()
        found = self._client.retrieve(self._collection, [_BOOKMARK])
        if found and found[0].payload:
            return Position(**found[0].payload)
        # Whoever made the collection may have stopped short of this, and in strict mode a filter needs its index.
        self._index_payloads()
        return Position()

    def _create(self) -> None:
        try:
            self._client.create_collection(
                self._collection,
                vectors_config={MEANING: models.VectorParams(size=DIMENSIONS, distance=models.Distance.COSINE)},
                sparse_vectors_config={TERMS: models.SparseVectorParams(modifier=models.Modifier.IDF)},
                timeout=_WRITE_SECONDS,
            )
        except Exception:
            if not self._client.collection_exists(self._collection):  # Otherwise another process was first.
                raise

    def _index_payloads(self) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Payload indexes have no effect")  # Said by the client's local mode.
            for field in PAYLOAD_FIELDS:
                self._client.create_payload_index(
                    self._collection, field, models.PayloadSchemaType.KEYWORD, timeout=_WRITE_SECONDS
                )

    def apply(self, added: Sequence[Point], deleted: Sequence[int], position: Position) -> None:
        if deleted:
            self._client.delete(self._collection, models.PointIdsList(points=list(deleted)), timeout=_WRITE_SECONDS)
        points = [
            models.PointStruct(
                id=point.id, vector={MEANING: point.meaning, TERMS: _sparse(point.terms)}, payload=point.payload
            )
            for point in added
        ]
        bookmark = models.PointStruct(id=_BOOKMARK, vector={}, payload=position._asdict())
        self._client.upsert(self._collection, [*points, bookmark], timeout=_WRITE_SECONDS)

    def query(self, vector: list[float] | Terms, where: Where, limit: int, floor: float) -> list[Hit]:
        conditions = models.Filter(
            must=[
                models.FieldCondition(key=field, match=models.MatchValue(value=value))
                for field, value in where.required.items()
            ],
            must_not=[
                models.FieldCondition(key=field, match=models.MatchAny(any=values))
                for field, values in where.excluded.items()
            ],
        )
        found = self._client.query_points(
            self._collection,
            query=_sparse(vector) if isinstance(vector, Terms) else vector,
            using=TERMS if isinstance(vector, Terms) else MEANING,
            query_filter=conditions,
            limit=limit,
            score_threshold=floor,
            with_payload=False,
        )
        return [Hit(int(point.id), point.score) for point in found.points]

    def count(self) -> int:
        points = models.Filter(must_not=[models.HasIdCondition(has_id=[_BOOKMARK])])
        return self._client.count(self._collection, points).count

    def clear(self) -> None:
        self._client.delete_collection(self._collection, timeout=_WRITE_SECONDS)
        self._create()
        self._index_payloads()

    def close(self, *, sound: bool = True) -> None:
        self._client.close()


def _sparse(terms: Terms) -> models.SparseVector:
    return models.SparseVector(indices=terms.indices, values=terms.values)
