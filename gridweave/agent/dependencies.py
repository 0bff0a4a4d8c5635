"""What the DSPy programs work with."""

from collections.abc import Callable
from dataclasses import dataclass

from gridweave.check.protocol import Checks
from gridweave.generate.request import GenerateRequest
from gridweave.memory.protocol import Recall
from gridweave.models.protocol import Model
from gridweave.runs.job import Job, RunContext


@dataclass(frozen=True)
class Dependencies:
    model: Model
    checks: Checks
    memory: Recall
    loop: Callable[[GenerateRequest], Job]


def generations_so_far(context: RunContext) -> int:
    return sum(event.type == "generation_started" for event in context.history)
