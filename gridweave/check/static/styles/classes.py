"""The classes that a file applies: those written out whole, and the patterns of those it assembles at run time."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from gridweave.check.code.syntax import Node, Syntax, name_of
from gridweave.check.static.styles.flow import JOINERS, Flow

_CLASS_PROP = re.compile(r"class|classNames?|\w+ClassName")
_WORD = re.compile(r"(?:\\[^ntr\s]|[^\s\\])+")
_SELECTOR = re.compile(r"\.(-?[A-Za-z_](?:[\w-]|\\+.)*)")
_QUERIES = {"querySelector", "querySelectorAll", "closest", "matches", "animate"}


@dataclass(frozen=True)
class Written:
    name: str
    start: int
    string: int
    """Where the string that holds it starts."""
    list_start: int
    """Where the attribute or call starts that first led to it."""

    @property
    def end(self) -> int:
        return self.start + len(self.name)


@dataclass(frozen=True)
class Assembled:
    parts: tuple[str | None, ...]
    """Its text, with None for each expression."""
    start: int

    def __str__(self) -> str:
        return "".join(part or "*" for part in self.parts)

    def matches(self, name: str) -> bool:
        return fnmatchcase(name, "".join(re.sub(r"([*?\[])", r"[\1]", part) if part else "*" for part in self.parts))


class AppliedClasses:
    def __init__(self, syntax: Syntax) -> None:
        self.written: list[Written] = []
        self.assembled: list[Assembled] = []
        self._syntax = syntax
        self._flow = Flow(syntax)
        self._seen: set[int] = set()
        self._list_start = 0
        for node in syntax.all("JSXAttribute", "CallExpression"):
            self._list_start = node["start"]
            self._read_root(node)
        self.written.sort(key=lambda each: each.start)

    def _read_root(self, node: Node) -> None:
        match node:
            case {"type": "JSXAttribute", "name": {"name": "classNames"}}:
                self._read_all(list(self._flow.members(self._flow.values(node["value"]), None)))
            case {"type": "JSXAttribute", "name": {"name": str(name)}} if _CLASS_PROP.fullmatch(name):
                self._read(node["value"])
            case {"callee": {"name": "cva"}, "arguments": [base, *options]}:
                config = self._flow.values(options[0]) if options else []
                variants = self._flow.members(self._flow.members(config, "variants"), None)
                compounds = list(self._flow.members(self._flow.members(config, "compoundVariants"), None))
                extras = [each for key in ("class", "className") for each in self._flow.members(compounds, key)]
                self._read_all([base, *self._flow.members(variants, None), *extras])
            case {
                "callee": {"object": {"property": {"name": "classList"}}, "property": {"name": "add" | "toggle" as how}}
            }:
                self._read_all(node["arguments"] if how == "add" else node["arguments"][:1])

    def _read_all(self, nodes: list[Node]) -> None:
        for node in nodes:
            self._read(node)

    def _read(self, node: Node | None, *, in_joiner: bool = False) -> None:
        """`node` gives a list of classes."""
        for value in self._flow.values(node):
            if id(value) not in self._seen:
                self._seen.add(id(value))
                self._read_value(value, in_joiner)

    def _read_value(self, value: Node, in_joiner: bool) -> None:
        match value:
            case {"type": "Literal", "value": str()} | {"type": "TemplateLiteral"} | {"operator": "+", "left": _}:
                self._read_pieces(self._pieces(value))
            case {"type": "CallExpression"} if name_of(value["callee"]) in JOINERS:
                for argument in value["arguments"]:
                    self._read(argument, in_joiner=True)
            case {"callee": {"property": {"name": "join"}, "object": items}, "arguments": [{"value": " "}]}:
                self._read_all(list(self._flow.members(self._flow.values(items), None)))
            case {"type": "ArrayExpression"} if in_joiner:
                for item in value["elements"]:
                    self._read(item, in_joiner=True)
            case {"type": "ObjectExpression"} if in_joiner:
                keys = [each for each in value["properties"] if "key" in each]
                self._read_all([each["key"] for each in keys if each["computed"] or "raw" in each["key"]])

    def _pieces(self, node: Node) -> list[range | Node]:
        """A string in order, as stretches of the source and the expressions between them."""
        match node:
            case {"type": "Literal", "value": str()}:
                return [range(node["start"] + 1, node["end"] - 1)]
            case {"type": "TemplateLiteral"}:
                pieces: list[range | Node] = []
                for quasi, expression in zip(node["quasis"], [*node["expressions"], None], strict=True):
                    pieces.append(range(quasi["start"] + 1, quasi["end"] - (1 if quasi["tail"] else 2)))
                    pieces += [expression] if expression else []
                return pieces
            case {"type": "BinaryExpression", "operator": "+"}:
                return self._pieces(node["left"]) + self._pieces(node["right"])
        return [node]

    def _read_pieces(self, pieces: list[range | Node]) -> None:
        """Cuts a string into words. A word of one piece is a class, or a list of them; any other is assembled."""
        text = self._syntax.source.text
        string = next((each.start for each in pieces if isinstance(each, range)), 0)
        words: list[list[range | Node]] = [[]]
        for piece in pieces:
            if isinstance(piece, range):
                end = piece.start
                for match in _WORD.finditer(text, piece.start, piece.stop):
                    words += [[]] if match.start() > end else []
                    words[-1].append(range(*match.span()))
                    end = match.end()
                words += [[]] if piece.stop > end else []
            else:
                words += [[]] if self._is_spaced(piece, 0) else []
                words[-1].append(piece)
                words += [[]] if self._is_spaced(piece, -1) else []
        for word in filter(None, words):
            parts = tuple(text[each.start : each.stop] if isinstance(each, range) else None for each in word)
            start = word[0].start if isinstance(word[0], range) else word[0]["start"]
            if len(word) > 1:
                self.assembled += [Assembled(parts, start)] if any(parts) else []
            elif not isinstance(word[0], range):
                self._read(word[0])
            elif parts[0] and not re.search(r"\\|&#?\w+;", parts[0]):  # The page tells what an escape comes to.
                self.written.append(Written(parts[0], start, string, self._list_start))

    def _is_spaced(self, expression: Node, side: int) -> bool:
        """Whether all that it can give is empty or has a space at that end, as in `${on ? " bold" : ""}`."""
        values = [each.get("value") for each in self._flow.values(expression)]
        return any(values) and all(isinstance(each, str) and (not each or each[side].isspace()) for each in values)


def own_classes(syntax: Syntax) -> set[str]:
    """The classes that the file's own CSS, or a selector in its code, refers to."""
    selectors = [each["value"] for each in syntax.all("Literal", "JSXText") if isinstance(each["value"], str)]
    selectors = [
        each for each in selectors + [syntax.text(each) for each in syntax.all("TemplateLiteral")] if _is_css(each)
    ]
    for call in syntax.all("CallExpression"):
        if name_of(call["callee"]) in _QUERIES and call["arguments"] and "raw" in call["arguments"][0]:
            selectors.append(call["arguments"][0]["raw"])
    # What `@apply` lists is not defined by it.
    return {
        name.replace("\\", "") for each in selectors for name in _SELECTOR.findall(re.sub(r"@apply[^;}]*", "", each))
    }


def _is_css(text: str) -> bool:
    return "." in text and bool(re.search(r"(?<!\$)\{[^{}]*[:@$]|[\[(]&?[_>+~]*\.", text))
