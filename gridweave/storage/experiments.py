"""The experiments that have been seen, in SQL."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from gridweave.experiments.identity import ExperimentRef
from gridweave.prompts.active import Version
from gridweave.storage.tables import experiments, prompt_versions, runs


class ExperimentStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def get(self, experiment_id: str) -> ExperimentRef | None:
        return next(iter(self._where(experiments.c.id == experiment_id)), None)

    def all(self) -> list[ExperimentRef]:
        return self._where()

    def named(self, name: str) -> list[ExperimentRef]:
        return self._where(experiments.c.name == name)

    def in_file(self, file: str) -> list[ExperimentRef]:
        return self._where(experiments.c.file == file)

    def add(self, experiment: ExperimentRef, versions: Sequence[Version] = (), run_ids: Collection[str] = ()) -> None:
        """With the history and the runs that it begins with. If another process has just added it, that stands."""
        with suppress(IntegrityError), self._engine.begin() as connection:
            connection.execute(insert(experiments), _row(experiment))
            for version in versions:
                row = {"experiment": experiment.id, "version": version.version, "data": version.model_dump_json()}
                connection.execute(insert(prompt_versions), row)
            for run_id in run_ids:
                connection.execute(update(runs).where(runs.c.id == run_id), {"task": experiment.id})

    def update(self, experiment: ExperimentRef) -> None:
        with self._engine.begin() as connection:
            connection.execute(update(experiments).where(experiments.c.id == experiment.id), _row(experiment))

    def rename(self, old_id: str, experiment: ExperimentRef) -> None:
        its_runs = (runs.c.task == old_id) & runs.c.kind.in_(("train", "eval", "audit"))
        its_versions = prompt_versions.c.experiment == old_id
        with suppress(IntegrityError), self._engine.begin() as connection:
            connection.execute(insert(experiments), _row(experiment))
            connection.execute(delete(experiments).where(experiments.c.id == old_id))
            connection.execute(update(prompt_versions).where(its_versions), {"experiment": experiment.id})
            connection.execute(update(runs).where(its_runs), {"task": experiment.id})

    def _where(self, *conditions: ColumnElement[bool]) -> list[ExperimentRef]:
        with self._engine.connect() as connection:
            found = connection.scalars(select(experiments.c.data).where(*conditions).order_by(experiments.c.id))
            return [ExperimentRef.model_validate_json(data) for data in found]


def _row(experiment: ExperimentRef) -> dict[str, str | None]:
    return {"id": experiment.id, "name": experiment.name, "file": experiment.file, "data": experiment.model_dump_json()}
