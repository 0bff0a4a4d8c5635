"""The tokens and minutes that a run has used, across pauses and crashes."""

import time
from itertools import pairwise

from gridweave.experiments.protocol import Budget
from gridweave.optimize.steps import Limit
from gridweave.runs.events import Event
from gridweave.runs.job import RunContext

_ANSWERS = ("rollout", "reflection", "reflected")


class BudgetTracker:
    """The clock starts when a process has its first answer, so that loading a model or a browser costs no minutes."""

    def __init__(self, budget: Budget, context: RunContext) -> None:
        self._budget, self._context = budget, context
        self._began: float | None = None
        self._earlier, running = 0.0, False
        for event, later in pairwise(context.history):
            # An interrupted run's last event is written whenever the crash is noticed.
            running = (running or event.type in _ANSWERS) and later.type not in ("run_resumed", "run_finished")
            self._earlier += max(0.0, later.at - event.at) if running else 0

    def note(self, event: Event) -> None:
        if self._began is None and event.type in _ANSWERS:
            self._began = time.monotonic()

    @property
    def tokens(self) -> int:
        return self._context.acting.usage.tokens + self._context.reflecting.usage.tokens

    @property
    def minutes(self) -> float:
        return (self._earlier + (time.monotonic() - self._began if self._began else 0)) / 60

    def reached(self, share: float | None, in_flight: int = 0) -> Limit | None:
        """The limit that forbids another call. That call and those in flight are taken to be of the usual size.

        It is asked again as each call ends, so a limit that is due to calls in flight only makes the next one wait.
        """
        if share is None:
            return None
        acting, budget = self._context.acting.usage, self._budget
        ended = acting.requests - in_flight
        size_is_unknown = in_flight > 0 and ended <= 0
        coming = (in_flight + 1) * acting.tokens / max(1, ended)
        if budget.tokens and (size_is_unknown or self.tokens + coming > share * budget.tokens):
            return "tokens"
        if budget.minutes and self.minutes >= share * budget.minutes:
            return "minutes"
        return None
