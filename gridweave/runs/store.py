"""Runs and their event logs, in SQL."""

import secrets
import time
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypedDict, Unpack

from pydantic import computed_field
from sqlalchemy import ColumnElement, Connection, Engine, Row, Select, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from gridweave.errors import ConflictError, NotFoundError
from gridweave.models.protocol import Usage
from gridweave.record import Record
from gridweave.runs.events import Event, Judged, Kind, RunFinished, Status, Summary
from gridweave.runs.owners import Liveness
from gridweave.storage.tables import events, previews, runs, specs

RESUMABLE: tuple[Status, ...] = ("paused", "interrupted", "cancelled", "error")
INTERRUPTED = RunFinished(status="interrupted", message="Its process ended before it did. It can be resumed.")
_EVENTS_PER_STATEMENT = 300


class Filters(TypedDict, total=False):
    kind: Kind | None
    status: Status | None
    containing: str
    with_batches: bool
    """Otherwise a batch is listed only by its kind, and its runs stand for it."""


class Run(Record):
    id: str
    kind: Kind
    task: str
    """The task, or the experiment's name."""
    status: Status
    batch_id: str | None
    """The `run-all` that it is part of."""
    created_at: float
    finished_at: float | None
    last_seq: int
    acting_usage: Usage
    reflection_usage: Usage
    preview_id: str | None
    generations: int | None
    message: str | None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def usage(self) -> Usage:
        return self.acting_usage + self.reflection_usage


class Stored(NamedTuple):
    """An event as it was stored, which can be passed on without being parsed."""

    run_id: str
    seq: int
    data: str


@dataclass(frozen=True)
class Addition:
    """What a run has done since its event `after`."""

    run_id: str
    after: int
    events: Sequence[Event]
    acting: Usage
    reflection: Usage
    usage_changed: bool = True

    @cached_property
    def at(self) -> float:
        return time.time()

    @cached_property
    def stored(self) -> list[Stored]:
        return [self._stamped(event, seq) for seq, event in enumerate(self.events, self.after + 1)]

    @cached_property
    def changes(self) -> dict[str, Any]:
        """To the run's row, apart from `last_seq`."""
        usages = {"acting_usage": self.acting.model_dump(), "reflection_usage": self.reflection.model_dump()}
        return (usages if self.usage_changed else {}) | (_effect(self.events[-1], self.at) if self.events else {})

    def _stamped(self, event: Event, seq: int) -> Stored:
        stamp: dict[str, Any] = {"run_id": self.run_id, "seq": seq, "at": self.at}
        if isinstance(event, RunFinished):
            acting, reflection = self.acting, self.reflection
            stamp |= {"usage": acting + reflection, "acting_usage": acting, "reflection_usage": reflection}
        return Stored(self.run_id, seq, event.model_copy(update=stamp).model_dump_json())


class RunStore:
    def __init__(self, engine: Engine, owners: Liveness) -> None:
        self._engine = engine
        self._owners = owners
        self._held: dict[str, Addition] = {}

    def create(self, kind: Kind, task: str, spec: str, batch_id: str | None = None) -> str:
        run_id = secrets.token_hex(6)
        row = {"id": run_id, "kind": kind, "task": task, "batch_id": batch_id, "created_at": time.time()}
        with self._engine.begin() as connection:
            connection.execute(insert(runs), row | {"status": "running", "owner": self._owners.me})
            connection.execute(insert(specs), {"run_id": run_id, "data": spec})
        return run_id

    def claim(self, run_id: str) -> Run:
        """Take a stopped run for this process. Of several that try at once, one succeeds."""
        self.release_held()
        run = self.get(run_id)
        claimed = {"status": "running", "owner": self._owners.me, "cancel_requested": False, "finished_at": None}
        with self._engine.begin() as connection:
            taken = connection.execute(update(runs).where(runs.c.id == run_id, runs.c.status.in_(RESUMABLE)), claimed)
        if not taken.rowcount:
            raise ConflictError(f"Run {run_id} is {run.status}, so there is nothing to resume.")
        return self.get(run_id)

    def append(self, additions: Sequence[Addition]) -> None:
        """In one transaction. Only the process that runs a run may add to it."""
        mine = (runs.c.owner == self._owners.me) & (runs.c.status == "running")
        locking = update(runs).where(runs.c.id.in_([each.run_id for each in additions]), mine).values(status="running")
        with self._engine.begin() as connection:
            if connection.execute(locking).rowcount != len(additions):
                raise ConflictError("This process was taken for dead, so its run is no longer its own.")
            _append(connection, additions)

    def hold(self, ending: Addition) -> None:
        """Keep a run's end that could not be stored. This process's readers get it all the same, so none waits."""
        self._held[ending.run_id] = ending

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def release_held(self) -> None:
        for ending in list(self._held.values()):
            with suppress(ConflictError, IntegrityError):  # The run has gone on without this process.
                self.append([ending])
            del self._held[ending.run_id]

    def request_cancel(self, run_id: str) -> None:
        """Its owner, which may be another process, then stops a running run. A paused one has no owner to ask."""
        this = runs.c.id == run_id
        with self._engine.begin() as connection:
            connection.execute(update(runs).where(this, runs.c.status == "running"), {"cancel_requested": True})
            _end(connection, this & (runs.c.status == "paused"), RunFinished(status="cancelled"))

    def cancellations(self) -> list[str]:
        """The runs of this process that are asked to stop."""
        asked = select(runs.c.id).where(
            runs.c.status == "running", runs.c.owner == self._owners.me, runs.c.cancel_requested
        )
        return [row.id for row in self._rows(asked)]

    def get(self, run_id: str) -> Run:
        found = self._runs(select(runs).where(runs.c.id == run_id))
        if not found:
            raise NotFoundError(f"There is no run {run_id!r}.", hint="`gridweave runs list` shows the runs.")
        return found[0]

    def page(self, limit: int, offset: int = 0, *, task: str | None = None, **filters: Unpack[Filters]) -> list[Run]:
        """Newest first."""
        chosen = select(runs).where(*_matching(**filters), *([runs.c.task == task] if task else []))
        return self._runs(chosen.order_by(runs.c.number.desc()).limit(limit).offset(offset))

    def count(self, **filters: Unpack[Filters]) -> int:
        total: int = self._rows(select(func.count()).select_from(runs).where(*_matching(**filters)))[0][0]
        return total

    def among(self, run_ids: Collection[str]) -> list[Run]:
        """Those that exist."""
        return self._runs(select(runs).where(runs.c.id.in_(run_ids)))

    def in_batch(self, batch_id: str, offset: int = 0) -> list[Run]:
        return self._runs(select(runs).where(runs.c.batch_id == batch_id).order_by(runs.c.number).offset(offset))

    def notice_interrupted(self) -> None:
        self._runs(select(runs).where(runs.c.status == "running"))

    def spec(self, run_id: str) -> str:
        data: str = self._rows(select(specs.c.data).where(specs.c.run_id == self.get(run_id).id))[0].data
        return data

    def events(self, run_id: str, after: int = 0, limit: int | None = None) -> list[Stored]:
        later = select(events).where(events.c.run_id == run_id, events.c.seq > after)
        held = self._held.get(run_id)
        found = [Stored._make(row) for row in self._rows(later.order_by(events.c.seq).limit(limit))]
        if held:
            found += [each for each in held.stored if each.seq > (found[-1].seq if found else after)]
        return found[:limit]

    def _runs(self, query: Select[*tuple[Any, ...]]) -> list[Run]:
        """A run whose process has died is marked as interrupted by whoever sees it first."""
        held = {run_id: end.changes | {"last_seq": end.stored[-1].seq} for run_id, end in self._held.copy().items()}
        rows = self._rows(query)
        orphans = [row for row in rows if row.status == "running" and not self._owners.is_alive(row.owner)]
        for row in orphans:
            with self._engine.begin() as connection:
                still = (runs.c.id == row.id) & (runs.c.owner == row.owner) & (runs.c.status == "running")
                _end(connection, still, INTERRUPTED)
        rows = self._rows(query) if orphans else rows
        return [Run.model_validate(row._asdict() | held.get(row.id, {})) for row in rows]

    def _rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()


