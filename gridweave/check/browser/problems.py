"""Turns what went wrong in the page into diagnostics."""

import re

from gridweave.check.browser.behaviour.record import Behaviour
from gridweave.check.browser.crashes import KNOWN_CRASHES
from gridweave.check.browser.page import Page
from gridweave.check.browser.positions import Location, Position
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.snapshots import PageSnapshot, Problem, shorten
from gridweave.check.verdict import Diagnostic, Severity, Stage

_MOST_WARNINGS_OF_A_CODE = 5
_STEPS_TOLD = 8
_ENDLESS = "State is set again after every render, so the component never comes to rest"
_OTHER_HINT = "Correct the code so that this is not thrown, or catch it and show a message."

# What the language itself throws, as opposed to what code throws on purpose.
ENGINE_ERRORS = {"TypeError", "RangeError", "ReferenceError", "SyntaxError"}

# Said by React beside an error that is reported anyway, or caused by the way the check runs the page.
_NOISE = re.compile(
    r"^The above error|^An error occurred in|^Maximum update depth|^React\.jsx: type is invalid"
    r"|^The width\(-1\) and height\(-1\)|non-boolean attribute `(?:jsx|global)`"
)


class Findings:
    """The diagnostics of one scenario. The same thing is said once, by the first stage that meets it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.cause: Problem | None = None
        """Of the crash."""
        self.called_from: Location | None = None
        """The nearest place in the file under check, of a crash in another."""
        self.all: list[Diagnostic] = []
        self.behaviour = Behaviour()
        self.stage: Stage = "render"

    @property
    def failed(self) -> bool:
        return any(each.stage == self.stage and each.severity == "error" for each in self.all)

    def add(
        self,
        severity: Severity,
        code: str,
        message: str,
        *,
        hint: str,
        subject: str = "",
        at: Position | Location | None = None,
    ) -> None:
        line, column, file = Location(*at) if at else (None, None, None)
        alike = [each for each in self.all if (each.code, each.severity) == (code, severity)]
        repeated = any((each.subject, each.line, each.file) == (subject, line, file) for each in alike)
        if severity == "error" or not (repeated or (len(alike) >= _MOST_WARNINGS_OF_A_CODE and self.stage != "a11y")):
            said = {"message": message, "hint": hint, "subject": subject, "line": line, "column": column}
            said |= {"file": file, "imported": file is not None}
            self.all.append(Diagnostic.model_validate({"stage": self.stage, "code": code, "severity": severity} | said))

    def take(self, page: Page, snapshot: PageSnapshot) -> bool:
        """Report the snapshot's problems, and say whether one was a crash. After the first, the rest are its echo."""
        crash = next(filter(self._is_crash, snapshot.problems), None)
        if crash:
            self._add_crash(page, crash)
            return True
        self.behaviour.take(page, snapshot, self.stage, after(page.steps))
        for problem in snapshot.problems:
            self._add_warning(page, problem)
        return False

    def _is_crash(self, problem: Problem) -> bool:
        if problem.is_ours and problem.kind != "thrown":
            return False
        if problem.kind == "rejected" and self.scenario.network in ("failed", "refused"):
            return problem.name in ENGINE_ERRORS
        # Where the app or a caller is mounted, a boundary of theirs does not make up for a crash.
        is_hidden = problem.kind == "caught" and self.scenario.source == "app"
        is_hidden &= not problem.is_ours and (problem.is_in_a_package or problem.name in ENGINE_ERRORS)
        is_refusal = problem.is_ours and problem.name != "TypeError"
        return is_hidden or (problem.kind in ("thrown", "rejected", "endless") and not is_refusal)

    def _add_crash(self, page: Page, problem: Problem) -> None:
        text = _ENDLESS if problem.kind == "endless" else _first_line(problem.message) or "Something was thrown"
        message = f"{problem.name}: {text}" if problem.name not in ("", "Error") else text
        if problem.kind == "rejected":
            message = f"A promise was rejected and nothing handled it: {message}"
        code = "unhandled-rejection" if problem.kind == "rejected" else "runtime-error"
        hint, subject, frames = _OTHER_HINT, _gist(text), problem.frames
        for known in KNOWN_CRASHES:
            if found := re.search(known.pattern, text):
                subject = re.sub(r"^\d+$|^\)$", "", found[1]) if found.groups() else ""
                code, hint = known.code, known.hint.format(subject or "it")
                frames = problem.update_frames + frames if known.blame == "updater" else frames
                break
        positions, self.cause = page.positions, problem
        site = problem.site and positions.element(problem.site, problem.child)
        at = positions.first(frames) or site or positions.first(problem.component_frames)
        if at and at.file:
            self.called_from = positions.first([each for each in (*frames, *problem.component_frames) if not each[0]])
        if code == "outside-parent" and at and not at.file:
            hint = _name_public_parent(hint, page.build.code.split("\n")[at[0] - 1][at[1] - 1 :])
        if code == "effect-result":
            at = positions.first(problem.effect_frames) or at
        self.add("error", code, message + after(page.steps), hint=hint, subject=subject, at=at)

    def _add_warning(self, page: Page, problem: Problem) -> None:
        text = _first_line(problem.message)
        if problem.kind == "console":
            if _NOISE.search(text) or problem.is_ours or self.scenario.network in ("failed", "refused"):
                return
            code, message, hint = "console", f"The console says: {text}", "Remove the cause of this message."
        elif problem.kind == "caught":
            code, message = "caught-error", f"An error boundary caught: {text}"
            hint = "If that is not on purpose, remove the cause."
        elif problem.kind == "rejected" and (not problem.is_ours or problem.name == "TypeError"):
            code, message = "unhandled-failure", f"Nothing handles the failure of a request: {text}"
            hint = "Catch the error, and show that the request has failed."
        else:
            code, message = "blocked-request", f"The check has no network or devices, and did not serve: {text}"
            hint = "What depends on it was not checked. Keep sample data in the file to have it checked."
        at = page.positions.first(problem.frames) or (problem.site and page.positions.element(problem.site, None))
        self.add("warning", code, message, hint=hint, subject="" if code == "blocked-request" else _gist(text), at=at)


