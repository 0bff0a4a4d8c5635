"""Watches a page that is being explored, and measures each state whose layout is new."""

import re
import time
from collections.abc import Sequence

from gridweave.check.browser.layout.defects import Defect, Measured, Sighting, View
from gridweave.check.browser.layout.novelty import News, Novelty
from gridweave.check.browser.layout.pictures import Pictures, stacked
from gridweave.check.browser.page import ClockAdvance, Page
from gridweave.check.browser.problems import Findings, after
from gridweave.check.browser.snapshots import PageSnapshot
from gridweave.check.browser.visit import Made, Visit
from gridweave.check.verdict import Diagnostic

_PHONE_WIDTH = 375
_AFTER_A_RESIZE = ClockAdvance(1000, ticks=3, frame_growth=14)
_TELLING_TYPED_TEXT = 6
"""A shorter one is as likely to be the page's own."""
_SYSTEM_PREFERENCE = re.compile(r"@media[^{]*prefers-color-scheme")
_THEMED_PANEL = re.compile(r"\.[\w-]+ \{\s*background-color: (?:hsl\()?var\(--(?!color-)")
"""A class whose background follows the theme. Tailwind's own palette does not."""


class LayoutInspector:
    """One for all the scenarios of a check. What it finds ends no visit, and is no crash."""

    def __init__(self) -> None:
        self.ms = 0.0
        self.marked: bytes | None = None
        """The states in which it found something, one below the other."""
        self.marked_below: bytes | None = None
        """The same, below the page as a visitor first sees it."""
        self._sightings: dict[Findings, dict[str, Sighting]] = {}
        """By scenario."""
        self._meant: set[str] = set()
        """Defects that a later state has explained."""
        self._mended: set[str] = set()
        """Defects of a narrow window that the code mends once it hears of the width."""
        self._typed: set[str] = set()
        self._novelty = Novelty()
        self._pictures = Pictures()

    def found_in(self, findings: Findings) -> list[Diagnostic]:
        """An error here is one if the scenario is true to life, which is for `blame` to say."""
        return [each.diagnostic for key, each in self._sightings.get(findings, {}).items() if key not in self._meant]

    async def __call__(self, visit: Visit, made: Made, snapshot: PageSnapshot) -> None:
        self._meant.update(snapshot.layout.withdrawn)
        if made.move.action == "fill" and len(made.move.value) >= _TELLING_TYPED_TEXT:
            self._typed.add(made.move.value[:20].strip())
        is_first = visit.findings not in self._sightings
        news = max(self._novelty.of(snapshot), News.PARTS if is_first or made.move.action == "narrow" else News.NONE)
        if made.move.action == "hover":
            news = min(news, News.STYLES)  # A phone has no pointer.
        if news:
            started = time.perf_counter()
            self._sightings.setdefault(visit.findings, {})
            await self._inspect(visit, news, is_first)
            self.ms += (time.perf_counter() - started) * 1000

    async def finish(self, page: Page, plain: bytes | None) -> None:
        """While the page is still there to put the pictures together."""
        keys = {key for each in self._sightings.values() for key in each} - self._meant
        images = self._pictures.showing(keys)
        self.marked = await stacked(page, images) if images else None
        self.marked_below = await stacked(page, [plain, *images]) if images and plain else self.marked

    async def _inspect(self, visit: Visit, news: News, is_first: bool) -> None:
        measured = await self._measure(visit, "as-used")
        is_narrow = measured.width <= _PHONE_WIDTH
        await self._keep(visit, measured.defects, "as-used", " on a phone" if is_narrow else "")
        if news == News.PARTS and not is_narrow:
            await self._on_a_phone(visit)
        page = visit.page
        has_dark_mode = (
            measured.has_theme_switch or _asks_the_system(page) or any("dark:" in each for each in page.classes)
        )
        if page.scenario.theme == "light" and (has_dark_mode or (is_first and _THEMED_PANEL.search(page.build.css))):
            await self._in_the_dark(visit, has_dark_mode)

    async def _on_a_phone(self, visit: Visit) -> None:
        """The code hears of the width only where it might mend something, as that costs renders and may lose state."""
        page = visit.page
        await page.set_width(_PHONE_WIDTH)
        suspected = (await self._measure(visit, "narrowed")).defects
        if not suspected:
            await page.set_width(None)
            return
        await page.resize(_PHONE_WIDTH, _AFTER_A_RESIZE)
        defects = (await self._measure(visit, "narrowed")).defects
        self._mended |= {each.key for each in suspected} - {each.key for each in defects}
        await self._keep(visit, defects, "narrowed", " on a phone")
        await page.resize(None, _AFTER_A_RESIZE)

    async def _in_the_dark(self, visit: Visit, has_dark_mode: bool) -> None:
        page = visit.page
        if _asks_the_system(page):
            await page.tab.set_theme("dark")
        defects = (await self._measure(visit, "dark")).defects
        if not has_dark_mode:
            # A design for the light alone is sound. A fixed colour on one of the theme's panels is worth a word.
            panels = [each for each in defects if each.facts.get("surface") == "themed"]
            defects = [_doubted(each) for each in panels[:1]]
        elif "dark" in page.classes:
            # It has a switch of its own, which may change more than the class. Exploring presses that.
            defects = []
        await self._keep(visit, defects, "dark", " in dark mode")
        await page.tab.set_theme("light")

    async def _measure(self, visit: Visit, view: View) -> Measured:
        self._novelty.spend(visit.snapshot)
        seen = self._sightings[visit.findings]
        known = [*seen, *self._meant, *(self._mended if view == "narrowed" else ())]
        doubted = [key for key, each in seen.items() if not each.defect.is_sure and key not in self._meant]
        asked = {"view": view, "isUsed": bool(visit.page.steps), "known": known, "doubted": doubted}
        return Measured.model_validate(await visit.page.tab.call("measureLayout", typed=[*self._typed], **asked))

    async def _keep(self, visit: Visit, defects: Sequence[Defect], view: View, window: str) -> None:
        page, seen = visit.page, self._sightings[visit.findings]
        where = window + after(page.steps)
        new = [each for each in defects if each.is_sure or each.key not in seen]
        sightings = [Sighting(each, page.positions.element(each.site, None), where) for each in new]
        seen.update((each.defect.key, each) for each in sightings)
        await self._pictures.take(page, sightings, view)


def _asks_the_system(page: Page) -> bool:
    """Whether a style sheet does, which may be in the code itself."""
    return any(_SYSTEM_PREFERENCE.search(each) for each in (page.build.css, page.build.code))


def _doubted(defect: Defect) -> Defect:
    return defect.model_copy(update={"is_sure": False})