def _matching(
    kind: Kind | None = None, status: Status | None = None, containing: str = "", with_batches: bool = False
) -> list[ColumnElement[bool]]:
    # SQLite limits an expression's depth, and 20 words tell runs apart.
    conditions = [runs.c.task.icontains(word, autoescape=True) for word in _words(containing)[:20]]
    if kind:
        conditions.append(runs.c.kind == kind)
    elif not with_batches:
        conditions.append(runs.c.kind != "batch")
    return [*conditions, runs.c.status == status] if status else conditions


def _words(query: str) -> list[str]:
    """Punctuation only parts words, except where it changes their meaning, as in 50% or C#."""
    spaced = (" " if unicodedata.category(sign)[0] == "P" and sign not in "%#@_" else sign for sign in query)
    return "".join(spaced).split() or query.split()


def _append(connection: Connection, additions: Sequence[Addition]) -> None:
    """In few statements, since after each the thread must wait for the interpreter's lock."""
    rows = [stored for addition in additions for stored in addition.stored]
    # Written out, since SQLAlchemy would take longer to build this statement than the database takes to run it.
    marks = "(?, ?, ?)" if connection.dialect.paramstyle == "qmark" else "(%s, %s, %s)"
    for start in range(0, len(rows), _EVENTS_PER_STATEMENT):
        some = rows[start : start + _EVENTS_PER_STATEMENT]
        statement = f"INSERT INTO events (run_id, seq, data) VALUES {', '.join([marks] * len(some))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))
    if grown := [addition.run_id for addition in additions if addition.events]:
        last_seq = select(func.max(events.c.seq)).where(events.c.run_id == runs.c.id).scalar_subquery()
        connection.execute(update(runs).where(runs.c.id.in_(grown)).values(last_seq=last_seq))
    for addition in additions:
        if addition.changes:
            connection.execute(update(runs).where(runs.c.id == addition.run_id), addition.changes)
        if shown := [
            event.preview_id
            for event in addition.events
            if isinstance(event, Judged | RunFinished) and event.preview_id
        ]:
            connection.execute(update(previews).where(previews.c.id.in_(shown)), {"run_id": addition.run_id})


def _end(connection: Connection, which: ColumnElement[bool], event: RunFinished) -> None:
    """End a run that no process runs. Of several that try at once, one finds it as `which` describes it."""
    row = connection.execute(update(runs).where(which).values(status=event.status).returning(runs)).first()
    if row:
        usages = Usage(**row.acting_usage), Usage(**row.reflection_usage)
        _append(connection, [Addition(row.id, row.last_seq, [event], *usages)])


def _effect(event: Event, now: float) -> dict[str, Any]:
    match event:
        case RunFinished():
            outcome = event.model_dump(include={"status", "preview_id", "generations"})
            # Postgres stores no NUL, and a message may quote a model.
            return outcome | {"message": event.message and event.message.replace("\0", ""), "finished_at": now}
        case Summary():
            errors = sum(run.status == "error" for run in event.runs)
            message = f"{errors} of its {len(event.runs)} runs ended in an error. Resuming it tries those again."
            ending = {"status": "error", "message": message} if errors else {"status": "finished", "message": None}
            return ending | {"finished_at": now}
        case Event(type="paused"):
            return {"status": "paused"}
    return {}
