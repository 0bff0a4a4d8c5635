"""What a fault that throws nothing amounts to. As with a crash, that depends on where the inputs came from."""

import re
from collections.abc import Iterator

from gridweave.check.browser.behaviour.reports import Symptom
from gridweave.check.browser.build import CHECKED
from gridweave.check.browser.trial import Trial
from gridweave.check.code.source import Source
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.trials import is_placed
from gridweave.check.verdict import Diagnostic

# With other data, these might not show at all.
_OF_THE_DATA = ("odd-text", "time-zone", "input-ignored", "server-render")
_OF_THE_SERVER = ("server-render", "hydration-mismatch")
_APP_LAYOUT = re.compile(r"\blayout\.\w+$")
_USE_CLIENT = re.compile(r'^"use client";', re.MULTILINE)


def symptoms_of(trial: Trial, plan: Plan, source: Source) -> Iterator[Diagnostic]:
    for symptom, found in trial.findings.behaviour.found:
        if _comes_of_the_scenario(symptom, found, trial) or _is_never_hydrated(found, plan):
            continue
        changes: dict[str, object] = {"scenario": trial.scenario.name}
        if _is_uncertain(symptom, found, trial, plan, source):
            changes["severity"] = "warning"
        elif symptom.is_harmful and _is_made_up(symptom, trial, plan, source):
            # The version before a change may yet show that the input is a fair one.
            changes |= {"severity": "warning", "is_crash": True}
            if props := trial.observed.props:
                changes["message"] = f"{found.message} (with {props[:160]})"
        yield found.model_copy(update=changes)


def _comes_of_the_scenario(symptom: Symptom, found: Diagnostic, trial: Trial) -> bool:
    scenario = trial.scenario
    if not scenario.is_direct and scenario.source == "app" and (found.imported or not found.line):
        return True
    if symptom.code == "input-ignored":
        # Whoever gives a field its value also changes it, and a made-up caller does not.
        takes_props = bool(scenario.parts) and scenario.parts[-1].shape is not None
        return takes_props or scenario.is_story or scenario.is_exact or scenario.makes_up_contexts
    if symptom.code == "odd-text":
        return symptom.guessed or trial.observed.has_children or len(scenario.parts) > 1 or bool(scenario.texts)
    return False


def _is_never_hydrated(found: Diagnostic, plan: Plan) -> bool:
    """The app router renders a file on the server alone, unless it or one that leads to it is a client's."""
    if found.code != "hydration-mismatch" or not any(map(_APP_LAYOUT.search, plan.build.surroundings.layouts)):
        return False
    return not any(
        _USE_CLIENT.search(each.code) for each in plan.build.modules if each.file == found.file or each.id == CHECKED
    )


def _is_uncertain(symptom: Symptom, found: Diagnostic, trial: Trial, plan: Plan, source: Source) -> bool:
    """Whether the app may never do what the check did."""
    around = plan.build.surroundings
    if symptom.code in _OF_THE_SERVER:
        # A caller may show it only after a click, or keep it from the server.
        return source.is_existing and not plan.is_a_page
    if symptom.code == "strict-mode":
        return source.is_existing and around.is_project and not (around.is_next or trial.observed.has_strict_mode)
    # A type does not say that a text holds a date or a number.
    is_unparsed = found.subject in ("NaN", "Invalid Date") and symptom.made_up and trial.observed.has_texts
    return is_unparsed and trial.scenario.parts[-1:] != () and found.stage == "render"


def _is_made_up(symptom: Symptom, trial: Trial, plan: Plan, source: Source) -> bool:
    scenario, observed, is_of_the_data = trial.scenario, trial.observed, symptom.code in _OF_THE_DATA
    if trial.findings.stage == "accept":
        return False
    if symptom.made_up or scenario.makes_up_contexts or len(scenario.parts) > 1:
        return not source.is_new or (symptom.guessed and is_of_the_data)
    is_the_user_s = scenario.source == "user" and (scenario.is_exact or not scenario.is_direct)
    if not (is_of_the_data and source.is_existing) or is_the_user_s:
        return False
    # The app may prepare what the component reads, before it shows it.
    takes_props = bool(scenario.parts) and scenario.parts[-1].shape is not None
    reads = observed.reads_state or observed.uses_app or observed.missing
    return takes_props or bool(reads and not is_placed(trial, plan))
