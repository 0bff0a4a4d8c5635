"""Failures, lessons and runs in SQL."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Row, case, delete, exists, func, insert, select, true, update

from gridweave.errors import NotFoundError
from gridweave.faults import Fault
from gridweave.memory.protocol import Failure
from gridweave.memory.rating import Rating
from gridweave.memory.tables import failures, ratings, runs, texts
from gridweave.memory.texts import Kind, Reader, add_text, batches, drop_unused, fold, key, storable, writing

STRIKES_TO_RETIRE = 2

TEXT_COLUMNS: dict[Kind, Column[int]] = {
    Kind.FAULT: failures.c.fault_id,
    Kind.FAILED_TASK: failures.c.task_id,
    Kind.LESSON: failures.c.lesson_id,
    Kind.CURED_TASK: failures.c.cured_task_id,
}

_NEWEST = func.max(failures.c.number)
_NEWEST_CURED = func.max(case((failures.c.lesson_id.is_not(None), failures.c.number)))
_EXAMPLE = func.coalesce(_NEWEST_CURED, _NEWEST).label("number")
_RETIRED = exists().where(ratings.c.lesson_key == failures.c.lesson_key, ratings.c.strikes >= STRIKES_TO_RETIRE)


class Relative(NamedTuple):
    """A failure by its keys alone. `has_lesson` is false for a retired lesson."""

    number: int
    run_id: str
    signature_key: int
    family_key: int
    task_key: int
    task_id: int
    has_lesson: bool


class Forgotten(NamedTuple):
    failures: int
    lesson: str | None
    kept: list[Failure]
    """One for each other lesson of the signature."""


def signature_key(fault: Fault | Failure) -> int:
    return key(*map(storable, (fault.stage, fault.code, fault.subject)))


def family_key(fault: Fault | Failure) -> int:
    return key(fault.stage, fault.code)


def task_key(task: str) -> int:
    return key(fold(task))


def fault_text(fault: Fault) -> str:
    return " ".join(filter(None, (fault.stage, fault.code, fault.subject))) + f": {fault.message}"


def _lesson_key(scope: str, lesson: str) -> int:
    return key(scope, fold(lesson).rstrip(".!"))


class Store(Reader):
    """Every method blocks on the database, and on nothing else."""

    def add_run(self, scope: str, run_id: str, task: str) -> None:
        with writing(self._engine) as connection:
            row = {"run_id": run_id, "task_id": add_text(connection, Kind.RUN_TASK, scope, task)}
            if not connection.scalar(select(runs.c.number).filter_by(**row)):  # A resumed run is there already.
                connection.execute(insert(runs), row)

    def add_failures(self, scope: str, run_id: str, task: str, faults: Sequence[Fault]) -> None:
        """A signature counts once for an attempt, on however many lines it came."""
        firsts: dict[int, Fault] = {}
        for fault in faults:
            firsts.setdefault(signature_key(fault), fault)
        with writing(self._engine) as connection:
            task_id = add_text(connection, Kind.FAILED_TASK, scope, task)
            attempt = {"scope": scope, "run_id": run_id, "task_id": task_id, "task_key": task_key(task)}
            rows = [
                {
                    **attempt,
                    **{field: storable(getattr(fault, field)) for field in Fault.model_fields},
                    "id": secrets.token_hex(6),
                    "signature_key": signature,
                    "family_key": family_key(fault),
                    "fault_id": add_text(connection, Kind.FAULT, scope, fault_text(fault), signature),
                }
                for signature, fault in firsts.items()
            ]
            connection.execute(insert(failures), rows)

    def add_lesson(self, scope: str, run_id: str, fault: Fault, lesson: str) -> None:
        fixed = (failures.c.run_id == run_id) & (failures.c.signature_key == signature_key(fault))
        fixed &= failures.c.scope == scope
        with writing(self._engine) as connection:
            found = select(failures.c.task_id, failures.c.lesson_id, texts.c.text).distinct().where(fixed)
            rows = connection.execute(found.join_from(failures, texts, texts.c.id == failures.c.task_id)).all()
            for row in rows:
                values = {
                    "lesson_key": _lesson_key(scope, lesson),
                    "lesson_id": add_text(connection, Kind.LESSON, scope, lesson),
                    "cured_task_id": add_text(connection, Kind.CURED_TASK, scope, row.text),
                }
                connection.execute(update(failures).where(fixed, failures.c.task_id == row.task_id).values(values))
            drop_unused(connection, failures.c.lesson_id, [row.lesson_id for row in rows])

    def rate(self, scope: str, rated: Mapping[str, Rating], faults: Sequence[Fault]) -> None:
        """`faults` are those of the attempt that the ratings come from."""
        with writing(self._engine) as connection:
            for lesson, rating in rated.items():
                lesson_key = _lesson_key(scope, lesson)
                removed = delete(ratings).where(ratings.c.lesson_key == lesson_key).returning(ratings.c.strikes)
                strikes = rating.applied_to(connection.scalar(removed) or 0)
                if strikes > 0:
                    connection.execute(insert(ratings).values(lesson_key=lesson_key, strikes=strikes))
                if strikes >= STRIKES_TO_RETIRE and rating is Rating.CAUSED:
                    # The lessons against these faults never had a fair trial.
                    against = failures.c.signature_key.in_({signature_key(fault) for fault in faults})
                    cleared = select(failures.c.lesson_key).where(against, failures.c.scope == scope)
                    blamed = [_lesson_key(scope, each) for each in rated if rated[each] is not Rating.EXCUSED]
                    connection.execute(
                        delete(ratings).where(ratings.c.lesson_key.in_(cleared), ratings.c.lesson_key.not_in(blamed))
                    )

    def forget(self, failure_id: str) -> Forgotten:
        with writing(self._engine) as connection:
            shown = connection.execute(select(failures).filter_by(id=storable(failure_id))).first()
            if shown is None:
                raise NotFoundError(
                    f"No remembered failure has the id {failure_id!r}.", hint="See `gridweave memory list`."
                )
            lesson = connection.scalar(select(texts.c.text).where(texts.c.id == shown.lesson_id))
            group = failures.c.signature_key == shown.signature_key
            teaches_nothing_else = failures.c.lesson_key.is_(None) | (failures.c.lesson_key == shown.lesson_key)
            count = _delete_failures(connection, group & teaches_nothing_else)
            others = connection.scalars(select(_NEWEST).where(group).group_by(failures.c.lesson_key)).all()
        return Forgotten(count, lesson, list(self.failures(others).values()))

    def forget_runs(self, run_ids: Collection[str], *, with_failures: bool = False) -> None:
        for batch in batches(run_ids):
            with writing(self._engine) as connection:
                removed = delete(runs).where(runs.c.run_id.in_(batch)).returning(runs.c.task_id)
                drop_unused(connection, runs.c.task_id, connection.scalars(removed).all())
                if with_failures:
                    _delete_failures(connection, failures.c.run_id.in_(batch))

    def lessons_of_runs(self, run_ids: Collection[str]) -> list[str]:
        taught = select(texts.c.text).join_from(failures, texts, texts.c.id == failures.c.lesson_id)
        rows = (row for batch in batches(run_ids) for row in self._rows(taught.where(failures.c.run_id.in_(batch))))
        return sorted({row.text for row in rows})

    def runs_of(self, task_id: int, limit: int) -> list[str]:
        newest = select(runs.c.run_id).where(runs.c.task_id == task_id).order_by(runs.c.number.desc())
        return [row.run_id for row in self._rows(newest.limit(limit))]

    def failures(self, numbers: Collection[int]) -> dict[int, Failure]:
        task, lesson = texts.alias(), texts.alias()
        shown = (
            select(failures, task.c.text.label("task"), lesson.c.text.label("lesson"), _RETIRED.label("retired"))
            .join_from(failures, task, task.c.id == failures.c.task_id)
            .outerjoin(lesson, lesson.c.id == failures.c.lesson_id)
        )
        rows = self._among(shown, failures.c.number, numbers)
        return {row.number: Failure(**row._asdict()) for row in rows}

    def commonest(self, limit: int, offset: int, scope: str | None) -> list[Failure]:
        grouped = select(_EXAMPLE, func.count().label("total")).where(_within(scope)).group_by(failures.c.signature_key)
        groups = self._rows(grouped.order_by(func.count().desc(), _NEWEST.desc()).limit(limit).offset(offset))
        examples = self.failures([group.number for group in groups])
        return [
            examples[group.number].model_copy(update={"count": group.total})
            for group in groups
            if group.number in examples
        ]

    def totals(self, signatures: Collection[int], scope: str | None) -> dict[int, Row[Any]]:
        """For each signature, its `total`, and the `number` of its newest failure with a lesson, if any."""
        grouped = select(failures.c.signature_key, func.count().label("total"), _NEWEST_CURED.label("number"))
        grouped = grouped.where(_within(scope)).group_by(failures.c.signature_key)
        rows = self._among(grouped, failures.c.signature_key, signatures)
        return {row.signature_key: row for row in rows}

    def examples(self, kind: Kind, text_ids: Collection[int]) -> list[Row[Any]]:
        """One failure's `number` for each of these texts and each signature that it came with."""
        column = TEXT_COLUMNS[kind]
        grouped = select(column.label("text_id"), failures.c.signature_key, _EXAMPLE)
        return self._among(grouped.group_by(column, failures.c.signature_key), column, text_ids)

    def lessons(self, cured_task_ids: Collection[int]) -> list[Row[Any]]:
        """The lessons of these tasks that are still on offer, with the number of runs that each one fixed."""
        pair = (failures.c.cured_task_id, failures.c.lesson_key)
        fixes = func.count(failures.c.run_id.distinct()).label("fixes")
        grouped = select(*pair, _NEWEST.label("number"), fixes).where(~_RETIRED).group_by(*pair)
        return self._among(grouped, failures.c.cured_task_id, cured_task_ids)

    def has_failures(self, scope: str, other_than_run: str) -> bool:
        return bool(self._rows(select(failures.c.number).where(_earlier(scope, other_than_run)).limit(1)))

    def relatives(
        self, scope: str, other_than_run: str, families: Collection[int], signatures: Collection[int]
    ) -> list[Relative]:
        """Every failure in one of these families or, outside them, with one of these signatures."""
        keys = failures.c["number", "run_id", "signature_key", "family_key", "task_key", "task_id"]
        has_lesson = case((failures.c.lesson_id.is_(None), False), else_=~_RETIRED).label("has_lesson")
        earlier = select(*keys, has_lesson).where(_earlier(scope, other_than_run))
        outside = earlier.where(failures.c.family_key.not_in(families))
        rows = self._among(earlier, failures.c.family_key, families)
        return list(map(Relative._make, rows + self._among(outside, failures.c.signature_key, signatures)))


def _delete_failures(connection: Connection, which: ColumnElement[bool]) -> int:
    rows = connection.execute(delete(failures).where(which).returning(*TEXT_COLUMNS.values())).all()
    for column in TEXT_COLUMNS.values():
        drop_unused(connection, column, [getattr(row, column.name) for row in rows])
    return len(rows)


def _within(scope: str | None) -> ColumnElement[bool]:
    return true() if scope is None else failures.c.scope == scope


def _earlier(scope: str, run_id: str) -> ColumnElement[bool]:
    return (failures.c.scope == scope) & (failures.c.run_id != run_id)
