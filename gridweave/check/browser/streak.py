"""Whether doing the same thing again still leads anywhere."""

import re
from functools import lru_cache

from gridweave.check.browser.visit import Visit

LONGEST_STREAK = 40
_REPEATS = 12
_COUNTING_REPEATS = 5


class Streak:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._familiar = set(visit.states)
        self._states = {visit.state}
        self._fresh = 0
        self.is_spent = False

    def goes_on(self) -> bool:
        """Pages that differ only in their numbers are taken for a counter, unless the code nears a bound."""
        state = self._visit.state
        is_nearing = self._visit.progress.is_nearing
        if state in self._states and not is_nearing:
            return False
        only_counts = shape_of(state) in map(shape_of, self._states)
        # Undoing what another control did is free, so that minus goes as far below the start as plus went above.
        self._fresh += state not in self._familiar
        self.is_spent = not is_nearing and self._fresh >= (_COUNTING_REPEATS if only_counts else _REPEATS)
        self._states.add(state)
        return not self.is_spent


@lru_cache(maxsize=512)
def shape_of(text: str) -> str:
    """The same for two pages that differ only in their numbers."""
    return re.sub(r"-?[\d.,]*\d", "0", text)
