"""Prompt versions, in SQL."""

from sqlalchemy import Engine, insert, select
from sqlalchemy.exc import IntegrityError

from gridweave.errors import ConflictError
from gridweave.prompts.active import Version
from gridweave.storage.tables import prompt_versions


class VersionStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def history(self, experiment: str) -> list[Version]:
        return self._newest(experiment)[::-1]

    def latest(self, experiment: str) -> Version | None:
        return next(iter(self._newest(experiment, 1)), None)

    def add(self, experiment: str, version: Version) -> None:
        row = {"experiment": experiment, "version": version.version, "data": version.model_dump_json()}
        try:
            with self._engine.begin() as connection:
                connection.execute(insert(prompt_versions), row)
        except IntegrityError as error:
            raise ConflictError(f"The prompt of {experiment} was changed meanwhile. Try again.") from error

    def _newest(self, experiment: str, limit: int | None = None) -> list[Version]:
        rows = select(prompt_versions.c.data).where(prompt_versions.c.experiment == experiment)
        with self._engine.connect() as connection:
            found = connection.scalars(rows.order_by(prompt_versions.c.version.desc()).limit(limit))
            return [Version.model_validate_json(data) for data in found]
