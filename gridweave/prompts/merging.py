"""Carries what was learned, pinned and removed in one prompt over to another."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from gridweave.prompts.rules import Prompt, Rule, bare_words

_LIKENESS_OF_AN_EDIT = 0.75


def merged(base: Prompt, changed: Prompt, onto: Prompt) -> Prompt:
    """`onto`, with all that was done to `base` to make `changed`. What only `onto` has, or has pinned, stays."""
    removed = {bare_words(rule.text): rule.id for rule in base.rules if not changed.says(rule.text)}
    gone = []
    for rule in (each for each in onto.rules if bare_words(each.text) in removed and not each.pinned):
        successor = changed.rule(removed[bare_words(rule.text)])
        if successor and successor.origin == "learned" and not onto.says(successor.text):
            onto = onto.replacing(successor.model_copy(update={"id": rule.id, "before": rule.before}))
        else:
            gone.append(rule.id)
    return with_additions(base, changed, onto.without(gone))


def with_additions(base: Prompt, changed: Prompt, onto: Prompt) -> Prompt:
    """`onto`, with the rules that `changed` has learned, has pinned, or was given beyond `base`."""
    rewritten = [rule for rule in onto.rules if not (base.says(rule.text) or changed.says(rule.text))]
    for rule in changed.rules:
        is_of_base = base.says(rule.text)
        if not (rule.pinned or rule.origin == "learned" or (rule.origin == "user" and not is_of_base)):
            continue
        twin = onto.saying(rule.text)
        # Where the user has reworded a pinned rule, the old words beside the new would contradict them.
        if not twin and is_of_base and rule.origin != "learned" and (twin := _most_like(rule, rewritten)):
            rewritten.remove(twin)
        if not twin:
            onto = onto.appending(rule)
        elif rule.pinned:
            onto = onto.replacing(twin.model_copy(update={"pinned": True}))
    return onto


def recognised(prompt: Prompt, *known: Prompt) -> Prompt:
    """Plain text tells nothing of a rule's origin, slot or pin. A rule gets them from the last `known` that has it."""
    twins = {bare_words(rule.text): rule for each in known for rule in each.rules}
    rules = (
        twins.get(bare_words(rule.text), rule).model_copy(
            update={"id": rule.id, "text": rule.text, "before": rule.before}
        )
        for rule in prompt.rules
    )
    return prompt.model_copy(update={"rules": tuple(rules)})


def missing(rules: Iterable[Rule], prompt: Prompt) -> list[Rule]:
    """Those that the prompt does not say, each once."""
    return list({bare_words(rule.text): rule for rule in rules if not prompt.says(rule.text)}.values())


def carried_in_words(rules: Sequence[Rule]) -> str:
    kinds = ["pinned" if rule.pinned else "learned" if rule.origin == "learned" else "added" for rule in rules]
    counts = [(kinds.count(kind), kind) for kind in ("learned", "pinned", "added") if kind in kinds]
    told = " and ".join(f"{count} {kind} rule{'s' * (count > 1)}" for count, kind in counts)
    return f"Carried over {told}." if rules else ""


def _most_like(rule: Rule, others: Sequence[Rule]) -> Rule | None:
    by_words = {bare_words(other.text): other for other in others}
    found = get_close_matches(bare_words(rule.text), by_words, 1, _LIKENESS_OF_AN_EDIT)
    return by_words[found[0]] if found else None
