"""A verdict, as a compiler would print it, or as annotations for GitHub."""

from rich.text import Text

from gridweave.check.feedback import advice, source_line
from gridweave.check.verdict import Diagnostic, Verdict
from gridweave.cli.output import err, plain

_WIDEST_QUOTE = 140
_MARGIN = len("12345 | ")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("-", "dim")}


def diagnostic_text(diagnostic: Diagnostic, code: str, file: str) -> Text:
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


def stages_text(verdict: Verdict) -> Text:
    marks = [Text(f"{_MARKS[stage.status][0]} {stage.name}", _MARKS[stage.status][1]) for stage in verdict.stages]
    return Text("  ").join(marks)


def annotations(verdict: Verdict, file: str) -> list[str]:
    """Workflow commands, in which no text of the code's can start another."""
    lines = [
        _command(each.severity, advice(each), file=file, line=each.line, col=each.column, title=each.fault.family)
        for each in verdict.diagnostics
    ]
    if verdict.not_rendered:
        lines.append(_command("notice", f"Not rendered: {verdict.not_rendered}.", file=file))
    return lines


def _command(name: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items() if value)
    return f"::{name} {listed}::{message.translate(_IN_MESSAGE)}"
