"""The result of judging a change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gridweave.check.verdict import STAGES, Diagnostic, Verdict

Role = Literal["new", "changed", "user"]


@dataclass(frozen=True)
class FileResult:
    name: str
    role: Role
    """A user is as it was, and leads to a file that is not."""
    code: str
    verdict: Verdict
    """With only the diagnostics that are new."""
    whole: Verdict
    """What a check of this file alone gives."""
    old_errors: int = 0
    screenshot: bytes | None = None
    screenshot_before: bytes | None = None
    looks_different: bool = False
    codes: Mapping[str, str] = field(default_factory=dict)
    """Of the files that its diagnostics are in."""


@dataclass(frozen=True)
class Failing:
    """The scenario in which the worst error shows, on both sides."""

    file: str
    scenario: str
    screenshot: bytes | None
    screenshot_before: bytes | None


@dataclass(frozen=True)
class Change:
    root: Path
    differing: Sequence[str] = ()
    files: Sequence[FileResult] = ()
    left_out: Sequence[str] = ()
    """The users beyond the bound, the nearest first. Only their types were checked."""
    unjudged: Sequence[str] = ()
    """The files that differ, and that no check could see."""
    failing: Failing | None = None

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "warning"]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Worst first, and each once, however many files meet it."""
        found = sorted((each for file in self.files for each in file.verdict.diagnostics), key=_rank)
        firsts: dict[object, Diagnostic] = {}
        for each in found:
            firsts.setdefault(place_of(each), each)
        return list(firsts.values())

    def code_of(self, diagnostic: Diagnostic) -> str:
        name = diagnostic.file or ""
        return next((each.codes[name] for each in self.files if name in each.codes), "")


def place_of(found: Diagnostic) -> tuple[object, ...]:
    """The same for a fault as its own file tells it, and as one that imports that file does."""
    is_bound_to_repeat = found.is_crash or (found.stage == "bundle" and found.line)
    return (
        found.file,
        found.line,
        *((found.is_crash,) if is_bound_to_repeat else (found.code, found.subject, found.column)),
    )


def _rank(found: Diagnostic) -> tuple[bool, bool, bool, int]:
    is_fatal = found.is_crash or found.stage == "bundle" or found.code == "no-longer-mounts"
    return found.severity != "error", not is_fatal, found.imported, STAGES.index(found.stage)
