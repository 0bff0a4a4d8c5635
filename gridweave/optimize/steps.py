"""What a procedure may ask for.

Training, evaluation and audit are procedures: plain generators with no I/O, no clock and only seeded chance. They yield
events and the requests below, which the driver answers in place. Given the same answers they take the same path, so a
run is resumed by playing it again from its stored events.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from gridweave.experiments.protocol import Task
from gridweave.faults import Fault
from gridweave.prompts.reflection import Background, Example
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import Event
from gridweave.runs.training_events import Purpose, Reflected, ReflectionStarted, Rollout, Split

Limit = Literal["tokens", "minutes"]
RolloutKey = tuple[str, Split, int, int]


@dataclass(frozen=True)
class Trial:
    """A rollout still to be made."""

    candidate: str
    system: str
    split: Split
    index: int
    task: Task
    purpose: Purpose
    repeat: int = 0


def key_of(each: Trial | Rollout) -> RolloutKey:
    return each.candidate, each.split, each.index, each.repeat


@dataclass
class Roll:
    """Make these rollouts, side by side."""

    trials: Sequence[Trial]
    share: float | None = None
    """How much of the budget in tokens and minutes may be used by then. None lies outside the budget."""
    rollouts: list[Rollout] = field(default_factory=list)
    """In the order of `trials`, whichever ended first."""
    cut_by: Limit | None = None


@dataclass
class Reflect:
    """Ask the reflection model about one cluster."""

    started: ReflectionStarted
    prompt: Prompt
    examples: Sequence[Example]
    faults: Sequence[Fault]
    background: Background
    share: float
    answer: Reflected | None = None
    cut_by: Limit | None = None


@dataclass(frozen=True)
class Teach:
    """Tell memory what cured a fault."""

    fault: Fault
    lesson: str


Result = TypeVar("Result")
Procedure = Generator[Event | Roll | Reflect | Teach, None, Result]
