"""Which component a file offers, and which props it takes."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, name_of, unwrapped
from gridweave.check.findings import Advice, Finding, Fix, Reporter, listed

_WRAPPERS = ("memo", "forwardRef")


@dataclass(frozen=True)
class Component:
    name: str
    definition: Node
    """Its function or class."""
    props_type: Node | None


def check_exports(syntax: Syntax) -> list[Finding]:
    """A default export or a sole exported component is what gets mounted."""
    exported = exported_values(syntax)
    if "default" in exported:
        return []
    report = Reporter("bundle", syntax.source)
    offered = _offered(syntax)
    if len(offered) == 1 or (offered and not syntax.source.is_new):
        return []
    top_level = _top_level(syntax)
    declared = offered or _components(top_level, syntax)
    roots = [
        name for name in declared if name in top_level and not _is_rendered_elsewhere(name, top_level[name], syntax)
    ]
    advice = Advice(f"Export the main component: `export default {roots[0] if roots else 'function App() { ... }'}`.")
    if len(roots) == 1:
        text, newline = syntax.source.text, syntax.source.newline
        addition = f"{newline * (1 if text.endswith(newline) else 2)}export default {roots[0]};{newline}"
        advice = Advice(
            advice.hint, Fix(f"Made {roots[0]} the default export.", [Edit(len(text), len(text), addition)])
        )
    if offered:
        message = f"The file exports {listed(offered, 'and')}, but none as its default."
        return [report("no-default-export", message, advice, at=exported[offered[0]]["start"])]
    at = top_level[roots[0]]["start"] if roots else None
    return [report("no-export", "The file exports no component.", advice, at=at)]


def mounted_export(syntax: Syntax) -> str | None:
    """`default`, or else the name of the sole exported component."""
    if "default" in exported_values(syntax):
        return "default"
    offered = _offered(syntax)
    return offered[0] if len(offered) == 1 else None


def mounted_component(syntax: Syntax) -> Component | None:
    name = mounted_export(syntax)
    return resolve_component(exported_values(syntax)[name], syntax) if name else None


def typed_props(component: Component, syntax: Syntax) -> dict[str, bool]:
    """The members of its props' type, as far as the file itself spells them out, and whether each is optional."""
    return dict(_members(component.props_type, syntax, set())) if component.props_type else {}


def destructured_props(component: Component) -> dict[str, bool]:
    """The props that its parameter takes apart, and whether each has a default."""
    match component.definition.get("params"):
        case [{"properties": properties} | {"left": {"properties": properties}}, *_]:
            named = [(name_of(each.get("key")), each) for each in properties]
            return {name: each["value"]["type"] == "AssignmentPattern" for name, each in named if name}
    return {}


def _offered(syntax: Syntax) -> list[str]:
    exported = exported_values(syntax)
    # What a call returns, as in `withTheme(Card)`, may be a component too. Only the page can tell.
    doubtful = [name for name, node in exported.items() if _is_component_name(name) and _may_be_component(node, syntax)]
    return _components(exported, syntax) or doubtful


def _components(declared: dict[str, Node], syntax: Syntax) -> list[str]:
    return [name for name, node in declared.items() if _is_component_name(name) and resolve_component(node, syntax)]


def _is_rendered_elsewhere(name: str, definition: Node, syntax: Syntax) -> bool:
    tags = [use for use in syntax.references(name) if syntax.parent(use)["type"] == "JSXOpeningElement"]
    return any(not definition["start"] <= tag["start"] < definition["end"] for tag in tags)


def _is_component_name(name: str) -> bool:
    return name[0].isupper() and not (name.isupper() and (len(name) > 4 or "_" in name))


def _may_be_component(node: Node, syntax: Syntax) -> bool:
    value = unwrapped(_top_level(syntax).get(node.get("name", ""), node).get("init") or node)
    is_call = value["type"] == "CallExpression" and name_of(value["callee"]) != "createContext"
    return is_call or bool(resolve_component(node, syntax)) or node.get("name", "") not in ("", *_top_level(syntax))


