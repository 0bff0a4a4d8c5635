"""Fixes without a model: make one, check again, and keep it only if it removes its error and adds none."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable

from gridweave.check.feedback import source_line
from gridweave.check.findings import Finding
from gridweave.check.protocol import Checked, Repaired
from gridweave.check.static.analysis import Analysis
from gridweave.check.verdict import Diagnostic

_MOST_TRIES = 100

Analyse = Callable[[str], Awaitable[Analysis]]


async def repair(code: str, analyse: Analyse, check: Callable[[str], Awaitable[Checked]]) -> Repaired | None:
    """Each fix is tried on the static stages, and then all of them together on the page."""
    refused: set[str] = set()
    while True:
        fixed, cured = await _apply_fixes(code, analyse, refused)
        if not cured:
            return None
        checked = await check(fixed)
        harmful = {change for change, fault in cured.items() if _crashes_on(fault, checked)}
        if not harmful:
            return Repaired(list(cured), checked)
        refused |= harmful


async def _apply_fixes(code: str, analyse: Analyse, refused: set[str]) -> tuple[str, dict[str, Diagnostic]]:
    """The code with every fix that holds, and for what each did, the error that it cured."""
    current = await analyse(code)
    cured: dict[str, Diagnostic] = {}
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
            current, cured[finding.fix.change] = trial, finding.diagnostic
        else:
            refused.add(finding.fix.change)
    return current.source.code, cured


def _crashes_on(cured: Diagnostic, checked: Checked) -> bool:
    """Whether the page crashes on the very tag or class that a fix imported, which then was not what was meant.

    A crash elsewhere was there all along, and the fix that lets it show is kept.
    """
    name = cured.subject.rpartition(":")[2]
    use = re.compile(rf"(?:<|\bnew ){re.escape(name)}\b")
    crashes = [each for each in checked.verdict.errors if each.stage in ("render", "interact") and not each.imported]
    places = [(source_line(checked.code, each.line) or "")[(each.column or 1) - 1 :] for each in crashes]
    return bool(name) and any(map(use.match, places))


def _is_cured(finding: Finding, before: Analysis, after: Analysis) -> bool:
    was, now = _errors(before), _errors(after)
    signature = finding.diagnostic.fault.signature
    return now[signature] < was[signature] and not now - was


def _errors(analysis: Analysis) -> Counter[str]:
    """By signature, since a fix moves the lines."""
    return Counter(each.diagnostic.fault.signature for each in analysis.findings if each.diagnostic.severity == "error")
