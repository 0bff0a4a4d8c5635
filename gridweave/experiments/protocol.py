"""What the optimiser needs from an experiment."""

from typing import Protocol

from pydantic import ConfigDict, Field

from gridweave.check.steps import Steps
from gridweave.errors import InputError
from gridweave.experiments.identity import Identity
from gridweave.faults import Fault
from gridweave.models.protocol import Reply
from gridweave.record import Record


class Task(Record):
    input: str
    expected: str | None = None
    accept: Steps = Field(default_factory=list)
    fields: dict[str, str] = Field(default_factory=dict)
    """Further columns of the task's file, for a user's own judge."""


class Budget(Record):
    """Limits on the search. The final test lies outside them."""

    model_config = ConfigDict(extra="forbid")

    rollouts: int = Field(default=300, gt=0)
    tokens: int | None = Field(default=None, gt=0)
    minutes: float | None = Field(default=None, gt=0, allow_inf_nan=False)


class Experiment(Identity):
    """Whole and checked, so that a stored run can go on without the files that it came from."""

    judge_folder: str | None = None
    """Where a user's own judge is imported from."""
    train: list[Task]
    val: list[Task]
    test: list[Task]
    budget: Budget = Budget()

    @property
    def tasks(self) -> list[Task]:
        return [*self.train, *self.val, *self.test]

    def with_budget(self, **limits: float | None) -> "Experiment":
        """With these limits in place of its own."""
        return self.model_copy(update={"budget": self.budget.model_copy(update=limits)})


class Judgement(Record):
    score: float = Field(ge=0, le=1)
    objectives: dict[str, float] = Field(default_factory=dict)
    feedback: str = ""
    faults: list[Fault] = Field(default_factory=list)
    """At least one when the score is below 1, the most telling first."""
    well_formed: bool = True


class JudgeError(InputError):
    """A user's judge cannot be loaded, raised, or returned something that is no score."""


class Judge(Protocol):
    @property
    def lower_is_better(self) -> frozenset[str]:
        """The objectives that are costs."""

    async def __call__(self, task: Task, reply: Reply) -> Judgement:
        """A bad reply is a low score. `JudgeError` leaves this task unscored, and any other error ends the run."""