def _name_public_parent(hint: str, element: str) -> str:
    """Radix names its inner parts, which nobody can import."""
    if "<RovingFocusGroup>" in hint:
        return "Put this part inside its list or group, as TabsTrigger goes inside <TabsList>."
    family = re.match(r"<(DropdownMenu|ContextMenu|Menubar)", element)
    return re.sub(r"<Menu(?!bar)", f"<{family[1]}", hint) if family else hint


def after(steps: list[str]) -> str:
    """The end of a message: the steps that led to it."""
    if not steps:
        return ""
    told: list[tuple[str, int]] = []
    for step in steps:
        told.append((step, told.pop()[1] + 1) if told and told[-1][0] == step else (step, 1))
    words = [step if count == 1 else f"{step} {count} times" for step, count in told]
    earlier = [f"{len(words) - _STEPS_TOLD} earlier steps"] if len(words) > _STEPS_TOLD + 1 else []
    return f" (after: {', then '.join(earlier + words[-_STEPS_TOLD:] if earlier else words)})"


def _first_line(message: str) -> str:
    """Without the names that the bundler gave to imports."""
    line = message.strip().split("\n")[0]
    line = re.sub(r"\(\$saw\(\.\.\.\) , ([^\]]*)\)(?=\])", r"\1", line)
    line = re.sub(r"\$gw\.\w+\(\.\.\.\)", "the value", line)
    return shorten(re.sub(r"\bimport_\w+\.", "", re.sub(r"\(0 ?, (import_[\w.]+)\)", r"\1", line)), 300)


def _gist(text: str) -> str:
    """The start of a message without its particulars, so that it is the same wherever the same mistake is made."""
    general = re.sub(r"""(?<!\w)(["'`]).*?\1|\d+""", "", re.split(r"[.:] ", text)[0])
    return " ".join(general.split()[:8]).rstrip(".")
