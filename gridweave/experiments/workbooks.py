"""The sheets of an .xlsx file, with each cell as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import iterparse

from gridweave import limits
from gridweave.errors import InputError
from gridweave.experiments.documents import plain

_UNPACKED_BYTES = 4 * limits.FILE_BYTES
_MOST_CELLS = 50 * limits.TASKS
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_PLAIN_FORMAT = re.compile(r"(0+)(?:\.(0+))?")
_LITERALS = re.compile(r'"[^"]*"|\\.')

Grid = dict[int, list[str]]
"""Rows by their number. Empty ones are left out."""


def read_sheets(data: bytes, source: str) -> dict[str, Grid]:
    """Those that are not hidden, by name."""
    import openpyxl

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED_BYTES:
            raise InputError(f"{source} unpacks to more than the limit of {_UNPACKED_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about features that saving it would lose
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [each for each in workbook.worksheets if each.sheet_state == "visible"]
            return {sheet.title: _grid(sheet, f"{source}, sheet {sheet.title}") for sheet in shown}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own parsing through.
        raise InputError(
            f"{source} cannot be read as an .xlsx workbook ({error}). Save it again as .xlsx, without a password."
        ) from error


def _grid(sheet: Any, source: str) -> Grid:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some writers state a wrong size.
    grid, cells = Grid(), 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            raise InputError(f"{source} has more than the limit of {_MOST_CELLS:,} cells.")
        texts = [plain(unescape(_text(cell.value, cell.number_format or ""))) for cell in row]
        if any(texts):
            grid[number] = texts
    for column, first, last in _merges(sheet, source):
        shared = grid.get(first, [])[column : column + 1]
        for number in range(first + 1, min(last, first + limits.TASKS) + 1) if shared else ():
            if below := grid.get(number):
                below += [""] * (column - len(below))
                below[column : column + 1] = shared
    return grid


def _merges(sheet: Any, source: str) -> Iterator[tuple[int, int, int]]:
    """The column and rows of each merged cell, whose text holds for all its rows. Refuses a formula without a result.

    A read-only sheet tells of neither, and the other kind makes an object of every cell that a merge covers.
    """
    from openpyxl.worksheet.cell_range import CellRange

    with sheet._get_source() as xml:
        for _, element in iterparse(xml):
            if element.tag == f"{_MAIN}mergeCell":
                merged = CellRange(element.attrib["ref"])
                yield merged.min_col - 1, merged.min_row, merged.max_row
            elif element.tag == f"{_MAIN}row":
                for cell in element.iterfind(f"*[{_MAIN}f]"):
                    if not cell.findtext(f"{_MAIN}v") and cell.get("t") not in ("str", "inlineStr"):
                        raise InputError(
                            f"{source}: the formula in {cell.get('r')} was never calculated. "
                            "Open the file in a spreadsheet, and save it."
                        )
                element.clear()


def _text(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, _LITERALS.sub("", number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _number(value: float, number_format: str) -> str:
    """With the zeros and the percent sign that the sheet shows, as in 096, 1.10 and 25%. It is never rounded."""
    percent = "%" * ("%" in number_format)
    # A spreadsheet keeps 15 digits, and the rest is binary noise.
    exact = Decimal(value if isinstance(value, int) else f"{value:.15g}").scaleb(2 if percent else 0)
    whole, _, fraction = f"{abs(exact):f}".partition(".")
    if zeros := _PLAIN_FORMAT.fullmatch(number_format.removesuffix("%")):
        whole, fraction = whole.zfill(len(zeros[1])), fraction.ljust(len(zeros[2] or ""), "0")
    return f"{'-' * (exact < 0)}{whole}{'.' * bool(fraction)}{fraction}{percent}"
