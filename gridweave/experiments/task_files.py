"""Tasks, from a file of any supported kind or from a list."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from gridweave import limits
from gridweave.errors import InputError
from gridweave.experiments.documents import Entries, as_text, is_blank, parse_document, parse_json, place, read_text
from gridweave.experiments.protocol import Task
from gridweave.experiments.step_files import parse_steps, steps_from
from gridweave.experiments.tables import INPUT_COLUMNS, Columns, column_name, find_header, read_table

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".yaml", ".yml", ".txt")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Row:
    """A task, with the place to name in an error about it."""

    task: Task
    where: str


def read_tasks(path: str | Path) -> list[Task]:
    """The tasks of a file. Only a task's text is required."""
    rows = read_rows(Path(path), {})
    if not rows:
        raise InputError(f"{path} holds no tasks.")
    return [row.task for row in rows]


def read_rows(path: Path, columns: Columns) -> list[Row]:
    suffix = path.suffix.lower()
    if suffix and suffix not in _SUFFIXES:
        raise InputError(f"Cannot read tasks from {path}. Save it as one of {', '.join(_SUFFIXES)}.")
    return parse_rows(read_text(path), suffix, str(path), columns)


def parse_rows(text: str, suffix: str, source: str, columns: Columns) -> list[Row]:
    return rows_from(_items(text, suffix, source, columns), source, columns) if text.strip() else []


def _items(text: str, suffix: str, source: str, columns: Columns) -> Iterable[object]:
    if suffix in (".yaml", ".yml"):
        return _listed(parse_document(text, source), source)
    if suffix in (".json", ".jsonl", ".ndjson"):
        # Exports give either form either name.
        is_lines = re.match(r"\s*\{.*\} *\n\s*\{", text) if suffix == ".json" else not text.lstrip().startswith("[")
        return _json_lines(text, source) if is_lines else _listed(parse_json(text, source), source)
    # Spreadsheets save tab-separated text as .txt.
    if suffix in (".csv", ".tsv") or find_header(text, columns, "\t"):
        return read_table(text, source, columns)
    return (_on_line(line, number) for number, line in _lines(text))


def rows_from(items: Iterable[object], source: str, columns: Columns) -> list[Row]:
    """Each item is a task's text, a mapping of its columns, or a `Task`."""
    rows = []
    for number, item in enumerate(items, 1):
        if number > limits.TASKS:
            raise InputError(f"{source} has more than the limit of {limits.TASKS:,} tasks.")
        if not is_blank(item):
            line = item.line if isinstance(item, Entries) else None
            where = place(source, line) if line else f"{source}, task {number}"
            rows.append(Row(item if isinstance(item, Task) else _task(item, where, columns), where))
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


def _task(item: object, where: str, named: Columns) -> Task:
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
    if "accept" not in columns and (misspelt := next(filter(_resembles_accept, columns), None)):
        raise InputError(f"{where}: unknown key `{misspelt}`. Acceptance steps go under `accept`.")
    accept, source = columns.pop("accept", None) or None, f"{where}, accept"
    return Task(
        input=text,
        expected=as_text(columns.pop("expected", None)).strip() or None,
        accept=parse_steps(accept, source) if isinstance(accept, str) else steps_from(accept, source),
        fields={name: as_text(value).strip() for name, value in columns.items()},
    )


@lru_cache(maxsize=1024)
def _resembles_accept(column: str) -> bool:
    """Taken for a further column, a misspelt `accept` would let every component pass."""
    return SequenceMatcher(None, column[:100], "accept").ratio() >= 0.75