def _declared(statement: Node | None) -> dict[str, Node]:
    nodes = statement.get("declarations", [statement]) if statement else []
    wanted = ("VariableDeclarator", "FunctionDeclaration", "ClassDeclaration")
    return {name: each for each in nodes if each["type"] in wanted and (name := name_of(each["id"]))}


def _top_level(syntax: Syntax) -> dict[str, Node]:
    return {
        name: node for each in syntax.program["body"] for name, node in _declared(each.get("declaration", each)).items()
    }


def exported_values(syntax: Syntax) -> dict[str, Node]:
    exported = {"default": defaults[0]["declaration"]} if (defaults := syntax.all("ExportDefaultDeclaration")) else {}
    for statement in syntax.all("ExportNamedDeclaration"):
        if statement["exportKind"] == "value":
            exported |= _declared(statement["declaration"])
            values = [each for each in statement["specifiers"] if each["exportKind"] == "value"]
            exported |= {name_of(each["exported"]) or "_": each["local"] for each in values}
    return exported


def resolve_component(node: Node, syntax: Syntax) -> Component | None:
    """Follows names, `memo` and `forwardRef` to a function or a class."""
    name, props, unvisited = "The component", None, _top_level(syntax)
    while True:
        node = unwrapped(node)
        name = name_of(node.get("id")) or name
        match node:
            case {"type": "Identifier", "name": str(other)} if other in unvisited:
                node = unvisited.pop(other)
            case {"type": "VariableDeclarator", "init": dict(value)}:
                props, node = _type_argument(_annotation(node["id"]), "typeArguments") or props, value
            case {"type": "CallExpression", "arguments": [inner, *_]} if name_of(node["callee"]) in _WRAPPERS:
                is_forwarded = name_of(node["callee"]) == "forwardRef"
                props, node = _type_argument(node, "typeArguments", int(is_forwarded)) or props, inner
            case {"type": "ClassDeclaration" | "ClassExpression", "superClass": dict(base)} if name_of(base) != "Error":
                return Component(name, node, _type_argument(node, "superTypeArguments"))
            case {"type": kind, "params": parameters} if kind in FUNCTIONS:
                return Component(
                    name, node, (_annotation(parameters[0].get("left", parameters[0])) if parameters else None) or props
                )
            case _:
                return None


def _annotation(node: Node) -> Node | None:
    annotation: Node | None = (node.get("typeAnnotation") or {}).get("typeAnnotation")
    return annotation


def _type_argument(node: Node | None, field: str, index: int = 0) -> Node | None:
    arguments = node[field]["params"] if node and node.get(field) else []
    return arguments[index] if index < len(arguments) else None


def _members(props: Node, syntax: Syntax, followed: set[str]) -> Iterator[tuple[str, bool]]:
    parts: list[Node | None] = []
    match props:
        case {"type": "TSPropertySignature" | "TSMethodSignature"} if name := name_of(props["key"]):
            yield name, props["optional"]
        case {"type": "TSTypeLiteral", "members": parts} | {"type": "TSIntersectionType", "types": parts}:
            pass
        case {"type": "TSInterfaceDeclaration"}:
            parts = [*props["body"]["body"], *props["extends"]]
        case {"type": "TSTypeAliasDeclaration"}:
            parts = [props["typeAnnotation"]]
        case {"type": "TSTypeReference", "typeName": reference} | {
            "type": "TSInterfaceHeritage",
            "expression": reference,
        }:
            if (name := name_of(reference)) in ("Readonly", "PropsWithChildren"):
                parts = [_type_argument(props, "typeArguments")]
            elif name and name not in followed:
                followed.add(name)
                declared = syntax.all("TSInterfaceDeclaration", "TSTypeAliasDeclaration")
                parts = [each for each in declared if each["id"]["name"] == name]
    for part in filter(None, parts):
        yield from _members(part, syntax, followed)
