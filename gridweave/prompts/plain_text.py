"""Reads a plain-text prompt into rules, without loss: `read_prompt(text).text == text`."""

import re
from collections.abc import Iterator
from pathlib import Path

from gridweave import limits
from gridweave.errors import InputError
from gridweave.files import read_text
from gridweave.prompts.layout import MARK
from gridweave.prompts.rules import Origin, Prompt, Rule

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:(?:[-*+•]|\d{1,3}[.)])[ \t]+(?=\S))?")
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)*_`]{0,3}$")
_SECOND_HALF = re.compile(
    r"[*_]{0,2}(a|answer|assistant|explanation|label|output|reason|reply|response|why)[*_]{0,2}:", re.IGNORECASE
)
"""Of an example, as in `Input: …` and then `Output: …`."""
_SHORTEST_WRAPPED = 70


def read_prompt(text: str, origin: Origin = "user") -> Prompt:
    """A rule is a line or a list item with its wrapped continuation, a table, an example or a code block."""
    if len(text.encode()) > limits.PROMPT_BYTES:
        raise InputError(f"The prompt is longer than the limit of {limits.PROMPT_BYTES // 1024} KB.")
    rules, position = list[Rule](), 0
    for number, (start, end) in enumerate(_spans(text), 1):
        rules.append(Rule(id=f"r{number}", text=text[start:end], origin=origin, before=text[position:start]))
        position = end
    return Prompt(rules=tuple(rules), after=text[position:], issued=len(rules))


def read_prompt_text(path: Path) -> str:
    text = read_text(path, limits.PROMPT_BYTES).removeprefix("\ufeff")
    if not text.strip():
        raise InputError(f"The prompt file {path} is empty.")
    return text


def read_prompt_file(path: Path) -> Prompt:
    return read_prompt(read_prompt_text(path))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    fenced = _fenced_lines(text)
    start = end = last = 0
    previous, in_example, closes_examples = "", False, "</example>" in text
    for number, match in enumerate(_LINE.finditer(text)):
        line = match[0].rstrip()
        if not line:
            continue
        mark = line.strip() if number not in fenced and MARK.fullmatch(line.strip()) else None
        if mark and (mark == "</example>" or not in_example):
            previous, in_example = "", mark == "<example>" and closes_examples
            continue
        lead = _BULLET.match(line)
        assert lead is not None
        if number in fenced:
            continues = not fenced[number] or previous.endswith(":")
        else:
            adjacent = last == number - 1 and number - 1 not in fenced
            continues = adjacent and not lead[0].strip() and _goes_on(previous, line)
        if not (previous and (continues or in_example)):
            if end:
                yield start, end
            start = match.start() + lead.end()
        previous, last, end = line, number, match.start() + len(line)
    if end:
        yield start, end


def _goes_on(previous: str, line: str) -> bool:
    """Whether a line belongs to the one above. Many prompts have a rule on each line, so a paragraph is not enough."""
    if line[0] in "|>" and previous.startswith(line[0]):
        return True
    if line[0].isspace() or (":" in previous and _SECOND_HALF.match(line)):
        return True
    if _SENTENCE_END.search(previous):
        return False
    # A name may start a wrapped line, but a rule that merely lacks its full stop is followed by another that does.
    fills_line = len(previous) >= _SHORTEST_WRAPPED and previous[-1] != ":"
    return line[0].islower() or line[0] in ":]})" or (fills_line and (not line[0].isupper() or ". " in f"{line} "))


def _fenced_lines(text: str) -> dict[int, bool]:
    """The lines of code blocks, each with whether it opens its block."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().disable(["html_block", "inline"]).parse(text)
    blocks = [token.map for token in tokens if token.type == "fence"]
    return {line: line == block[0] for block in blocks if block for line in range(*block)}
