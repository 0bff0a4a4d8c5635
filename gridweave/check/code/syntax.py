"""A file's syntax tree (ESTree, as Oxc makes it), with look-ups by node type, parent and name."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from gridweave.check.code.source import Source

Node = dict[str, Any]

FUNCTIONS = ("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression")
IMPORT_SPECIFIERS = ("ImportSpecifier", "ImportDefaultSpecifier", "ImportNamespaceSpecifier")
_WRAPPERS = (
    "TSAsExpression",
    "TSSatisfiesExpression",
    "TSNonNullExpression",
    "ChainExpression",
    "JSXExpressionContainer",
)
_SCOPES = (*FUNCTIONS, "Program", "BlockStatement", "ForStatement", "ForOfStatement", "ForInStatement", "CatchClause")
_TYPE_PLACES = ("TSTypeReference", "TSTypeQuery", "TSInterfaceHeritage", "TSClassImplements", "TSTypeAnnotation")


class Syntax:
    def __init__(self, source: Source, parsed: dict[str, Any]) -> None:
        self.source = source
        self._by_type: dict[str, list[Node]] = defaultdict(list)
        self._references: dict[str, list[Node]] = {}
        self.program: Node = json.loads(parsed["program"], object_hook=self._index)["node"]
        self.comments: list[Node] = parsed["comments"]
        self.errors: list[dict[str, Any]] = parsed["errors"]
        if source.wide_characters:
            for node in [*self.all(*self._by_type), *self.comments]:
                node["start"], node["end"] = source.from_utf16(node["start"]), source.from_utf16(node["end"])

    @classmethod
    def unreadable(cls, source: Source) -> Self:
        """An empty tree, for a file that the parser gave up on."""
        return cls(source, {"program": '{"node": {"body": []}}', "comments": [], "errors": []})

    def all(self, *types: str) -> list[Node]:
        return [node for each in types for node in self._by_type.get(each, ())]

    def text(self, node: Node) -> str:
        return self.source.text[node["start"] : node["end"]]

    def parent(self, node: Node) -> Node:
        """An empty node for the program."""
        return self._parents.get(id(node), {"type": None})

    def ancestors(self, node: Node) -> Iterator[Node]:
        while (node := self.parent(node))["type"]:
            yield node

    def named(self, name: str) -> list[Node]:
        """Every identifier so spelt, in order, whatever its role."""
        return self._identifiers.get(name, [])

    def references(self, name: str) -> list[Node]:
        """The identifiers that use a name, as opposed to importing it, or naming a property or an attribute."""
        if name not in self._references:
            self._references[name] = [each for each in self.named(name) if self._is_reference(each)]
        return self._references[name]

    def value_uses(self, binding: Node) -> list[Node]:
        """The references to a declared name that remain when types are erased."""
        return [
            use for use in self.references(binding["name"]) if self.binding(use) is binding and not self.in_type(use)
        ]

    def in_type(self, node: Node) -> bool:
        return any(each["type"] in _TYPE_PLACES for each in self.ancestors(node))

    def binding(self, use: Node) -> Node | None:
        """The identifier that declares the name which `use` refers to."""
        if declared := self._bindings.get(use["name"]):
            for scope in self.ancestors(use):
                if found := declared.get(id(scope)):
                    return found
        return None

    def identifier_at(self, index: int) -> Node | None:
        return self._identifiers_by_start.get(index)

    def _index(self, node: Node) -> Node:
        if "type" in node:
            self._by_type[node["type"]].append(node)
        return node

    def _is_reference(self, identifier: Node) -> bool:
        parent = self.parent(identifier)
        if parent["type"] in (*IMPORT_SPECIFIERS, "JSXAttribute"):
            return False
        return parent.get("computed") or all(parent.get(role) is not identifier for role in ("key", "property"))

    @cached_property
    def _parents(self) -> dict[int, Node]:
        parents = {}
        for node in self.all(*self._by_type):
            for value in node.values():
                if type(value) is dict:
                    parents[id(value)] = node
                elif type(value) is list:
                    for child in value:
                        parents[id(child)] = node
        return parents

    @cached_property
    def _identifiers(self) -> dict[str, list[Node]]:
        by_name = defaultdict(list)
        for node in sorted(self.all("Identifier", "JSXIdentifier"), key=lambda each: each["start"]):
            by_name[node["name"]].append(node)
        return by_name

    @cached_property
    def _identifiers_by_start(self) -> dict[int, Node]:
        return {node["start"]: node for node in self.all("Identifier", "JSXIdentifier")}

    @cached_property
    def _bindings(self) -> dict[str, dict[int, Node]]:
        """For each name, its declaration in each scope."""
        bindings: dict[str, dict[int, Node]] = defaultdict(dict)
        for node in self.all("VariableDeclarator", "FunctionDeclaration", "ClassDeclaration", *IMPORT_SPECIFIERS):
            scope = next(each for each in self.ancestors(node) if each["type"] in _SCOPES)
            for identifier in _declared_by(node.get("id") or node.get("local")):
                bindings[identifier["name"]][id(scope)] = identifier
        for function in self.all(*FUNCTIONS):
            for parameter in function["params"]:
                for identifier in _declared_by(parameter):
                    bindings[identifier["name"]][id(function)] = identifier
        return bindings


def _declared_by(pattern: Node | None) -> Iterator[Node]:
    if pattern and pattern["type"] == "Identifier":
        yield pattern
    elif pattern:
        parts = pattern.get("properties") or pattern.get("elements") or []
        for part in [*parts, *(pattern.get(role) for role in ("value", "left", "argument"))]:
            yield from _declared_by(part)


def unwrapped(node: Node) -> Node:
    """An expression without what has no effect on its value: `as const`, `!`, the braces in JSX."""
    while node["type"] in _WRAPPERS:
        node = node["expression"]
    return node


def name_of(node: Node | None) -> str | None:
    """The last name in an identifier, a key or a member access: `memo` for `React.memo`."""
    match node:
        case {"name": str(name)} | {"type": "Literal", "value": str(name)}:
            return name
        case (
            {"type": "MemberExpression", "computed": False, "property": last}
            | {"type": "JSXMemberExpression", "property": last}
            | {"type": "TSQualifiedName", "right": last}
        ):
            return name_of(last)
    return None


def attributes(opening: Node) -> dict[str, Node | None]:
    """The attributes written out on a JSX tag, with their values."""
    return {name: each["value"] for each in opening["attributes"] if (name := name_of(each.get("name")))}
