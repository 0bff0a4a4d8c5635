"""The `types` stage: makes findings of TypeScript's complaints."""

import re
from dataclasses import replace
from typing import Any

from gridweave.check.code.imports import (
    Imported,
    imported_names,
    module_requests,
    remove_import,
    remove_statement,
    requested_module,
)
from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import Node, Syntax, name_of
from gridweave.check.findings import Advice, Finding, Fix, Reporter
from gridweave.check.hints.adviser import Adviser, package_of
from gridweave.check.hints.usage import ICONS
from gridweave.check.static.bundle import missing_export, unknown_module
from gridweave.check.static.type_errors import (
    ECHOES,
    MISSING_EXPORT,
    NOT_A_COMPONENT,
    TYPE_IMPORT,
    UNDEFINED_NAME,
    UNUSED,
    explain,
)
from gridweave.check.static.typescript import DIRECTIVE, TIME_LIMIT_SECONDS, Complaint, exported_names
from gridweave.check.tools.toolchain import Toolchain


async def check_types(
    complaints: list[Complaint] | None, adviser: Adviser, toolchain: Toolchain, project: dict[str, Any] | None
) -> list[Finding]:
    syntax = adviser.syntax
    report = Reporter("types", syntax.source)
    if complaints is None:
        message = f"TypeScript did not finish within {TIME_LIMIT_SECONDS} s."
        return [report("too-complex", message, "Simplify the recursive or very large types.", at=None)]
    findings = []
    undefined: dict[str, tuple[Node, str]] = {}
    if mistaken := _globals_as_icons(adviser):
        undefined |= {each["name"]: (each, "") for each in reversed(mistaken)}
    imports, modules = imported_names(syntax), adviser.catalogue.stack.modules
    requests = {each["start"]: each for each in module_requests(syntax)}
    # TypeScript takes a default import that is not there for the whole module, and then objects to each use of it.
    defaults = [each for each in imports if each.name == "default" and each.module in modules]
    absent = {each.local for each in defaults if modules[each.module].lacks("default")}
    silenced, is_unchecked = _silenced_lines(syntax)
    # Alone, they mean that React's types are not installed, and that too stops a build.
    echoes = frozenset() if all(each.number in ECHOES and each.stops_the_build for each in complaints) else ECHOES
    for complaint in complaints:
        imported = next((each for each in imports if _holds(each.specifier, complaint.start)), None)
        if request := requests.get(complaint.start):
            # `bundle` has judged every module but a package's files of types.
            specifier = requested_module(request) or ""
            if specifier in modules and complaint.stops_the_build:
                findings.append(_explained(complaint, None, syntax))
            elif specifier not in modules and package_of(specifier) in modules:
                findings.append(unknown_module(request, specifier, adviser, report))
        elif imported and complaint.number in MISSING_EXPORT and imported.module in modules:
            findings.append(missing_export(imported, adviser, report))
        elif complaint.number in UNUSED or complaint.number == TYPE_IMPORT:
            findings.append(_explained(complaint, imported, syntax))
        elif complaint.number in echoes or name_of(syntax.identifier_at(complaint.start)) in absent:
            continue
        elif identifier := _undefined_identifier(complaint, syntax):
            undefined.setdefault(identifier["name"], (identifier, complaint.sentences[0]))
        elif mistaken and complaint.number in NOT_A_COMPONENT:
            continue
        elif syntax.source.position(complaint.start)[0] not in silenced:
            findings.append(
                _explained(replace(complaint, severity="warning") if is_unchecked else complaint, None, syntax)
            )
    misses_a_type = any(syntax.in_type(identifier) for identifier, _ in undefined.values())
    types = await _exported_types(adviser, toolchain, project) if misses_a_type else {}
    return findings + [_undefined_name(*each, adviser, types) for each in undefined.values()]


