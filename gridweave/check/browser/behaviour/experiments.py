"""Runs a scenario again with one thing changed, where the page was seen to do something that this could affect."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from difflib import SequenceMatcher

from gridweave.check.browser.behaviour.record import Behaviour
from gridweave.check.browser.behaviour.reports import Replayed, Report, Suspicion, Symptom
from gridweave.check.browser.page import ClockAdvance, Page
from gridweave.check.browser.scenario import Experiment, Scenario
from gridweave.check.browser.snapshots import shorten

SERVER_RENDERER = "react-dom/server.browser"
# The clock starts at an hour at which it is the same day in both.
_ZONES = {"west": "America/Chicago", "east": "Asia/Tokyo"}
_WAYS_TO_MARK_A_ROW = 4
_OTHER_SEEDS = (1, 2)
_MOST_EXPERIMENTS = 8
_SHOWN = 60


class Experiments:
    """For one check. What several scenarios suspect alike is tried once."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._tried: set[object] = set()
        self._confirmed: set[str] = set()

    async def run(self, scenario: Scenario, behaviour: Behaviour) -> None:
        for suspicion, steps in behaviour.suspicions:
            kind = suspicion.experiment
            # A time zone or StrictMode acts on the whole page, whichever line was suspected.
            key = kind, str(suspicion.trail), kind == "rows" and suspicion.site
            if key in self._tried or kind in self._confirmed or len(self._tried) >= _MOST_EXPERIMENTS:
                continue
            self._tried.add(key)
            for symptom in await self._try(scenario, suspicion):
                self._confirmed.add(kind)
                behaviour.add(self._page, symptom, "interact", steps)

    async def hydrate(self, scenario: Scenario, behaviour: Behaviour) -> None:
        """With what the page has stored, which a returning visitor has and the server has not."""
        page = self._page
        await page.mount(scenario.but(experiment=Experiment()))
        await page.look(ClockAdvance(0))
        report = await page.call("hydrate", links=page.provide(SERVER_RENDERER), stored=behaviour.stored)
        for symptom in Report.model_validate(report).symptoms:
            behaviour.add(page, symptom, "render", "")

    async def _try(self, scenario: Scenario, suspicion: Suspicion) -> list[Symptom]:
        kind = suspicion.experiment
        if kind in ("strict", *_ZONES):
            details = await (self._in_strict_mode if kind == "strict" else self._in_another_zone)(scenario, suspicion)
            observed = await self._page.observe()
            symptom = Symptom(
                code="strict-mode" if kind == "strict" else "time-zone",
                is_harmful=True,
                frames=suspicion.frames,
                details=details or [],
                made_up=observed.made_up,
                guessed=observed.guessed,
            )
            return [symptom] if details else []
        for attempt in range(_WAYS_TO_MARK_A_ROW if kind == "rows" else 1):
            replayed = await self._replay(scenario, suspicion, Experiment(attempt=attempt, rehearses=kind == "timers"))
            wanted = {"rows": ("row-state",), "timers": ("stale-timer",)}.get(kind, ("listener-leak", "timer-leak"))
            if found := [each for each in replayed.symptoms if each.is_harmful and each.code in wanted]:
                return found
        return []

    async def _replay(self, scenario: Scenario, suspicion: Suspicion, experiment: Experiment) -> Replayed:
        await self._page.mount(scenario.but(experiment=experiment))
        return Replayed.model_validate(await self._page.call("replay", steps=suspicion.trail))

    async def _in_strict_mode(self, scenario: Scenario, suspicion: Suspicion) -> list[str] | None:
        async def both(seed: int) -> tuple[Replayed, Replayed]:
            plain = await self._replay(scenario, suspicion, Experiment(seed=seed))
            return plain, await self._replay(scenario, suspicion, Experiment(seed=seed, is_strict=True))

        plain, strict = await both(0)
        pairs = list(zip(plain.texts, strict.texts, strict=False))
        if plain.randomness == strict.randomness:
            # The last text is the one that a person is left with.
            return _difference(*pairs[-1]) if pairs else None
        # Other random numbers make another page, so only more lines count, and only if every seed gives as many.
        sizes = _sizes(plain, strict)
        if not sizes or sizes[0] >= sizes[1]:
            return None
        for seed in _OTHER_SEEDS:
            if _sizes(*await both(seed)) != sizes:
                return None
        return _difference(*pairs[-1])

    async def _in_another_zone(self, scenario: Scenario, suspicion: Suspicion) -> list[str] | None:
        """A time of day rightly differs between zones. A line is wrong if reading days as local brings it back."""
        zone = _ZONES[suspicion.experiment]
        async with self._in_zone(zone):
            there = await self._replay(scenario, suspicion, Experiment())
            mended = await self._replay(scenario, suspicion, Experiment(mends_dates=True))
        if there.texts == mended.texts:
            return None
        here = await self._replay(scenario, suspicion, Experiment())
        for usual, shifted, right in zip(here.texts, there.texts, mended.texts, strict=False):
            if (_lines(usual) & _lines(right)) - _lines(shifted) and (difference := _difference(right, shifted)):
                return [*difference, zone]
        return None

    @asynccontextmanager
    async def _in_zone(self, zone: str) -> AsyncIterator[None]:
        await self._page.tab.send("Emulation.setTimezoneOverride", timezoneId=zone)
        try:
            yield
        finally:
            self._page.tab.send("Emulation.setTimezoneOverride", timezoneId="UTC")


def _lines(text: str) -> Counter[str]:
    return Counter(text.split("\n"))


def _sizes(plain: Replayed, strict: Replayed) -> tuple[int, int] | None:
    pairs = list(zip(plain.texts, strict.texts, strict=False))
    return (pairs[-1][0].count("\n"), pairs[-1][1].count("\n")) if pairs else None


def _difference(right: str, wrong: str) -> list[str] | None:
    """The first lines that differ: the wrong ones, and the right ones."""
    lines = right.split("\n"), wrong.split("\n")
    for change, start, end, other_start, other_end in SequenceMatcher(None, *lines).get_opcodes():
        if change != "equal":
            # What was only added or dropped is shown with the line before it.
            more = int(change != "replace")
            parts = lines[1][max(other_start - more, 0) : other_end + more], lines[0][max(start - more, 0) : end + more]
            return [shorten(" | ".join(each), _SHOWN) for each in parts]
    return None
