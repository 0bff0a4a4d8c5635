"""What a change takes away. Passing does not prove that nothing was thrown out."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from gridweave.check.checker import Checker
from gridweave.check.code.features import Feature, Features
from gridweave.check.files import checker_for, language_of
from gridweave.check.workspace.tree import SCRIPTS

_WORD = re.compile(r"[A-Z]?[a-z]+|[^\W_]+")
# A request in other words only costs a question.
_TAKES_AWAY = re.compile(
    r"\b(?:remov|delet|drop|hid(?:e|ing)|get rid of|take (?:out|away)|replac|without|no longer|cut)", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[.;!?]\s|\n|,? \b(?:but|then|keep\w*|leav\w+|except|so that)\b", re.IGNORECASE)
_NEGATED = re.compile(r"(?:\bnot|n't|\bnever|\bwithout) (?:\w+ )?(?:remov|delet|drop|hid|replac|cut)", re.IGNORECASE)
_LONGEST_LABEL = 50


@dataclass(frozen=True)
class Losses:
    requested: list[str]
    others: list[str]


async def losses(checker: Checker, files: dict[Path, tuple[str | None, str]], request: str) -> Losses:
    """`files` has each text before and after. What moves from one of them to another is not lost."""
    lost: list[str] = []
    sides: list[tuple[Features, Features]] = []
    for path, (before, after) in files.items():
        if path.suffix in SCRIPTS:
            checks, language = checker_for(path, checker), language_of(path)
            sides.append((await checks.features(before or "", language), await checks.features(after, language)))
            gone = await checks.surface(before or "", language) - await checks.surface(after, language)
            lost += [each + f" of {path.name}" * (len(files) > 1) for each in sorted(gone)]
    requested, others = list[str](), list[str]()
    for number, (was, now) in enumerate(sides):
        missing = _missing(was, now, [side for other, side in enumerate(sides) if other != number])
        asked_for = _requested(missing, was, request)
        for feature in missing:
            (requested if feature in asked_for else others).append(_in_words(feature))
    size_before, size_after = (
        sum(len("".join((each[side] or "").split())) for each in files.values()) for side in (0, 1)
    )
    if size_before and 3 * size_after <= 2 * size_before and (others or not requested):
        lost.append(f"{1 - size_after / size_before:.0%} of the file")
    return Losses(list(dict.fromkeys(requested)), list(dict.fromkeys(others + lost)))


def _missing(before: Features, after: Features, elsewhere: Sequence[tuple[Features, Features]]) -> list[Feature]:
    """Those that are not there with the same words, nor with the same action, nor reworded in their place."""
    gone, new = list(before.shown), list(after.shown)
    moved_to = [each for was, now in elsewhere for each in _without(now.shown, was.shown, lambda each: each.label)]
    new += moved_to
    for key in (lambda each: (each.label, each.action), lambda each: each.label, lambda each: each.action or id(each)):
        gone, new = _without(gone, new, key), _without(new, gone, key)
    strings = after.strings.union(*(now.strings for _, now in elsewhere))
    new_strings = strings - before.strings
    as_data = {each.label for each in after.shown} & {each.label for each in gone if each.is_part}
    gone = [each for each in gone if each.label not in new_strings and not (each.label in as_data and new_strings)]

    was, now = ([each.label for each in side.shown] for side in (before, after))
    for _, start, end, new_start, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        arrived = [each for each in after.shown[new_start:new_end] if each in new]
        left = [each for each in before.shown[start:end] if each in gone]
        for old in left:
            if twin := next((each for each in arrived if _may_be_reworded(old, each)), None):
                arrived.remove(twin)
                gone.remove(old)
    return gone


def _may_be_reworded(old: Feature, new: Feature) -> bool:
    """An icon, say, may be swapped for another. A control that does something else is a different one."""
    if (old.is_control or new.is_control) and (old.is_control, old.action) != (new.is_control, new.action):
        return False
    return old.is_part == new.is_part and (old.kind == new.kind or len(old.within) == len(new.within))


def _without(these: Sequence[Feature], those: Sequence[Feature], key: Callable[[Feature], Hashable]) -> list[Feature]:
    spare, left = Counter(map(key, those)), []
    for each in these:
        spare[key(each)] -= 1
        left += [each] * (spare[key(each)] < 0)
    return left


def _requested(missing: list[Feature], before: Features, request: str) -> list[Feature]:
    """Those that a clause on removing names, and all of a section that went whole and is named by its first."""
    clauses = [each for each in _CLAUSE_END.split(request) if _TAKES_AWAY.search(each) and not _NEGATED.search(each)]
    said = _words(" ".join(clauses))

    def is_named(text: str) -> bool:
        words = _words(text)
        return bool(words) and 2 * len(words & said) >= len(words)

    kept = {place for each in before.shown if each not in missing for place in each.within}
    named = set()
    for place in {place for each in missing for place in each.within} - kept:
        first = next(each for each in missing if place in each.within)
        if is_named(first.label) or is_named(first.titles[first.within.index(place)]):
            named.add(place)
    return [each for each in missing if is_named(each.label) or named.intersection(each.within)]


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in _WORD.findall(text) if len(word) > 1} - {
        "the",
        "and",
        "of",
        "to",
    }


def _in_words(feature: Feature) -> str:
    label = feature.label[:_LONGEST_LABEL] + "…" * (len(feature.label) > _LONGEST_LABEL)
    if feature.is_part:
        return label
    return f'the {"link" if feature.kind == "a" else feature.kind} "{label}"' if feature.is_control else f'"{label}"'
