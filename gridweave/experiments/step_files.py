"""Acceptance steps, from a file, a spreadsheet's cell or a task's `accept`."""

import json
import re
from pathlib import Path

from pydantic import ValidationError

from gridweave import limits
from gridweave.check.steps import Acceptance, AcceptanceTest, Step, steps_in, tests_in
from gridweave.errors import InputError, describe_invalid
from gridweave.experiments.documents import as_json, as_pasted, as_text, is_blank, read_text
from gridweave.experiments.yaml_documents import parse_document

_EXAMPLE = "such as `- click: Save` and `- see: Saved`, each on a line of its own"
_FORMS = {"fill": "with", "select": "option"}
# The names of the other actions also begin lines of prose.
_ACTION = "fill|select|click|press|see|not[ _-]see"
_DATA = {("props",), ("answer", "json"), ("requested", "json"), ("called", "with")}
_UNSAFE_IN_YAML = re.compile("[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")
_STEP_START = re.compile(rf"""(?:^[-*\d.) \t]*|[\[{{]\s*["']?)(?:{_ACTION})["']?\s*:""", re.IGNORECASE | re.MULTILINE)


def resembles_steps(text: str) -> bool:
    """Also where a typo keeps them from being read."""
    return bool(_STEP_START.search(text))


def read_acceptance(path: str | Path) -> list[Step | AcceptanceTest]:
    """A file that was asked for and holds no steps is refused, since it would pass anything."""
    if not (accept := parse_acceptance(read_text(Path(path)), str(path))):
        raise InputError(f"{path} holds no acceptance steps. Write a list, {_EXAMPLE}.")
    return accept


def parse_acceptance(text: str, source: str) -> list[Step | AcceptanceTest]:
    """A list of steps, of named tests, or of both."""
    document = _list_in(text, source)
    entries = document if isinstance(document, list) else []
    if not (tests := [each for each in entries if _is_a_test(each)]):
        return [*steps_from(document, source)]
    if len(tests) > limits.ACCEPTANCE_TESTS:
        raise InputError(f"{source}: {len(tests)} tests are more than the limit of {limits.ACCEPTANCE_TESTS}.")
    steps = steps_from([each for each in entries if not _is_a_test(each)], source)
    return [*steps, *(named_test(each, f"{source}, test {number}") for number, each in enumerate(tests, 1))]


def parse_steps(text: str, source: str = "accept") -> list[Step]:
    """`source` names the text in errors."""
    return steps_from(_list_in(text, source), source)


def named_test(value: object, where: str) -> AcceptanceTest:
    if not isinstance(value, dict) or not (steps := steps_from(value.get("steps"), where)):
        raise InputError(f"{where}: a test has a `name` and a list of `steps`, {_EXAMPLE}.")
    said = {name: as_text(each).strip() for name, each in value.items() if name not in ("steps", "id")}
    said = {name: each for name, each in said.items() if each}
    try:
        return AcceptanceTest.model_validate({"name": said.get("requirement"), **said, "steps": steps})
    except ValidationError as error:
        raise InputError(f"{where}: {describe_invalid(error)}.") from None


def as_yaml(accept: Acceptance) -> str:
    """What `parse_acceptance` reads back. Each value is JSON, so that none changes its type."""
    lines = [f"- {each.as_yaml}" for each in steps_in(accept)]
    for test in tests_in(accept):
        lines.append(f"- name: {json.dumps(test.name, ensure_ascii=False)}")
        lines += [f"  requirement: {json.dumps(test.requirement, ensure_ascii=False)}"] * bool(test.requirement)
        lines += ["  steps:", *(f"    - {each.as_yaml}" for each in test.steps)]
    return "".join(_UNSAFE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n" for line in lines)


def saved_tests_file(component: Path) -> Path:
    return component.with_suffix(".accept.yaml")


def read_saved(component: Path) -> list[Step | AcceptanceTest]:
    path = saved_tests_file(component)
    return parse_acceptance(read_text(path), str(path)) if path.is_file() else []


def with_saved(accept: Acceptance, component: Path) -> list[Step | AcceptanceTest]:
    return as_saved(read_saved(component), component, accept)


def as_saved(saved: Acceptance, component: Path, accept: Acceptance = ()) -> list[Step | AcceptanceTest]:
    """Bare steps in the saved file make a test of their own, and do not go on from those that were given."""
    tests, steps = tests_in(saved), steps_in(saved)
    if steps and steps != steps_in(accept):
        tests.insert(0, AcceptanceTest(name=saved_tests_file(component).name, steps=steps))
    return [*accept, *(each for each in tests if each not in accept)]


def _list_in(text: str, source: str) -> object:
    """A YAML or JSON list, bare or under an `accept` key."""
    document = parse_document(as_pasted(text), source)
    if isinstance(document, dict):
        return next((value for key, value in document.items() if key.strip().lower() == "accept"), document)
    return document


def _is_a_test(entry: object) -> bool:
    return isinstance(entry, dict) and bool(entry.keys() & AcceptanceTest.model_fields.keys())


def steps_from(value: object, source: str) -> list[Step]:
    if is_blank(value):
        return []
    steps = [value] if isinstance(value, dict) and len(value) == 1 else value
    if not isinstance(steps, list):
        raise InputError(f"{source}: acceptance steps are a list, {_EXAMPLE}.")
    if len(steps) > limits.ACCEPTANCE_STEPS:
        raise InputError(f"{source}: {len(steps)} steps are more than the limit of {limits.ACCEPTANCE_STEPS}.")
    return [_step(each, f"{source}, step {number}") for number, each in enumerate(steps, 1) if not is_blank(each)]


def _step(value: object, where: str) -> Step:
    if isinstance(value, Step):
        return value
    actions = ", ".join(Step.model_fields)
    if not isinstance(value, dict):
        raise InputError(f"{where}: {as_text(value)[:80]!r} is not `action: text`. The actions are {actions}.")
    step = _with_text_values(value)
    for action, argument in step.items():
        if action not in Step.model_fields:
            raise InputError(f"{where}: unknown action {action[:80]!r}. The actions are {actions}.")
        if argument == "":
            raise InputError(f"{where}: `{action}` has no value. Put text that starts with # in quotes.")
        if action in _FORMS and not (isinstance(argument, dict) and argument.keys() == {"field", _FORMS[action]}):
            form = f'{action}: {{field: "Amount", {_FORMS[action]}: "80"}}'
            raise InputError(f"{where}: write it in the form `{form}`.")
    try:
        return Step.model_validate(step)
    except ValidationError as error:
        raise InputError(f"{where}: {describe_invalid(error)}.") from None


def _with_text_values(entries: dict[str, object], path: tuple[str, ...] = ()) -> dict[str, object]:
    """Only what the component is given or gives is JSON. All else is text, as it was typed."""

    def typed(value: object, at: tuple[str, ...]) -> object:
        if at in _DATA and value != "":
            return json.loads(as_json(value))
        if isinstance(value, dict):
            return _with_text_values(value, at)
        return [as_text(each) for each in value] if isinstance(value, list) else as_text(value)

    named = {"_".join(str(key).lower().replace("-", " ").split()): value for key, value in entries.items()}
    return {name: typed(value, (*path, name)) for name, value in named.items()}
