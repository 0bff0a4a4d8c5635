"""The prompts that the built-in judges come with."""

from collections.abc import Mapping

from gridweave.check.tools.stack import built_in_packages
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Prompt, Slot
from gridweave.prompts.templating import render

_JUDGES_PROMPTS = {
    "math": 'Solve the problem. End with a line of the form "Answer: <number>".',
    "json_label": 'Reply with one JSON object of the form {"label": "..."}.',
}


def judges_prompt(judge: str) -> Prompt:
    if judge == "component":
        return component_prompt(built_in_packages())
    return read_prompt(_JUDGES_PROMPTS.get(judge, ""), origin="builtin")


def component_prompt(
    packages: Mapping[str, str], *, tailwind: int | None = 4, is_project: bool = False, name: str = "App"
) -> Prompt:
    text = render("component_system", packages=packages, tailwind=tailwind, is_project=is_project, name=name)
    prompt = read_prompt(text, origin="builtin")
    slots: tuple[Slot, ...] = ("role", "project_imports" if is_project else "imports", "inputs", "reply")
    rules = (rule.model_copy(update={"slot": slot}) for rule, slot in zip(prompt.rules, slots, strict=True))
    return prompt.model_copy(update={"rules": tuple(rules)})
