"""A fault in a file that many others import is told once, and by that file's own verdict if it has the fault too."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from gridweave.check.verdict import Diagnostic, StageResult, Verdict


class Repeats:
    def __init__(self, own_verdict: Callable[[Path], Awaitable[Verdict | None]]) -> None:
        """`own_verdict` gives that of a file which is being checked too."""
        self._own_verdict = own_verdict
        self._told: set[tuple[Path, int | None, str]] = set()

    async def without(self, verdict: Verdict, root: Path | None) -> Verdict:
        """A file whose only errors are told elsewhere is unverified."""
        repeated = [each for each in verdict.diagnostics if root and await self._is_told_elsewhere(each, root)]
        kept = [each for each in verdict.diagnostics if each not in repeated]
        stopper = next((each for each in repeated if each.severity == "error"), None)
        if not stopper or any(each.severity == "error" for each in kept):
            return verdict.model_copy(update={"diagnostics": kept})
        reason = f"It is stopped by the error in {stopper.file}, line {stopper.line}. Fix that first."
        stages = [
            StageResult(name=each.name, status="skipped", reason=reason) if each.status == "failed" else each
            for each in verdict.stages
        ]
        return verdict.model_copy(
            update={"ok": True, "status": "unverified", "reason": reason, "diagnostics": kept, "stages": stages}
        )

    async def _is_told_elsewhere(self, found: Diagnostic, root: Path) -> bool:
        if not (found.imported and found.file):
            return False
        own = await self._own_verdict(root / found.file)
        is_theirs = own and any(
            each.line == found.line
            and not each.imported
            and (each.severity == "error" or (found.severity, each.code) == ("warning", found.code))
            for each in own.diagnostics
        )
        key = root / found.file, found.line, found.severity
        was_told = key in self._told
        self._told.add(key)
        return bool(is_theirs or was_told)
