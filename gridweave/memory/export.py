"""Recurring failures as Markdown, for an agent's instruction file."""

from collections.abc import Iterable

from gridweave.memory.protocol import Failure

_LONGEST_MESSAGE = 140
_LONGEST_LESSON = 300


def as_markdown(commonest: Iterable[Failure], limit: int) -> str:
    """Empty if no failure has both recurred and been fixed."""
    lines: dict[str, str] = {}
    for each in commonest:
        if each.count > 1 and each.lesson and not each.retired:
            message, lesson = _line(each.message, _LONGEST_MESSAGE).rstrip("."), _line(each.lesson, _LONGEST_LESSON)
            lines.setdefault(lesson, f"- {message} ({each.count:,} times). {lesson}\n")
    return "## Mistakes that recur here\n\n" + "".join(list(lines.values())[:limit]) if lines else ""


def _line(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
