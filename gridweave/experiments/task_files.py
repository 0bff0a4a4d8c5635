"""Tasks, from a file of any supported kind or from a list."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import Base64Bytes, ConfigDict, model_validator

from gridweave import limits
from gridweave.errors import InputError
from gridweave.experiments.documents import Entries, as_pasted, as_text, decode_text, is_blank, parse_json, place
from gridweave.experiments.protocol import Task
from gridweave.experiments.step_files import parse_steps, resembles_steps, steps_from
from gridweave.experiments.tables import INPUT_COLUMNS, Columns, column_name, find_header, read_table, read_workbook
from gridweave.experiments.yaml_documents import parse_document
from gridweave.files import read_bytes
from gridweave.record import Record

_Format = Literal["csv", "tsv", "xlsx", "jsonl", "ndjson", "json", "yaml", "yml", "txt"]
_SUFFIXES = tuple(f".{each}" for each in get_args(_Format))
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Row:
    """A task, with the place to name in an error about it."""

    task: Task
    where: str
    has_accept: bool = True
    """Whether it has that column, even if empty."""


class TaskFile(Record):
    """The contents of a file of tasks, for a request, which cannot name one. Give `text` or `base64`."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    base64: Base64Bytes | None = None
    format: _Format
    name: str | None = None
    """The file's name, after which an experiment without a `name` is called."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("give either `text` or `base64`")
        if self.format == "xlsx" and self.base64 is None:
            raise ValueError("an .xlsx file is sent as `base64`")
        return self

    def rows(self, source: str, columns: Columns) -> list[Row]:
        source = self.name or source
        if self.base64 is not None:
            return _rows_in_bytes(self.base64, f".{self.format}", source, columns)
        return _rows_in_text(as_pasted(self.text or ""), f".{self.format}", source, columns)


def read_tasks(path: str | Path) -> list[Task]:
    """The component tasks of a file. Only a task's text is required."""
    rows = read_rows(Path(path), {})
    if not rows:
        raise InputError(f"{path} holds no tasks.")
    refuse_unused_steps(rows)
    return [row.task for row in rows]


def refuse_unused_steps(rows: Iterable[Row]) -> None:
    """Under another heading they would not run, and any component would pass. Prose there can only be named."""
    unused: dict[str, str] = {}
    for row in rows:
        others = {} if row.has_accept else {"expected": row.task.expected or "", **row.task.fields}
        if name := next((name for name, text in others.items() if resembles_steps(text)), None):
            raise InputError(
                f"{row.where}: `{name}` holds acceptance steps, which would not be used. Name it `accept`, or "
                "give it as the column of steps. If they are no steps, add an empty `accept`.",
                hint=f"In an experiment, that is `columns: {{accept: {name}}}`.",
            )
        unused |= {f"`{name}`": text for name, text in others.items() if text}
    if unused:
        message = "Not used: %s. A task without steps under `accept` passes if its component runs."
        logging.getLogger(__name__).warning(message, ", ".join(unused)[:200])


def read_rows(path: Path, columns: Columns) -> list[Row]:
    suffix = path.suffix.lower()
    if suffix and suffix not in _SUFFIXES:
        raise InputError(f"Cannot read tasks from {path}. Save it as one of {', '.join(_SUFFIXES)}.")
    return _rows_in_bytes(read_bytes(path, limits.FILE_BYTES), suffix, str(path), columns)


def _rows_in_bytes(data: bytes, suffix: str, source: str, columns: Columns) -> list[Row]:
    if suffix == ".xlsx":
        return rows_from(read_workbook(data, source, columns), source, columns)
    return _rows_in_text(decode_text(data, source), suffix, source, columns)


def _rows_in_text(text: str, suffix: str, source: str, columns: Columns) -> list[Row]:
    return rows_from(_items(text, suffix, source, columns), source, columns) if text.strip() else []


