"""What a crash amounts to.

A made-up input may be one that the app never gives, and a false alarm costs as much as a miss.
"""

from collections.abc import Iterator

from gridweave.check.browser.problems import ENGINE_ERRORS
from gridweave.check.browser.trial import Trial
from gridweave.check.code.syntax import Syntax
from gridweave.check.scenarios.acceptance import BARE_STEPS
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.symptoms import symptoms_of
from gridweave.check.scenarios.trials import Runs, has_mounted, is_in_a_package, is_placed, is_unprovided
from gridweave.check.verdict import Diagnostic, InputSource, Severity

# What code does with a value of the wrong kind. Where the kind was only guessed, that tells nothing about the code.
_WRONG_KIND = {"not-a-function", "not-iterable", "object-as-child", "invalid-element"}
_UNEXPLAINED = {"runtime-error", "unhandled-rejection"}
_REFUSALS = {*_UNEXPLAINED, "invalid-json", "invalid-date", "invalid-pattern"}
_LONGEST_INPUT = 160


def source_of(trial: Trial) -> InputSource:
    scenario = trial.scenario
    if not scenario.is_direct:
        return scenario.source
    is_made_up = trial.observed.made_up or scenario.makes_up_contexts
    return "types" if is_made_up else "app" if trial.observed.place else "user"


def severity_of(trial: Trial, runs: Runs | None, plan: Plan, syntax: Syntax) -> Severity | None:
    """None if the crash tells nothing about the code."""
    scenario, observed, crash, source = trial.scenario, trial.observed, trial.crash, syntax.source
    assert crash
    is_the_user_s = scenario.source == "user" and (scenario.is_exact or not scenario.is_direct)
    if crash.stage == "accept":
        return "error"
    if scenario.source == "app" and not _involves_the_file(trial):
        return None
    if is_unprovided(trial):
        is_meant_to_run_so = (is_the_user_s and not (scenario.is_story or scenario.is_exact)) or not (
            source.is_existing or _takes_props(runs)
        )
        return "error" if is_meant_to_run_so or source.is_new or is_placed(trial, plan) else None
    if source.is_new and runs and not runs.best:
        return "error"  # Even on a guess: code that nothing can mount must say what it takes.
    if scenario.network in ("pending", "failed") and runs and _works_when_loaded(trial, runs):
        # A failure that is thrown on may be meant for a boundary further up.
        return "warning" if _is_on_purpose(trial) and source.is_existing else "error"
    is_a_variant = runs and runs.trials and trial is not runs.trials[0] and not runs.trials[0].crash
    is_guesswork = observed.guessed and not (is_a_variant and scenario.parts[-1].form == "minimal")
    if is_guesswork and (crash.code in _WRONG_KIND or (_is_on_purpose(trial) and is_in_a_package(trial))):
        return None
    # A page that is lost cannot say what it was given.
    is_unknown = (
        not trial.findings.cause and source.is_existing and (scenario.around == "app" or _takes_props(runs) or not runs)
    )
    if observed.reads_variables and crash.code in _REFUSALS:
        return "warning"
    if is_unknown or observed.made_up or scenario.makes_up_contexts or len(scenario.parts) > 1:
        return "error" if source.is_new and not observed.guessed else "warning"
    if is_the_user_s or not source.is_existing:
        return "error"
    return "error" if _is_as_in_the_app(trial, runs, plan) else "warning"


def _is_as_in_the_app(trial: Trial, runs: Runs | None, plan: Plan) -> bool:
    """Of a run in which nothing was made up. The app may yet prepare what the component reads, before it shows it."""
    scenario, observed = trial.scenario, trial.observed
    is_unusual = scenario.params or scenario.network != "loaded" or not scenario.parts or is_in_a_package(trial)
    if is_unusual and _is_on_purpose(trial):
        return False
    if runs and not runs.subject.has_callers:
        return not any(module for _, module in observed.missing)
    if _takes_props(runs) or (scenario.parts and not scenario.is_direct):
        return False
    return is_placed(trial, plan) or not (observed.reads_state or observed.uses_app or observed.missing)


def _is_on_purpose(trial: Trial) -> bool:
    """Whether code chose to throw it, as opposed to the language or React finding a fault."""
    cause = trial.findings.cause
    assert trial.crash
    return bool(cause and trial.crash.code in _UNEXPLAINED and (cause.is_ours or cause.name not in ENGINE_ERRORS))


def _takes_props(runs: Runs | None) -> bool:
    """Whether it takes props, and so is meant to be put somewhere by other code."""
    return bool(runs and runs.subject.first.parts[-1].shape is not None)


def _involves_the_file(trial: Trial) -> bool:
    cause = trial.findings.cause
    return not cause or cause.is_inside or any(module == 0 for module, *_ in (*cause.frames, *cause.component_frames))


