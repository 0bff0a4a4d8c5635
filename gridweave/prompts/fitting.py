"""Makes a prompt true of the stack that it is about to be used on. A stored one may have been written on another."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from gridweave.check.protocol import Offer, ProjectOffer
from gridweave.check.tools.stack import FEATURED, FOR_FORMS
from gridweave.prompts.builtin import IN_A_PROJECT, component_prompt
from gridweave.prompts.rules import Prompt, Rule, Slot
from gridweave.prompts.templating import render

_ON_STYLING = {"role", "goal"}
_MOST_PACKAGES = 40
# In characters. With these, the prompt leaves most of a small model's context free.
_LONGEST_LIST = 1400
_LONGEST_OF_THE_REST = 500
_LONGEST_DECLARATIONS = 3200
_LONGEST_OF_A_FILE = 1100
_LONGEST_COLOURS = 700


def fitted(prompt: Prompt, offer: Offer, *, tell: bool = False) -> Prompt:
    """With `tell`, a prompt that says nothing of a stack gets a project's lines too."""
    told = next((rule for rule in prompt.rules if rule.slot in (*IN_A_PROJECT, *IN_A_PROJECT.values())), None)
    project = offer.project
    if not (project or (told and told.slot in IN_A_PROJECT.values())) or not (told or tell):
        return prompt
    fresh = _built_in_rules(offer)
    imports = fresh["imports"]

    changed = {rule.slot for rule in prompt.rules if rule.slot in fresh and rule.text != fresh[rule.slot].text}
    # What cured an import is about the packages that it was learned on, and what cured a class about that Tailwind.
    moved = {"bundle"} if told and told.slot in changed else set()
    moved |= {"styles"} if changed & _ON_STYLING else set()
    prompt = prompt.without(rule.id for rule in prompt.rules if _does_not_hold(rule, offer, moved))
    rules = [
        rule.model_copy(update=fresh[rule.slot].model_dump(include={"text", "slot"})) if rule.slot else rule
        for rule in prompt.rules
    ]
    lines = _project_lines(project) if project else []
    if not any(rule.slot in _ON_STYLING for rule in rules):
        lines.append(render("styling", tailwind=offer.tailwind))
    added = [
        *([] if told else [imports]),
        *(Rule(id="", text=text, origin="builtin", slot="project") for text in lines),
    ]
    # Last, since they change with the task, and providers cache what a request begins with.
    rules += [
        rule.model_copy(update={"id": f"r{prompt.issued + n}", "before": "\n"}) for n, rule in enumerate(added, 1)
    ]
    return prompt.model_copy(update={"rules": tuple(rules), "issued": prompt.issued + len(added)})


def _built_in_rules(offer: Offer) -> dict[Slot | None, Rule]:
    """The words of each slot, on this stack."""
    project = offer.project
    # Radix's many packages come last, since a project's own parts wrap them.
    packages = dict(sorted(offer.packages.items(), key=lambda each: each[0].startswith("@radix-ui/"))[:_MOST_PACKAGES])
    name = _component_name(project.file) if project and project.file else "App"
    rules = {
        rule.slot: rule
        for small in (True, False)
        for rule in component_prompt(
            packages, small=small, tailwind=offer.tailwind, is_project=bool(project), name=name
        ).rules
    }
    for alone, in_project in IN_A_PROJECT.items():
        rules[alone] = rules[in_project] = rules[in_project if project else alone]
    return rules


def _does_not_hold(rule: Rule, offer: Offer, moved: set[str]) -> bool:
    if rule.slot in ("inputs", "props"):
        return bool(offer.project and offer.project.is_existing)
    if rule.origin != "learned" or rule.pinned or not moved:
        return rule.slot == "project"
    absent = {*FEATURED, *FOR_FORMS} - offer.packages.keys()
    stage = (rule.signature or "").partition("/")[0]
    return stage in moved or not absent.isdisjoint(re.findall(r"[\w-]+", rule.text))


def _component_name(file: str) -> str:
    path = PurePosixPath(file)
    words = re.findall(r"[A-Za-z][A-Za-z0-9]*", path.parent.name if path.stem == "index" else path.stem)
    return "".join(word[0].upper() + word[1:] for word in words) or "App"


def _project_lines(project: ProjectOffer) -> list[str]:
    entries = {f"{each.specifier} ({', '.join(each.exports)})": each.specifier for each in project.files}
    listed = list(_as_fit(entries, _LONGEST_LIST))
    others: dict[str, list[str]] = {}
    for folder, _, name in (entries[each].rpartition("/") for each in entries if each not in listed):
        others.setdefault(folder, []).append(name)
    listed += _as_fit((f"in {folder}: {' '.join(names)}" for folder, names in others.items()), _LONGEST_OF_THE_REST)
    text = render(
        "stack_project",
        project=project,
        files=listed,
        declarations="\n".join(declarations(project).values()),
        colours=list(_as_fit(project.colours, _LONGEST_COLOURS)),
    )
    return [rule for rule in text.split("\n\n") if rule]


def declarations(project: ProjectOffer) -> dict[str, str]:
    """Those that there is room for, by specifier."""
    declared = {
        "\n".join([f"// {each.specifier}", *lines]): each.specifier
        for each in project.files
        if (lines := list(_as_fit(each.declarations, _LONGEST_OF_A_FILE)))
    }
    return {declared[text]: text for text in _as_fit(declared, _LONGEST_DECLARATIONS)}


def _as_fit(texts: Iterable[str], room: int) -> Iterator[str]:
    for text in texts:
        if len(text) <= room:
            room -= len(text)
            yield text
