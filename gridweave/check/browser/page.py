"""One component in a tab: the verbs that the stages share, and what they have seen between them."""

import base64
import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from gridweave.check.browser.build import Build, LiveClass
from gridweave.check.browser.devtools import Json
from gridweave.check.browser.packages import Packages
from gridweave.check.browser.positions import Positions
from gridweave.check.browser.scenario import Network, Scenario
from gridweave.check.browser.snapshots import Control, Effects, Mounted, Observed, PageSnapshot, Refusal, Resized
from gridweave.check.browser.tab import Tab

Action = Literal["click", "press", "hover", "fill", "leave", "choose", "slide", "drag", "upload"]
Detail = Literal["named", "thorough"] | None

_AUDIT_SECONDS = 120
"""axe is slow on a large page, which is no hang of the component's."""
_CLASS_IN_SELECTOR = re.compile(r"\.((?:\\[0-9a-f]{1,6} ?|\\.|[\w-])+)")
_ESCAPE = re.compile(r"\\([0-9a-f]{1,6}) ?|\\(.)")


@dataclass(frozen=True)
class ClockAdvance:
    """A stretch of the page's virtual time."""

    ms: float
    ticks: int = 12
    """How often one interval may fire in it."""
    frame_growth: float = 5
    """Each frame comes this many times later than the one before."""
    timeouts: int | None = None
    """How many may fire in it, where ten for each tick would be too many."""

    def for_page(self) -> Json:
        timeouts = self.timeouts or 10 * self.ticks
        return {"ms": self.ms, "ticks": self.ticks, "timeouts": timeouts, "frameGrowth": self.frame_growth}


