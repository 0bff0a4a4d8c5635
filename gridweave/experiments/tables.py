"""Rows of a table, as spreadsheets save it: any separator, titles above the header, empty rows and columns."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest

from gridweave.errors import InputError
from gridweave.experiments.documents import Entries, place
from gridweave.experiments.workbooks import read_sheets

INPUT_COLUMNS = ("input", "task")
ROLES = ("input", "expected", "accept")
Columns = Mapping[str, str]
"""For some of `ROLES`, the name that a user's file has for that column."""
# A table of one column shows no separator. With the tab first, its commas and semicolons stay text.
SEPARATORS = "\t,;|"
NAMING_COLUMNS = "An experiment can name its own columns, as in `columns: {input: Message, expected: Label}`."
_TITLE_ROWS = 50
_REMARKS = ("# ", "sep=")

Lines = Iterable[tuple[int, list[str]]]
"""Rows of cells, each with its line in the file."""


@dataclass(frozen=True)
class Header:
    line: int
    cells: list[str]
    known: int
    """How many of its names have a role."""
    separator: str = ""

    @property
    def rank(self) -> tuple[int, int]:
        return self.known, -self.line


def column_name(typed: str) -> str:
    return " ".join(typed.replace("\ufeff", "").split()).lower()


def find_header(text: str, columns: Columns, separators: str = SEPARATORS) -> Header | None:
    """The first of the rows that name the tasks' column and the most other known ones."""
    headers = (header for each in separators for header in _headers(_top(text, each), columns, each))
    return max(headers, key=lambda each: each.rank, default=None)


def read_table(text: str, source: str, columns: Columns) -> Iterator[Entries]:
    if not (header := find_header(text, columns)):
        raise _no_header(source, columns, (_top(text, each) for each in SEPARATORS))
    return _entries(_rows(text, source, header.separator), header, source)


def read_workbook(data: bytes, source: str, columns: Columns) -> Iterator[Entries]:
    """Of its one sheet that has tasks."""
    sheets = {name: list(grid.items()) for name, grid in read_sheets(data, source).items() if grid}
    headers = {
        name: max(found, key=lambda each: each.rank)
        for name, rows in sheets.items()
        if (found := list(_headers(rows[:_TITLE_ROWS], columns)))
    }
    if not headers:
        raise _no_header(source, columns, (rows[:_TITLE_ROWS] for rows in sheets.values()))
    if len(headers) > 1:
        raise InputError(
            f"{source} has tasks on several sheets: {', '.join(headers)}. Hide all but one, or give each its own file."
        )
    [(name, header)] = headers.items()
    width = max(len(cells) for _, cells in sheets[name])
    padded = Header(header.line, header.cells + [""] * (width - len(header.cells)), header.known)
    return _entries(sheets[name], padded, source)


def _headers(top: list[tuple[int, list[str]]], columns: Columns, separator: str = "") -> Iterator[Header]:
    inputs = {columns["input"]} if "input" in columns else set(INPUT_COLUMNS)
    known = {*inputs, *ROLES, *columns.values()}
    for index, (line, cells) in enumerate(top):
        names = set(map(column_name, cells))
        if names & inputs and (len(names & known) > 1 or not _is_among_data(top, index, inputs)):
            yield Header(line, cells, len(names & known), separator)


def _is_among_data(top: list[tuple[int, list[str]]], index: int, inputs: set[str]) -> bool:
    """One known name may be a cell's value, as `Task` is in a column of issue types. Titles are narrower, or apart."""
    line, cells = top[index]
    above = [row for _, row in top[:index] if not row[0].startswith(_REMARKS)]
    if not any(_filled(row) >= _filled(cells) for row in above):
        return False
    below = top[index + 1 :]
    is_apart = _has_gap(top[index - 1], line) and bool(below) and not _has_gap(top[index], below[0][0])
    recurs = any(row != cells and inputs.intersection(map(column_name, row)) for _, row in below)
    return recurs or not is_apart


def _no_header(source: str, columns: Columns, readings: Iterable[Lines]) -> InputError:
    """The likely header is the first of the most rows that one reading makes equally wide."""
    alike = defaultdict(list)
    for reading, rows in enumerate(readings):
        for _, cells in rows:
            alike[reading, _filled(cells)].append(cells)
    likely = max(alike.values(), key=lambda rows: len(rows) * min(_filled(rows[0]), 2), default=[[]])[0]
    found = ", ".join(repr(cell.strip()) for cell in likely if cell.strip())[:200] or "none"
    wanted = f"`{columns['input']}`" if "input" in columns else "`input` (or `task`)"
    return InputError(
        f"{source} has no column {wanted}. Its columns are {found}. "
        "If those are a title, leave an empty row between it and the header.",
        hint=NAMING_COLUMNS,
    )


def _entries(rows: Lines, header: Header, source: str) -> Iterator[Entries]:
    names = [column_name(cell) for cell in header.cells]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f"{source} has two columns named `{twice}`.")
    named_width = max(index for index, name in enumerate(names, 1) if name)
    body = ((line, cells) for line, cells in rows if line > header.line)
    for (line, cells), (next_line, following) in pairwise(chain(body, [(0, [])])):
        ends_table = _has_gap((line, cells), next_line) or _repeats(header, following)
        if _repeats(header, cells) or (ends_table and _is_totals(cells)):
            continue
        if len(cells) > len(names) and _filled(cells[named_width:]):
            raise InputError(
                f"{place(source, line)} has {len(cells)} cells, but the header has {len(names)}. "
                f"Put text that holds {header.separator!r} in double quotes."
            )
        numbered = enumerate(zip_longest(names, cells, fillvalue=""), 1)
        row = Entries((name or f"column {n}", cell) for n, (name, cell) in numbered if name or cell.strip())
        row.line = line
        yield row


def _has_gap(row: tuple[int, list[str]], next_line: int) -> bool:
    """Whether an empty row, or the end, comes after it. In a text file, a cell may take several lines."""
    line, cells = row
    return next_line not in (line + 1, line + 1 + "".join(cells).count("\n"))


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _repeats(header: Header, cells: list[str]) -> bool:
    """Files that were joined have their header more than once. In a single column, `Input` under `input` is a task."""
    spelt = column_name if _filled(header.cells) > 1 else lambda cell: cell.replace("\ufeff", "").strip()
    return all(spelt(cell) == spelt(name) for cell, name in zip_longest(cells, header.cells, fillvalue=""))


def _is_totals(cells: list[str]) -> bool:
    """A spreadsheet's last row: the word Total, and then only numbers."""
    label, *others = (cell.strip().lower() for cell in cells if cell.strip())
    return label.rstrip(":") in ("total", "totals", "grand total") and not any(map(str.isalpha, "".join(others)))


def _top(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The rows among which the header must be, as far as this separator can read them."""
    top: list[tuple[int, list[str]]] = []
    with suppress(InputError):
        for row in islice(_rows(text[: 2**17], "", separator, strict=False), _TITLE_ROWS):
            top.append(row)
    return top


def _rows(text: str, source: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty. Unless it is strict, a quote that is never closed swallows the rows after it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if _filled(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        advice = 'A cell that starts with " must end with one, and write those inside it as "".'
        raise InputError(f"{place(source, line)}: {error}. {advice}") from None
