"""Shortens the steps that led to a crash, by trying fewer of them on a fresh mount."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from gridweave.check.browser.problems import Findings
from gridweave.check.browser.visit import CrashError, Trail, Visit, VisitOverError
from gridweave.check.verdict import Diagnostic

_MOST_MOUNTS = 12
_MOST_MOUNTS_OF_AN_APP = 5
_MOST_MOVES = 120


async def shorten(visit: Visit, needed: Trail) -> None:
    """Rewords the visit's crash. `needed` are the steps that brought the last one's control to the page."""
    findings, best = visit.findings, visit.trail
    mounts = _MOST_MOUNTS_OF_AN_APP if visit.page.build.surroundings.is_project else _MOST_MOUNTS
    moves, tried = _MOST_MOVES, {best, ()}
    while mounts and (trail := next((each for each in _shorter(best, needed) if each not in tried), None)):
        tried.add(trail)
        if len(trail) > moves:
            continue
        crash, again = _crash_of(findings), Findings(findings.scenario)
        again.stage = findings.stage
        replay = Visit(visit.page, again, visit.snapshot, visit.start)
        with suppress(CrashError, VisitOverError):
            await replay.start_again(trail)
        mounts, moves = mounts - 1, moves - len(replay.trail)
        if crash and (found := _crash_of(again)) and _fault(found) == _fault(crash):
            findings.all[findings.all.index(crash)], best = found, replay.trail
            tried.add(best)


def _shorter(trail: Trail, needed: Trail) -> Iterator[Trail]:
    """The likeliest first, and then as in delta debugging. A step that is repeated counts as one."""
    runs = [tuple(run) for _, run in groupby(trail)]
    if len(runs) < 2:
        return
    last_typed = {step[0]: step for step in trail[:-1] if step[1].action in ("fill", "choose")}
    latest = [*last_typed.values()][-1:]
    for kept in (needed, (*needed, *latest), (*needed, *last_typed.values())):
        likely = (*(step for step in dict.fromkeys(trail[: -len(runs[-1])]) if step in kept), *runs[-1])
        if len(likely) < len(trail):
            yield likely
    size = len(runs) - 1
    while size > 1:
        size = (size + 1) // 2
        for start in range(0, len(runs) - 1, size):
            yield sum((*runs[:start], *runs[min(start + size, len(runs) - 1) :]), ())
    for at, run in enumerate(runs[:-1]):
        for fewer in ((), run[:1])[: len(run)]:
            yield sum((*runs[:at], fewer, *runs[at + 1 :]), ())


def _crash_of(findings: Findings) -> Diagnostic | None:
    return next((each for each in reversed(findings.all) if each.severity == "error"), None) if findings.cause else None


def _fault(crash: Diagnostic) -> object:
    return crash.code, crash.subject, crash.file, crash.line