def _works_when_loaded(trial: Trial, runs: Runs) -> bool:
    """Then the request's state is the cause, and that is not made up."""
    assert trial.crash
    place = trial.crash.file, trial.crash.line
    loaded = [
        each
        for each in runs.trials
        if each.scenario.network == "loaded" and each.scenario.parts == trial.scenario.parts
    ]
    return bool(trial.observed.requests or trial.observed.later_requests) and any(
        not each.crash or (each.crash.file, each.crash.line) != place for each in loaded
    )


def diagnostics_of(trial: Trial, runs: Runs | None, plan: Plan, syntax: Syntax) -> Iterator[Diagnostic]:
    yield from symptoms_of(trial, plan, syntax.source)
    for found in trial.findings.all:
        if found is trial.crash and (severity := severity_of(trial, runs, plan, syntax)):
            yield _told(found, trial, syntax).model_copy(update={"severity": severity})
        elif found.severity == "warning" and _is_the_code_s(found, trial, syntax):
            yield found.model_copy(update={"scenario": trial.scenario.name})


def _told(crash: Diagnostic, trial: Trial, syntax: Syntax) -> Diagnostic:
    changes: dict[str, object] = {"scenario": trial.scenario.name, "is_crash": crash.stage != "accept"}
    if (caller := trial.findings.called_from) and syntax.source.is_new:
        changes |= {"line": caller.line, "column": caller.column, "file": None, "imported": False}
    elif caller:
        name = place.file.name if (place := syntax.source.place) and place.file else "the file under check"
        changes["hint"] = f"{crash.hint} It is reached from line {caller.line} of {name}."
    if crash.stage == "accept" and trial.scenario.name != BARE_STEPS:
        changes["message"] = f"In {trial.scenario.name}: {crash.message}"
    elif props := trial.observed.props:
        shown = props if len(props) <= _LONGEST_INPUT else f"{props[:_LONGEST_INPUT]}…"
        changes["message"] = f"{crash.message} (with {shown})"
    return crash.model_copy(update=changes)


def _is_the_code_s(warning: Diagnostic, trial: Trial, syntax: Syntax) -> bool:
    """As opposed to coming of how it was mounted."""
    observed, scenario = trial.observed, trial.scenario
    if not scenario.is_direct and scenario.source == "app" and (warning.imported or not warning.line):
        return False
    if warning.code in ("console", "caught-error"):
        return not (observed.guessed or observed.has_children or len(scenario.parts) > 1 or scenario.texts)
    if warning.stage != "a11y" and warning.code != "dead-button":
        return True
    # A part such as Button gets its label and its handlers from whoever uses it.
    at = syntax.source.index_of(warning.line, warning.column)
    tags = [each for each in syntax.all("JSXOpeningElement") if each["start"] == at]
    is_passed_on = any(each["type"] == "JSXSpreadAttribute" for tag in tags for each in tag["attributes"])
    is_a_part = scenario.is_direct and scenario.parts[-1].shape is not None
    return not (
        is_a_part
        and (is_passed_on or not warning.line or (warning.code == "dead-button" and scenario.parts[-1].form != "full"))
    )


def unmountable(runs: Runs, plan: Plan, syntax: Syntax) -> Diagnostic | None:
    """The error of a component that is not there, or that can never show anything."""
    first = runs.trials[0] if runs.trials else None
    if first and not first.mounted.found and not syntax.source.is_existing and len(plan.subjects) == 1:
        return _no_component(first.mounted.candidates)
    trials = runs.trials
    if not trials or any(
        each.crash or each.has_shown or each.observed.redirected or not has_mounted(each) for each in trials
    ):
        return None
    waits = any(each.code == "blocked-request" for trial in trials for each in trial.findings.all)
    has_nothing_to_do = not syntax.all("CallExpression", "JSXElement", "JSXFragment") and not _takes_props(runs)
    must_show = syntax.source.is_new or not (syntax.source.is_existing or _takes_props(runs))
    if waits or not (has_nothing_to_do or (must_show and len(plan.subjects) == 1)):
        return None
    hint = "Return the JSX from the component, and make sure that its first state shows something."
    return Diagnostic(stage="render", code="blank", message="The component shows nothing.", hint=hint)


def _no_component(candidates: list[str]) -> Diagnostic:
    if candidates == ["default"]:
        message, hint = "The default export is not a component.", "Export the function itself: export default App."
    elif candidates:
        message = f"The file exports {', '.join(candidates)}, and none as its default."
        hint = "Make the component to show the default export."
    else:
        message, hint = "The file exports no component.", "Write export default before the component."
    return Diagnostic(stage="render", code="no-component", message=message, hint=hint)
