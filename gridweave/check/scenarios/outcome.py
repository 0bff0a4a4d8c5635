"""Puts what all of a file's scenarios showed together."""

from collections.abc import Iterable, Sequence

from gridweave.check.browser.build import Seen
from gridweave.check.browser.trace import coverage_of
from gridweave.check.browser.trial import Trial
from gridweave.check.code.syntax import Syntax
from gridweave.check.findings import listed
from gridweave.check.scenarios import blame, layout_blame
from gridweave.check.scenarios.plan import Subject
from gridweave.check.scenarios.search import Search
from gridweave.check.scenarios.trials import Runs, has_mounted, is_unprovided
from gridweave.check.verdict import NOT_RENDERED, STAGES, Diagnostic, ScenarioResult, Stage, StageResult, Status

_MOST_NAMED = 3
_PREVIEW = "Mount it in a *.preview.tsx file beside it"


def not_run(why: str, stages: Sequence[Stage], *, has_steps: bool, is_a_component: bool) -> Seen:
    results = [StageResult(name=each, status="skipped", reason=NOT_RENDERED + why) for each in stages]
    return Seen(_unfollowed(why) if has_steps else [], results, unverified=why if is_a_component else None)


def unmounted(search: Search, syntax: Syntax, others: Iterable[Trial] = ()) -> list[Runs]:
    """The components that no scenario has shown at work."""
    elsewhere = [each for each in (*search.given, *others) if has_mounted(each)]

    def is_seen_elsewhere(subject: Subject) -> bool:
        export = subject.first.parts[-1].export
        return any(
            export in each.observed.exports and (each.observed.sites or not subject.has_markup) for each in elsewhere
        )

    return [each for each in search.runs if not (_is_verified(each, search, syntax) or is_seen_elsewhere(each.subject))]


def _is_verified(runs: Runs, search: Search, syntax: Syntax) -> bool:
    if runs.trials and not runs.trials[0].mounted.found:
        return True  # It is no component.
    mounted = [each for each in runs.trials if has_mounted(each)]
    usual = runs.trials[0] if runs.trials else None
    if usual and usual.crashed_mounting:
        # A loading state alone says little of a component that has taken none of its data.
        mounted = [each for each in mounted if each.scenario.network in ("loaded", "null", "sparse")]
    has_markup = runs.subject.has_markup and not any(each.observed.sites for each in mounted)
    return any(each.has_shown or each.observed.redirected or not has_markup for each in mounted)


def seen_in(search: Search, callers: Search | None, syntax: Syntax, *, has_steps: bool) -> Seen:
    searches = [search, *filter(None, [callers])]
    counted: list[tuple[Trial, Runs | None]] = [(each, runs) for runs in search.runs for each in runs.trials]
    counted += [(each, None) for one in searches for each in (*one.given, *one.acceptor.trials)]
    # The one during which the page was lost has not been filed yet.
    lost = [one.session.trials[-1] for one in searches if one.session.hung]
    counted += [(each, None) for each in lost if not any(each is other for other, _ in counted)]
    counted = [(sequel, runs) for trial, runs in counted for sequel in trial.sequels] + counted
    told = [(trial, list(blame.diagnostics_of(trial, runs, search.plan, syntax))) for trial, runs in counted]
    for (trial, runs), (_, found) in zip(counted, told, strict=True):
        defects = [each for one in searches for each in one.session.layout.found_in(trial.findings)]
        found += layout_blame.blamed(defects, trial, runs, search.plan, syntax.source)
    diagnostics = [each for _, found in told for each in found]
    diagnostics += filter(None, (blame.unmountable(each, search.plan, syntax) for each in search.runs))

    missing = unmounted(search, syntax, callers.given if callers else ())
    main = search.main or (callers.main if callers else None)
    why = _why(missing) if missing else None if main else _why_not_given(search.given)
    if (
        has_steps
        and why
        and not any(one.acceptor.trials for one in searches)
        and not any(each.severity == "error" for each in diagnostics)
    ):
        diagnostics += _unfollowed(why)
    scenarios = {
        trial.scenario.name: ScenarioResult(
            name=trial.scenario.name, status=_status(trial, found, missing), source=blame.source_of(trial)
        )
        for trial, found in told
    }
    diagnostics = _once_each(diagnostics)
    page = search.session.page
    return Seen(
        diagnostics,
        _stage_results(searches, diagnostics, why, has_steps),
        list(scenarios.values()),
        why,
        list(page.classes.values()),
        frozenset(page.defined_classes),
        next(filter(None, (_screenshot(each, diagnostics) for each in searches)), None),
        hung=bool(lost),
        has_mounted=bool(main),
        components={each.subject.name: each not in missing for each in search.runs},
        guessed=frozenset(
            each.scenario.name for each, _ in counted if each.observed.guessed or each.scenario.makes_up_contexts
        ),
        tests=[each for one in searches for each in one.acceptor.results],
        coverage=coverage_of(page.build, {block for each in searches for block in each.session.page.ran}),
    )


