"""Changes as one page that needs no other file, and runs no script."""

import base64
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridweave.check.changes.result import Change
from gridweave.check.changes.summary import headline, remarks
from gridweave.check.feedback import source_line

_START = "<!doctype html><!-- A report of `gridweave check --changed`. -->"


def html_report(changes: Sequence[Change], reference: str) -> str:
    loader = PackageLoader("gridweave.check.changes", ".")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["jpeg"] = lambda picture: f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
    return _START + pages.get_template("report.html.jinja").render(
        changes=changes, reference=reference, headline=headline, remarks=remarks, source_line=source_line
    )


def is_a_report(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_START)) == _START.encode()
