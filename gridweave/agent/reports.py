"""What the tools tell an agent, in few words."""

from collections.abc import Sequence

from gridweave.check.feedback import describe, in_scenario
from gridweave.check.verdict import Verdict
from gridweave.memory.protocol import Failure
from gridweave.runs.events import Judged, RunFinished

# Enough to fix several faults in one edit. Past this, most are consequences.
_DIAGNOSTICS_TOLD = 12


def verdict_report(verdict: Verdict, code: str) -> str:
    """The outcome, then a line for each diagnostic with its source and its hint, errors first."""
    diagnostics = [*verdict.errors, *verdict.warnings]
    lines = [f"Unverified. {verdict.reason}" if verdict.status == "unverified" else f"{verdict.status.capitalize()}."]
    lines += [
        f"{each.severity} {each.fault.family}: {describe(each, code)}{in_scenario(each)}"
        for each in diagnostics[:_DIAGNOSTICS_TOLD]
    ]
    if len(diagnostics) > _DIAGNOSTICS_TOLD:
        lines.append(f"… and {len(diagnostics) - _DIAGNOSTICS_TOLD} more.")
    if skipped := [stage.name for stage in verdict.stages if stage.status == "skipped"]:
        lines.append(f"Stages not run: {', '.join(skipped)}.")
    return "\n".join(lines)


def result_of(finished: RunFinished, verdicts: Sequence[Judged]) -> Judged:
    """The verdict on the code that a loop ended with, which need not be its last."""
    return next(each for each in reversed(verdicts) if each.code == finished.code)


def generation_report(finished: RunFinished, result: Judged) -> str:
    return f"{finished.message}\n{verdict_report(result, result.code)}\n\n{result.code}".strip()


def failures_report(failures: Sequence[Failure]) -> str:
    lines = [
        f"{each.stage}/{each.code}, seen {each.count}x: {each.message}"
        + (f"\n  What cured it: {each.lesson}" if each.lesson else "")
        for each in failures
    ]
    return "\n".join(lines) or "No failure like that is remembered."
