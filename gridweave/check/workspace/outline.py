"""A file's exports as a declaration file would give them: what a model needs in order to use them rightly."""

import re

from gridweave.check.code.component import exported_values, resolve_component
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, name_of, unwrapped

_TYPES = ("TSInterfaceDeclaration", "TSTypeAliasDeclaration", "TSEnumDeclaration")
_IN_A_TYPE = ("TSLiteralType", "TSTemplateLiteralType", "TSImportType")
_VARIANT_MAKERS = ("cva", "tv")
# Such a component only styles an element or a library's part, and so its name says enough.
_PASSES_ON = re.compile(r"(?:React\.)?(?:ComponentProps\w*|\w*HTMLAttributes)<[^<>]*>")
_PLAIN_NAME = re.compile(r"[a-zA-Z_ -]{,24}|.{,6}")
_LONGEST_VALUE = 200
_LONGEST_TYPE = 700


def outline(syntax: Syntax) -> dict[str, str]:
    """By the name of each export that has something to declare, and of each type or variant list that those name."""
    statements = [each.get("declaration") or each for each in syntax.program["body"]]
    variables = {name_of(each["id"]) or "": each for node in statements for each in node.get("declarations", ())}
    types = {node["id"]["name"]: node for node in statements if node["type"] in _TYPES}
    named = {name: _text(node, syntax, _LONGEST_TYPE) for name, node in types.items()}
    named |= {name: _variable(node, syntax) for name, node in variables.items() if name}

    exported = {
        name: _signature(name, node, syntax) or named.get(name_of(node.get("id") or node) or "", "")
        for name, node in exported_values(syntax).items()
    }
    listed = {name_of(each["local"]) for each in syntax.all("ExportSpecifier")}
    for name, node in types.items():
        if name in listed or syntax.parent(node)["type"] == "ExportNamedDeclaration":
            exported[name] = named[name]
    declared = {name: text for name, text in exported.items() if text and text != name}
    for text in (pending := list(declared.values())):
        for name in re.findall(r"(?<![\w$.\"'])[\w$]+", text):
            is_meant = name in types or f"typeof {name}" in text
            if is_meant and name in named and name not in declared:
                declared[name] = named[name]
                pending.append(named[name])
    return declared


def with_what_it_names(name: str, declared: dict[str, str]) -> list[str]:
    """One declaration of an outline, and those that it refers to."""
    words = set(re.findall(r"[\w$]+", declared.get(name, "")))
    return [text for each, text in declared.items() if each == name or each in words]


def _signature(name: str, node: Node, syntax: Syntax) -> str | None:
    """None if it is no function, and its bare name if that tells all."""
    found = resolve_component(node, syntax)
    if not found or found.definition["type"] not in FUNCTIONS:
        return None
    function, is_default = found.definition, name == "default"
    if is_default:
        name = found.name if found.name.isidentifier() else "Component"
    if name[0].isupper() and found.props_type:
        props = _text(found.props_type, syntax, _LONGEST_TYPE)
        if _PASSES_ON.fullmatch(props) and not is_default:
            return name
        parameters = f"props: {props}"
    elif name[0].isupper() and not (function["params"] or is_default):
        return name
    else:
        parameters = ", ".join(_text(each, syntax, _LONGEST_VALUE) for each in function["params"])
    result = _text(function["returnType"], syntax, _LONGEST_VALUE) if function.get("returnType") else ""
    return f"{'export default ' * is_default}{'async ' * function['async']}function {name}({parameters}){result}"


def _variable(declarator: Node, syntax: Syntax) -> str:
    declared, value = f"const {syntax.text(declarator['id'])}", unwrapped(declarator["init"] or declarator["id"])
    if declarator["id"].get("typeAnnotation"):
        return " ".join(declared.split())
    if name_of(value.get("callee")) in _VARIANT_MAKERS and value["arguments"]:
        variants = _properties(_properties(value["arguments"][-1]).get("variants", {}))
        choices = (
            f"{name}?: {' | '.join(each if each in ('true', 'false') else repr(each) for each in _properties(options))}"
            for name, options in variants.items()
        )
        return f"{declared} = {name_of(value['callee'])}<{{ {'; '.join(choices)} }}>"
    if value["type"] == "MemberExpression":
        return name_of(declarator["id"]) or ""
    is_schema = syntax.text(value).startswith("z.")
    return f"{declared} = {_text(value, syntax, _LONGEST_TYPE if is_schema else _LONGEST_VALUE)}"


def _properties(node: Node) -> dict[str, Node]:
    keys = ((each.get("key") or {}, each.get("value")) for each in node.get("properties", ()))
    return {str(name_of(key) or key.get("raw")): value for key, value in keys if key}


def _text(node: Node, syntax: Syntax, longest: int) -> str:
    """On one line, without its comments, and without the strings in its values, any of which may be a key."""
    start = node["start"]

    def within(nodes: list[Node]) -> list[Node]:
        return [each for each in nodes if start <= each["start"] < node["end"]]

    strings = [
        each for each in within(syntax.all("Literal", "TemplateLiteral", "JSXText")) if _is_a_value(each, syntax)
    ]
    cuts = [(each, "") for each in within(syntax.comments)] + [(each, '"…"') for each in strings]
    kept, at = [], start
    for each, left in sorted(cuts, key=lambda cut: cut[0]["start"]):
        if each["start"] >= at:
            kept += [syntax.source.text[at : each["start"]], left]
            at = each["end"]
    text = "".join(kept) + syntax.source.text[at : node["end"]]
    # A line's end may be all that parts two members of a type.
    text = " ".join(re.sub(r"(?<=[\w\]>)}'\"])(?<!=>)[ \t\r]*\n\s*(?=[\w'\"])(?!extends)", "; ", text).split())
    return text if len(text) <= longest else f"{text[:longest]}…"


def _is_a_value(literal: Node, syntax: Syntax) -> bool:
    """As opposed to a number, a property's name, or a choice in a type or in a zod schema."""
    parent = syntax.parent(literal)
    value = literal.get("value", "")
    is_name = parent.get("key") is literal and _PLAIN_NAME.fullmatch(str(value))
    if not isinstance(value, str) or is_name or parent["type"] in _IN_A_TYPE:
        return False
    call = next((each for each in syntax.ancestors(literal) if each["type"] == "CallExpression"), None)
    return not (call and syntax.text(call["callee"]) in ("z.literal", "z.enum"))
