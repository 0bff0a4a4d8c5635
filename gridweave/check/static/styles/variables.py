"""Two ways of using a CSS variable that Tailwind 3 and its themes taught, and that now make invalid CSS."""

import re
from collections.abc import Iterator, Sequence

from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import Node, Syntax
from gridweave.check.findings import Advice, Finding, Fix, Reporter
from gridweave.check.static.styles.classes import Written
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.verdict import Severity

_BARE = re.compile(r"-\[((?:[\w-]+:)?--[\w-]+)\](?=(?:/[^:]+)?!?$)")
_WRAPPED = re.compile(
    r"(?<![a-z])(?:hsl|rgb|oklch)a?\([\s_]*var\((?P<name>--[\w-]+)\)(?:[\s_]*[/,][\s_]*(?P<alpha>\d*\.?\d+%?))?[\s_]*\)"
)
_DEFINITION = re.compile(r"(--[\w-]+)\s*:\s*([^;}]+)")
_WHOLE_COLOUR = re.compile(r"#\w+|(?!var\()[a-z-]+\(.*\)|[a-z]+")
_ALIAS = re.compile(r"var\((--[\w-]+)\)")
_TRIM = re.compile(r"(?:^|:)(?:shadow|ring|outline)-")


async def check_variables(syntax: Syntax, written: Sequence[Written], tailwind: Tailwind) -> list[Finding]:
    report = Reporter("styles", syntax.source)
    findings = [*_bare_variables(written, report)] if tailwind.version == 4 else []
    if uses := [each for each in _WRAPPED.finditer(syntax.source.text) if _is_applied(each, syntax, written)]:
        colours = _whole_colours(await tailwind.build(each["name"] for each in uses))
        findings += _wrapped_colours([each for each in uses if each["name"] in colours], written, report)
    return findings


def _bare_variables(written: Sequence[Written], report: Reporter) -> Iterator[Finding]:
    for each in written:
        if (new := _BARE.sub(r"-(\1)", each.name)) != each.name:
            message = f"The browser throws away {each.name}, since Tailwind 4 no longer puts var() around the name"
            edits = [Edit(same.start, same.end, new) for same in written if same.name == each.name]
            advice = Advice(f"Write {new}.", Fix(f"Replaced {each.name} with {new}.", edits))
            severity = _severity(each, report)
            yield report("invalid-css", message, advice, at=each.start, subject=each.name, severity=severity)


def _wrapped_colours(uses: list[re.Match[str]], written: Sequence[Written], report: Reporter) -> Iterator[Finding]:
    for use in uses:
        name, holder = use["name"], _class_around(use, written)
        # The file may give the variable channels of its own.
        if re.search(rf"""{name}["'\]]*\s*[:,]\s*["'`]?[\d.$]""", report.source.text):
            continue
        new = _unwrapped(use, is_in_a_class=bool(holder))
        edits = [
            Edit(*same.span(), _unwrapped(same, is_in_a_class=bool(_class_around(same, written))))
            for same in uses
            if same[0] == use[0]
        ]
        message = f"The browser throws away {use[0]}, since the theme's {name} is a whole colour already"
        advice = Advice(f"Write {new}.", Fix(f"Replaced {use[0]} with {new}.", edits))
        yield report("invalid-css", message, advice, at=use.start(), subject=use[0], severity=_severity(holder, report))


def _severity(holder: Written | None, report: Reporter) -> Severity:
    """Nobody misses a shadow that an app has always done without."""
    return "warning" if holder and report.source.is_existing and _TRIM.search(holder.name) else "error"


def _unwrapped(use: re.Match[str], *, is_in_a_class: bool) -> str:
    plain = f"var({use['name']})"
    if not (alpha := use["alpha"]):
        return plain
    share = alpha if alpha.endswith("%") else f"{float(alpha) * 100:g}%"
    mixed = f"color-mix(in oklab, {plain} {share}, transparent)"
    return mixed.replace(", ", ",").replace(" ", "_") if is_in_a_class else mixed


def _class_around(use: re.Match[str], written: Sequence[Written]) -> Written | None:
    return next((each for each in written if each.start <= use.start() < each.end), None)


def _is_applied(use: re.Match[str], syntax: Syntax, written: Sequence[Written]) -> bool:
    """As opposed to a comment, or a sample of code that the page shows."""
    strings = [each for each in syntax.all("Literal", "TemplateLiteral") if each["start"] <= use.start() < each["end"]]
    if not strings or _class_around(use, written):
        return bool(strings)
    string = max(strings, key=lambda each: each["start"])
    holder = next((each for each in syntax.ancestors(string) if each["type"] in ("JSXAttribute", "JSXElement")), None)
    if holder and holder["type"] == "JSXElement":
        return _tag_of(holder) == "style"
    # A value, and not a whole declaration.
    return ":" not in syntax.text(string)


def _tag_of(element: Node) -> object:
    return element["openingElement"]["name"].get("name")


def _whole_colours(css: str) -> set[str]:
    """The variables that hold a colour wherever the sheet sets them, and never only its channels."""
    values: dict[str, list[str]] = {}
    for name, value in _DEFINITION.findall(css):
        values.setdefault(name, []).append(value.strip())
    whole = {name for name, each in values.items() if all(map(_WHOLE_COLOUR.fullmatch, each))}
    aliases = {name: [_ALIAS.fullmatch(value) for value in each] for name, each in values.items()}
    return whole | {name for name, each in aliases.items() if all(alias and alias[1] in whole for alias in each)}
