"""Acceptance steps, from a file, a spreadsheet's cell or a task's `accept`."""

import re
from pathlib import Path

from pydantic import ValidationError

from gridweave import limits
from gridweave.check.steps import Step
from gridweave.errors import InputError, describe_invalid
from gridweave.experiments.documents import as_pasted, as_text, is_blank, read_text
from gridweave.experiments.yaml_documents import parse_document

_EXAMPLE = "such as `- click: Save` and `- see: Saved`, each on a line of its own"
_FORMS = {"fill": "with", "select": "option"}
_ACTION = "|".join(name.replace("_", "[ _-]") for name in Step.model_fields)
_STEP_START = re.compile(rf"""(?:^[-*\d.) \t]*|[\[{{]\s*["']?)(?:{_ACTION})["']?\s*:""", re.IGNORECASE | re.MULTILINE)


def resembles_steps(text: str) -> bool:
    """Also where a typo keeps them from being read."""
    return bool(_STEP_START.search(text))


def read_steps(path: str | Path) -> list[Step]:
    """A file that was asked for and holds no steps is refused, since it would pass anything."""
    steps = parse_steps(read_text(Path(path)), str(path))
    if not steps:
        raise InputError(f"{path} holds no acceptance steps. Write a list, {_EXAMPLE}.")
    return steps


def parse_steps(text: str, source: str = "accept") -> list[Step]:
    """A YAML or JSON list, bare or under an `accept` key. `source` names the text in errors."""
    document = parse_document(as_pasted(text), source)
    if isinstance(document, dict):
        document = next((value for key, value in document.items() if key.strip().lower() == "accept"), document)
    return steps_from(document, source)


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
        if not argument:
            raise InputError(f"{where}: `{action}` has no value. Put text that starts with # in quotes.")
        if action in _FORMS and not (isinstance(argument, dict) and argument.keys() == {"field", _FORMS[action]}):
            form = f'{action}: {{field: "Amount", {_FORMS[action]}: "80"}}'
            raise InputError(f"{where}: write it in the form `{form}`.")
    try:
        return Step.model_validate(step)
    except ValidationError as error:
        raise InputError(f"{where}: {describe_invalid(error)}.") from None


def _with_text_values(entries: dict[str, object]) -> dict[str, object]:
    def typed(value: object) -> object:
        return (
            _with_text_values(value)
            if isinstance(value, dict)
            else value
            if isinstance(value, list)
            else as_text(value)
        )

    return {"_".join(str(key).lower().replace("-", " ").split()): typed(value) for key, value in entries.items()}
