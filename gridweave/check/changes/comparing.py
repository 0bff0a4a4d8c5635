"""What is new in one file's verdict."""

from dataclasses import dataclass

from gridweave.check.changes import history
from gridweave.check.changes.difference import Difference
from gridweave.check.changes.matching import ACROSS_FILES, WITHIN_A_FILE, Placed, unmatched
from gridweave.check.changes.result import FileResult, Role
from gridweave.check.changes.side import Side
from gridweave.check.judge import Judged
from gridweave.check.verdict import STAGES, Diagnostic, Stage, Verdict


@dataclass(frozen=True)
class Comparison:
    difference: Difference
    before: Side
    after: Side
    has_pictures: bool

    async def of(self, name: str) -> FileResult:
        earlier = self.difference.earlier_name(name)
        self.after.judged(name)
        is_a_user = name not in self.difference.names
        if earlier and self.has_pictures and not is_a_user:
            self.before.judged(earlier)
        now, faults = await self.after.judged(name), await self.after.faults(name)
        last: Stage = "accept"
        if is_a_user and not any(map(self._is_worth_exploring_for, faults)):
            last = "render"
            faults = [each for each in faults if STAGES.index(each.diagnostic.stage) <= STAGES.index(last)]
        is_needed = self.has_pictures or faults or history.is_in_doubt(now.seen)
        was = await self.before.judged(earlier, last) if earlier and is_needed else None

        old = await self.before.faults(earlier, last) if earlier and was else []
        fresh = await self._not_moved(name, self._not_in(old, faults, now, was), now, was)
        new = {each: self._graded(each, now, was) for each in fresh}
        old_errors = [each for each in faults if each not in new and each.diagnostic.severity == "error"]
        verdict = _verdict(now, was, new, old_errors)

        role: Role = "user" if is_a_user else "changed" if earlier else "new"
        files = {name, *(each.file for each in new if each.file in self.after.tree)}
        picture_before = was.screenshot if was else None
        return FileResult(
            name,
            role,
            self.after.tree.text(name),
            verdict,
            now.verdict,
            len(old_errors),
            now.screenshot,
            picture_before,
            self.has_pictures and bool(picture_before and now.screenshot) and picture_before != now.screenshot,
            {each: self.after.tree.text(each) for each in files},
        )

    def _is_worth_exploring_for(self, fault: Placed) -> bool:
        """Using a page takes most of a check's time. It is not done twice for a mere warning about unchanged code."""
        found = fault.diagnostic
        is_grave = found.severity == "error" or found.is_crash or fault.file in self.difference.names
        return is_grave and STAGES.index(found.stage) > STAGES.index("render")

    def _not_in(self, old: list[Placed], faults: list[Placed], now: Judged, was: Judged | None) -> list[Placed]:
        new = []
        for file in dict.fromkeys(each.file for each in faults):
            own = [each for each in faults if each.file == file]
            earlier = [each for each in old if each.file == self.difference.earlier_name(file)]
            left = unmatched(own, earlier, WITHIN_A_FILE)
            new += [each for each in own if each in left or _has_spread(each.diagnostic, earlier, now, was)]
        return new

    async def _not_moved(self, name: str, faults: list[Placed], now: Judged, was: Judged | None) -> list[Placed]:
        """Without those that came along with their line, and those that an imported file had by itself."""
        for home in dict.fromkeys(home for each in faults for home in self._homes(name, each, now, was)):
            theirs = [each for each in await self.before.faults(home) if each.file == home]
            candidates = [each for each in faults if home in self._homes(name, each, now, was)]
            # A fault that is still where it was has been copied, and that is one more.
            gone = [each for each in theirs if each.line in self.difference.revision(home).removed]
            own = [each for each in candidates if self.difference.earlier_name(each.file) == home]
            left = unmatched(own, theirs, ACROSS_FILES)
            left += unmatched([each for each in candidates if each not in own], gone, ACROSS_FILES)
            faults = [each for each in faults if each in left or each not in candidates]
        return faults

    def _homes(self, name: str, fault: Placed, now: Judged, was: Judged | None) -> list[str]:
        homes = self.difference.left_by(fault.line) if fault.line and fault.file in self.difference.names else []
        earlier = self.difference.earlier_name(fault.file)
        # What this file newly gives an old component may be what makes that crash.
        is_provoked = fault.diagnostic.is_crash and _has_passed(fault.diagnostic, now, was)
        own = [earlier] if earlier and fault.file != name and not is_provoked else []
        return [each for each in homes if each != earlier] + own

    def _graded(self, fault: Placed, now: Judged, was: Judged | None) -> Diagnostic:
        found, is_in_new_code = fault.diagnostic, self.difference.is_new_code(fault.file, fault.line)
        if was and not is_in_new_code and not was.has_reached(found.stage):
            # Nothing can be said of what old code did at a stage that it never came to.
            return found.model_copy(update={"severity": "warning"})
        if found.is_crash and now.seen:
            return history.graded(found, now.seen, was.seen if was else None, is_in_new_code=is_in_new_code)
        return found


def _has_passed(found: Diagnostic, now: Judged, was: Judged | None) -> bool:
    return bool(was and now.seen and history.status_before(found.scenario, now.seen, was.seen) == "passed")


def _has_spread(found: Diagnostic, earlier: list[Placed], now: Judged, was: Judged | None) -> bool:
    """Whether a crash that some inputs met before, and still do, now meets one that worked."""
    if not (found.is_crash and now.seen and _has_passed(found, now, was)):
        return False
    failing = {each.name for each in now.seen.scenarios if each.status == "failed"}
    return all(each.diagnostic.scenario in failing for each in earlier if each.diagnostic.is_crash)


def _verdict(now: Judged, was: Judged | None, new: dict[Placed, Diagnostic], old_errors: list[Placed]) -> Verdict:
    static = [found for each, found in new.items() if each.diagnostic in now.static]
    live = [found for each, found in new.items() if each.diagnostic not in now.static]
    has_errors = any(each.severity == "error" for each in new.values())
    if now.seen and was and not has_errors and (lost := history.lost_mount(now.seen, was.seen)):
        live.append(lost)
    verdict = now.with_only(static, live).verdict
    if verdict.ok and (stopper := next((each for each in old_errors if each.diagnostic.stage == "bundle"), None)):
        reason = f"It does not build, and did not before: {stopper.diagnostic.message}"
        return verdict.model_copy(update={"status": "unverified", "reason": reason})
    return verdict
