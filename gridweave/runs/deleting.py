"""Deleting runs and previews, in steps so small that they fit on a full disk and let other runs go on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, Engine, Table, delete, func, select, tuple_

from gridweave.errors import ConflictError
from gridweave.runs.store import RunStore
from gridweave.storage.tables import events, previews, runs, specs

FAMILY = func.coalesce(runs.c.batch_id, runs.c.id)
"""A batch and its runs are one."""

_ROWS_AT_ONCE = 200
_PAGES_AT_ONCE = 100


def family_of(store: RunStore, run_id: str) -> list[str]:
    """The runs that go when this one is deleted: itself and, for a batch, its runs."""
    run = store.get(run_id)
    family = [run, *store.in_batch(run.id)]
    if running := next((each for each in family if each.status == "running"), None):
        raise ConflictError(
            f"Run {running.id} is running. Stop it first.", hint=f"`gridweave runs cancel {running.id}` does."
        )
    # A batch that is resumed counts its runs to know where it was.
    if run.batch_id and store.get(run.batch_id).status != "finished":
        raise ConflictError(f"Run {run.id} is part of the unfinished batch {run.batch_id}. Delete or finish that.")
    return [each.id for each in family]


def delete_runs(
    engine: Engine,
    families: Sequence[Sequence[str]],
    forget_runs: Callable[[Sequence[str]], None],
    loose_previews: Sequence[str] = (),
) -> tuple[list[str], int]:
    """The runs that were deleted, and the bytes given back. A run that was resumed meanwhile stays."""
    resumed = select(FAMILY).where(runs.c.status == "running").correlate(None)
    deleted: list[str] = []
    with _deleting(engine) as connection:
        size = _size(connection)
        for start in range(0, len(families), _ROWS_AT_ONCE):
            ids = [run_id for family in families[start : start + _ROWS_AT_ONCE] for run_id in family]
            gone = delete(runs).where(runs.c.id.in_(ids), FAMILY.not_in(resumed)).returning(runs.c.id)
            forget_runs(just_deleted := connection.scalars(gone).all())
            deleted += just_deleted
        # A deletion that was interrupted is known by the specs that it left, so they go last.
        left = connection.scalars(select(specs.c.run_id).where(specs.c.run_id.not_in(select(runs.c.id))))
        orphans = sorted({*deleted, *left})
        for table in (events, previews, specs):
            _delete_among(connection, table, table.c.run_id, orphans)
        _delete_among(connection, previews, previews.c.id, loose_previews)
        _give_back(connection)
        return deleted, max(size - _size(connection), 0)


@contextmanager
def _deleting(engine: Engine) -> Iterator[Connection]:
    """Each statement is a transaction of its own."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if engine.dialect.name == "sqlite":
            connection.detach()  # so that no other work gets these settings
            # A cascade would put a whole run into the log at once, and so would overwriting the pages that it frees.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("PRAGMA secure_delete=FAST")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        yield connection


def _delete_among(connection: Connection, table: Table, column: ColumnElement[str], values: Sequence[str]) -> None:
    for start in range(0, len(values), _ROWS_AT_ONCE):
        some = select(*table.primary_key).where(column.in_(values[start : start + _ROWS_AT_ONCE])).limit(_ROWS_AT_ONCE)
        step = delete(table).where(tuple_(*table.primary_key).in_(some.correlate(None)))
        while connection.execute(step).rowcount == _ROWS_AT_ONCE:
            pass


def _give_back(connection: Connection) -> None:
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql("VACUUM events, specs, previews, runs")
        return
    # Unlike VACUUM, this needs no room for a copy and lets others write in between.
    for _ in range(0, connection.exec_driver_sql("PRAGMA freelist_count").scalar_one(), _PAGES_AT_ONCE):
        # The driver's `execute` would stop after one page.
        connection.connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _size(connection: Connection) -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    query = sqlite if connection.dialect.name == "sqlite" else "SELECT pg_database_size(current_database())"
    return int(connection.exec_driver_sql(query).scalar_one())
