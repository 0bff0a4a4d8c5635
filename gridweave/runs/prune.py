"""Deleting old runs and previews, and giving their space back."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Engine, delete, func, select

from gridweave.storage.tables import previews, prompt_versions, runs

# A preview that no run shows may still be open in the editor, or about to become part of a verdict.
_PREVIEW_GRACE_SECONDS = 3600
# Each transaction is short, so that runs in progress go on, and small, so that it fits on a disk that is nearly full.
_ROWS_AT_ONCE = 100
_PAGES_AT_ONCE = 2000

_UNFINISHED = runs.c.status.in_(("running", "paused"))
_FAMILY = func.coalesce(runs.c.batch_id, runs.c.id)


@dataclass(frozen=True)
class Stale:
    families: list[list[str]]
    """Ids of runs, oldest first. A batch and its runs go together."""
    previews: list[str]
    """Those of no run. A run's own go with it."""

    @property
    def run_count(self) -> int:
        return sum(map(len, self.families))


def find_stale(engine: Engine, *, older_than: float, keep: int) -> Stale:
    """What stopped over `older_than` seconds ago, and is not among the newest `keep` runs."""
    now = time.time()
    newest = select(_FAMILY).where(runs.c.kind != "batch").order_by(runs.c.number.desc()).limit(keep)
    wanted = select(_FAMILY).where(_UNFINISHED | (runs.c.finished_at > now - older_than) | _defines_an_experiment())
    stale = select(_FAMILY, runs.c.id).where(
        _FAMILY.not_in(newest.correlate(None)), _FAMILY.not_in(wanted.correlate(None))
    )
    loose = previews.c.run_id.is_(None) & (previews.c.created_at < now - max(older_than, _PREVIEW_GRACE_SECONDS))
    families: dict[str, list[str]] = {}
    with engine.connect() as connection:
        for family, run_id in connection.execute(stale.order_by(runs.c.number)):
            families.setdefault(family, []).append(run_id)
        return Stale(list(families.values()), list(connection.scalars(select(previews.c.id).where(loose))))


def prune(engine: Engine, stale: Stale, forget_runs: Callable[[Sequence[str]], None]) -> tuple[int, int]:
    """The number of runs deleted, and of bytes given back. A run that was resumed meanwhile stays."""
    size, deleted = _size(engine), 0
    resumed = select(_FAMILY).where(_UNFINISHED).correlate(None)
    for start in range(0, len(stale.families), _ROWS_AT_ONCE):
        ids = [run_id for family in stale.families[start : start + _ROWS_AT_ONCE] for run_id in family]
        with engine.begin() as connection:
            gone = connection.scalars(
                delete(runs).where(runs.c.id.in_(ids), _FAMILY.not_in(resumed)).returning(runs.c.id)
            ).all()
        forget_runs(gone)
        deleted += len(gone)
    for start in range(0, len(stale.previews), _ROWS_AT_ONCE):
        with engine.begin() as connection:
            connection.execute(delete(previews).where(previews.c.id.in_(stale.previews[start : start + _ROWS_AT_ONCE])))
    _give_back(engine)
    return deleted, max(size - _size(engine), 0)


def _defines_an_experiment() -> ColumnElement[bool]:
    """A stored prompt is found by its experiment's name, which leads to the last run under that name."""
    named = runs.c.kind.in_(("train", "eval", "audit")) & runs.c.task.in_(select(prompt_versions.c.experiment))
    return runs.c.number.in_(select(func.max(runs.c.number)).where(named).group_by(runs.c.task).correlate(None))


def _give_back(engine: Engine) -> None:
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if engine.dialect.name != "sqlite":
            connection.exec_driver_sql("VACUUM events, specs, previews, runs")
            return
        # Unlike VACUUM, this needs no room for a copy and lets others write in between.
        for _ in range(0, connection.exec_driver_sql("PRAGMA freelist_count").scalar_one(), _PAGES_AT_ONCE):
            # The driver's `execute` would stop after one page.
            connection.connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _size(engine: Engine) -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    query = sqlite if engine.dialect.name == "sqlite" else "SELECT pg_database_size(current_database())"
    with engine.connect() as connection:
        return int(connection.exec_driver_sql(query).scalar_one())
