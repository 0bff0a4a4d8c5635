"""A verdict, as a compiler would print it, or as annotations for GitHub."""

import os
from collections.abc import Callable
from pathlib import Path

from rich.text import Text

from gridweave.check.feedback import advice, in_scenario, source_line
from gridweave.check.verdict import Diagnostic, Verdict
from gridweave.check.workspace.tree import read_source
from gridweave.cli.output import err, plain

_WIDEST_QUOTE = 140
_MARGIN = len("12345 | ")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("-", "dim")}


def diagnostic_text(diagnostic: Diagnostic, code: str, file: str, root: Path | None = None) -> Text:
    """`root` is the project's, for a fault in another of its files."""
    if diagnostic.imported:
        other = root and root / (diagnostic.file or "")
        code, file = (read_source(other), os.path.relpath(other)) if other else ("", diagnostic.file or "")
    colour = "red" if diagnostic.severity == "error" else "yellow"
    place = ":".join(str(part) for part in (file, diagnostic.line, diagnostic.column) if part)
    heading = plain(f"{place}: ", "bold") + plain(diagnostic.severity, f"bold {colour}")
    lines = [
        Text.assemble(heading, plain(f" {diagnostic.stage}/{diagnostic.code}: ", "dim"), plain(diagnostic.message))
    ]
    if (quoted := source_line(code.removeprefix("\ufeff"), diagnostic.line)) is not None:
        shown, indent = _around(quoted, (diagnostic.column or 1) - 1)
        lines.append(Text.assemble((f"{diagnostic.line:>5} | ", "dim"), shown))
        if diagnostic.column:
            lines.append(Text.assemble(("      | ", "dim"), (" " * indent + "^", colour)))
    if in_scenario(diagnostic):
        lines.append(Text.assemble(("  scenario: ", "cyan"), plain(diagnostic.scenario or "")))
    if diagnostic.hint:
        lines.append(Text.assemble(("  hint: ", "cyan"), plain(diagnostic.hint)))
    return Text("\n").join(lines)


def _around(line: str, index: int) -> tuple[Text, int]:
    """As much of the line as fits without wrapping, and the cells before its character at `index`."""
    width = max(20, min(_WIDEST_QUOTE, err.width - _MARGIN) if err.is_terminal else _WIDEST_QUOTE)
    before, after = (plain(each.replace("\t", " ")) for each in (line[:index][-width:], line[index : index + width]))
    if before.cell_len > (room := max(width // 2, width - after.cell_len)) or index > width:
        while before.cell_len >= room:
            before = before[1:]
        before = Text("…") + before
    shown = before + after
    shown.truncate(width, overflow="ellipsis")
    return shown, before.cell_len


def status_text(file: str, verdict: Verdict) -> Text:
    said, colour = {
        "passed": ("ok", "green"),
        "failed": ("failed", "red"),
        "unverified": (f"unverified: {verdict.reason}", "yellow"),
    }[verdict.status]
    return plain(f"{file}: {said}", colour)


def stages_text(verdict: Verdict) -> Text:
    marks = [Text(f"{_MARKS[stage.status][0]} {stage.name}", _MARKS[stage.status][1]) for stage in verdict.stages]
    return Text("  ").join(marks)


def annotations(verdict: Verdict, file: str, file_of: Callable[[Diagnostic], str]) -> list[str]:
    """Workflow commands, in which no text of the code's can start another."""
    lines = [
        _command(
            each.severity,
            advice(each) + in_scenario(each),
            file=file_of(each),
            line=each.line,
            col=each.column,
            title=each.fault.family,
        )
        for each in verdict.diagnostics
    ]
    if verdict.reason:
        lines.append(_command("notice", f"Unverified: {verdict.reason}", file=file))
    return lines


def _command(name: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items() if value)
    return f"::{name} {listed}::{message.translate(_IN_MESSAGE)}"
