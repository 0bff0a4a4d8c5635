"""How one file of an app uses the others: which it merely places, which it routes to, and with what props."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gridweave.check.code.imports import imported_names, requested_module
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, attributes, name_of, unwrapped

ANY = "*"
"""In the place of an export's name, where a module is loaded lazily."""
_WHAT_A_ROUTE_SHOWS = {"element", "Component", "component", "lazy", "children"}
_BASES = ("basename", "basepath")
_COMPOSITE = (*FUNCTIONS, "JSXElement", "JSXFragment")


@dataclass(frozen=True)
class Use:
    """A tag of an imported component."""

    specifier: str
    export: str
    literals: dict[str, Any]
    given: frozenset[str] | None
    """The names of its props, unless some are spread."""


@dataclass
class Wiring:
    leaves: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By specifier, the exports that are only ever placed: as a tag with nothing in it, or as a route's component."""
    needed: set[str] = field(default_factory=set)
    """The specifiers from which it needs more than that."""
    typed: set[str] = field(default_factory=set)
    """Those whose types it names, or gives a value to."""
    uses: list[Use] = field(default_factory=list)
    routes: list[str] = field(default_factory=list)
    route_to: dict[str, str] = field(default_factory=dict)
    """By specifier, the path of a route that shows it."""
    has_outlet: bool = False
    base: str = ""


def wiring_of(syntax: Syntax) -> Wiring:
    wiring, routes = Wiring(), _Routes(syntax)
    wiring.routes = routes.paths
    for specifier, export, places in _imports(syntax):
        wiring.has_outlet |= export == "Outlet"
        if places and all(_is_only_placed(each, syntax) for each in places):
            wiring.leaves[specifier].add(export)
        elif places:
            wiring.needed.add(specifier)
        for place in places:
            # Of several routes, the one with parameters has the most to show.
            if (path := routes.showing(place)) is not None and ":" not in wiring.route_to.get(specifier, ""):
                wiring.route_to[specifier] = path if ":" in path else wiring.route_to.get(specifier, path)
            if (tag := syntax.parent(place))["type"] == "JSXOpeningElement":
                wiring.uses.append(_use(specifier, export, tag, syntax))
    wiring.needed |= {syntax.parent(each)["source"]["value"] for each in syntax.all("ImportNamespaceSpecifier")}
    wiring.needed |= {each.module for each in imported_names(syntax) if each.statement["type"] != "ImportDeclaration"}
    wiring.typed = {each.specifier for each in wiring.uses if each.given != each.literals.keys()}
    wiring.typed |= {each.module for each in imported_names(syntax) if _is_in_a_type(each.local, syntax)}
    # A type may also be taken from a value, such as a component that is loaded lazily.
    wiring.typed |= wiring.leaves.keys() if syntax.all("TSTypeQuery", "TSImportType") else set()
    settings = (_settings(each) for each in syntax.all("JSXElement", "ObjectExpression"))
    wiring.base = next((base for each in settings for name in _BASES if (base := _text(each.get(name)))), "")
    return wiring


def _imports(syntax: Syntax) -> Iterator[tuple[str, str, list[Node]]]:
    """The specifier, the export and the places of its use."""

    def uses(binding: Node) -> list[Node]:
        others = (each for each in syntax.value_uses(binding) if each is not binding)
        return [each for each in others if syntax.parent(each)["type"] != "JSXClosingElement"]

    for each in imported_names(syntax):
        if each.statement["type"] == "ImportDeclaration":
            yield each.module, each.name, uses(each.specifier["local"])
    for request in syntax.all("ImportExpression"):
        statement = [*syntax.ancestors(request)][:-1][-3:]
        declared = next((each for each in statement if each["type"] == "VariableDeclarator"), None)
        is_component = (
            declared and declared["init"]["type"] == "CallExpression" and (name_of(declared["id"]) or "")[:1].isupper()
        )
        if specifier := requested_module(request["source"]):
            yield specifier, ANY, uses(declared["id"]) if declared and is_component else [request]


