"""The other inputs that are worth trying, given what one run of a component was seen to take."""

from collections.abc import Iterator

from gridweave.check.browser.scenario import Form, Network, Scenario
from gridweave.check.browser.trial import Trial

_MOST_FLAGS = 6
_MOST_PICKS = 8
_PROPS: dict[Form, str] = {
    "minimal": "only the required props",
    "empty": "empty props",
    "null": "null props",
    "sparse": "props with null fields",
}
_DATA: dict[Network, str] = {
    "empty": "empty answers",
    "null": "answers with nulls",
    "sparse": "answers with null fields",
}
_REQUESTS: dict[Network, str] = {"pending": "requests pending", "failed": "requests failed", "refused": "server error"}


def named(scenario: Scenario, subject: str, what: str, **changes: object) -> Scenario:
    return scenario.but(name=f"{subject}: {what}" if subject else what, **changes)


def switched(trial: Trial, subject: str, flag: str) -> Scenario:
    flags = trial.scenario.parts[-1].flags | {flag: (is_on := not trial.observed.flags[flag])}
    return named(trial.scenario.with_props(flags=flags), subject, f"{flag} {'on' if is_on else 'off'}")


def flags_of(trial: Trial) -> list[str]:
    return list(trial.observed.flags)[:_MOST_FLAGS]


def other_inputs(trial: Trial, subject: str) -> Iterator[Scenario]:
    scenario, observed = trial.scenario, trial.observed
    for form, what in _PROPS.items():
        if form in observed.forms:
            yield named(scenario.with_props(form=form), subject, what)
    for pick in range(1, min(observed.picks, _MOST_PICKS)):
        yield named(scenario, subject, f"variant {pick + 1}", pick=pick)
    if observed.has_session:
        yield named(scenario, subject, "signed out", signed_in=False)
    is_answered = observed.requests or (observed.shell_requests and observed.reads_app)
    for state, what in _DATA.items() if is_answered or observed.has_session else ():
        if is_answered if state == "empty" else state in observed.answer_forms:
            yield named(scenario, subject, what, network=state)
    if observed.requests:
        yield from (named(scenario, subject, what, network=state) for state, what in _REQUESTS.items())