def _items(text: str, suffix: str, source: str, columns: Columns) -> Iterable[object]:
    if suffix in (".yaml", ".yml"):
        return _listed(parse_document(text, source), source)
    if suffix in (".json", ".jsonl", ".ndjson"):
        # Exports give either form either name.
        is_lines = re.match(r"\s*\{.*\} *\n\s*\{", text) if suffix == ".json" else not text.lstrip().startswith("[")
        return _json_lines(text, source) if is_lines else _listed(parse_json(text, source), source)
    if suffix in (".csv", ".tsv") or _is_table(text, columns):
        return read_table(text, source, columns)
    return (_on_line(line, number) for number, line in _lines(text))


def _is_table(text: str, columns: Columns) -> bool:
    """Spreadsheets save tab-separated text as .txt. In a plain list, only the first line can be a heading."""
    top = list(islice(_lines(text), 2))
    if header := find_header(text, columns, "\t"):
        return len(header.cells) > 1 or header.line == top[0][0]
    return len(top) > 1 and all("\t" in line for _, line in top)


def rows_from(items: Iterable[object], source: str, columns: Columns) -> list[Row]:
    """Each item is a task's text, a mapping of its columns, or a `Task`."""
    rows = []
    for number, item in enumerate(items, 1):
        if number > limits.TASKS:
            raise InputError(f"{source} has more than the limit of {limits.TASKS:,} tasks.")
        if not is_blank(item):
            line = item.line if isinstance(item, Entries) else None
            where = place(source, line) if line else f"{source}, task {number}"
            rows.append(Row(item, where) if isinstance(item, Task) else _row(item, where, columns))
    return rows


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line.strip()) for number, line in enumerate(io.StringIO(text), 1) if line.strip())


def _json_lines(text: str, source: str) -> Iterator[object]:
    for number, line in _lines(text):
        yield _on_line(parse_json(line.removeprefix("\ufeff"), source, number), number)


def _on_line(item: object, line: int) -> object:
    entries = Entries(input=item) if isinstance(item, str) else item
    if isinstance(entries, Entries):
        entries.line = line
    return entries


def _listed(document: object, source: str) -> list[object]:
    tasks = document.get("tasks") if isinstance(document, dict) else document or []
    if not isinstance(tasks, list):
        raise InputError(f"{source} must hold a list of tasks, bare or under the key `tasks`.")
    return tasks


def _row(item: object, where: str, named: Columns) -> Row:
    if isinstance(item, list):
        raise InputError(f"{where}: a task is text, or has an `input`. This is a list.")
    given = item if isinstance(item, dict) else {"input": item}
    columns = {column_name(str(name)): value for name, value in given.items()}
    if len(columns) < len(given):
        raise InputError(f"{where}: two of its keys differ only in case or spacing.")
    for role, own_name in named.items():
        if own_name in columns:
            columns[role] = columns.pop(own_name)
        elif role not in columns:
            raise InputError(f"{where}: `{own_name}` is missing, which `columns` gives for `{role}`.")
    name = next((each for each in INPUT_COLUMNS if each in columns), None)
    if name is None:
        found = ", ".join(map(repr, columns))[:200] or "nothing"
        raise InputError(f"{where}: `input` is missing; it has {found}. Put a task that holds a colon in quotes.")
    typed = columns.pop(name)
    if isinstance(typed, dict | list):
        raise InputError(f"{where}: `{name}` must be text. Put it in quotes.")
    text = as_text(typed).strip()
    if not text:
        raise InputError(f"{where}: `{name}` is empty.")
    if _SURROGATE.search(text):
        raise InputError(f"{where}: the task holds half of a character, as when an emoji is cut in two.")
    if "\0" in text:
        raise InputError(f"{where}: the task holds a NUL character.")
    if len(text.encode()) > limits.TASK_BYTES:
        raise InputError(f"{where}: the task is longer than the limit of {limits.TASK_BYTES // 1024} KB.")
    has_accept = "accept" in columns
    accept, source = columns.pop("accept", None) or None, f"{where}, accept"
    task = Task(
        input=text,
        expected=as_text(columns.pop("expected", None)).strip() or None,
        accept=parse_steps(accept, source) if isinstance(accept, str) else steps_from(accept, source),
        fields={name: as_text(value).strip() for name, value in columns.items()},
    )
    return Row(task, where, has_accept)