def _is_in_a_type(name: str, syntax: Syntax) -> bool:
    return any(map(syntax.in_type, syntax.references(name)))


def _is_only_placed(place: Node, syntax: Syntax) -> bool:
    parent = syntax.parent(place)
    if place["type"] == "ImportExpression":
        return any(
            each["type"] == "Property" and name_of(each["key"]) in _WHAT_A_ROUTE_SHOWS
            for each in syntax.ancestors(place)
        )
    if parent["type"] == "JSXOpeningElement":
        values = (unwrapped(each) for each in attributes(parent).values() if each)
        is_given_a_component = bool(attributes(parent).keys() & _WHAT_A_ROUTE_SHOWS)
        return (
            parent["selfClosing"]
            and not is_given_a_component
            and not any(each["type"] in _COMPOSITE[-2:] for each in values)
        )
    holder = syntax.parent(parent) if parent["type"] == "JSXExpressionContainer" else parent
    return (
        holder["type"] in ("Property", "JSXAttribute")
        and name_of(holder.get("key") or holder["name"]) in _WHAT_A_ROUTE_SHOWS
    )


def _use(specifier: str, export: str, tag: Node, syntax: Syntax) -> Use:
    written = {
        name: unwrapped(value) if value else {"type": "Literal", "value": True}
        for name, value in attributes(tag).items()
    }
    literals = {
        name: each["value"] for name, each in written.items() if each["type"] == "Literal" and "regex" not in each
    }
    is_spread = any(each["type"] == "JSXSpreadAttribute" for each in tag["attributes"])
    given = {*written, *["children"] * bool(syntax.parent(tag)["children"])}
    return Use(specifier, export, literals, None if is_spread else frozenset(given))


def _settings(node: Node) -> dict[str, Node | None]:
    """An element's attributes, or an object's properties."""
    if node["type"] == "JSXElement":
        return attributes(node["openingElement"]) | ({"children": None} if node["children"] else {})
    return {name: each["value"] for each in node["properties"] if (name := name_of(each.get("key")))}


def _text(node: Node | None) -> str | None:
    return requested_module(unwrapped(node)) if node else None


class _Routes:
    """A route is an element or an object with a path and something to show, or a file that names its own path."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._own: dict[int, str] = {}
        self._nodes: list[Node] = []
        for node in sorted(syntax.all("JSXElement", "ObjectExpression"), key=lambda each: each["start"]):
            settings = _settings(node)
            path = "" if "index" in settings and "path" not in settings else _text(settings.get("path"))
            if path is not None and settings.keys() & (_WHAT_A_ROUTE_SHOWS - ({"children"} if not path else set())):
                self._own[id(node)] = path
                self._nodes.append(node)
        # As in `createFileRoute("/orders")({ ... })`.
        makers = [each["callee"] for each in syntax.all("CallExpression") if each["callee"]["type"] == "CallExpression"]
        named = (_text(each["arguments"][0]) for each in makers if len(each["arguments"]) == 1)
        self._of_the_file = next((each for each in named if each and each.startswith("/")), None)

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys([*filter(None, [self._of_the_file]), *map(self._path, self._nodes)]))

    def showing(self, place: Node) -> str | None:
        """The route around a place, or for a layout the first route inside it."""
        for around in self._syntax.ancestors(place) if self._nodes else ():
            if around["type"] in ("JSXElement", "ObjectExpression"):
                inside = [each for each in self._nodes if around["start"] <= each["start"] < around["end"]]
                if inside:
                    return self._path(inside[1] if inside[0] is around and inside[1:] else inside[0])
        return self._of_the_file

    def _path(self, route: Node) -> str:
        path = self._own[id(route)]
        for around in self._syntax.ancestors(route):
            if id(around) in self._own:
                path = joined(self._own[id(around)], path)
        return path


def joined(outer: str, inner: str) -> str:
    return inner if inner.startswith("/") else f"{outer.removesuffix('*').rstrip('/')}/{inner}" if outer else inner
