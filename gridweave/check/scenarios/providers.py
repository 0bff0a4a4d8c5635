"""What may be put around a component that lacks a provider, the truest first."""

from collections.abc import Iterator, Sequence

from gridweave.check.browser.scenario import Part, Scenario
from gridweave.check.browser.trial import Trial
from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.trials import (
    Runs,
    has_mounted,
    is_placed,
    is_unprovided,
    lacks,
)


def other_surroundings(trial: Trial, plan: Plan, siblings: Sequence[Runs]) -> Iterator[Scenario]:
    scenario, wanted = trial.scenario, lacks(trial)
    if is_placed(trial, plan) or not (wanted or (trial.crash and not trial.observed.place)):
        return
    if parent := parent_for(trial, siblings):
        yield scenario.but(parts=(*parent, *scenario.parts))
    later = (
        list(plan.arounds)[list(plan.arounds).index(scenario.around) + 1 :]
        if scenario.around == "app"
        else plan.arounds
    )
    # Away from the app and its data, a true crash might vanish too.
    if not trial.observed.place or is_unprovided(trial):
        yield from (scenario.but(around=each) for each in later if each not in (scenario.around, "nothing"))
    if plan.is_new:
        return
    for module in dict.fromkeys(module for _, module in wanted if module and not scenario.is_story):
        providers = [each for each in plan.providers.get(module, ()) if each not in scenario.parts]
        yield from (scenario.but(parts=(each, *scenario.parts)) for each in providers[:2])
    if wanted and not scenario.makes_up_contexts and plan.build.surroundings.is_project:
        yield scenario.but(makes_up_contexts=True)
    if scenario.around == "app" and not trial.observed.place:
        yield scenario.but(around="nothing")


def parent_for(trial: Trial, siblings: Sequence[Runs]) -> Sequence[Part]:
    """Another of the file's exports, with its own parents, that gives its children what this one lacks."""
    mounted = [each for runs in siblings for each in runs.trials if has_mounted(each)]
    for context, _ in lacks(trial):
        giving = [
            each
            for each in mounted
            if context in each.observed.provided and each.scenario.parts[-1] not in trial.scenario.parts
        ]
        if parent := min(giving, key=lambda each: len(each.scenario.parts), default=None):
            return [each for each in parent.scenario.parts if each not in trial.scenario.parts]
    return ()
