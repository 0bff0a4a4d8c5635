"""Screenshots with the places of defects marked. The marks are drawn around the frame, where the code cannot see."""

import base64
import json
from collections.abc import Collection, Sequence

from gridweave.check.browser.layout.defects import Sighting, View
from gridweave.check.browser.page import Page

_MOST_TAKEN = {True: 6, False: 2}
"""Of defects that are sure, and of the others."""
_MOST_SHOWN = 4


class Pictures:
    def __init__(self) -> None:
        self._taken: list[tuple[set[str], bool, bytes]] = []
        """The defects that each shows, and whether the first of them is sure."""

    async def take(self, page: Page, sightings: Sequence[Sighting], view: View) -> None:
        """Of defects of the last measurement: as many as it takes to have each in view."""
        left = {each.defect.key: each for each in sorted(sightings, key=lambda each: not each.defect.is_sure)}
        while left:
            is_sure = next(iter(left.values())).defect.is_sure
            if sum(each[1] == is_sure for each in self._taken) >= _MOST_TAKEN[is_sure]:
                return
            places = await page.tab.call("pointOutLayout", keys=list(left), view=view)
            marks = [[_label(left.pop(key)), *place] for key, place in places.items()]
            await page.tab.evaluate(f"host.mark({json.dumps(marks)})")
            await page.show()
            self._taken.append((set(places), is_sure, await page.screenshot()))
            await page.tab.call("restoreLayout")

    def showing(self, keys: Collection[str]) -> list[bytes]:
        """The surest first."""
        ordered = sorted(self._taken, key=lambda each: not each[1])
        return [image for shown, _, image in ordered if not shown.isdisjoint(keys)][:_MOST_SHOWN]


async def stacked(page: Page, images: Sequence[bytes]) -> bytes:
    if len(images) == 1:
        return images[0]
    encoded = [base64.b64encode(each).decode() for each in images]
    return base64.b64decode(await page.tab.evaluate(f"host.stack({json.dumps(encoded)})"))


def _label(sighting: Sighting) -> str:
    at, code = sighting.at, sighting.defect.code
    return f"{at.file or 'line'} {at.line}: {code}" if at else code