def _explained(complaint: Complaint, imported: Imported | None, syntax: Syntax) -> Finding:
    code, message, hint, subject = explain(complaint.number, complaint.sentences)
    fix = None
    statement = next((each for each in syntax.all("ImportDeclaration") if each["start"] == complaint.start), None)
    if complaint.number in UNUSED and statement:
        fix = Fix(
            f"Removed the unused import of {statement['source']['value']}.", [remove_statement(syntax, statement)]
        )
    elif complaint.number in UNUSED and imported:
        fix = Fix(f"Removed the unused import of {imported.local}.", [remove_import(syntax, imported)])
    elif complaint.number == TYPE_IMPORT and imported and imported.name != "default":
        start = imported.specifier["start"]
        fix = Fix(f"Imported {imported.local} as a type.", [Edit(start, start, "type ")])
    report = Reporter("types", syntax.source)
    return report(code, message, Advice(hint, fix), at=complaint.start, subject=subject, severity=complaint.severity)


def _holds(node: Node, index: int) -> bool:
    return bool(node["start"] <= index < node["end"])


def _silenced_lines(syntax: Syntax) -> tuple[set[int], bool]:
    """The lines under `@ts-ignore` or `@ts-expect-error`, and whether the file has `@ts-nocheck`."""
    lines, is_unchecked = set(), False
    for comment in syntax.comments:
        if directive := DIRECTIVE.search(comment["value"]):
            is_unchecked |= directive[1] == "nocheck"
            gap = re.compile(r"[^\n]{0,500}(?:\s+|//[^\n]*){0,20}").match(syntax.source.text, comment["end"])
            lines.add(syntax.source.position(gap.end() if gap else comment["end"])[0])
    return lines, is_unchecked


def _undefined_identifier(complaint: Complaint, syntax: Syntax) -> Node | None:
    if complaint.number not in UNDEFINED_NAME | NOT_A_COMPONENT or not (
        identifier := syntax.identifier_at(complaint.start)
    ):
        return None
    if complaint.number in NOT_A_COMPONENT:
        # `<Image>`, `<Map>` or `<Lock>` without its import is taken for the browser's class of that name.
        return (
            None
            if syntax.binding(identifier) or syntax.parent(identifier)["type"] != "JSXOpeningElement"
            else identifier
        )
    # `typeof gtag` asks for a global that may not be there.
    is_only_probed = any(
        syntax.parent(use).get("operator") == "typeof" for use in syntax.references(identifier["name"])
    )
    return None if is_only_probed else identifier


def _globals_as_icons(adviser: Adviser) -> list[Node]:
    """In `{icon: Map}` without the import, the name is the browser's class, and so TypeScript finds it defined."""
    syntax, icons = adviser.syntax, adviser.catalogue.offered.get(ICONS)
    values = [each["value"] for each in syntax.all("Property") if name_of(each["key"]) in ("icon", "Icon")]
    return [each for each in values if icons and each.get("name") in icons.exports and not syntax.binding(each)]


def _undefined_name(identifier: Node, said: str, adviser: Adviser, types: dict[str, list[str]]) -> Finding:
    name, syntax = identifier["name"], adviser.syntax
    meant = re.search(r"Did you mean .*\?", said)
    advice = adviser.on_undefined(name, types)
    # A slip for a name that is there is likelier than an import that is not certain.
    if meant and not (advice and (advice.fix or name[0].isupper())):
        advice = Advice(meant[0])
    advice = advice or Advice(f"Define {name} in this file, where this line can see it.")
    report = Reporter("types", syntax.source)
    return report(
        "undefined-name", f"{name} is used, but never defined or imported", advice, at=identifier["start"], subject=name
    )


async def _exported_types(
    adviser: Adviser, toolchain: Toolchain, project: dict[str, Any] | None
) -> dict[str, list[str]]:
    """Those of React and of the file's other modules. The prebuilt lists have only values."""
    offered = adviser.catalogue.offered
    names = await exported_names({"react", *adviser.imported} & offered.keys(), toolchain, project)
    return {module: [name for name in names[module] if name not in offered[module].exports] for module in names}
