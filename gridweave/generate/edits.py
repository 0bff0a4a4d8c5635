"""Makes new code differ from the file that it replaces only where it has to."""

import re
from collections import Counter
from difflib import SequenceMatcher

from gridweave.check.code.source import BOM

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def in_style_of(original: str, code: str) -> str:
    """Untouched lines keep their bytes, and the others get the original's usual line end."""
    old, new = _lines(original), _lines(code)
    newline = Counter(end for _, end in old if end).most_common(1)[0][0] if any(end for _, end in old) else "\n"
    # A reply's blank lines at either end, and the spaces on any blank line, are not to be trusted.
    (start, end), (new_start, new_end) = _body(old), _body(new)
    body = [(text, newline) for text, _ in new[new_start:new_end]]
    was, now = ([text if text.strip() else "" for text, _ in each] for each in (old[start:end], body))
    for at, to, size in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks():
        body[to : to + size] = old[start + at : start + at + size]
    lines = [(text, ending or newline) for text, ending in (*old[:start], *body, *old[end:])]
    if lines and old and not old[-1][1]:
        lines[-1] = lines[-1][0], ""
    return BOM * original.startswith(BOM) + "".join(text + ending for text, ending in lines)


def _lines(text: str) -> list[tuple[str, str]]:
    return [each for each in _LINE.findall(text.removeprefix(BOM)) if any(each)]


def _body(lines: list[tuple[str, str]]) -> tuple[int, int]:
    filled = [number for number, (text, _) in enumerate(lines) if text.strip()]
    return (filled[0], filled[-1] + 1) if filled else (0, 0)
