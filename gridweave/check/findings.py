"""What a static stage reports: a diagnostic, and the fix for it where one needs no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridweave.check.code.source import Edit, Source
from gridweave.check.verdict import Diagnostic, Severity, Stage


@dataclass(frozen=True)
class Fix:
    change: str
    """What it does, in a sentence."""
    edits: Sequence[Edit]


@dataclass(frozen=True)
class Advice:
    hint: str
    fix: Fix | None = None


@dataclass(frozen=True)
class Finding:
    diagnostic: Diagnostic
    fix: Fix | None = None


@dataclass(frozen=True)
class Reporter:
    """Makes the findings of one stage about one file."""

    stage: Stage
    source: Source

    def __call__(
        self,
        code: str,
        message: str,
        advice: Advice | str,
        *,
        at: int | None,
        subject: str = "",
        severity: Severity = "error",
    ) -> Finding:
        line, column = (None, None) if at is None else self.source.position(at)
        advice = Advice(advice) if isinstance(advice, str) else advice
        diagnostic = Diagnostic(
            stage=self.stage,
            code=code,
            severity=severity,
            line=line,
            column=column,
            message=_printable(message),
            hint=_printable(advice.hint),
            subject=_printable(subject),
        )
        return Finding(diagnostic, advice.fix)


def listed(names: Sequence[str], conjunction: str = "or") -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)


def _printable(text: str, longest: int = 700) -> str:
    """These texts quote the code, which may hold anything, and go on into JSON and a model's prompt."""
    return (text[:longest] + "…" if len(text) > longest else text).encode(errors="replace").decode()
