"""The prompts that the built-in judges come with. That for components has a version for small models."""

from collections.abc import Mapping

from gridweave.check.tools.stack import FOR_FORMS, built_in_packages, built_in_parts
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Prompt, Slot
from gridweave.prompts.templating import render

_JUDGES_PROMPTS = {
    "math": 'Solve the problem. End with a line of the form "Answer: <number>".',
    "json_label": 'Reply with one JSON object of the form {"label": "..."}.',
}
_SMALL: tuple[Slot, ...] = ("role", "imports", "inputs", "reply")
_CAPABLE: tuple[Slot, ...] = (
    "goal",
    "packages",
    "parts",
    "props",
    "layout",
    "states",
    "accessibility",
    "theme",
    "answer",
)
IN_A_PROJECT: dict[Slot, Slot] = {"imports": "project_imports", "packages": "project_packages"}
# The capable model's rule that does the job of each of the small model's.
_COUNTERPARTS: dict[Slot, Slot] = {
    "role": "goal",
    "imports": "packages",
    "project_imports": "project_packages",
    "inputs": "props",
    "reply": "answer",
}


def judges_prompt(judge: str, *, small: bool = False) -> Prompt:
    if judge == "component":
        return component_prompt(built_in_packages(), small=small)
    return read_prompt(_JUDGES_PROMPTS.get(judge, ""), origin="builtin")


def judges_prompts(judge: str) -> list[Prompt]:
    """For either size of model."""
    return [judges_prompt(judge, small=small) for small in (True, False)]


def component_prompt(
    packages: Mapping[str, str],
    *,
    small: bool = False,
    tailwind: int | None = 4,
    is_project: bool = False,
    name: str = "App",
) -> Prompt:
    if small and not is_project:
        packages = {package: version for package, version in packages.items() if package not in FOR_FORMS}
    text = render(
        "component_small" if small else "component_capable",
        packages=packages,
        parts=built_in_parts(),
        tailwind=tailwind,
        is_project=is_project,
        name=name,
    )
    prompt = read_prompt(text, origin="builtin")
    slots = (IN_A_PROJECT.get(slot, slot) if is_project else slot for slot in (_SMALL if small else _CAPABLE))
    rules = (rule.model_copy(update={"slot": slot}) for rule, slot in zip(prompt.rules, slots, strict=True))
    return prompt.model_copy(update={"rules": tuple(rules)})


def for_model(prompt: Prompt, *, small: bool) -> Prompt:
    """With the built-in rules for this size of model in the place of those for the other.

    What was learned, written, pinned or removed stays so.
    """
    swaps: dict[Slot | None, Slot] = dict((new, old) if small else (old, new) for old, new in _COUNTERPARTS.items())
    loose = [rule for rule in prompt.rules if rule.slot and not rule.pinned]
    if not any(rule.slot in swaps for rule in loose):
        return prompt
    packages = built_in_packages()
    fresh = {
        rule.slot: rule
        for is_project in (True, False)
        for rule in component_prompt(packages, small=small, is_project=is_project).rules
    }
    for rule in loose:
        if rule.slot in swaps:
            prompt = prompt.replacing(fresh[swaps[rule.slot]].model_copy(update={"id": rule.id, "before": rule.before}))
    further = [slot for slot in _CAPABLE if slot not in _COUNTERPARTS.values()]
    if small:
        return prompt.without(rule.id for rule in loose if rule.slot in further)
    # Straight after the other built-in rules, so that the user's own have the last word.
    at = max(index for index, rule in enumerate(prompt.rules) if rule.slot in swaps.values()) + 1
    present = {rule.slot for rule in prompt.rules}
    added = [
        fresh[slot].model_copy(update={"id": f"r{prompt.issued + number}"})
        for number, slot in enumerate((slot for slot in further if slot not in present), 1)
    ]
    rules = (*prompt.rules[:at], *added, *prompt.rules[at:])
    return prompt.model_copy(update={"rules": rules, "issued": prompt.issued + len(added)})
