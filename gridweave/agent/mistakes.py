"""Remembers the errors that an agent was told of, once it has fixed them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gridweave.check.changes.lines import Revision, are_alike, line_at
from gridweave.check.feedback import source_line
from gridweave.check.location import ProjectLocation
from gridweave.check.verdict import Diagnostic, Verdict
from gridweave.memory.memory import Memory
from gridweave.memory.protocol import BY_AN_AGENT, scope_of

_LONGEST_QUOTE = 120


@dataclass(frozen=True)
class _Told:
    error: Diagnostic
    code: str


class Mistakes:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._open: dict[Path, dict[str, _Told]] = {}

    async def note(
        self, file: Path, root: Path | None, code: str, verdict: Verdict, told: Sequence[Diagnostic]
    ) -> None:
        """`verdict` has all that is wrong with the file now, and `told` the errors that the agent is shown."""
        known = self._open.setdefault(file, {})
        fixed = [known.pop(signature) for signature in list(known) if _is_gone(known[signature].error, verdict)]
        # Steps are the agent's own, and it may as well have changed those. Another file's error is that file's.
        known |= {
            each.fault.signature: _Told(each, code) for each in told if each.stage != "accept" and not each.imported
        }
        memory = self._memory.scoped(scope_of(ProjectLocation(project=root) if root else None))
        for each in fixed:
            name, fault = BY_AN_AGENT + secrets.token_hex(6), each.error.fault
            await memory.remember_failure(name, f"Edit {file.relative_to(root) if root else file.name}", [fault])
            await memory.remember_lesson(name, fault, _lesson(each, code))


def _is_gone(error: Diagnostic, verdict: Verdict) -> bool:
    """Not if the check stopped short of where it was found."""
    has_looked = any(each.name == error.stage and each.status != "skipped" for each in verdict.stages)
    may_be_hidden = error.scenario and (
        verdict.status != "passed" or any(each.is_crash for each in verdict.diagnostics if each.line == error.line)
    )
    return (
        has_looked
        and not may_be_hidden
        and all(each.fault.signature != error.fault.signature for each in verdict.diagnostics)
    )


def _lesson(told: _Told, code: str) -> str:
    """The edit that fixed it, if that was to its own line. Otherwise, the hint."""
    revision = Revision(told.code, code)
    wrong = line_at(revision.before, told.error.line)
    edited = (at for at, line in enumerate(revision.after, 1) if line not in revision.before and are_alike(line, wrong))
    if wrong in revision.removed and (number := next(edited, None)):
        old, new = ((source_line(*each) or "").strip() for each in ((told.code, told.error.line), (code, number)))
        if max(len(old), len(new)) <= _LONGEST_QUOTE:
            return f"Write `{new}`, not `{old}`."
    return told.error.hint or ""
