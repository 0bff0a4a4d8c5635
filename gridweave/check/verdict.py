"""The result of a check."""

from typing import Any, Literal, get_args

from pydantic import model_validator

from gridweave.faults import Fault
from gridweave.record import Record

Stage = Literal["reply", "bundle", "types", "hooks", "styles", "render", "interact", "layout", "a11y", "accept"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Language = Literal["tsx", "jsx"]
Severity = Literal["error", "warning"]
Status = Literal["passed", "failed", "unverified"]
InputSource = Literal["user", "app", "types"]
Proof = Literal["behaviour", "rendering", "nothing"]

NOT_RENDERED = "not rendered: "


def browser_stages(through: Stage) -> tuple[Stage, ...]:
    """Those of the stages up to `through` that run the code."""
    return STAGES[STAGES.index("render") : STAGES.index(through) + 1]


class Diagnostic(Record):
    """One finding. Lines and columns count from 1, in the code as given unless it is `imported`."""

    stage: Stage
    code: str
    severity: Severity = "error"
    line: int | None = None
    column: int | None = None
    message: str
    hint: str | None = None
    subject: str = ""
    """What it is about (a package, a name, a class), the same wherever the same mistake is made."""
    file: str | None = None
    """The file at fault, from the project's root."""
    imported: bool = False
    """That is not the file under check."""
    scenario: str | None = None
    is_crash: bool = False
    """The page threw or hung. As a warning, it did so on an input that was made up."""

    @property
    def fault(self) -> Fault:
        return Fault(stage=self.stage, code=self.code, subject=self.subject, message=self.message)


class StageResult(Record):
    name: Stage
    status: Literal["passed", "failed", "skipped"]
    ms: float = 0
    reason: str | None = None
    """Why it was skipped."""


class ScenarioResult(Record):
    name: str
    status: Status
    source: InputSource
    """Where its inputs came from."""


class AcceptanceResult(Record):
    """Of one named test."""

    id: str | None = None
    name: str
    scenario: str
    failure: str | None = None
    story: list[str] = []
    """Of one that failed: what was done, and what the page showed after each."""
    proves: Proof | None = None
    """Of one with an id that passed: `behaviour` if it fails with handlers disabled, `rendering` if it has no action
    and fails without its props and answers."""


class Coverage(Record):
    """How much of the file under check ran, over all its scenarios."""

    share: float
    """Of its blocks, from 0 to 1."""
    handlers_not_run: list[int]
    """The line at which each starts."""


class Verdict(Record):
    ok: bool
    """No error was found."""
    status: Status
    reason: str | None = None
    """Why a component could not be run, and what would help."""
    preview_id: str | None = None
    diagnostics: list[Diagnostic]
    stages: list[StageResult]
    scenarios: list[ScenarioResult] = []
    tests: list[AcceptanceResult] = []
    coverage: Coverage | None = None
    """None unless the check came as far as `interact`."""

    @model_validator(mode="before")
    @classmethod
    def _with_status(cls, given: Any) -> Any:
        """The first release stored none."""
        if not isinstance(given, dict) or "status" in given or "ok" not in given:
            return given
        reasons = [dict(each).get("reason") or "" for each in given.get("stages", ())]
        reason = next((each.removeprefix(NOT_RENDERED) for each in reasons if each.startswith(NOT_RENDERED)), None)
        return given | {"status": status_of(given["ok"], reason), "reason": reason}

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]

    @property
    def certain_errors(self) -> list[Diagnostic]:
        """Without those met in a test that may itself be wrong."""
        doubted = {each.scenario for each in self.tests if each.id}
        return [each for each in self.errors if each.scenario not in doubted]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "warning"]


def status_of(is_ok: bool, why_not_run: str | None) -> Status:
    return "failed" if not is_ok else "unverified" if why_not_run else "passed"
