"""The interact stage: has the component explored, and deals with each crash on the way."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from gridweave.check.browser.explorer import Explorer
from gridweave.check.browser.page import Page
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.shrink import shorten
from gridweave.check.browser.snapshots import Observed
from gridweave.check.browser.trial import Trial
from gridweave.check.browser.visit import CrashError, Observer, Visit, VisitOverError

_MOST_SEQUELS = 3


async def interact(
    page: Page,
    first: Trial,
    start: Scenario,
    observers: list[Observer],
    go_on_after: Callable[[Trial, Observed], Trial],
) -> None:
    """`start` is the scenario as it was mounted."""
    assert first.snapshot
    trial, as_mounted = first, first.observed
    visit = Visit(page, trial.findings, first.snapshot, start, observers)
    explorer = Explorer(visit)
    phases = deque([visit.begin, *explorer.phases, visit.reload])
    while phases and not trial.findings.failed:
        try:
            await phases.popleft()()
        except VisitOverError:
            phases = deque(each for each in phases if each == visit.reload)
        except CrashError:
            await _observe(visit, trial)
            with suppress(VisitOverError):
                await shorten(visit, explorer.way_to_last_step())
            if not (visit.trail and _may_hide_another(visit, trial) and len(first.sequels) < _MOST_SEQUELS):
                return
            key, move = visit.trail[-1]
            visit.avoided.add((key and key[0], move))
            trial = go_on_after(first, as_mounted)
            visit.findings = trial.findings
            phases.appendleft(explorer.resume)
    await _observe(visit, trial)
    visit.report_idle_buttons()


async def _observe(visit: Visit, trial: Trial) -> None:
    for later in (*visit.observed, await visit.page.observe()):
        trial.observed = trial.observed.then(later)
    visit.observed.clear()


def _may_hide_another(visit: Visit, trial: Trial) -> bool:
    """A crash on an input that was made up may be no fault at all."""
    is_made_up = trial.observed.made_up or trial.scenario.makes_up_contexts
    lacks_a_provider = bool(trial.findings.cause and trial.findings.cause.lacks)
    return visit.page.build.surroundings.is_project and (is_made_up or lacks_a_provider)
