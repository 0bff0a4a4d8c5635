"""Lets a mounted component get past its loading state."""

from gridweave.check.browser.page import ClockAdvance, Detail, Page
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.snapshots import PageSnapshot

_FIRST_LOOK = ClockAdvance(0)
_SETTLING_MS = 3000
_RETRYING_MS = 10_000
"""Clients try a failed request again for some seconds before they give up."""
_LOADING_MS = 12_000
"""How long a loading state may last."""


async def settle(page: Page, findings: Findings, detail: Detail) -> tuple[PageSnapshot, bool]:
    """Let a mounted component get past its loading state, and say whether it ever showed anything. Stops at a crash."""
    snapshot, has_shown, elapsed = await page.look(_FIRST_LOOK), False, 0.0
    settling = _RETRYING_MS if page.scenario.network in ("failed", "refused") else _SETTLING_MS
    while not findings.take(page, snapshot):
        has_shown = has_shown or not await page.is_blank()
        if (ms := _next_wait(snapshot, has_shown, elapsed, settling)) <= 0:
            break
        snapshot = await page.look(ClockAdvance(ms, ticks=20), detail)
        elapsed += ms
    return snapshot, has_shown


def _next_wait(snapshot: PageSnapshot, has_shown: bool, elapsed: float, settling: float) -> float:
    left = _LOADING_MS - elapsed
    if not has_shown:
        # In short steps, so as not to miss what shows only for a while.
        return min(max(250, elapsed / 3), left)
    if elapsed < settling:
        return settling - elapsed
    # A timeout of a second or less is by now a clock that is running, and no loading state.
    return min((rest + 500 for delay, rest in snapshot.timeouts if delay > 1000 and rest <= left), default=0)
