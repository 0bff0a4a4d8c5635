"""Rows of a table, as spreadsheets save it: any separator, titles above the header, empty rows and columns."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest

from gridweave.errors import InputError
from gridweave.experiments.documents import Entries, place

INPUT_COLUMNS = ("input", "task")
ROLES = ("input", "expected", "accept")
Columns = Mapping[str, str]
"""For some of `ROLES`, the name that a user's file has for that column."""
# A table of one column shows no separator. With the tab first, its commas and semicolons stay text.
SEPARATORS = "\t,;|"
NAMING_COLUMNS = "An experiment can name its own columns, as in `columns: {input: Message, expected: Label}`."
_TITLE_ROWS = 50


@dataclass(frozen=True)
class Header:
    separator: str
    row: int
    names: list[str]


def column_name(typed: str) -> str:
    return " ".join(typed.replace("\ufeff", "").split()).lower()


def find_header(text: str, columns: Columns, separators: str = SEPARATORS) -> Header | None:
    """The first of the rows that name the tasks' column and the most other known ones."""
    inputs = {columns["input"]} if "input" in columns else set(INPUT_COLUMNS)
    known = {*inputs, *ROLES, *columns.values()}
    headers = []
    for separator in separators:
        rows = csv.reader(io.StringIO(text[: 2**17]), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(rows, _TITLE_ROWS)):
                names = [column_name(cell) for cell in cells]
                if inputs.intersection(names):
                    headers.append(Header(separator, number, names))
    return max(headers, key=lambda each: (len(known.intersection(each.names)), -each.row), default=None)


def read_table(text: str, source: str, columns: Columns) -> Iterator[Entries]:
    header = find_header(text, columns)
    if header is None:
        first = text.strip().partition("\n")[0][:100]
        wanted = f"`{columns['input']}`" if "input" in columns else "`input` (or `task`)"
        raise InputError(f"{source} has no column {wanted}. Its first row is {first!r}. {NAMING_COLUMNS}")
    named = [name for name in header.names if name]
    if len(set(named)) < len(named):
        twice = next(name for name in named if named.count(name) > 1)
        raise InputError(f"{source} has two columns named `{twice}`.")
    for line, cells in islice(_rows(text, source, header.separator), header.row + 1, None):
        if not "".join(cells).strip() or _repeats(header, cells) or _is_totals(cells):
            continue
        if "".join(cells[len(header.names) :]).strip():
            raise InputError(
                f"{place(source, line)} has {len(cells)} cells, but the header has {len(header.names)}. "
                f"Put text that holds {header.separator!r} in double quotes."
            )
        row = Entries((name, cell) for name, cell in zip_longest(header.names, cells, fillvalue="") if name)
        row.line = line
        yield row


def _repeats(header: Header, cells: list[str]) -> bool:
    """Files that were joined have their header more than once."""
    return all(column_name(cell) == name for cell, name in zip_longest(cells, header.names, fillvalue=""))


def _is_totals(cells: list[str]) -> bool:
    """A spreadsheet's last row: the word Total, and then only numbers."""
    label, *others = (cell.strip().lower() for cell in cells if cell.strip())
    return label.rstrip(":") in ("total", "totals", "grand total") and not any(map(str.isalpha, "".join(others)))


def _rows(text: str, source: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        advice = 'A cell that starts with " must end with one, and write those inside it as "".'
        raise InputError(f"{place(source, line)}: {error}. {advice}") from None
