"""What stands for the browser's stages when a file of a project cannot run alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gridweave.check.browser import Seen
from gridweave.check.steps import Step
from gridweave.check.verdict import NOT_RENDERED, Diagnostic, Stage, StageResult, browser_stages


def not_rendered(reason: str, through: Stage, accept: Sequence[Step] = ()) -> Seen:
    results = [
        StageResult(name=each, status="skipped", reason=NOT_RENDERED + reason) for each in browser_stages(through)
    ]
    unmet = Diagnostic(
        stage="accept",
        code="not-rendered",
        message=f"The acceptance steps could not be followed, since the file was {NOT_RENDERED}{reason}.",
        hint="Mount it in a *.preview.tsx file beside it, with the props and providers that it needs.",
    )
    return Seen([unmet] if accept and through == "accept" else [], results, [], frozenset(), None, False)


def excused(seen: Seen, excuse: Callable[[Diagnostic], str | None], through: Stage) -> Seen:
    """Without what came only of the component being mounted alone."""
    seen = replace(
        seen, diagnostics=[each for each in seen.diagnostics if each.severity == "error" or not excuse(each)]
    )
    error = next((each for each in seen.diagnostics if each.severity == "error"), None)
    if not error or error.stage not in ("render", "interact") or not (reason := excuse(error)):
        return seen
    if error.stage == "render":
        return not_rendered(reason, through)
    unfinished = StageResult(name="interact", status="skipped", reason=f"not finished: {reason}")
    return replace(
        seen,
        diagnostics=[each for each in seen.diagnostics if each is not error],
        stages=[unfinished if each.name == "interact" else each for each in seen.stages],
    )
