"""What a file offers its user, read off its syntax tree, since code that crashes shows nothing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from gridweave.check.code.component import exported_values
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, attributes, name_of

# HTML's, which a kit's parts are named after.
CONTROLS = {"a", "button", "input", "select", "summary", "textarea"}
LABELS = {"alt", "aria-label", "label", "placeholder", "title"}
HANDLER = re.compile(r"on[A-Z]")
# An element that a callback makes, as in `items.map`, stands for a short list.
_LIST_LENGTH = 3


@dataclass(frozen=True)
class Element:
    is_control: bool
    handlers: int = 0
    text: str = ""


@dataclass(frozen=True)
class Contents:
    elements: Counter[Element] = field(default_factory=Counter)
    texts: frozenset[str] = frozenset()
    """Those written in the markup."""
    strings: frozenset[str] = frozenset()
    """All literals, to which a text moves when markup becomes a list of data."""
    exports: frozenset[str] = frozenset()
    parses: bool = True


def contents_of(syntax: Syntax) -> Contents:
    """Comments offer nothing, nor does code that no export leads to."""
    if syntax.errors:
        return _without_a_tree(syntax.source.text)
    exports, uses = exported_values(syntax), Uses(syntax)
    elements, texts = Counter[Element](), set[str]()
    for node in syntax.all("JSXElement"):
        tag, given = node["openingElement"], attributes(node["openingElement"])
        # What an svg holds is one picture, however many strokes it has.
        in_picture = any(
            name_of(each.get("openingElement", {}).get("name")) == "svg" for each in syntax.ancestors(node)
        )
        if in_picture or not (times := uses.times(node)):
            continue
        own = texts_of([*node["children"], *(value for name, value in given.items() if name in LABELS and value)])
        handlers = sum(bool(HANDLER.match(name)) for name in given)
        is_control = bool(handlers) or (name_of(tag["name"]) or "").lower() in CONTROLS
        elements[Element(is_control, handlers, own[0] if own else "")] += times
        texts.update(own)
    strings = texts_of([each for each in syntax.all("Literal") if uses.times(each)])
    return Contents(elements, frozenset(texts), frozenset(strings), frozenset(exports))


class Uses:
    """How often a node is shown, so that moving markup into a helper or a list changes little."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._statements = {id(each): each for each in syntax.program["body"]}
        self._of_statement = cache(self._count)
        self._counting: set[int] = set()

    def times(self, node: Node) -> int:
        path = [node, *self._syntax.ancestors(node)]
        if any(self._is_dead(each) for each in path):
            return 0
        statement = next(each for each in path if id(each) in self._statements)
        in_list = any(each["type"] in FUNCTIONS and self._is_list_callback(each) for each in path)
        return self._of_statement(id(statement)) * (_LIST_LENGTH if in_list else 1)

    def _is_dead(self, node: Node) -> bool:
        """Whether it stands after a `return`, or behind `false &&`."""
        match self._syntax.parent(node):
            case {"type": "BlockStatement", "body": statements} if node["type"] != "FunctionDeclaration":
                return any(each["type"] == "ReturnStatement" and each["end"] <= node["start"] for each in statements)
            case {"type": "LogicalExpression", "operator": "&&", "left": {"type": "Literal", "value": value}}:
                return not value
        return False

    def _is_list_callback(self, function: Node) -> bool:
        return name_of(self._syntax.parent(function).get("callee")) in ("map", "flatMap", "from")

    def _count(self, statement_id: int) -> int:
        statement = self._statements[statement_id]
        declared = [each["id"] for each in statement.get("declarations", [statement]) if each.get("id")]
        if not declared or not all("name" in each for each in declared):  # an export, or code that simply runs
            return 1
        if statement_id in self._counting:  # a component that shows itself
            return 0
        self._counting.add(statement_id)
        uses = [use for name in declared for use in self._syntax.references(name["name"]) if use is not name]
        counts = [(self._syntax.parent(use)["type"] == "JSXOpeningElement", self.times(use)) for use in uses]
        self._counting.remove(statement_id)
        return sum(times for is_tag, times in counts if is_tag) or int(any(times for _, times in counts))


def texts_of(nodes: list[Node]) -> list[str]:
    values = (each.get("expression", each).get("value") for each in nodes)
    return [" ".join(value.split()) for value in values if isinstance(value, str) and value.strip()]


def _without_a_tree(code: str) -> Contents:
    """A rough count for code that does not parse. A tag that is repeated to the letter counts once."""
    tags = set(re.findall(r"(?<![\w$])<([A-Za-z][\w.]*)([\s/>][^<]*)", code))
    elements = Counter(Element(name.lower() in CONTROLS) for name, _ in tags if name != "path")
    texts = {" ".join(text.split()) for text in re.findall(r">([^<>{}=;()]+)</", code) if text.strip()}
    return Contents(elements, frozenset(texts), parses=False)
