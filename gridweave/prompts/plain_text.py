"""Reads a plain-text prompt into rules, without loss: `read_prompt(text).text == text`."""

import re
from collections.abc import Iterator
from pathlib import Path

from gridweave import limits
from gridweave.errors import InputError
from gridweave.files import read_text
from gridweave.prompts.rules import Origin, Prompt, Rule

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:(?:[-*+•]|\d{1,3}[.)])[ \t]+(?=\S))?")
# Structure rather than instruction: a heading, a ruler, or an XML tag on a line of its own.
_LAYOUT = re.compile(r"\s*(#{1,6}\s.*|[-=*_]{3,}|</?[a-z_][\w-]*>)?\s*")


def read_prompt(text: str, origin: Origin = "user") -> Prompt:
    """A rule is a line or a list item, with its wrapped continuation and any code block that it introduces."""
    if len(text.encode()) > limits.PROMPT_BYTES:
        raise InputError(f"The prompt is longer than the limit of {limits.PROMPT_BYTES // 1024} KB.")
    rules, position = list[Rule](), 0
    for number, (start, end) in enumerate(_spans(text), 1):
        rules.append(Rule(id=f"r{number}", text=text[start:end], origin=origin, before=text[position:start]))
        position = end
    return Prompt(rules=tuple(rules), after=text[position:], issued=len(rules))


def read_prompt_text(path: Path) -> str:
    return read_text(path, limits.PROMPT_BYTES).removeprefix("\ufeff")


def read_prompt_file(path: Path) -> Prompt:
    return read_prompt(read_prompt_text(path))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    fenced = _fenced_lines(text)
    start = end = 0
    for number, match in enumerate(_LINE.finditer(text)):
        line = match[0]
        if not line.strip() or (number not in fenced and _LAYOUT.fullmatch(line)):
            continue
        lead = _BULLET.match(line)
        assert lead is not None
        gap = text[end : match.start()]
        if number in fenced:
            continues = not fenced[number] or (text.endswith(":", start, end) and not gap.strip())
        else:
            wrapped = line[0].isspace() or (line[0].islower() and not text.endswith((".", "!", "?"), start, end))
            adjacent = gap.count("\n") == 1 and number - 1 not in fenced
            continues = wrapped and adjacent and not lead[0].strip()
        if not (continues and end):
            if end:
                yield start, end
            start = match.start() + lead.end()
        end = match.start() + len(line.rstrip())
    if end:
        yield start, end


def _fenced_lines(text: str) -> dict[int, bool]:
    """The lines of code blocks, each with whether it opens its block."""
    from markdown_it import MarkdownIt

    blocks = [token.map for token in MarkdownIt().disable("html_block").parse(text) if token.type == "fence"]
    return {line: line == block[0] for block in blocks if block for line in range(*block)}
