"""A repair may not pass by deleting the component: the easiest way to stop a crash is to have nothing to run."""

from collections.abc import Callable, Iterable

from gridweave.check.code.contents import Contents, Element
from gridweave.check.verdict import Diagnostic, StageResult, Verdict

CONTENT_REMOVED = "content-removed"

_MEASURES: dict[str, Callable[[Element], int]] = {
    "controls": lambda element: element.is_control,
    "handlers": lambda element: element.handlers,
    "elements": lambda _: 1,
}


def find_removal(earlier: Iterable[Contents], now: Contents) -> Diagnostic | None:
    """Against every earlier attempt, or the component could be worn away a third at a time."""
    if not now.parses:  # It fails anyway, and its count is rough.
        return None
    for before in earlier:
        counts = _counts(before, now)
        kept, had = map(sum, zip(*counts.values(), strict=True))
        if 2 * kept < had or 2 * counts["controls"][0] < counts["controls"][1]:
            left = ", ".join(f"{kept} of {had} {name}" for name, (kept, had) in counts.items() if kept < had)
            return Diagnostic(
                stage="reply",
                code=CONTENT_REMOVED,
                message=f"The repair removed most of the component: it kept {left}.",
                hint="Fix the error itself, and keep every control, text and export.",
            )
    return None


def failed_by(removal: Diagnostic, verdict: Verdict) -> Verdict:
    stages = [StageResult(name="reply", status="failed") if each.name == "reply" else each for each in verdict.stages]
    return verdict.model_copy(
        update={
            "ok": False,
            "status": "failed",
            "reason": None,
            "diagnostics": [removal, *verdict.diagnostics],
            "stages": stages,
        }
    )


def _counts(before: Contents, now: Contents) -> dict[str, tuple[int, int]]:
    """How many of each kind are kept, and how many there were. By number, since a repair may reword and swap parts."""
    moved = (before.texts - now.texts) & now.strings
    counts = {"texts": (len(now.texts) + len(moved), len(before.texts))}
    for name, measure in _MEASURES.items():
        has, had = (sum(measure(element) * times for element, times in each.elements.items()) for each in (now, before))
        listed = sum(measure(element) * times for element, times in before.elements.items() if element.text in moved)
        counts[name] = has and has + listed, had
    counts["exports"] = len(now.exports), len(before.exports)
    return {name: (min(has, had), had) for name, (has, had) in counts.items()}
