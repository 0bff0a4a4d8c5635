"""Follows an expression back to the literals that it can stand for, within one file.

This is what tells a class in a data object, a lookup table or a prop from a string that only looks like one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, attributes, name_of, unwrapped

# Functions that join class lists. A call of one is a value in itself, even where the file defines the function.
JOINERS = frozenset({"cn", "clsx", "cx", "classNames", "classnames", "twMerge", "twJoin"})

_SAME_ITEMS = {"filter", "slice", "sort", "toSorted", "reverse", "toReversed", "concat", "trim", "freeze"}
_ONE_ITEM = {"find", "findLast", "at"}
_VISITS_ITEMS = {"map", "flatMap", "forEach"}


class Flow:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._known: dict[int, list[Node]] = {}

    def values(self, node: Node | None) -> list[Node]:
        """The literals, objects, arrays, functions and opaque expressions that `node` may evaluate to."""
        if node is None:
            return []
        if id(node) not in self._known:
            self._known[id(node)] = []  # Ends a cycle.
            self._known[id(node)] = list({id(each): each for each in self._evaluate(unwrapped(node))}.values())
        return self._known[id(node)]

    def members(self, holders: Iterable[Node], key: str | None) -> Iterator[Node]:
        """The values under a key, or under any key if it is None."""
        for holder in holders:
            if holder["type"] == "JSXOpeningElement":
                yield from self.values(attributes(holder).get(key or ""))
            elif key is None and holder["type"] == "CallExpression" and name_of(holder["callee"]) == "map":
                yield from self._results(self._all(holder["arguments"][:1]))
            for part in filter(None, holder.get("properties") or (key is None and holder.get("elements")) or ()):
                if part["type"] == "SpreadElement":
                    yield from self.members(self.values(part["argument"]), key)
                elif part["type"] != "Property":
                    yield from self.values(part)
                elif key is None or (name_of(part["key"]) == key and not part["computed"]):
                    yield from self.values(part["value"])

    def _all(self, nodes: Iterable[Node | None]) -> list[Node]:
        return [value for node in nodes for value in self.values(node)]

    def _evaluate(self, node: Node) -> Iterable[Node]:
        match node["type"]:
            case "ConditionalExpression":
                return self._all([node["consequent"], node["alternate"]])
            case "LogicalExpression":
                return self._all([node["right"]] if node["operator"] == "&&" else [node["left"], node["right"]])
            case "Identifier":
                binding = self._syntax.binding(node)
                return [*self._bound_to(binding), *self._assigned_to(binding)] if binding else [node]
            case "MemberExpression":
                key = name_of(node["property"]) if not node["computed"] or "raw" in node["property"] else None
                return list(self.members(self.values(node["object"]), key)) or [node]
            case "CallExpression":
                return list(self._returned_by(node)) or [node]
        return [node]

    def _returned_by(self, call: Node) -> Iterable[Node]:
        callee = unwrapped(call["callee"])
        name, receiver = name_of(callee), callee.get("object")
        if name in JOINERS:
            return []
        if name == "useMemo":
            return self._results(self._all(call["arguments"][:1]))
        if name == "useCallback" or (name == "freeze" and receiver):
            return self._all(call["arguments"][:1])
        if receiver and name in _SAME_ITEMS:
            return self.values(receiver)
        if receiver and name in _ONE_ITEM:
            return self.members(self.values(receiver), None)
        return self._results(self.values(callee))

    def _results(self, functions: list[Node]) -> Iterator[Node]:
        for function in functions:
            if function["type"] in FUNCTIONS:
                yield from self._all([function["body"]] if function["expression"] else self._returns[id(function)])

    def _bound_to(self, pattern: Node) -> list[Node]:
        """The values that reach a declared name, or the part of a pattern that holds it."""
        parent = self._syntax.parent(pattern)
        match parent["type"]:
            case "VariableDeclarator":
                loop = self._syntax.parent(self._syntax.parent(parent))
                if loop["type"] == "ForOfStatement":
                    return list(self.members(self.values(loop["right"]), None))
                return self.values(parent["init"]) or [pattern]
            case "AssignmentPattern":
                return [*self._bound_to(parent), *self.values(parent["right"])]
            case "Property":
                holders = self._bound_to(self._syntax.parent(parent))
                return list(self.members(holders, name_of(parent["key"]))) or [pattern]
            case "ArrayPattern" if parent["elements"][0] is pattern:
                states = [each for each in self._bound_to(parent) if name_of(each.get("callee")) == "useState"]
                return self._all(argument for each in states for argument in each["arguments"]) or [pattern]
            case kind if kind in FUNCTIONS:
                if parent["id"] is pattern:
                    return [parent]
                return self._arguments(parent, [id(each) for each in parent["params"]].index(id(pattern))) or [pattern]
        return [pattern]

    def _arguments(self, function: Node, place: int) -> list[Node]:
        """What a function is given: by `map` and its like, by its callers, or, for a component, by its tags."""
        holder = self._syntax.parent(function)
        if holder["type"] == "CallExpression" and name_of(callee := unwrapped(holder["callee"])) in _VISITS_ITEMS:
            return list(self.members(self.values(callee.get("object")), None)) if place == 0 else []
        if name_of(holder.get("callee")) in ("memo", "forwardRef", "useCallback"):
            holder = self._syntax.parent(holder)
        name = holder["id"] if holder["type"] == "VariableDeclarator" else function["id"]
        given = []
        for use in self._syntax.named(name_of(name) or ""):
            user = self._syntax.parent(use)
            if user["type"] == "JSXOpeningElement" and place == 0 and self._syntax.binding(use) is name:
                given.append(user)
            elif user.get("callee") is use and self._syntax.binding(use) is name:
                given += self._all(user["arguments"][place : place + 1])
        return given

    def _assigned_to(self, binding: Node) -> list[Node]:
        return self._all(self._assignments[id(binding)])

    @cached_property
    def _assignments(self) -> dict[int, list[Node]]:
        assignments = defaultdict(list)
        for each in self._syntax.all("AssignmentExpression"):
            # Only whole words are followed: what `+=` adds without a space is the end of a word.
            is_whole = each["operator"] == "=" or self._syntax.text(each["right"])[1:2] == " "
            if each["left"]["type"] == "Identifier" and is_whole:
                assignments[id(self._syntax.binding(each["left"]))].append(each["right"])
        return assignments

    @cached_property
    def _returns(self) -> dict[int, list[Node]]:
        returns = defaultdict(list)
        for statement in self._syntax.all("ReturnStatement"):
            owner = next((each for each in self._syntax.ancestors(statement) if each["type"] in FUNCTIONS), None)
            returns[id(owner)].append(statement["argument"])
        return returns
