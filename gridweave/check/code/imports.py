"""What a file imports, and edits to its import statements."""

from dataclasses import dataclass

from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import Node, Syntax, name_of


@dataclass(frozen=True)
class Imported:
    """One name that a file takes from a module."""

    name: str
    """The export's name, or `default`."""
    local: str
    module: str
    specifier: Node
    statement: Node

    @property
    def is_type(self) -> bool:
        return any(
            "type" in (each.get("importKind"), each.get("exportKind")) for each in (self.specifier, self.statement)
        )


def module_requests(syntax: Syntax) -> list[Node]:
    """The expressions that name a module, in imports of every form."""
    forms = ("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration", "ImportExpression", "TSImportType")
    requests = [each["source"] for each in syntax.all(*forms) if each["source"]]
    requests += [each["expression"] for each in syntax.all("TSExternalModuleReference")]
    for call in syntax.all("CallExpression"):
        if call["callee"].get("name") == "require" and not syntax.binding(call["callee"]):
            requests += call["arguments"][:1]
    return sorted(requests, key=lambda each: each["start"])


def requested_module(request: Node) -> str | None:
    """None if it is worked out at run time."""
    match request:
        case {"type": "Literal", "value": str(name)} | {"quasis": [{"value": {"cooked": str(name)}}]}:
            return name
    return None


def imported_names(syntax: Syntax) -> list[Imported]:
    statements = [each for each in syntax.all("ImportDeclaration", "ExportNamedDeclaration") if each["source"]]
    return [name for statement in statements for name in names_in(statement)]


def names_in(statement: Node) -> list[Imported]:
    names = []
    for each in statement.get("specifiers", ()):
        if each["type"] != "ImportNamespaceSpecifier":
            name = (
                "default" if each["type"] == "ImportDefaultSpecifier" else name_of(each.get("imported", each["local"]))
            )
            names.append(
                Imported(name or "", name_of(each["local"]) or "", statement["source"]["value"], each, statement)
            )
    return names


def statement_for(module: str, name: str, local: str, *, is_type: bool = False, quote: str = '"') -> str:
    clause = local if name == "default" else f"{{ {_specifier(name, local)} }}"
    return f"import {'type ' * is_type}{clause} from {quote}{module}{quote}"


def add_import(syntax: Syntax, module: str, name: str, local: str, *, is_type: bool = False) -> Edit:
    """Joins an import of the same module, or else makes a statement after the leading imports."""
    for statement in syntax.all("ImportDeclaration"):
        if statement["source"]["value"] == module and statement["importKind"] == "value" and statement["specifiers"]:
            first, last = statement["specifiers"][0], statement["specifiers"][-1]
            if name != "default" and last["type"] == "ImportSpecifier":
                return Edit(last["end"], last["end"], f", {'type ' * is_type}{_specifier(name, local)}")
            if name == "default" and first["type"] == "ImportSpecifier":
                brace = syntax.source.text.index("{", statement["start"])
                return Edit(brace, brace, f"{local}, ")
    leading = None
    for statement in syntax.program["body"]:
        if statement["type"] != "ImportDeclaration" and not statement.get("directive"):
            break
        leading = statement
    line = _in_the_files_style(syntax, module, name, local, is_type)
    if leading:
        return Edit(leading["end"], leading["end"], syntax.source.newline + line)
    start = len(syntax.source.text) - len(syntax.source.text.lstrip("\r\n"))
    return Edit(start, start, line + syntax.source.newline * 2)


def move_import(syntax: Syntax, imported: Imported, module: str, name: str) -> list[Edit]:
    """Binds the same local name to another export."""
    statement = imported.statement
    if len(statement["specifiers"]) == 1:
        line = _in_the_files_style(syntax, module, name, imported.local, imported.is_type)
        return [Edit(statement["start"], statement["end"], line)]
    return [remove_import(syntax, imported), add_import(syntax, module, name, imported.local, is_type=imported.is_type)]


def remove_statement(syntax: Syntax, statement: Node) -> Edit:
    newline = syntax.source.newline
    return Edit(
        statement["start"],
        statement["end"] + len(newline) * syntax.source.text.startswith(newline, statement["end"]),
        "",
    )


def remove_import(syntax: Syntax, imported: Imported) -> Edit:
    specifier, specifiers = imported.specifier, imported.statement["specifiers"]
    if len(specifiers) == 1:
        return remove_statement(syntax, imported.statement)
    named = [each for each in specifiers if each["type"] == "ImportSpecifier"]
    if specifier is specifiers[0] and specifier["type"] == "ImportDefaultSpecifier":
        removal = Edit(specifier["start"], syntax.source.text.index(",", specifier["end"]) + 2, "")
        removal = Edit(removal.start, removal.end - (syntax.source.text[removal.end - 1] != " "), "")
    elif specifier is not specifiers[-1]:
        removal = Edit(specifier["start"], specifiers[specifiers.index(specifier) + 1]["start"], "")
    elif len(named) > 1:
        removal = Edit(named[-2]["end"], specifier["end"], "")
    else:
        removal = Edit(specifiers[0]["end"], syntax.source.text.index("}", specifier["end"]) + 1, "")
    return removal


def rename_import(syntax: Syntax, imported: Imported, name: str) -> list[Edit]:
    """Takes another export of the same module. Its uses are renamed too, unless that could change their meaning."""
    exported = imported.specifier["imported"]
    if imported.local != imported.name:
        return [Edit(exported["start"], exported["end"], name)]
    uses = syntax.references(imported.local)
    if syntax.named(name) or any(
        syntax.parent(use).get("shorthand") or "exported" in syntax.parent(use) for use in uses
    ):
        return [Edit(exported["start"], exported["start"], f"{name} as ")]
    uses = [use for use in uses if syntax.binding(use) is imported.specifier["local"]]
    return [Edit(each["start"], each["end"], name) for each in (exported, *uses)]


def _specifier(name: str, local: str) -> str:
    return name if name == local else f"{name} as {local}"


def _in_the_files_style(syntax: Syntax, module: str, name: str, local: str, is_type: bool) -> str:
    model = next(iter(syntax.all("ImportDeclaration")), None)
    quote = model["source"]["raw"][0] if model else '"'
    semicolon = ";" if not model or syntax.text(model).endswith(";") else ""
    return statement_for(module, name, local, is_type=is_type, quote=quote) + semicolon
