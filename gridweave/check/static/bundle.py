"""The `bundle` stage: esbuild compiles the file, and its imports are held against what the stack really exports.

Packages stay external, so esbuild resolves nothing and reads no file.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gridweave.check.code.imports import Imported, imported_names, module_requests, names_in, requested_module
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Node, Syntax, name_of
from gridweave.check.findings import Finding, Reporter
from gridweave.check.hints.adviser import Adviser, is_file, package_of
from gridweave.check.hints.usage import CHARTS, ICONS
from gridweave.check.tools.toolchain import Toolchain

OPTIONS = {
    "format": "cjs",
    "jsx": "automatic",
    "jsxDev": True,
    "sourcemap": "external",
    "sourcesContent": False,
    "supported": {"dynamic-import": False},
    "logOverride": {"assign-to-constant": "error", "assign-to-import": "error"},
    "define": {"process.env.NODE_ENV": '"development"', "process.env": "{}", "import.meta.env": "{}"},
}
_MOST_FAULTS = 50
_REFERENCE = re.compile(r"/\s*<reference\s+(path|types)\s*=\s*[\"']([^\"']*)")
_JSX_SOURCE = re.compile(r"@jsx(ImportSource)\s+(\S+)")

# For each kind of esbuild error: its words, our code for it, and the hint.
_KINDS = (
    (r'symbol "(.+)" has already been declared', "redeclared", "Rename one of the two; an import can take `as`."),
    (r'Multiple exports with the same name "(.+)"', "redeclared", "Export it once."),
    (
        r'(?:Cannot assign to|assignment will throw because) (?:import )?"(.+?)"',
        "assigns-constant",
        "Declare it with `let`, or keep it in state.",
    ),
    (r'"(.+)" is not declared in this file', "undefined-name", "Export a name that the file defines."),
    (r"closing .*tag", "syntax", "Close each tag with its own name, and close <img />, <input /> and <br /> too."),
    (r"not valid inside a JSX element", "syntax", "In JSX text, write {'>'} and {'}'}."),
    (r"end of file", "syntax", "The file ends early. Close every bracket and tag."),
    (r"Top-level await", "syntax", "Move the `await` into an effect or an event handler."),
)


@dataclass(frozen=True)
class Compiled:
    script: str
    source_map: str
    errors: list[Finding]


async def compile_source(source: Source, toolchain: Toolchain, **options: Any) -> Compiled:
    result = await toolchain.call("syntax", "compile", **source.for_tools, options=OPTIONS | options)
    errors = [_compile_error(each, source) for each in result["errors"]]
    # What follows a syntax error is mostly its echo.
    first_syntax = next((each for each in errors if each.diagnostic.code == "syntax"), None)
    return Compiled(result["script"], result["map"], [first_syntax] if first_syntax else errors)


def parse_error(syntax: Syntax) -> Finding:
    """For the few mistakes that esbuild lets through."""
    error = syntax.errors[0]
    at = syntax.source.from_utf16(error["labels"][0]["start"]) if error["labels"] else None
    return Reporter("bundle", syntax.source)(
        "syntax", error["message"], error["helpMessage"] or "Correct the syntax.", at=at
    )


def check_imports(adviser: Adviser) -> list[Finding]:
    # Each hint costs a search of the exports.
    return list(islice(_import_faults(adviser), _MOST_FAULTS))


def _import_faults(adviser: Adviser) -> Iterator[Finding]:
    syntax, modules = adviser.syntax, adviser.catalogue.stack.modules
    report = Reporter("bundle", syntax.source)
    for request in module_requests(syntax):
        specifier = requested_module(request)
        if specifier is None:
            message = "The module to import is worked out at run time."
            yield report("dynamic-import", message, "Import it by a fixed name.", at=request["start"])
        elif specifier not in modules and not _is_types_of_a_package(request, specifier, adviser):
            yield unknown_module(request, specifier, adviser, report)
    for imported in imported_names(syntax):
        is_absent = imported.module in modules and modules[imported.module].lacks(imported.name)
        if is_absent and _is_needed_at_run_time(imported, syntax):
            yield missing_export(imported, adviser, report)
    yield from _check_namespaces(adviser, report)
    yield from _check_charts(adviser, report)
    yield from _check_references(adviser, report)


def unknown_module(request: Node, specifier: str, adviser: Adviser, report: Reporter) -> Finding:
    advice = adviser.on_unknown_module(specifier, adviser.syntax.parent(request))
    at, package = request["start"], package_of(specifier)
    if is_file(specifier) or package in adviser.catalogue.stack.modules:
        return report("unknown-file", f"There is no file {specifier}", advice, at=at, subject=specifier)
    return report("unknown-package", f"The package {specifier} is not available", advice, at=at, subject=package)


def missing_export(imported: Imported, adviser: Adviser, report: Reporter) -> Finding:
    what = "default export" if imported.name == "default" else f"export {imported.name}"
    return report(
        "missing-export",
        f"{imported.module} has no {what}",
        adviser.on_missing_export(imported),
        at=imported.specifier["start"],
        subject=f"{imported.module}:{imported.name}",
    )


def _is_types_of_a_package(request: Node, specifier: str, adviser: Adviser) -> bool:
    """Such an import is erased, so any file of a listed package will do, if `types` finds it."""
    syntax, statement = adviser.syntax, adviser.syntax.parent(request)
    if (
        syntax.source.language == "jsx"
        or adviser.catalogue.stack.is_project
        or package_of(specifier) not in adviser.catalogue.stack.modules
        or "/." in specifier
    ):
        return False
    names = names_in(statement) if statement["type"] == "ImportDeclaration" else []
    is_erased = len(names) == len(statement.get("specifiers", ())) and not any(
        _is_needed_at_run_time(each, syntax) for each in names
    )
    return statement["type"] == "TSImportType" or (bool(names) and is_erased)


def _is_needed_at_run_time(imported: Imported, syntax: Syntax) -> bool:
    """Otherwise it may be a type, which only the `types` stage can tell."""
    return not imported.is_type and bool(syntax.value_uses(imported.specifier["local"]))


def _check_namespaces(adviser: Adviser, report: Reporter) -> Iterator[Finding]:
    """Members read from an `import * as`."""
    syntax = adviser.syntax
    for namespace in syntax.all("ImportNamespaceSpecifier"):
        specifier = syntax.parent(namespace)["source"]["value"]
        module = adviser.catalogue.stack.modules.get(specifier)
        for use in syntax.value_uses(namespace["local"]):
            member = syntax.parent(use)
            name = name_of(member) if member.get("object") is use else None
            # `Icons.Github ?? Icons.Globe` allows for its absence.
            if module and name and module.lacks(name) and syntax.parent(member).get("left") is not member:
                hint, at = adviser.what_there_is(name, specifier), member["property"]["start"]
                yield report(
                    "missing-export", f"{specifier} has no export {name}", hint, at=at, subject=f"{specifier}:{name}"
                )


def _check_charts(adviser: Adviser, report: Reporter) -> Iterator[Finding]:
    """lucide has icons called PieChart, BarChart and LineChart, in which a chart's parts draw nothing."""
    syntax = adviser.syntax
    if not {ICONS, CHARTS} <= adviser.imported:
        return
    modules = {each.local: each.module for each in imported_names(syntax)}
    for element in syntax.all("JSXElement"):
        tags = [each["openingElement"]["name"] for each in (element, *element["children"]) if "openingElement" in each]
        outer, *inner = [modules.get(tag.get("name", "")) for tag in tags]
        if outer == ICONS and CHARTS in inner:
            name = tags[0]["name"]
            message = f"{name} is the icon from {ICONS}, so no chart is drawn"
            hint = f'Import {name} from "{CHARTS}". If the icon is needed too, import it as {name}Icon.'
            yield report("icon-as-chart", message, hint, at=tags[0]["start"], subject=name)


