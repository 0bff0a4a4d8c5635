"""Checks the files that a change bears on, on both of its sides."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from gridweave.check.changes import survey
from gridweave.check.changes.comparing import Comparison
from gridweave.check.changes.difference import Difference
from gridweave.check.changes.reach import Reach
from gridweave.check.changes.result import Change, Failing, FileResult
from gridweave.check.changes.saved_tests import SavedTests
from gridweave.check.changes.side import Side
from gridweave.check.judge import Judge
from gridweave.check.location import Overlay
from gridweave.check.tools import capacity
from gridweave.check.tools.tasks import Tasks
from gridweave.check.verdict import STAGES, Stage
from gridweave.check.workspace.tree import SCRIPTS

Tell = Callable[[FileResult, int, int], None]
"""Is given each result as it comes, with how many have come and how many there will be."""


async def judge_change(
    judges: Sequence[Judge],
    overlays: Sequence[Overlay],
    through: Stage,
    most: int,
    has_pictures: bool,
    tell: Tell | None,
) -> Change:
    """`judges` and `overlays` are those of before and after. `most` bounds the users, and not the files that differ."""
    async with Tasks() as tasks:
        old, new = (SavedTests(judges[0].stack.root, each) for each in overlays)
        before, after = Side(judges[0], old.readable, through, tasks), Side(judges[1], new.of, through, tasks)
        tested = [stem + suffix for stem in sorted(old.stems | new.stems) for suffix in SCRIPTS]
        retested = [each for each in tested if each in after.tree and old.readable(each) != new.of(each)]
        difference = Difference(before.tree, after.tree)
        reach = await asyncio.to_thread(Reach, difference, before.imports, after.imports, retested)
        names, suspects = [*reach.changed, *reach.users], set()
        is_bounded = len(reach.users) > most
        has_types = STAGES.index(through) >= STAGES.index("types")
        if is_bounded or (has_types and any(survey.overlooks_null(each, after.tools) for each in names)):
            earlier = [name for each in names if (name := difference.earlier_name(each))]
            before.survey = tasks.start(survey.survey([*earlier, *difference.deleted], before.tools))
            after.survey = tasks.start(survey.survey(names, after.tools))
            if is_bounded:
                suspects = survey.suspects(await before.survey, await after.survey)
        users = reach.chosen(most, suspects)
        before.pages = after.pages = {each: reach.ways_from(each) for each in users}
        comparison = Comparison(difference, before, after, has_pictures)
        files = await _results([*reach.changed, *users], comparison, tell, tasks)
        left_out = [each for each in reach.users if each not in users and reach.is_a_component(each)]
        change = Change(after.tree.root, difference.names, files, left_out, reach.unjudged)
        return replace(change, failing=await _failing(change, comparison)) if has_pictures else change


async def _results(names: Sequence[str], comparison: Comparison, tell: Tell | None, tasks: Tasks) -> list[FileResult]:
    turn, done = asyncio.Semaphore(2 * capacity.pages()), 0

    async def result_of(name: str) -> FileResult:
        nonlocal done
        async with turn:
            result = await comparison.of(name)
        done += 1
        if tell:
            tell(result, done, len(names))
        return result

    return await asyncio.gather(*(tasks.start(result_of(each)) for each in names))


async def _failing(change: Change, comparison: Comparison) -> Failing | None:
    worst = next((each for each in change.errors if each.scenario), None)
    if not worst or not worst.scenario:
        return None
    name = next(each.name for each in change.files if worst in each.verdict.diagnostics)
    earlier = comparison.difference.earlier_name(name)
    pictures = [comparison.after.screenshot(name, worst.scenario)]
    pictures += [comparison.before.screenshot(earlier, worst.scenario)] if earlier else []
    now, *was = await asyncio.gather(*pictures)
    return Failing(name, worst.scenario, now, next(iter(was), None))
