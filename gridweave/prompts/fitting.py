"""Makes a prompt true of the stack that it is about to be used on. A stored one may have been written on another."""

import re

from gridweave.check.protocol import Offer
from gridweave.check.tools.stack import FEATURED
from gridweave.prompts.rules import Prompt, Rule
from gridweave.prompts.templating import render

_IMPORTS = re.compile(r"Import only from(?::| the project's)")
_COMPONENTS = "The project has these files"
_STYLING = re.compile(
    r"styled with (?:Tailwind CSS \d classes|inline styles or a <style> element, since there is no Tailwind)"
)
_NO_PROPS = "The component takes no props"
_ABOUT_A_STACK = re.compile(
    rf"tailwind|lucide|@/|next/|React 1\d|\bimport|\b(?:{'|'.join(FEATURED[1:])})\b", re.IGNORECASE
)
_LONGEST_LIST = 1200
_MOST_PACKAGES = 40


def fitted(prompt: Prompt, offer: Offer, *, tell: bool = False, stands_alone: bool = True) -> Prompt:
    """With `tell`, a prompt that says nothing of a stack gets a project's lines too."""
    told = next((rule for rule in prompt.rules if _IMPORTS.match(rule.text)), None)
    is_project = offer.components is not None
    if not (is_project or (told and "the project's" in told.text)) or not (told or tell):
        return prompt
    packages = dict(list(offer.packages.items())[:_MOST_PACKAGES])
    imports = render("stack_imports", packages=packages, is_project=is_project)
    is_foreign = told and told.text != imports
    prompt = prompt.without(
        rule.id
        for rule in prompt.rules
        if rule.text.startswith(_COMPONENTS)
        or (rule.text.startswith(_NO_PROPS) and not stands_alone)
        or (
            is_foreign
            and rule is not told
            and rule.origin == "learned"
            and not rule.pinned
            and _ABOUT_A_STACK.search(rule.text)
            and not _STYLING.search(rule.text)
        )
    )
    rules = [_restyled(rule, offer.tailwind) for rule in prompt.rules]
    lines = [imports, *([f"{_COMPONENTS}, to use where they fit: {files}."] if (files := _listed(offer)) else [])]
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


def _restyled(rule: Rule, tailwind: int | None) -> Rule:
    text = _STYLING.sub(_styling(tailwind), rule.text)
    if not tailwind and rule.origin != "user":
        text = re.sub(r' className="[^"]*"', "", text)
    return rule.model_copy(update={"text": text})


def _styling(tailwind: int | None) -> str:
    if tailwind:
        return f"styled with Tailwind CSS {tailwind} classes"
    return "styled with inline styles or a <style> element, since there is no Tailwind"


def _listed(offer: Offer) -> str:
    """As many as fit, with names for all that a file exports."""
    entries: list[str] = []
    for specifier, names in (offer.components or {}).items():
        entry = f"{specifier} ({', '.join(names)})"
        if sum(map(len, entries)) + len(entry) <= _LONGEST_LIST:
            entries.append(entry)
    return ", ".join(entries)
