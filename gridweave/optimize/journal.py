"""What a run has already done, read from its events."""

from collections import deque
from collections.abc import Sequence

from gridweave.errors import ConflictError, ProviderError
from gridweave.optimize.steps import RolloutKey, key_of
from gridweave.runs.events import Event, Notice, RunFinished
from gridweave.runs.training_events import Reflected, Rollout

# The events that a procedure yields itself, and so yields again when it is replayed.
_DECISIONS = frozenset(
    {"run_started", "plan", "phase", "edit_refused", "candidate", "selected", "search_ended"}
    | {"evaluated", "compared", "audited"}
)
_RECENT_ROLLOUTS, _MOST_ERRORS = 20, 18
_MOST_FAILED_REFLECTIONS = 3


class Journal:
    def __init__(self, history: Sequence[Event]) -> None:
        self.rollouts: dict[RolloutKey, Rollout] = {}
        self.reflections: dict[int, Reflected] = {}
        self.notices: set[str] = set()
        self._decisions = deque[str]()
        self._recent = deque[str | None](maxlen=_RECENT_ROLLOUTS)
        self._failed_reflections: list[str] = []
        for event in history:
            if event.type in _DECISIONS:
                self._decisions.append(event.type)
            self.add(event)

    @property
    def replaying(self) -> bool:
        return bool(self._decisions)

    def add(self, event: Event) -> None:
        match event:
            case Rollout():
                self.rollouts[key_of(event)] = event
                self._recent.append(event.error)
            case Reflected():
                self.reflections[event.number] = event
                self._failed_reflections = [*self._failed_reflections, event.error] if event.error else []
            case Notice():
                self.notices.add(event.message)
            case RunFinished(status="error"):
                self._forgive()

    def already_told(self, event: Event) -> bool:
        """Whether an event from the procedure is stored. Each is to be asked about once, in order."""
        if isinstance(event, Notice):
            return event.message in self.notices
        if not self._decisions:
            return False
        if self._decisions.popleft() != event.type:
            raise ConflictError(
                "This run cannot go on: its stored events do not follow from its settings. "
                "Another version of Gridweave may have started it."
            )
        return True

    def check_providers(self) -> None:
        """Raises once a model or the judge has as good as stopped answering."""
        errors = [error for error in self._recent if error]
        if len(errors) > _MOST_ERRORS:
            raise ProviderError(f"{len(errors)} of the last {len(self._recent)} rollouts failed: {errors[-1]}")
        if len(failed := self._failed_reflections) >= _MOST_FAILED_REFLECTIONS:
            raise ProviderError(f"The reflection model failed {len(failed)} times in a row: {failed[-1]}")

    @property
    def _test_has_errors(self) -> bool:
        return any(each.error and each.purpose == "test" for each in self.rollouts.values())

    def _forgive(self) -> None:
        """A run that is resumed after an error starts with a clean slate, and its failed test calls are made again."""
        self._recent.clear()
        self._failed_reflections = []
        if self._decisions and self._decisions[-1] == "evaluated" and self._test_has_errors:
            self._decisions.pop()  # The summary is made again too.
        self.rollouts = {
            key: each for key, each in self.rollouts.items() if not (each.error and each.purpose == "test")
        }
