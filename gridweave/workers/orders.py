"""What passes through the queue. It is JSON, and holds no setting of a model: no address and no key."""

import secrets
from importlib.metadata import version
from pathlib import Path

from gridweave.experiments.protocol import Experiment
from gridweave.models.endpoints import endpoints
from gridweave.models.protocol import Usage
from gridweave.optimize.steps import Trial
from gridweave.record import Record
from gridweave.runs.events import Retry
from gridweave.runs.training_events import Rollout
from gridweave.settings import Settings
from gridweave.workers.sources import digest_of


class JudgeSource(Record):
    """Names a judge. Its code does not travel: a worker must have the same files at the same paths."""

    name: str
    folder: str | None
    digest: str | None

    @classmethod
    def read(cls, name: str, folder: str | None) -> "JudgeSource":
        digest = digest_of(name.partition(":")[0], Path(folder)) if folder else None
        return cls(name=name, folder=folder, digest=digest)

    def as_experiment(self) -> Experiment:
        return Experiment(name=self.name, judge=self.name, judge_folder=self.folder, train=[], val=[], test=[])


class Order(Record):
    owner: str
    """The process that waits for it."""
    judge: JudgeSource
    trial: Trial

    def new_ticket(self) -> str:
        """An id in the queue. None is used twice, so a late answer from a worker that was given up lands nowhere."""
        return f"{self.owner}-{secrets.token_hex(8)}"


def owner_of(ticket: str) -> str:
    return ticket.partition("-")[0]


class Outcome(Record):
    """With no `rollout`, `error` or `refusal`, the worker stopped first, and another should take the order."""

    rollout: Rollout | None = None
    error: str | None = None
    """What would have ended the run on one machine."""
    is_out_of_quota: bool = False
    refusal: str | None = None
    """Why the worker cannot score as the run does."""
    usage: Usage = Usage()
    retries: tuple[Retry, ...] = ()


def setup_of(settings: Settings) -> str:
    """All that must be equal for the scores of two processes to compare."""
    endpoint, _ = endpoints(settings)
    limit = f" with {endpoint.max_tokens} tokens a reply" if endpoint.max_tokens else ""
    effort = f" at {endpoint.effort} effort" if endpoint.effort else ""
    project = f" in the project {settings.project.expanduser().resolve()}" if settings.project else ""
    return f"{endpoint.name}{limit}{effort}{project} on Gridweave {version('gridweave')}"
