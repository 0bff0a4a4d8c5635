"""Whether doing the same thing again still leads anywhere."""

import re
from functools import lru_cache

from gridweave.check.browser.visit import Visit

_REPEATS = 12
_COUNTING_REPEATS = 5


class Streak:
    def __init__(self, visit: Visit, *, turns_pages: bool = False) -> None:
        """Pages that differ only in their numbers are taken for a counter, unless the control turns pages."""
        self._turns_pages = turns_pages
        self._visit = visit
        self._familiar = set(visit.states)
        self._states = {visit.state}
        self._fresh = 0
        self.is_spent = False

    def goes_on(self) -> bool:
        state = self._visit.state
        if state in self._states:
            return False
        only_counts = not self._turns_pages and shape_of(state) in map(shape_of, self._states)
        self._states.add(state)
        # Undoing what another control did is free, so that minus goes as far below the start as plus went above.
        self._fresh += state not in self._familiar
        self.is_spent = self._fresh >= (_COUNTING_REPEATS if only_counts else _REPEATS)
        return not self.is_spent


@lru_cache(maxsize=512)
def shape_of(text: str) -> str:
    """The same for two pages that differ only in their numbers."""
    return re.sub(r"-?[\d.,]*\d", "0", text)
