"""Compares text as a person reads it: in any letter case, by whole words, and numbers by their value."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from gridweave.check.browser.snapshots import Control

Token = str | Decimal

_LOOK_ALIKES = str.maketrans("−–—‐‑’‘“”✕✖", "-----''\"\"××", "\ufe0f\u200b\u00ad")
# Scripts that put no space between words are compared a character at a time.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"""
    (?P<sign>(?<![\w)%])-(?=[$€£¥₹]?\.?\d))?
    (?P<currency>[$€£¥₹])?
    (?P<number>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)
    | (?P<word>[^\W\d_{_UNSPACED}]+)
    | \S
    """,
    re.VERBOSE,
)
_PUNCTUATION = set(":;,.!?'\"()[]·•|*_")
_CURRENCIES = set("$€£¥₹")
_ENDINGS = ("s", "es", "d", "ed")
# What people call a button that shows only an icon, and the icons that they may mean.
_ICON_NAMES = {
    "+": ("plus",),
    "-": ("minus",),
    "×": ("x",),
    "<": ("chevron left",),
    ">": ("chevron right",),
    "add": ("plus",),
    "close": ("x",),
    "delete": ("trash",),
    "edit": ("pencil", "pen"),
    "next": ("chevron right", "arrow right"),
    "previous": ("chevron left", "arrow left"),
    "remove": ("trash", "x"),
    "reset": ("rotate ccw",),
}


@lru_cache(maxsize=256)
def _tokens(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES)).casefold()):
        if found["number"]:
            number = Decimal(found["number"].replace(",", ""))
            tokens += [*(found["currency"] or ""), -number if found["sign"] else number]
        else:
            tokens.append(found[0])
    return tuple(tokens)


def _ignored(wanted: str) -> set[str]:
    """Punctuation counts only if nothing else is wanted, and a currency sign only if one is."""
    sought = _tokens(wanted)
    ignored = _PUNCTUATION if set(sought) - _PUNCTUATION else set()
    return ignored if _CURRENCIES & set(sought) else ignored | _CURRENCIES


def _comparable(wanted: str, text: str) -> tuple[list[Token], list[Token]]:
    sought, ignored = _tokens(wanted), _ignored(wanted)
    return [each for each in sought if each not in ignored], [each for each in _tokens(text) if each not in ignored]


def contains(text: str, wanted: str, *, inflected: bool = False) -> bool:
    """With `inflected`, the last word may have an ending: "item" is then found in "3 items"."""
    return bool(places(text, wanted, inflected=inflected))


def places(text: str, wanted: str, *, inflected: bool = False) -> list[int]:
    """Where each occurrence ends, counted in words and signs. Places compare, whatever was wanted."""
    sought, shown = _comparable(wanted, text)
    if not sought:
        return []
    *start, last = sought
    ends = {last, *(f"{last}{ending}" for ending in _ENDINGS if inflected and isinstance(last, str) and len(last) > 2)}
    found = [at for at in range(len(start), len(shown)) if shown[at] in ends and shown[at - len(start) : at] == start]
    if not found:
        return []
    ignored = _ignored(wanted)
    kept = [at for at, each in enumerate(_tokens(text)) if each not in ignored]
    return [kept[at] for at in found]


def equals(text: str, wanted: str) -> bool:
    sought, shown = _comparable(wanted, text)
    return bool(sought) and sought == shown


def closeness(names: Sequence[str], wanted: str) -> tuple[int, int] | None:
    """Lower is closer: an equal name, then the shortest name that holds what is wanted."""
    if any(equals(name, wanted) for name in names):
        return (0, 0)
    lengths = [len(name) for name in names if contains(name, wanted, inflected=True)]
    return (1, min(lengths)) if lengths else None


def named(controls: Sequence[Control], wanted: str) -> list[Control]:
    """Those that a person would take to be meant, all equally well, in the order of the page."""
    icons = _ICON_NAMES.get(wanted.strip().translate(_LOOK_ALIKES).casefold(), ())
    ranked = []
    for control in controls:
        by_name = closeness(control.names, wanted)
        nicknames = [_words(each) for each in control.nicknames]
        by_nickname = closeness(nicknames, wanted)
        ranks = [(by_name[0], 0, by_name[1])] if by_name else []
        ranks += [(by_nickname[0] + (1 if control.names else 0), 1, by_nickname[1])] if by_nickname else []
        # A word for an icon is a last resort, and only for a control that has no words of its own.
        if any(closeness(nicknames, icon) for icon in icons) and not (control.names and wanted.isalpha()):
            ranks.append((2 if wanted.isalpha() else 1 if control.names else 0, 1, 0))
        if ranks:
            ranked.append((min(ranks), control))
    # Of names that only hold what is wanted, the shortest comes first, but all are candidates.
    ranked.sort(key=lambda each: each[0])
    return [control for rank, control in ranked if rank[:2] == ranked[0][0][:2]]


def _words(identifier: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])-(?=[a-z])", " ", identifier)
