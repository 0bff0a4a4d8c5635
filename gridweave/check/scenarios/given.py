"""Puts what the caller gave into a plan."""

from dataclasses import replace

from gridweave.check.browser.scenario import Scenario
from gridweave.check.findings import listed
from gridweave.check.given import Given
from gridweave.check.scenarios.plan import Plan, Subject
from gridweave.check.steps import Answer
from gridweave.errors import InputError


def with_given(plan: Plan, given: Given | None) -> Plan:
    if not given:
        return plan

    def set_up(scenario: Scenario) -> Scenario:
        return scenario.but(width=given.width, theme=given.theme, answers=_answers(given))

    subjects, others = plan.subjects, plan.given
    if given.export or given.props is not None:
        subjects, others = [_chosen(plan, given.export)], []
    if given.is_exact:
        subjects = [replace(each, first=each.first.with_props(exact=given.props or {})) for each in subjects]
    return replace(
        plan,
        subjects=[replace(each, first=set_up(each.first)) for each in subjects],
        given=[set_up(each) for each in others],
        shown=given.shown,
    )


def _answers(given: Given) -> tuple[Answer, ...]:
    """The last that fits counts, so the longest key comes last."""
    answers = []
    for key, body in sorted((given.answers or {}).items(), key=lambda each: len(each[0])):
        method, _, url = " ".join(key.split()).rpartition(" ")
        answers.append(Answer.model_validate({"url": url or None, "method": method or None, "json": body}))
    return tuple(answers)


def _chosen(plan: Plan, export: str | None) -> Subject:
    if not plan.subjects:
        raise InputError("The file exports no component to give props to, or a *.preview.tsx file mounts it.")
    for each in plan.subjects:
        if (export or "default") in (each.first.parts[-1].export or "default", each.name):
            return each
    if export or len(plan.subjects) > 1:
        raise InputError(
            f"`export` must name a component of the file: {listed([each.name for each in plan.subjects])}."
        )
    return plan.subjects[0]
