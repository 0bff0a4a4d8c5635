"""Small .xlsx files."""

import io

import openpyxl


def xlsx(rows, change=lambda sheet: None):
    """A cell is its value, or a pair of that and its number format."""
    workbook = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value, number_format = cell if isinstance(cell, tuple) else (cell, None)
            written = workbook.active.cell(number, column, value)
            written.number_format = number_format or written.number_format
    change(workbook.active)
    workbook.save(file := io.BytesIO())
    return file.getvalue()
