"""What the loop may ask for.

The loop is a plain generator with no I/O. It yields events and these steps, which the driver answers. Given the same
answers it takes the same path, so a run is resumed by playing it again from its stored events.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Self, TypeVar

from gridweave.check.steps import Acceptance
from gridweave.faults import Fault
from gridweave.generate.attempts import Attempt
from gridweave.memory.protocol import Failure
from gridweave.models.protocol import Request
from gridweave.prompts.testing import Outline
from gridweave.runs.events import Event, Judged, Replied

T = TypeVar("T")


class Step(Generic[T]):
    """Used as `answer = yield from step`."""

    answer: T

    def __iter__(self) -> Generator[Self, None, T]:
        yield self
        return self.answer


@dataclass
class Search(Step[list[Failure]]):
    """Memory's failures like these faults or, with none, its lessons for the task."""

    faults: Sequence[Fault] = ()


@dataclass
class Ask(Step[Replied]):
    role: Literal["code", "reflection"]
    request: Request
    screenshot_of: Judged | None = None
    """A writer that cannot see it is asked without."""
    is_optional: bool = False
    """Whatever goes wrong, the run goes on with an empty reply."""


@dataclass
class AskForTests(Step[Replied | None]):
    """None if the reflection model is too small to be asked."""

    request: Request


@dataclass
class Describe(Step[Outline]):
    """The code that is to be changed, as a user or a caller sees it."""


@dataclass
class Check(Step[list[Judged]]):
    """The verdict on a reply and then, if there are fixes that need no model, the verdict on the fixed code."""

    reply: Replied
    earlier: Sequence[Attempt]
    accept: Acceptance


@dataclass
class IsReplaying(Step[bool]):
    """Whether the stored events go on past this point."""


@dataclass(frozen=True)
class Rate:
    """Tell memory how the attempt that was offered these lessons fared."""

    offered: Sequence[Failure]
    faults: Sequence[Fault]


@dataclass(frozen=True)
class Teach:
    """Tell memory what fixed a fault."""

    fault: Fault
    lesson: str


Procedure = Generator[Event | Step[Any] | Rate | Teach, None, T]