def _screenshot(search: Search, diagnostics: list[Diagnostic]) -> bytes | None:
    layout, severities = search.session.layout, {each.severity for each in diagnostics if each.stage == "layout"}
    marked = layout.marked if "error" in severities else layout.marked_below if severities else None
    return marked or search.session.screenshot


def _status(trial: Trial, found: list[Diagnostic], missing: list[Runs]) -> Status:
    if any(each.severity == "error" for each in found):
        return "failed"
    if crash := trial.crash:
        return (
            "failed"
            if any((each.stage, each.code) == (crash.stage, crash.code) or each.severity == "error" for each in found)
            else "unverified"
        )
    is_in_vain = not trial.has_shown and any(trial in each.trials for each in missing)
    if any(each.severity == "error" for each in found):
        return "failed"
    return "passed" if has_mounted(trial) and not is_in_vain else "unverified"


def _once_each(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Several scenarios meet the same fault. It is told as the gravest of them saw it."""
    kept: dict[object, Diagnostic] = {}
    for each in sorted(diagnostics, key=lambda each: each.severity != "error"):
        test = each.scenario if (each.stage, each.severity, each.line) == ("accept", "error", None) else None
        kept.setdefault((each.file, each.line, each.code, each.subject, test), each)
    return sorted(kept.values(), key=lambda each: STAGES.index(each.stage))


def _stage_results(
    searches: list[Search], diagnostics: list[Diagnostic], why: str | None, has_steps: bool
) -> list[StageResult]:
    failed = [each.stage for each in diagnostics if each.severity == "error"]

    def result(stage: Stage) -> StageResult:
        times = [each.session.ms[stage] for each in searches if stage in each.session.ms]
        if stage in failed or (times and not (stage == "render" and why)):
            return StageResult(name=stage, status="failed" if stage in failed else "passed", ms=round(sum(times), 1))
        if stage == "accept" and not has_steps:
            return StageResult(name=stage, status="skipped", reason="no acceptance steps were given")
        reason = f"{failed[0]} failed" if failed else NOT_RENDERED + why if why else "there was nothing to use"
        return StageResult(name=stage, status="skipped", reason=reason)

    return [result(each) for each in searches[0].session.stages]


def _why(missing: list[Runs]) -> str:
    names = [each.subject.name or "The component" for each in missing]
    who = listed([*names[:_MOST_NAMED], *[f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)], "and")
    trial = next(iter(missing[0].trials), None)
    if not trial or not (crash := trial.crash):
        return f"{who} showed nothing with any made-up input. {_PREVIEW}, in a state in which it shows."
    said = crash.message.rstrip(".")
    if is_unprovided(trial):
        return f"{who} lacked a provider ({said}). Give it one in gridweave.wrapper.tsx or a *.preview.tsx file."
    return f"{who} could not be mounted with made-up inputs ({said}). {_PREVIEW}, with the inputs that it needs."


def _why_not_given(trials: list[Trial]) -> str | None:
    crash = next(filter(None, (each.crash for each in trials)), None)
    if not trials:
        return None
    said = f" ({crash.message.rstrip('.')})" if crash else ""
    return f"The app did not come to show anything of this file{said}. {_PREVIEW}."


def _unfollowed(why: str) -> list[Diagnostic]:
    message = f"The acceptance steps could not be followed, since the file was {NOT_RENDERED}{why}"
    hint = f"{_PREVIEW}, with the props and providers that it needs."
    return [Diagnostic(stage="accept", code="not-rendered", message=f"{message.rstrip('.')}.", hint=hint)]
