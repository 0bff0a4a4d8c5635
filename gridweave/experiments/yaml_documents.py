"""YAML, read so that every value stays as it was typed. Text that YAML would silently cut short is refused."""

import os
import re
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from gridweave import limits
from gridweave.errors import InputError
from gridweave.experiments.documents import (
    TOO_DEEP,
    Entries,
    Unquoted,
    is_blank,
    parse_json,
    place,
    read_text,
    unique_entries,
)

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_UNCLEAR_HASH = re.compile(r"[ \t]+#\S| #")

IsSetting = Callable[[list[Any], str], bool]
"""Given the keys that lead to a value (None for a list) and the value: whether a # after it can only be a comment."""


def read_settings(path: Path) -> Any:
    """An experiment's file, whose only free text is its tasks and its prompt."""

    def is_setting(keys: list[Any], value: str) -> bool:
        if [str(key).lower() for key in keys] == ["prompt"]:
            return os.path.isfile(path.parent / value)  # noqa: PTH113 (Path.is_file raises for a long text)
        return None not in keys

    return parse_document(read_text(path), str(path), is_setting)


def parse_document(text: str, source: str, is_setting: IsSetting = lambda keys, value: False) -> Any:
    """YAML or JSON. A YAML parser alone would refuse JSON that is indented with tabs or has an escaped emoji."""
    try:
        return parse_json(text, source)
    except InputError:
        return _parse_yaml(text, source, is_setting)


@dataclass
class _Open:
    """A list or mapping whose end is yet to come."""

    start: Any
    size_before: int
    items: list[Any]

    @property
    def key(self) -> Any:
        """That whose value comes next, if any."""
        return self.items[-1] if isinstance(self.start, yaml.MappingStartEvent) and len(self.items) % 2 else None

    def close(self) -> Any:
        if isinstance(self.start, yaml.SequenceStartEvent):
            return self.items
        entries = unique_entries(list(zip(self.items[::2], self.items[1::2], strict=True)))
        merged = entries["<<"] if isinstance(entries.get("<<"), list) else [entries.get("<<")]
        if all(isinstance(each, dict) for each in merged):
            del entries["<<"]
            entries = Entries(ChainMap(entries, *merged))
        entries.line = self.start.start_mark.line + 1
        return entries


def _parse_yaml(text: str, source: str, is_setting: IsSetting) -> Any:
    """Built from the parser's events, so that a file past a limit is refused before it is expanded."""
    stack, anchors, size, line = [_Open(None, 0, [])], dict[str, tuple[Any, int]](), 0, 1
    lines, unused_anchors = _LINE_BREAK.split(text), dict[str, int]()
    allowed = min(limits.FILE_BYTES, 2**20 + 20 * len(text))
    try:
        for event in yaml.parse(text, Loader=yaml.CBaseLoader):
            line = event.start_mark.line + 1 if event.start_mark else line
            value: Any
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(event, size, []))
                size += 1
                if len(stack) > limits.NESTING + 1:
                    raise ValueError(TOO_DEEP)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                closed = stack.pop()
                value, anchor, size_before = closed.close(), closed.start.anchor, closed.size_before
            elif isinstance(event, yaml.ScalarEvent):
                if event.tag and not event.tag.startswith("tag:yaml.org"):
                    raise ValueError("put a value that starts with ! in quotes")
                if not event.style:
                    _refuse_cut_at_comma(event, stack[-1], lines)
                    path = [each.key for each in stack[1:]]
                    if not is_setting(path, event.value):
                        _refuse_cut_at_hash(event, stack[-1], lines)
                    if event.anchor:
                        unused_anchors[event.anchor] = line
                value, anchor, size_before = event.value if event.style else Unquoted(event.value), event.anchor, size
                size += len(value) + 1
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise ValueError(f"*{event.anchor} names no anchor; put a value that starts with * in quotes")
                (value, expanded), anchor = anchors[event.anchor], None
                unused_anchors.pop(event.anchor, None)
                size += expanded
                if size > allowed:
                    raise ValueError("its aliases expand past the limit of 20 times the file's size")
            else:
                continue
            if anchor:
                anchors[anchor] = value, size - size_before
            stack[-1].items.append(value)
            if len(stack[-1].items) > limits.TASKS:
                raise ValueError(f"a list has more than the limit of {limits.TASKS:,} tasks")
    except yaml.MarkedYAMLError as error:
        where = place(source, error.problem_mark.line + 1 if error.problem_mark else line)
        advice = "Indent with spaces, and put text that holds a colon in quotes."
        raise InputError(f"{where}: not valid YAML: {error.problem}. {advice}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{place(source, line)}: {str(error).splitlines()[0]}.") from None
    for name, line in unused_anchors.items():
        raise InputError(f"{place(source, line)}: &{name} would be dropped. Put a value that starts with & in quotes.")
    documents = [each for each in stack[0].items if not is_blank(each)]
    if len(documents) > 1:
        raise InputError(f"{source} holds several YAML documents. Remove the --- between them.")
    return documents[0] if documents else None


def _refuse_cut_at_comma(event: Any, parent: _Open, lines: list[str]) -> None:
    """In `{input: Cold soup, rude staff}`, what follows the comma is a key without a colon."""
    if event.value or parent.key is None or not parent.start.flow_style:
        return
    mark = event.start_mark
    if not "".join(lines[mark.line : mark.line + 1])[: mark.column].rstrip().endswith(":"):
        raise ValueError(
            f"{str(parent.key)[:80]!r} is cut off, since a comma ends a value between {{ and }}. "
            "Put text that holds a comma in quotes"
        )


def _refuse_cut_at_hash(event: Any, parent: _Open, lines: list[str]) -> None:
    """In `see: Order #1042`, YAML takes #1042 for a comment. So it does where such text wraps onto the next line."""
    mark = event.end_mark
    own, following = (*lines[mark.line : mark.line + 2], "", "")[:2]
    rest = own[mark.column :]
    indent = parent.start.start_mark.column if parent.start else 0
    wraps = event.value and not rest.strip() and re.match(rf" {{{indent + 1},}}#\w", following)
    if wraps or _UNCLEAR_HASH.match(rest):
        raise ValueError(
            f"YAML drops {(following if wraps else rest).strip()[:80]!r} as a comment. If it is part of the text, "
            "put the text in quotes. If it is a comment, put two spaces before the # and one after it"
        )