class Page:
    def __init__(self, tab: Tab, packages: Packages, build: Build) -> None:
        self.tab = tab
        self.build = build
        self.positions = Positions(build)
        self.classes: dict[str, LiveClass] = {}
        self.defined_classes: set[str] = set()
        self.ran: set[int] = set()
        """The blocks of the file under check that have run."""
        self.steps: list[str] = []
        """What a person would have done since the mount."""
        self.history: list[Callable[[Tab], Awaitable[Any]]] = []
        """The same for the machine: all that brings another tab to this state."""
        self.has_run_code = False
        self.is_open = False
        self.scenario = Scenario()
        self._opening: list[Callable[[Tab], Awaitable[Any]]] = []
        self._width: int | None = None
        self._packages = packages
        self._controls: dict[int, Control] = {}

    async def mount(self, scenario: Scenario | None = None, *, stored: str = "{}") -> Mounted:
        """By default the last scenario again. Nothing is drawn until the page is looked at."""
        self.scenario = scenario = scenario or self.scenario
        self.steps, self._controls = [], self._controls if self._keeps_its_frame else {}
        if not self._keeps_its_frame:
            needs = self._packages.needs(self.build.imports)
            self.history = []
            await self._do(lambda tab: tab.fresh_frame(needs.files, self.build.imports))
            await self._call("open", workspace=self.build.for_page(), css=self.build.css, links=needs.links)
            self._opening, self.is_open = list(self.history), True
        self.history, self.has_run_code = list(self._opening), True
        await self._do(lambda tab: tab.set_theme(scenario.theme))
        if self._width or scenario.width:
            await self.set_width(None)
        return Mounted.model_validate(await self._call("mount", scenario=scenario.model_dump(), stored=stored))

    @property
    def _keeps_its_frame(self) -> bool:
        """A project's packages take far longer to load than a scenario takes to run."""
        return self.is_open and self.build.surroundings.is_project

    async def observe(self) -> Observed:
        return Observed.model_validate(await self._call("observe"))

    async def set_network(self, network: Network) -> None:
        self.scenario = self.scenario.but(network=network)
        await self._call("setNetwork", network=network)

    async def give(self, props: Json, answers: list[Json]) -> None:
        await self._call("give", props=props, answers=answers)

    async def written_props(self) -> str:
        return str(await self._call("writtenProps"))

    async def effects(self) -> Effects:
        return Effects.model_validate(await self._call("effects"))

    async def look(self, pace: ClockAdvance, detail: Detail = None) -> PageSnapshot:
        return self._take_in(await self._call("look", pace=pace.for_page(), controls=detail))

    async def act(
        self, control: Control, action: Action, value: str, pace: ClockAdvance, detail: Detail
    ) -> PageSnapshot | Refusal:
        reply = await self._call(
            "act", id=control.id, action=action, value=value, pace=pace.for_page(), controls=detail
        )
        refusal: Refusal | None = reply.get("refusal")
        return refusal or self._take_in(reply)

    async def press(self, events: list[Json], pace: ClockAdvance, detail: Detail) -> PageSnapshot:
        """With the browser's own keyboard, so that a key also does what it does by default."""
        await self._call("beginAction")
        for event in events:
            await self._do(_key_sender(event))
        return await self.look(pace, detail)

    async def focus(self, control: Control) -> bool:
        return not await self._call("focus", id=control.id)

    async def scroll_to_end(self, pace: ClockAdvance, detail: Detail) -> PageSnapshot:
        await self._call("scrollToEnd")
        return await self.look(pace, detail)

    async def is_blank(self) -> bool:
        return bool(await self._call("isBlank"))

    async def texts(self) -> list[Control]:
        return [Control.model_validate(each) for each in await self._call("texts")]

    async def resize(self, width: int | None, pace: ClockAdvance | None) -> Resized:
        """None is the full width. Without a pace the code is not told, and only its CSS responds."""
        await self.set_width(width)
        return Resized.model_validate(self._with_controls(await self._call("resized", pace=pace and pace.for_page())))

    async def set_width(self, width: int | None) -> None:
        """Without telling the code."""
        self._width = width = width or self.scenario.width
        await self._do(lambda tab: tab.evaluate(f"host.setWidth({json.dumps(width)})"))

    async def audit(self, skip: list[str]) -> Any:
        self.tab.give([self._packages.runtime("axe")])
        return await self.tab.call("audit", _AUDIT_SECONDS, skip=skip)

    def provide(self, specifier: str) -> dict[str, tuple[str, bool]]:
        """Sends one more package to the page, and gives its links."""
        needs = self._packages.needs([specifier])
        self.tab.give(needs.files)
        return needs.links

    async def show(self) -> None:
        """Have the browser draw the page, until the next screenshot."""
        await self.tab.evaluate("host.show()")

    async def screenshot(self) -> bytes:
        taken = self.tab.send("Page.captureScreenshot", format="jpeg", quality=70, optimizeForSpeed=True)
        image = base64.b64decode((await self.tab.watch(taken))["data"])
        self.tab.send("Runtime.evaluate", expression="host.hide()")
        return image

    async def call(self, command: str, /, **given: Any) -> Any:
        """One of the commands of `esbuild/runtime/check.ts`."""
        return await self._call(command, **given)

    async def _call(self, command: str, /, **given: Any) -> Any:
        return await self._do(lambda tab: tab.call(command, **given))

    async def _do(self, step: Callable[[Tab], Awaitable[Any]]) -> Any:
        self.history.append(step)
        return await step(self.tab)

    def _with_controls(self, reply: Json) -> Json:
        """The page describes a control only when it is new or has changed."""
        listing = reply["controls"]
        self._controls.update((each["id"], Control.model_validate(each)) for each in listing["described"])
        return reply | {"controls": [self._controls[each] for each in listing["ids"]]}

    def _take_in(self, reply: Json) -> PageSnapshot:
        snapshot = PageSnapshot.model_validate(self._with_controls(reply))
        self.ran.update(snapshot.trace.ran)
        for name, site in snapshot.classes:
            self.classes.setdefault(name, LiveClass(name, *(site or (None, None))))
        for selector in snapshot.selectors:
            self.defined_classes.update(_ESCAPE.sub(_unescape, name) for name in _CLASS_IN_SELECTOR.findall(selector))
        return snapshot


def _key_sender(event: Json) -> Callable[[Tab], Awaitable[Json]]:
    return lambda tab: tab.watch(tab.send("Input.dispatchKeyEvent", **event))


def _unescape(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16))
