"""Next.js runs a file of its app router on the server unless "use client" stands in it, or in one that leads to it."""

import re

from gridweave.check.code.imports import imported_names
from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, name_of, unwrapped
from gridweave.check.findings import Advice, Finding, Fix, Reporter
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.scripts import REQUIRE, Scripts

_ROUTE = re.compile(r"(?:src/)?app/(?:.*/)?(?:page|layout|template|loading|not-found|default)\.[jt]sx?")
_USE_CLIENT = re.compile(r'^"use client";', re.MULTILINE)
_CLIENT_ONLY = {
    "react": re.compile(
        "createContext|(?:Pure)?Component|use(?:State|Reducer|Ref|Context|(?:Layout|Insertion)?Effect|Transition"
        "|DeferredValue|ImperativeHandle|SyncExternalStore|Optimistic|ActionState)"
    ),
    "next/navigation": re.compile("use(?:Router|Pathname|Params|SearchParams|SelectedLayoutSegments?)"),
}


def may_be_served(file: str, imports: ImportMap) -> bool:
    is_in_the_older_router = re.match("(?:src/)?pages/", file)
    return imports.layout.is_next and not is_in_the_older_router and any(map(_ROUTE.fullmatch, imports.tree.stamps))


async def missing_directive(syntax: Syntax, file: str, imports: ImportMap, scripts: Scripts) -> list[Finding]:
    """A new file must do for a server component to import. One that the project has must do for those that do."""
    if any(each.get("directive") in ("use client", "use server") for each in syntax.program["body"]):
        return []
    if not (may_be_served(file, imports) and (needs := _needs_the_browser(syntax))):
        return []
    if syntax.source.is_existing and not await _is_reached_by_the_server(file, imports, scripts):
        return []
    node, name = needs
    message = f'{name} works only in a client component, and the file does not begin with "use client"'
    fix = Fix('Added "use client".', [Edit(0, 0, '"use client";' + syntax.source.newline * 2)])
    advice = Advice('Make "use client" its first line.', fix)
    return [Reporter("bundle", syntax.source)("needs-use-client", message, advice, at=node["start"])]


def _needs_the_browser(syntax: Syntax) -> tuple[Node, str] | None:
    for imported in imported_names(syntax):
        is_client_only = imported.module in _CLIENT_ONLY and _CLIENT_ONLY[imported.module].fullmatch(imported.name)
        if is_client_only and syntax.value_uses(imported.specifier["local"]):
            return imported.specifier, imported.name
    # These fail only when they run, and a server file may import another export of a file that has them.
    if syntax.source.is_existing and not _is_one_component(syntax):
        return None
    for each in syntax.all("MemberExpression"):
        if name_of(each["object"]) == "React" and _CLIENT_ONLY["react"].fullmatch(name := name_of(each) or ""):
            return each, name
    for each in syntax.all("JSXAttribute"):
        is_handler = re.match("on[A-Z]", name := name_of(each["name"]) or "") and each["value"]
        if is_handler and (value := unwrapped(each["value"]))["type"] in FUNCTIONS and not value["async"]:
            return each, name
    return None


def _is_one_component(syntax: Syntax) -> bool:
    return bool(syntax.all("ExportDefaultDeclaration")) and not syntax.all("ExportNamedDeclaration")


async def _is_reached_by_the_server(file: str, imports: ImportMap, scripts: Scripts) -> bool:
    layout, tree = imports.layout, imports.tree
    served = [file]
    for name in served:
        if _ROUTE.fullmatch(name):
            return True
        for importer in set(imports.importers(name)) - set(served):
            compiled = (await scripts.get(importer, tree)).compiled
            # An import of types is gone from the compiled text.
            is_run = any(layout.find(each, importer, tree) == name for each in REQUIRE.findall(compiled))
            if is_run and not _USE_CLIENT.search(compiled):
                served.append(importer)
    return False
