"""What the code has yet to do: the blocks that have not run, and the bounds that its numbers are nearing."""

from gridweave.check.browser.build import Handled
from gridweave.check.browser.page import Page
from gridweave.check.browser.snapshots import Control, PageSnapshot

_MOVES_TO_A_THRESHOLD = 20
_MOVES_TO_AN_END = 40


class Progress:
    def __init__(self, page: Page) -> None:
        traced = page.build.modules[0].traced
        self.is_nearing = False
        """The last move brought a number closer to a threshold, or an index to an end, that is within reach."""
        self._ran = page.ran
        self._blocks = traced.blocks if traced else 0
        self._elements = {each.site: each for each in (traced.elements if traced else ())}
        self._gaps: dict[tuple[int, int], int] = {}

    @property
    def is_complete(self) -> bool:
        return len(self._ran) >= self._blocks

    def leads_on(self, control: Control) -> bool:
        """Whether its handlers have blocks that are yet to run."""
        return any(not self._ran.issuperset(each.blocks) for each in self._handling(control))

    def is_handled(self, control: Control) -> bool:
        return bool(self._handling(control))

    def _handling(self, control: Control) -> list[Handled]:
        """Its own element, and the form that it submits."""
        sites = [control.site, *[control.form] * (control.submits or control.kind == "text")]
        return [self._elements[each] for each in sites if each in self._elements]

    def clears(self, control: Control) -> bool:
        """Whether its handlers take something out of a list, or only set state to nothing."""
        return control.site in self._elements and self._elements[control.site].clears

    def take_in(self, snapshot: PageSnapshot) -> None:
        # A clock nears its own bounds, whatever is pressed.
        gaps = [] if self.is_complete or snapshot.ticking else snapshot.trace.gaps
        self.is_nearing = False
        for found, most in ((gaps, _MOVES_TO_A_THRESHOLD), (snapshot.trace.reaches, _MOVES_TO_AN_END)):
            for place, gap in found:
                before, self._gaps[most, place] = self._gaps.get((most, place), gap), gap
                step = abs(before) - abs(gap)
                self.is_nearing |= step > 0 and before * gap >= 0 and abs(gap) <= step * most
