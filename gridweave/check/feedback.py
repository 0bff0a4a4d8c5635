"""A diagnostic in words, for a model."""

from gridweave.check.verdict import Diagnostic

_LONGEST_QUOTE = 160


def source_line(code: str, line: int | None) -> str | None:
    lines = code.replace("\r\n", "\n").split("\n")
    return lines[line - 1] if line and line <= len(lines) else None


def advice(diagnostic: Diagnostic) -> str:
    """What is wrong and what to do, without a position."""
    return f"{diagnostic.message.rstrip('.')}. {diagnostic.hint}" if diagnostic.hint else diagnostic.message


def in_scenario(diagnostic: Diagnostic) -> str:
    """Nothing for the only way in which a component that takes nothing is run."""
    name = diagnostic.scenario or "default"
    return f" Scenario: {name}." if diagnostic.is_crash and not name.endswith("default") else ""


def describe(diagnostic: Diagnostic, code: str) -> str:
    if diagnostic.imported:
        return f"{diagnostic.file}, line {diagnostic.line}: {advice(diagnostic)}"
    quoted = source_line(code, diagnostic.line)
    if quoted is None:
        return advice(diagnostic)
    return f"Line {diagnostic.line}, `{quoted.strip()[:_LONGEST_QUOTE]}`: {advice(diagnostic)}"
