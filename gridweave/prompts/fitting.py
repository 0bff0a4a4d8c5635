"""Makes a prompt true of the stack that it is about to be used on. A stored one may have been written on another."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from gridweave.check.protocol import Offer, ProjectOffer
from gridweave.check.tools.stack import FEATURED
from gridweave.prompts.rules import Prompt, Rule
from gridweave.prompts.templating import render

_IMPORTS = re.compile(r"Import only from(?::| the project's)")
# How the rules of stack_project.jinja begin.
_OF_A_PROJECT = re.compile(
    "The project has these files|Some of the project's files declare|The project's theme adds|You are writing the file"
    "|Other files of the project use it"
)
_STYLING = re.compile(
    r"styled with (?:Tailwind CSS \d classes|inline styles or a <style> element, since there is no Tailwind)"
)
_ALONE = "The component takes no props, holds its own sample data,"
_IN_A_PROJECT = (
    "The component must work without props, so each has a default. It uses the project's own data where that fits, "
    "or else sample data,"
)
_ABOUT_A_STACK = re.compile(
    rf"tailwind|lucide|@/|next/|React 1\d|\bimport|\b(?:{'|'.join(FEATURED[1:])})\b", re.IGNORECASE
)
_MOST_PACKAGES = 40
# In characters. With these, the prompt leaves most of a small model's context free.
_LONGEST_LIST = 1400
_LONGEST_OF_THE_REST = 500
_LONGEST_DECLARATIONS = 3200
_LONGEST_OF_A_FILE = 1100
_LONGEST_COLOURS = 700


def fitted(prompt: Prompt, offer: Offer, *, tell: bool = False) -> Prompt:
    """With `tell`, a prompt that says nothing of a stack gets a project's lines too."""
    told = next((rule for rule in prompt.rules if _IMPORTS.match(rule.text)), None)
    if not (offer.project or (told and "the project's" in told.text)) or not (told or tell):
        return prompt
    # Radix's many packages come last, since a project's own parts wrap them.
    packages = dict(sorted(offer.packages.items(), key=lambda each: each[0].startswith("@radix-ui/"))[:_MOST_PACKAGES])
    imports = render("stack_imports", packages=packages, is_project=bool(offer.project))
    has_moved = bool(told and told.text != imports)
    prompt = prompt.without(
        rule.id for rule in prompt.rules if rule is not told and _does_not_hold(rule, offer, has_moved=has_moved)
    )
    rules = [_reworded(rule, offer) for rule in prompt.rules]
    lines = [imports, *(_project_lines(offer.project) if offer.project else ())]
    if not any(_STYLING.search(rule.text) for rule in rules):
        lines.append(f"Components are {_styling(offer.tailwind)}.")
    added = [
        Rule(id=f"r{prompt.issued + n}", text=text, origin="builtin", before="\n") for n, text in enumerate(lines, 1)
    ]
    if told:
        at = [rule.id for rule in rules].index(told.id)
        rules[at : at + 1] = [rules[at].model_copy(update={"text": imports}), *added[1:]]
    else:
        rules += added
    return prompt.model_copy(update={"rules": tuple(rules), "issued": prompt.issued + len(added)})


def _does_not_hold(rule: Rule, offer: Offer, *, has_moved: bool) -> bool:
    if _OF_A_PROJECT.match(rule.text):
        return True
    if rule.text.startswith((_ALONE, _IN_A_PROJECT)):
        return bool(offer.project and offer.project.is_existing)
    is_loose = rule.origin == "learned" and not rule.pinned
    return has_moved and is_loose and bool(_ABOUT_A_STACK.search(rule.text)) and not _STYLING.search(rule.text)


def _reworded(rule: Rule, offer: Offer) -> Rule:
    text = _STYLING.sub(_styling(offer.tailwind), rule.text)
    text = text.replace(_ALONE, _IN_A_PROJECT) if offer.project else text.replace(_IN_A_PROJECT, _ALONE)
    if rule.origin != "user" and not offer.tailwind:
        text = re.sub(r' className="[^"]*"', "", text)
    if rule.origin != "user" and offer.project and offer.project.file:
        # A model names its component as the example does.
        text = text.replace("function App()", f"function {_component_name(offer.project.file)}()")
    return rule.model_copy(update={"text": text})


def _styling(tailwind: int | None) -> str:
    if tailwind:
        return f"styled with Tailwind CSS {tailwind} classes"
    return "styled with inline styles or a <style> element, since there is no Tailwind"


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
    declared = (
        "\n".join([f"// {each.specifier}", *lines])
        for each in project.files
        if (lines := list(_as_fit(each.declarations, _LONGEST_OF_A_FILE)))
    )
    text = render(
        "stack_project",
        project=project,
        files=listed,
        declarations="\n".join(_as_fit(declared, _LONGEST_DECLARATIONS)),
        colours=list(_as_fit(project.colours, _LONGEST_COLOURS)),
    )
    return [rule for rule in text.split("\n\n") if rule]


def _as_fit(texts: Iterable[str], room: int) -> Iterator[str]:
    for text in texts:
        if len(text) <= room:
            room -= len(text)
            yield text
