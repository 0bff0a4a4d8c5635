"""The result of a check."""

from typing import Literal, get_args

from gridweave.faults import Fault
from gridweave.record import Record

Stage = Literal["reply", "bundle", "types", "hooks", "styles", "render", "interact", "a11y", "accept"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Language = Literal["tsx", "jsx"]
Severity = Literal["error", "warning"]
NOT_RENDERED = "not rendered: "


def browser_stages(through: Stage) -> tuple[Stage, ...]:
    """Those of the stages up to `through` that run the code."""
    return STAGES[STAGES.index("render") : STAGES.index(through) + 1]


class Diagnostic(Record):
    """One finding. Lines and columns count from 1, in the code as given."""

    stage: Stage
    code: str
    severity: Severity = "error"
    line: int | None = None
    column: int | None = None
    message: str
    hint: str | None = None
    subject: str = ""
    """What it is about (a package, a name, a class), the same wherever the same mistake is made."""

    @property
    def fault(self) -> Fault:
        return Fault(stage=self.stage, code=self.code, subject=self.subject, message=self.message)


class StageResult(Record):
    name: Stage
    status: Literal["passed", "failed", "skipped"]
    ms: float = 0
    reason: str | None = None
    """Why it was skipped."""


class Verdict(Record):
    ok: bool
    preview_id: str | None = None
    diagnostics: list[Diagnostic]
    stages: list[StageResult]

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "warning"]

    @property
    def not_rendered(self) -> str | None:
        """Why a file of a project was not mounted, though nothing is wrong with it."""
        reasons = (each.reason or "" for each in self.stages if each.name == "render")
        return next((each.removeprefix(NOT_RENDERED) for each in reasons if each.startswith(NOT_RENDERED)), None)
