"""The workers, as one run sees them."""

from gridweave.errors import GridweaveError, QuotaError
from gridweave.models.protocol import Meter
from gridweave.optimize.rollouts import Tell
from gridweave.optimize.steps import Trial
from gridweave.optimize.wording import counted
from gridweave.runs.events import Notice
from gridweave.runs.specs import ExperimentSpec
from gridweave.runs.training_events import Rollout
from gridweave.workers.dispatcher import Dispatcher
from gridweave.workers.orders import JudgeSource, Order
from gridweave.workers.roster import Member

# One order waits behind each that is being filled, so that a slot is not idle while its outcome travels.
_ORDERS_PER_SLOT = 2
# A rollout that kills its worker must not kill them all.
_MOST_WORKERS_LOST = 3


class WorkerCrew:
    def __init__(self, dispatcher: Dispatcher, setup: str, spec: ExperimentSpec) -> None:
        self._dispatcher, self._setup = dispatcher, setup
        self._judge = JudgeSource.read(spec.experiment.judge, spec.experiment.judge_folder)
        # Nothing shows that another machine's copy of a project is the same.
        self._refusal = "Workers check on the built-in stack, and this run is in a project." if spec.place else None
        self._last_told = ""

    @property
    def width(self) -> int:
        return _ORDERS_PER_SLOT * sum(member.slots for member in self._fit())

    async def roll(self, meter: Meter, trial: Trial, tell: Tell) -> Rollout | None:
        order = Order(owner=self._dispatcher.owner, judge=self._judge, trial=trial)
        for _ in range(_MOST_WORKERS_LOST):
            self._tell_changes(tell)
            if not (workers := self._fit()):
                break
            outcome = await self._dispatcher.send(order, workers)
            meter.add(outcome.usage)
            for retry in outcome.retries:
                tell(retry)
            if outcome.error:
                raise (QuotaError if outcome.is_out_of_quota else GridweaveError)(outcome.error)
            if outcome.rollout:
                return outcome.rollout
            self._refusal = self._refusal or outcome.refusal
        return None

    def _fit(self) -> list[Member]:
        return [] if self._refusal else [each for each in self._dispatcher.workers() if each.setup == self._setup]

    def _tell_changes(self, tell: Tell) -> None:
        if fit := self._fit():
            message = f"Rollouts go to {counted(len(fit), 'worker')}, {sum(each.slots for each in fit)} at a time."
        else:
            reason = self._refusal or "No `gridweave worker` is running for this model."
            message = f"{reason} This process does the rollouts itself."
        if others := sorted({each.setup for each in self._dispatcher.workers()} - {self._setup}):
            message += f" The run is on {self._setup}, so workers on {' or '.join(others)} are not used."
        if message != self._last_told:
            self._last_told = message
            tell(Notice(message=message))
