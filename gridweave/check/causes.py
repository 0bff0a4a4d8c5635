"""One cause gives one diagnostic, however many places and stages trip on it."""

import re
from collections.abc import Iterable

from gridweave.check.findings import listed
from gridweave.check.verdict import STAGES, Diagnostic

# For these, the subject is the cause: one import or one class mends every place.
_SAME_BY_SUBJECT = {
    "undefined-name",
    "missing-export",
    "unknown-file",
    "unknown-package",
    "dead-class",
    "invalid-css",
    "unknown-class",
    "assembled-class",
    "redeclared",
}
_BROKEN_HOOKS = re.compile(
    r"(?:more|fewer) hooks|Invalid hook call|order of Hooks|Should have a queue|static flag|reading 'use[A-Z]"
)
_MOST_LINES_NAMED = 5
_MOST_OF_A_KIND = 25


def distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """In the order of stages and lines, errors first, each cause at its first place."""
    ordered = sorted(
        diagnostics,
        key=lambda each: (each.severity != "error", STAGES.index(each.stage), each.line or 0, each.column or 0),
    )
    causes: dict[object, list[Diagnostic]] = {}
    for each in ordered:
        causes.setdefault(_cause(each), []).append(each)
    kept: list[Diagnostic] = []
    counts: dict[tuple[str, str], int] = {}
    for first, *repeats in causes.values():
        kind = first.stage, first.code
        counts[kind] = counts.get(kind, 0) + 1
        if counts[kind] <= _MOST_OF_A_KIND and not any(_is_echo(first, earlier) for earlier in kept):
            kept.append(_with_other_lines(first, repeats))
    return kept


def explains(static: Diagnostic, crash: Diagnostic) -> bool:
    """Whether an error in the page is what an error in the source was bound to lead to."""
    if static.severity != "error" or crash.stage in ("a11y", "accept"):
        return False
    if crash.stage == "layout":
        lacks_its_css = static.stage == "styles" and crash.code in ("unreadable-text", "no-size")
        return lacks_its_css or (static.code == crash.code and static.subject in crash.message)
    if static.stage == "hooks":
        return bool(_BROKEN_HOOKS.search(crash.message))
    if static.stage != "types":
        return False
    if static.subject and re.search(rf"(?<![\w$]){re.escape(static.subject)}(?![\w$])", crash.message):
        return True
    if crash.severity == "error" and crash.line == static.line and not crash.imported:
        return True
    if static.code == "undefined-name":
        return crash.code == "blank" or "Illegal constructor" in crash.message
    # What is missing in one place is read, as undefined, in another.
    leaves_a_gap = static.code in ("missing-property", "unknown-property", "argument-count")
    return leaves_a_gap and crash.code in ("missing-value", "odd-text")


def _cause(diagnostic: Diagnostic) -> object:
    if diagnostic.code in _SAME_BY_SUBJECT and diagnostic.subject:
        return diagnostic.code, diagnostic.subject
    if diagnostic.stage == "types":
        return diagnostic.severity, diagnostic.message
    return diagnostic


def _is_echo(diagnostic: Diagnostic, earlier: Diagnostic) -> bool:
    if (earlier.code, diagnostic.code) == ("unreadable-text", "color-contrast"):
        return (earlier.line, earlier.imported) == (diagnostic.line, False)
    return _is_static_echo(diagnostic, earlier)


def _is_static_echo(diagnostic: Diagnostic, earlier: Diagnostic) -> bool:
    """Whether TypeScript only repeats what esbuild said, or objects to the arguments of what is no class."""
    if earlier.code == "not-a-constructor" and diagnostic.stage == "types":
        return earlier.line == diagnostic.line and earlier.severity == diagnostic.severity
    if (earlier.stage, diagnostic.stage) != ("bundle", "types") or earlier.line != diagnostic.line:
        return False
    spoils_the_line = earlier.code in ("redeclared", "unknown-file", "unknown-package", "icon-as-chart")
    return earlier.column == diagnostic.column or (spoils_the_line and diagnostic.code != "undefined-name")


def _with_other_lines(first: Diagnostic, repeats: list[Diagnostic]) -> Diagnostic:
    lines = sorted({each.line for each in repeats if each.line and each.stage == first.stage} - {first.line})
    if not lines or first.code in ("undefined-name", "redeclared"):
        return first
    named = [str(line) for line in lines[:_MOST_LINES_NAMED]] + ["more"] * (len(lines) > _MOST_LINES_NAMED)
    also = f"Also on {'lines' if lines[1:] else 'line'} {listed(named, 'and')}."
    return first.model_copy(update={"hint": f"{first.hint or ''} {also}".strip()})
