"""The collaborators of a training run, an evaluation or an audit."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridweave.experiments.protocol import Judge
from gridweave.memory.protocol import Recall
from gridweave.models.protocol import Model
from gridweave.optimize.rollouts import Crew


@dataclass(frozen=True)
class Dependencies:
    acting: Model
    judge: Judge
    reflecting: Model | None = None
    """None leaves it to the acting model."""
    recall: Recall | None = None
    crew: Crew | None = None
    notices: Sequence[str] = ()
    """Told after the plan."""

    @property
    def reflector(self) -> Model:
        return self.reflecting or self.acting
