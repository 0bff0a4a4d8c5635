"""A run that ends without an error is stored as passed, also if its code could not be run."""

from gridweave.runs.any_event import read_event
from gridweave.runs.events import Judged
from gridweave.runs.store import Run, RunStore

_LAST_EVENTS = 20  # A run that passes ends soon after its verdict.


def is_unverified(store: RunStore, run: Run) -> bool:
    if run.status != "passed":
        return False
    ending = (read_event(each.data) for each in reversed(store.events(run.id, run.last_seq - _LAST_EVENTS)))
    return next((event.status for event in ending if isinstance(event, Judged)), None) == "unverified"
