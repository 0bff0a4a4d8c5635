"""What a run of the loop has already done, read from its events."""

from collections import deque
from collections.abc import Sequence
from typing import TypeVar

from gridweave.runs.events import (
    Event,
    Fixed,
    Judged,
    Notice,
    PromptMutated,
    Recalled,
    Replied,
    RunStarted,
    TestDropped,
    TestsWritten,
)

E = TypeVar("E", bound=Event)

_DECISIONS = RunStarted, Recalled, Replied, Judged, Fixed, PromptMutated, TestsWritten, TestDropped


class Journal:
    """Hands out the stored answers in their order. The pieces and announcements between them are of no account."""

    def __init__(self, history: Sequence[Event]) -> None:
        self._left = deque[Event]()
        self._last_notices: set[str] = set()
        for event in history:
            if isinstance(event, Notice):
                self._last_notices.add(event.message)
            elif isinstance(event, _DECISIONS):
                # A search is made again when the call after it was interrupted.
                if isinstance(event, Recalled) and isinstance(self._left[-1], Recalled):
                    self._left.pop()
                self._left.append(event)
                self._last_notices.clear()

    @property
    def replaying(self) -> bool:
        return bool(self._left)

    def take(self, kind: type[E]) -> E | None:
        """The next answer, if it is of this kind. A search that failed left none, and so did a fix that found none."""
        if self._left and isinstance(event := self._left[0], kind):
            self._left.popleft()
            return event
        return None

    @property
    def next_is_a_reflection(self) -> bool:
        return bool(self._left) and isinstance(event := self._left[0], Replied) and event.role == "reflection"

    def take_reply(self) -> Replied | None:
        """The next one that was paid for, even if another version did something else before it."""
        while self._left:
            if isinstance(event := self._left.popleft(), Replied):
                return event
        return None

    def already_told(self, event: Event) -> bool:
        """Whether an event from the loop is stored. Each is to be asked about once, in order."""
        if self.replaying:
            self.take(type(event))
            return event.type != "run_finished"
        if isinstance(event, Notice) and event.message in self._last_notices:
            self._last_notices.remove(event.message)
            return True
        return False
