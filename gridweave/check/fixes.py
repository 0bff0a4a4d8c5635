"""Fixes without a model: make one, check again, and keep it only if it removes its error and adds none."""

from collections import Counter
from collections.abc import Awaitable, Callable

from gridweave.check.findings import Finding
from gridweave.check.static.analysis import Analysis

_MOST_TRIES = 100


async def apply_fixes(code: str, analyse: Callable[[str], Awaitable[Analysis]]) -> tuple[str, list[str]]:
    """The code with every fix that holds, and what each did."""
    current = await analyse(code)
    changes: list[str] = []
    refused: set[str] = set()
    for _ in range(_MOST_TRIES):
        fixable = (
            each
            for each in current.findings
            if each.diagnostic.severity == "error" and each.fix and each.fix.change not in refused
        )
        if not (finding := next(fixable, None)) or not finding.fix:
            break
        trial = await analyse(current.source.edited(finding.fix.edits))
        if _is_cured(finding, current, trial):
            current = trial
            changes.append(finding.fix.change)
        else:
            refused.add(finding.fix.change)
    return current.source.code, list(dict.fromkeys(changes))


def _is_cured(finding: Finding, before: Analysis, after: Analysis) -> bool:
    was, now = _errors(before), _errors(after)
    signature = finding.diagnostic.fault.signature
    return now[signature] < was[signature] and not now - was


def _errors(analysis: Analysis) -> Counter[str]:
    """By signature, since a fix moves the lines."""
    return Counter(each.diagnostic.fault.signature for each in analysis.findings if each.diagnostic.severity == "error")
