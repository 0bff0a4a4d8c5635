"""What the loop and the optimiser need from memory."""

from collections.abc import Collection, Sequence
from typing import Protocol

from gridweave.check.location import ProjectLocation
from gridweave.faults import Fault
from gridweave.record import Record

# Memory is kept apart by scope: this one for the built-in stack, others for projects and experiments.
COMPONENTS = "components"
BY_AN_AGENT = "agent-"
"""How the `run_id` starts of a failure that no stored run had."""


def scope_of(place: ProjectLocation | None) -> str:
    """What is true of one stack is not taught to another."""
    return f"{COMPONENTS}:{place.project}" if place else COMPONENTS


class Failure(Record):
    """A group of failures with one signature, shown by its best match."""

    id: str
    run_id: str
    task: str
    stage: str
    code: str
    subject: str = ""
    message: str
    lesson: str | None = None
    retired: bool = False
    """Whether the lesson is no longer offered."""
    count: int = 1
    score: float | None = None


class Recall(Protocol):
    """The memory of one scope. Its searches raise `RecallError` when the index is out of reach."""

    async def lessons_for(self, task: str) -> list[Failure]:
        """Up to three fixed failures from truly similar tasks, each with a different lesson."""

    async def similar(
        self, task: str, faults: Sequence[Fault], *, run_id: str, hidden_tasks: Collection[str] = ()
    ) -> list[Failure]:
        """A few failures like these from runs other than `run_id`, and none that met one of `hidden_tasks`."""

    async def search(self, query: str, limit: int) -> list[Failure]:
        """The failures that match best, or for an empty query the commonest. Retired lessons are left out."""

    async def remember_task(self, run_id: str, task: str) -> None: ...

    async def remember_failure(self, run_id: str, task: str, faults: Sequence[Fault]) -> None: ...

    async def remember_lesson(self, run_id: str, fault: Fault, lesson: str) -> None:
        """Attach what fixed it to that run's failures with this fault's signature."""

    async def rate_lessons(self, offered: Sequence[Failure], faults: Sequence[Fault]) -> None:
        """Record, from the faults of the attempt that was offered these lessons, whether each one helped."""
