"""The searchable texts in SQL, their vectors, and the log of changes that an index follows."""

import hashlib
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Engine, Row, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from gridweave.memory.tables import changes, state, texts

# Statements name at most this many values, well within every database's limit.
BATCH = 500


class Kind(StrEnum):
    """A task is stored once for each part it plays, so that no search wades through tasks it cannot use."""

    RUN_TASK = "run_task"
    FAILED_TASK = "failed_task"
    CURED_TASK = "cured_task"
    FAULT = "fault"
    LESSON = "lesson"


class Position(NamedTuple):
    """How far an index has followed the log."""

    revision: int = 0
    token: str = ""


def key(*parts: str) -> int:
    """A hash that fits both a signed SQL integer and a Qdrant point id."""
    digest = hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def fold(text: str) -> str:
    """The same for texts that differ only in case and spacing."""
    return " ".join(storable(text).casefold().split())


def storable(text: str) -> str:
    """Postgres refuses NUL, and no database takes half a surrogate pair."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def batches(values: Collection[Any]) -> Iterator[list[Any]]:
    listed = list(values)
    return (listed[start : start + BATCH] for start in range(0, len(listed), BATCH))


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that has memory to itself, among all processes."""
    lock = update(state).values(id=1)
    with engine.connect() as connection:
        if not connection.execute(lock).rowcount:
            with suppress(IntegrityError):  # Another process was first.
                connection.execute(insert(state).values(id=1, identity=secrets.token_hex(16), revision=0))
                connection.commit()
            connection.rollback()
            connection.execute(lock)
        yield connection
        connection.commit()


def add_text(connection: Connection, kind: Kind, scope: str, text: str, signature_key: int = 0) -> int:
    text_id = key(kind, scope, str(signature_key), text)
    if connection.scalar(select(texts.c.id).where(texts.c.id == text_id)) is None:
        row = {"id": text_id, "kind": kind.value, "scope": scope, "signature_key": signature_key}
        connection.execute(insert(texts), row | {"text": storable(text), "embedded": False})
    return text_id


def drop_unused(connection: Connection, column: Column[int], text_ids: Collection[int | None]) -> None:
    """Delete those of these texts that `column` no longer names."""
    for batch in batches(set(text_ids) - {None}):
        unused = delete(texts).where(texts.c.id.in_(batch), ~exists().where(column == texts.c.id))
        _log(connection, connection.scalars(unused.returning(texts.c.id)).all())


def _log(connection: Connection, text_ids: Sequence[int]) -> None:
    if text_ids:
        last = connection.execute(select(state.c.revision)).scalar_one()
        token = secrets.token_hex(4)
        rows = [{"revision": last + n, "token": token, "text_id": each} for n, each in enumerate(text_ids, 1)]
        connection.execute(insert(changes), rows)
        connection.execute(update(state).values(revision=last + len(rows)))


class Reader:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def _rows(self, statement: Any) -> Sequence[Row[Any]]:
        with self._engine.connect() as connection:
            return connection.execute(statement).all()

    def _among(self, statement: Any, column: Column[int], values: Collection[int]) -> list[Row[Any]]:
        return [row for batch in batches(values) for row in self._rows(statement.where(column.in_(batch)))]


class Texts(Reader):
    def collection_name(self) -> str:
        """This memory's own name on a shared server. A copied SQLite file has another path, and so another name."""
        with writing(self._engine) as connection:  # An empty memory gets its identity here.
            identity = connection.execute(select(state.c.identity)).scalar_one()
        return f"gridweave-{key(identity, self._engine.url.database or ''):016x}"

    def has(self, kind: Kind | None = None, scope: str | None = None) -> bool:
        statement = select(texts.c.id).limit(1)
        if kind:  # Naming both values of `embedded` lets the database use its index.
            statement = statement.where(texts.c.embedded.in_([False, True]), texts.c.kind == kind.value)
        if scope is not None:
            statement = statement.where(texts.c.scope == scope)
        return bool(self._rows(statement))

    def read(self, text_ids: Collection[int]) -> dict[int, str]:
        return {row.id: row.text for row in self._among(select(texts.c.id, texts.c.text), texts.c.id, text_ids)}

    def containing(self, part: str, kind: str, scope: str | None, limit: int) -> list[int]:
        found = select(texts.c.id).where(texts.c.kind == str(kind), texts.c.text.icontains(part, autoescape=True))
        return [row.id for row in self._rows((found.filter_by(scope=scope) if scope else found).limit(limit))]

    def pending(self, kinds: Collection[Kind], limit: int) -> Sequence[Row[Any]]:
        waiting = texts.c.embedded.is_(False) & texts.c.kind.in_([kind.value for kind in kinds])
        return self._rows(select(texts.c.id, texts.c.kind, texts.c.text).where(waiting).limit(limit))

    def count_embedded(self) -> int:
        return int(self._rows(select(func.count()).where(texts.c.embedded.is_(True)))[0][0])

    def store_vectors(self, vectors: Mapping[int, bytes]) -> None:
        with writing(self._engine) as connection:
            statement = update(texts).where(texts.c.id == bindparam("text_id")).values(embedded=True)
            connection.execute(statement, [{"text_id": each, "vector": vector} for each, vector in vectors.items()])
            _log(connection, list(vectors))

    def is_on_log(self, position: Position) -> bool:
        same = (changes.c.revision == position.revision) & (changes.c.token == position.token)
        return position == Position() or bool(self._rows(select(changes.c.revision).where(same)))

    def changes_after(self, position: Position) -> Sequence[Row[Any]]:
        """The next changes, each with its text as it is now: a deleted text has no vector."""
        joined = select(changes, texts).outerjoin_from(changes, texts, changes.c.text_id == texts.c.id)
        return self._rows(
            joined.where(changes.c.revision > position.revision).order_by(changes.c.revision).limit(BATCH)
        )
