"""The check, as the rest of Gridweave uses it."""

import asyncio
import copy
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave import limits
from gridweave.check.assemble import verdict_of
from gridweave.check.changes import history
from gridweave.check.changes.lines import Revision, line_at
from gridweave.check.changes.result import Change
from gridweave.check.code.contents import Contents, contents_of
from gridweave.check.code.features import Features, features_of
from gridweave.check.code.source import Source
from gridweave.check.code.surface import surface_of
from gridweave.check.fixes import repair
from gridweave.check.given import Given
from gridweave.check.judge import Judge, Judged
from gridweave.check.judges import Judges
from gridweave.check.location import Overlay, ProjectLocation
from gridweave.check.protocol import Checked, Excerpt, Offer, Previews, Repaired
from gridweave.check.reply import intake
from gridweave.check.steps import Acceptance
from gridweave.check.verdict import STAGES, Language, Stage
from gridweave.errors import InputError

if TYPE_CHECKING:
    from gridweave.check.changes.judging import Tell


class Checker:
    """Implements `Checks`, on the built-in stack or in a project. Checks may overlap."""

    def __init__(
        self, browser: str | None = None, previews: Previews | None = None, project: Path | None = None
    ) -> None:
        self.place = ProjectLocation(project=project) if project else None
        self.overlay: Overlay = {}
        self._since_ns: int | None = None
        self._given: Given | None = None
        self._previews = previews
        self._judges = Judges(browser)

    def at(self, place: ProjectLocation | None) -> "Checker":
        """A checker for code in that place, or on the built-in stack, which shares this one's warm parts."""
        moved = copy.copy(self)
        moved.place = place
        return moved

    def over(self, overlay: Overlay) -> "Checker":
        """A checker that sees these files in the place of the project's own. Nothing is written."""
        moved = copy.copy(self)
        moved.overlay = overlay
        return moved

    def as_of_now(self) -> "Checker":
        """A checker for many files at once, which does not look again for each at what has changed in a project."""
        moved = copy.copy(self)
        moved._since_ns = time.time_ns()
        return moved

    def giving(self, given: Given) -> "Checker":
        """A checker that runs components with these inputs."""
        moved = copy.copy(self)
        moved._given = None if given == Given() else given
        return moved

    async def start(self) -> None:
        """Warms every part, so that the first check is as quick as the rest."""
        async with self._judges.of(self.place, self.overlay) as judge:
            await judge.warm()

    async def close(self) -> None:
        await self._judges.close()

    async def check(
        self, code: str, *, language: Language = "tsx", through: Stage = "accept", accept: Acceptance = ()
    ) -> Checked:
        """`code` may also be a whole reply with a fenced component. Lines then count in the reply."""
        found = await intake.from_file(Source(code, language, self.place), self._parses)
        return replace(await self._check(found, through, accept), code=code)

    async def check_reply(
        self, reply: str, *, cut_off: bool = False, accept: Acceptance = (), language: Language | None = None
    ) -> Checked:
        found = await intake.from_reply(reply, cut_off, self._parses)
        if language:
            found = replace(found, source=Source(found.source.code, language))
        return await self._check(found, "accept", accept, is_generated=True)

    async def check_written(self, code: str, language: Language, *, accept: Acceptance = ()) -> Checked:
        """Judges a model's code that needs no finding, such as the result of its edits."""
        return await self._check(intake.Found(Source(code, language)), "accept", accept, is_generated=True)

    async def fix(self, failed: Checked, *, through: Stage = "accept", accept: Acceptance = ()) -> Repaired | None:
        if not any(each.stage in ("bundle", "types", "styles") for each in failed.verdict.errors):
            return None
        # Types are always checked, since they are what tells a fit from a misfit.
        last: Stage = through if STAGES.index(through) > STAGES.index("types") else "types"
        async with self._judges.of(self.place, self.overlay) as judge:
            return await repair(
                failed.code,
                lambda code: judge.analyse(
                    Source(code, failed.language, self.place, is_generated=failed.is_generated), last
                ),
                lambda code: self._check(
                    intake.Found(Source(code, failed.language)), through, accept, is_generated=failed.is_generated
                ),
            )

    async def contents(self, code: str, language: Language) -> Contents:
        async with self._judges.of(self.place, self.overlay) as judge:
            return contents_of(await judge.parse(Source(code, language, self.place)))

    async def surface(self, code: str, language: Language) -> set[str]:
        async with self._judges.of(self.place, self.overlay) as judge:
            return surface_of(await judge.parse(Source(code, language, self.place)))

    async def check_change(
        self,
        before: Overlay,
        after: Overlay,
        *,
        through: Stage = "accept",
        most: int = limits.USERS_CHECKED,
        pictures: bool = False,
        tell: "Tell | None" = None,
    ) -> Change:
        """What is wrong in the project under one overlay, and not under the other.

        It checks the files that differ, and the `most` nearest that lead to them. `pictures` compares their looks too.
        """
        from gridweave.check.changes.judging import judge_change

        if not self.place:
            raise InputError("A change can be judged only in a project.")
        # The side that is more like the disk goes first, and so has the tools that other checks keep warm.
        first, second = sorted((after, before), key=len)
        async with self._judges.of(self.place, first) as one, self._judges.of(self.place, second) as other:
            judges = (other, one) if first is after else (one, other)
            return await judge_change(judges, (before, after), through, most, pictures, tell)

    async def offer(self, task: str = "", code: str = "") -> Offer:
        """In a project, what bears on the task and on the code that it is to change comes first."""
        async with self._judges.of(self.place, self.overlay) as judge:
            return await judge.tools.offer(Source(code, "tsx", self.place), task)

    async def excerpts(self, task: str, code: str, room: int) -> list[Excerpt]:
        """What a model should read of the project's other files, in at most `room` characters."""
        async with self._judges.of(self.place, self.overlay) as judge:
            return await judge.tools.excerpts(Source(code, "tsx", self.place), task, room)

    async def features(self, code: str, language: Language) -> Features:
        async with self._judges.of(self.place, self.overlay) as judge:
            return features_of(await judge.parse(Source(code, language, self.place)))

    async def preview_page(self, code: str, language: Language) -> str:
        """The HTML of a component's preview, built afresh."""
        async with self._judges.of(self.place, self.overlay) as judge:
            return await judge.preview_page(Source(code, language, self.place))

    async def package_file(self, name: str) -> bytes | None:
        """A prebuilt file that a preview asks for."""
        from gridweave.check.workspace.vendor import prebuilt_file

        async with self._judges.of(None) as judge:
            return judge.packages.read(name) or prebuilt_file(name)

    async def _check(
        self, found: intake.Found, through: Stage, accept: Acceptance, *, is_generated: bool = False
    ) -> Checked:
        if accept and through != "accept":
            raise InputError(f"The acceptance steps would not run in a check through {through}. Give one or the other.")
        code, language = found.source.code, found.source.language
        if found.failure:
            return Checked(code, language, verdict_of([found.failure.diagnostic], {}, through))
        async with self._judges.of(self.place, self.overlay, self._since_ns) as judge:
            source = Source(code, language, self.place, is_generated=is_generated, given=self._given)
            judged = await _beside_what_is_saved(await judge.judge(source, through, accept), source, judge)
        verdict = judged.verdict
        if judged.bundled and self._previews:
            preview_id = await asyncio.to_thread(
                self._previews.save, code, language, screenshot=judged.screenshot, hung=judged.hung, place=self.place
            )
            verdict = verdict.model_copy(update={"preview_id": preview_id})
        return Checked(code, language, verdict, judged.screenshot, is_generated)

    async def _parses(self, source: Source) -> bool:
        async with self._judges.of(self.place, self.overlay) as judge:
            return not (await judge.parse(source)).errors


async def _beside_what_is_saved(judged: Judged, source: Source, judge: Judge) -> Judged:
    """Code that is to take the place of a file must work where that file does."""
    if not (judged.seen and history.is_in_doubt(judged.seen) and (saved := judge.tools.saved(source))):
        return judged
    before, revision = await judge.judge(saved, judged.through, ()), Revision(saved.text, source.text)
    seen = history.in_the_light_of(
        before.seen,
        judged.seen,
        lambda found: not (found.imported or revision.had(line_at(revision.after, found.line))),
    )
    return replace(judged, seen=seen)
