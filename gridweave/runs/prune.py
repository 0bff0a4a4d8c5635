"""Which runs and previews are old enough to delete."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Engine, exists, func, select

from gridweave.runs.deleting import FAMILY
from gridweave.storage.tables import previews, prompt_versions, runs

# A preview that no run shows may still be open in the editor, or about to become part of a verdict.
_PREVIEW_GRACE_SECONDS = 3600

_UNFINISHED = runs.c.status.in_(("running", "paused"))
# A version records the run that it came from.
_UNPROMOTED = (runs.c.kind == "train") & ~exists().where(prompt_versions.c.data.contains(runs.c.id))


@dataclass(frozen=True)
class Stale:
    families: list[list[str]]
    """Ids of runs, oldest first. A batch and its runs go together."""
    previews: list[str]
    """Those of no run. A run's own go with it."""
    unpromoted: list[str]
    """The trainings that are old enough, and hold the only copy of the prompt that they found."""

    @property
    def run_count(self) -> int:
        return sum(map(len, self.families))


def find_stale(engine: Engine, *, older_than: float, keep: int, with_unpromoted: bool = False) -> Stale:
    """What stopped over `older_than` seconds ago, and is not among the newest `keep` runs."""
    now = time.time()
    newest = select(FAMILY).where(runs.c.kind != "batch").order_by(runs.c.number.desc()).limit(keep)
    wanted = select(FAMILY).where(_UNFINISHED | (runs.c.finished_at > now - older_than) | _defines_an_experiment())
    stale = select(FAMILY, runs.c.id, _UNPROMOTED).where(
        FAMILY.not_in(newest.correlate(None)), FAMILY.not_in(wanted.correlate(None))
    )
    loose = previews.c.run_id.is_(None) & (previews.c.created_at < now - max(older_than, _PREVIEW_GRACE_SECONDS))
    families: dict[str, list[str]] = {}
    unpromoted = []
    with engine.connect() as connection:
        for family, run_id, is_unpromoted in connection.execute(stale.order_by(runs.c.number)):
            if is_unpromoted:
                unpromoted.append(run_id)
            if with_unpromoted or not is_unpromoted:
                families.setdefault(family, []).append(run_id)
        return Stale(list(families.values()), list(connection.scalars(select(previews.c.id).where(loose))), unpromoted)


def _defines_an_experiment() -> ColumnElement[bool]:
    """A stored prompt is found by its experiment's name, which leads to the last run under that name."""
    named = runs.c.kind.in_(("train", "eval", "audit")) & runs.c.task.in_(select(prompt_versions.c.experiment))
    return runs.c.number.in_(select(func.max(runs.c.number)).where(named).group_by(runs.c.task).correlate(None))
