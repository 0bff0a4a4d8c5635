"""The workers that are alive."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Engine, select

from gridweave.storage.tables import workers
from gridweave.workers.presence import is_gone


class Member(NamedTuple):
    owner: str
    setup: str
    slots: int

    @property
    def queue(self) -> str:
        """DBOS limits all workers of a queue alike, so those that differ in slots have a queue each."""
        return f"rollouts-{hashlib.sha256(self.setup.encode()).hexdigest()[:16]}-{self.slots}"


def live_workers(engine: Engine) -> list[Member]:
    with engine.connect() as connection:
        return [Member._make(row) for row in connection.execute(select(workers).where(~is_gone(workers.c.owner)))]
