"""Puts what the stages found together, as one verdict."""

from collections.abc import Mapping, Sequence

from gridweave.check import causes
from gridweave.check.browser.build import Seen
from gridweave.check.verdict import STAGES, Diagnostic, Stage, StageResult, Verdict, status_of


def verdict_of(
    static: Sequence[Diagnostic],
    ms: Mapping[Stage, float],
    through: Stage,
    seen: Seen | None = None,
    file: str | None = None,
) -> Verdict:
    """`ms` has the static stages that ran. `seen` is the browser's, if it ran. `file` is the one under check."""
    seen = seen or Seen([], [])
    live, live_stages = seen.diagnostics, seen.stages
    unexplained = [each for each in live if not any(causes.explains(cause, each) for cause in static)]
    diagnostics = causes.distinct([*static, *unexplained])
    errors = [each for each in diagnostics if each.severity == "error"]
    failed = {each.stage for each in errors}
    in_browser = {each.name: each for each in live_stages}

    def result(stage: Stage) -> StageResult:
        if stage in failed:
            return StageResult(
                name=stage, status="failed", ms=in_browser[stage].ms if stage in in_browser else ms.get(stage, 0)
            )
        if stage in in_browser and in_browser[stage].status != "failed":
            return in_browser[stage]
        # A stage whose only error is reported by an earlier one has neither passed nor found anything.
        is_echo = stage in in_browser or any(each.stage == stage and each.severity == "error" for each in static)
        if stage in ms and not is_echo:
            return StageResult(name=stage, status="passed", ms=ms[stage])
        if STAGES.index(stage) > STAGES.index(through):
            return StageResult(name=stage, status="skipped", reason=f"checked only through {through}")
        if not errors:  # The verdict on a change leaves out those that were there before.
            return StageResult(name=stage, status="skipped", reason="stopped by an earlier error")
        reason = f"stopped by the error that {errors[0].stage} reports" if is_echo else f"{errors[0].stage} failed"
        return StageResult(name=stage, status="skipped", reason=reason)

    return Verdict(
        ok=not errors,
        status=status_of(not errors, seen.unverified),
        reason=None if errors else seen.unverified,
        diagnostics=[each if each.imported else each.model_copy(update={"file": file}) for each in diagnostics],
        stages=[result(stage) for stage in STAGES],
        scenarios=list(seen.scenarios),
        tests=list(seen.tests),
        coverage=seen.coverage,
    )
