"""The render stage: the component mounts, does not throw, and shows something."""

import re

from gridweave.check.browser.page import ClockAdvance, Detail, Page
from gridweave.check.browser.problems import Findings
from gridweave.check.browser.snapshots import Mounted, PageSnapshot

_FIRST_LOOK = ClockAdvance(0)
_SETTLING_MS = 3000
_LOADING_MS = 12_000
"""How long a loading state may last."""


async def render(page: Page, findings: Findings, detail: Detail) -> PageSnapshot | None:
    """The page once it has settled, or None if the stage failed."""
    mounted = await page.mount()
    if not mounted.found:
        _report_no_component(findings, mounted)
        return None

    snapshot, has_shown = await settle(page, findings, detail)
    if not (findings.failed or has_shown or any(each.code == "blocked-request" for each in findings.all)):
        hint = "Return the JSX from the component, and make sure that its first state shows something."
        findings.add("error", "blank", "The component shows nothing.", hint=hint)
    if findings.failed:
        _blame_missing_props(page, findings)
    return None if findings.failed else snapshot


async def settle(page: Page, findings: Findings, detail: Detail) -> tuple[PageSnapshot, bool]:
    """Let a mounted component get past its loading state, and say whether it ever showed anything. Stops at a crash."""
    snapshot, has_shown, elapsed = await page.look(_FIRST_LOOK), False, 0.0
    while not findings.take(page, snapshot):
        has_shown = has_shown or not await page.is_blank()
        if (ms := _next_wait(snapshot, has_shown, elapsed)) <= 0:
            break
        snapshot = await page.look(ClockAdvance(ms, ticks=20), detail)
        elapsed += ms
    return snapshot, has_shown


def _next_wait(snapshot: PageSnapshot, has_shown: bool, elapsed: float) -> float:
    left = _LOADING_MS - elapsed
    if not has_shown:
        # In short steps, so as not to miss what shows only for a while.
        return min(max(250, elapsed / 3), left)
    if elapsed < _SETTLING_MS:
        return _SETTLING_MS - elapsed
    # A timeout of a second or less is by now a clock that is running, and no loading state.
    return min((rest + 500 for delay, rest in snapshot.timeouts if delay > 1000 and rest <= left), default=0)


def _report_no_component(findings: Findings, mounted: Mounted) -> None:
    if mounted.candidates == ["default"]:
        message, hint = "The default export is not a component.", "Export the function itself: export default App."
    elif mounted.candidates:
        message = f"The file exports {', '.join(mounted.candidates)}, and none as its default."
        hint = "Make the component to show the default export."
    else:
        message, hint = "The file exports no component.", "Write export default before the component."
    findings.add("error", "no-component", message, hint=hint)


def _blame_missing_props(page: Page, findings: Findings) -> None:
    """Where the failure comes of a prop that has no default, say that instead."""
    props = page.build.bare_props
    error = next((each for each in findings.all if each.severity == "error"), None)
    if not error or (error.code != "blank" and not re.search(r"undefined|Invalid time", error.message)):
        return
    if error.line:
        text = page.build.code.split("\n")[error.line - 1]
        props = [name for name in props if re.search(rf"(?<![\w.$]){re.escape(name)}\b", text)]
    if props:
        findings.all.remove(error)
        findings.add(
            "error",
            "requires-props",
            f"The component needs {', '.join(props)}, but it is shown with no props. {error.message}",
            hint="Give every prop a default value, or export a default component that passes sample data.",
            at=(error.line, error.column or 1) if error.line else None,
        )
