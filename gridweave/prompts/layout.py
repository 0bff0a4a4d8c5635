"""What stands between a prompt's rules: white space, bullets, and marks such as headings, rulers and XML tags."""

import re
from collections.abc import Sequence

MARK = re.compile(r"#{1,6}[ \t][^\r\n]*|[-=*_]{3,}|</?[A-Za-z_][\w-]*(?: [\w-]+=\"[^\"\r\n]*\")*>")
_AT_MARKS = re.compile(f"({MARK.pattern})")


def marks(layout: str) -> list[str]:
    return MARK.findall(layout)


def split_bullet(layout: str) -> tuple[str, str]:
    """Its whole lines, and what begins the rule's own line."""
    cut = max(layout.rfind("\n"), layout.rfind("\r")) + 1
    return layout[:cut], layout[cut:]


def closed_up(layouts: Sequence[str], *, ends_prompt: bool = False) -> str:
    """One layout in place of several, once the rules between them are gone. A section left empty goes too."""
    parts = [""]  # white space and marks in turn
    for layout in layouts:
        gap, *rest = _AT_MARKS.split(layout)
        if rest or len(parts) == 1:
            parts[-1] = max(parts[-1], gap, key=len)
        for mark, after in zip(rest[::2], rest[1::2], strict=True):
            while len(parts) > 1 and _ends_section(mark, parts[-2]):
                del parts[-2:]
            if len(parts) > 1 and mark.startswith("</") and _opens(parts[-2]) == mark[2:-1]:
                del parts[-2:]
                parts[-1] = max(parts[-1], after, key=len)
            else:
                parts += [mark, after]
    while ends_prompt and len(parts) > 1 and not parts[-2].startswith("<"):
        del parts[-2:]
    if ends_prompt:
        parts[-1] = layouts[-1][len(layouts[-1].rstrip()) :]
    return "".join(parts)


def _ends_section(mark: str, heading: str) -> bool:
    return _depth(heading) > 0 and (mark.startswith("</") or 0 < _depth(mark) <= _depth(heading))


def _depth(mark: str) -> int:
    """A heading's level, or 0."""
    return len(mark) - len(mark.lstrip("#"))


def _opens(mark: str) -> str | None:
    """An opening tag's name."""
    return tag[1] if (tag := re.match(r"<([\w-]+)", mark)) else None
