"""Refuses expected answers that no reply could match, or that a judge would misread."""

import re
import unicodedata

from gridweave.errors import InputError
from gridweave.experiments.numbers import DECIMAL_COMMA, stated_number
from gridweave.experiments.tables import NAMING_COLUMNS
from gridweave.experiments.task_files import Row, refuse_unused_steps

_SPREADSHEET_ERROR = re.compile(r"#(N/A|(DIV/0|NULL|NUM|REF|VALUE|SPILL|ERROR)!|NAME\?)")
_ACCOUNTING_MINUS = re.compile(r"\W*\([^()]*\d[^()]*\)\W*|.*\d ?[-−]")
_THOUSANDS_OR_DECIMAL = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")


def check_answers(rows: list[Row], judge: str) -> None:
    if judge == "component":
        refuse_unused_steps(rows)
    if judge not in ("math", "json_label"):
        return
    first_places: dict[str, str] = {}
    for row in rows:
        if row.task.expected is None:
            others = ", ".join(row.task.fields)[:200]
            advice = f" Its other columns are {others}." if others else ""
            raise InputError(
                f"{row.where}: `expected` is missing or empty, and the {judge} judge needs it.{advice}",
                hint=NAMING_COLUMNS if others else "",
            )
        if _SPREADSHEET_ERROR.fullmatch(row.task.expected):
            raise InputError(f"{row.where}: `expected` is the spreadsheet error {row.task.expected}.")
        first_places.setdefault(row.task.expected, row.where)
    (_check_numbers if judge == "math" else _check_labels)(first_places)


def _check_labels(places: dict[str, str]) -> None:
    spellings: dict[str, str] = {}
    for label, where in places.items():
        other = spellings.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip("."), label)
        if other != label:
            raise InputError(
                f"{where} has the label {label[:80]!r}, and {places[other]} has {other[:80]!r}. "
                "A reply must match exactly, so spell each label one way."
            )


def _check_numbers(places: dict[str, str]) -> None:
    with_comma = next(filter(DECIMAL_COMMA.search, places), None)
    for answer, where in places.items():
        if stated_number(answer) is None:
            raise InputError(f"{where}: `expected` is {answer[:80]!r}, but the math judge needs one number.")
        if _ACCOUNTING_MINUS.fullmatch(answer):
            raise InputError(f"{where}: `expected` {answer!r} may be negative. Write it plainly, as in -7 or 7.")
        if with_comma and _THOUSANDS_OR_DECIMAL.fullmatch(answer):
            raise InputError(
                f"{where}: `expected` {answer!r} could be thousands or a decimal, since {with_comma!r} has a decimal "
                "comma. Write the answers with a decimal point and no thousands separator."
            )