def _check_references(adviser: Adviser, report: Reporter) -> Iterator[Finding]:
    """Comments that pull in a file or a package."""
    for comment in adviser.syntax.comments:
        match = _REFERENCE.match(comment["value"]) or _JSX_SOURCE.search(comment["value"])
        # TypeScript sees nothing beyond a project's bounds, so the references that a project has do no harm.
        if not match or adviser.syntax.source.is_existing:
            continue
        if match[1] == "path" or match[2] not in adviser.catalogue.stack.modules:
            code = "unknown-file" if match[1] == "path" else "unknown-package"
            message = f"The comment refers to {match[2]}, which is not available"
            yield report(code, message, "Remove the comment.", at=comment["start"], subject=match[2])


def _compile_error(error: dict[str, Any], source: Source) -> Finding:
    at = source.from_line(error["location"]["line"], error["location"]["column"], "utf-8")
    report = Reporter("bundle", source)
    message = error["text"]
    # Such a note points to the other half of the mistake: the first declaration, or the opening tag.
    if other := next((note for note in error["notes"] if note["location"] and note["text"].endswith("here:")), None):
        message += f" (see line {other['location']['line']})"
    for words, code, hint in _KINDS:
        if match := re.search(words, error["text"]):
            return report(code, message, hint, at=at, subject=match[1] if match.groups() else "")
    hint = "Correct the syntax here. Look for a bracket, quote or tag left open, or for two elements with no parent."
    hint += " A .jsx file can hold no types." if source.language == "jsx" else ""
    return report("syntax", message, hint, at=at)
