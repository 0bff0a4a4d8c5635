"""The things that a file puts on the page, one by one, so that an edit can be told which of them it took away."""

from dataclasses import dataclass
from typing import Any

from gridweave.check.code.contents import CONTROLS, HANDLER, LABELS, Uses, texts_of
from gridweave.check.code.syntax import Node, Syntax, attributes, name_of, unwrapped

_MEDIA = {"img", "video", "audio", "canvas", "iframe"}
_VALUES = ("Identifier", "MemberExpression", "CallExpression")
_ACTS = ("href", "to", "type", "name")


@dataclass(frozen=True)
class Feature:
    kind: str
    """Its tag in lower case, or "entry" for one in a list of data."""
    label: str
    action: str = ""
    """What a control does, as source text."""
    is_control: bool = False
    is_part: bool = False
    """It has no words, and goes by the name of its tag."""
    within: tuple[int, ...] = ()
    """Where the elements around it start, the outermost first."""
    titles: tuple[str, ...] = ()
    """For each of those, its tag, id and label."""


@dataclass(frozen=True)
class Features:
    shown: tuple[Feature, ...] = ()
    """In the order of the source."""
    strings: frozenset[str] = frozenset()
    """All literals, to which a text moves when markup becomes data."""


def features_of(syntax: Syntax) -> Features:
    if syntax.errors:
        return Features()
    uses, found = Uses(syntax), []
    for node in syntax.all("JSXElement", "JSXFragment"):
        around = [each for each in reversed([*syntax.ancestors(node)]) if each["type"] == "JSXElement"]
        if uses.times(node) and "svg" not in map(_tag, around) and (own := _of_element(node, syntax)):
            place = [*around, node]
            within, titles = tuple(each["start"] for each in place), tuple(map(_title, place))
            found += [(node["start"], Feature(**each, within=within, titles=titles)) for each in own]
    for array in syntax.all("ArrayExpression"):
        in_markup = any(each["type"] == "JSXAttribute" for each in syntax.ancestors(array))
        for entry in filter(None, array["elements"] if uses.times(array) and not in_markup else ()):
            values = [each.get("value") or {} for each in entry.get("properties", ())] or [entry]
            texts = texts_of([each for each in values if each.get("type") == "Literal"])
            # An id or an address may come before the words.
            if words := next((each for each in texts if each[0].isalpha() and not each[0].islower()), None):
                found.append(
                    (entry["start"], Feature("entry", words, " ".join(each for each in texts if each != words)))
                )
    strings = texts_of([each for each in syntax.all("Literal") if uses.times(each)])
    return Features(tuple(each for _, each in sorted(found, key=lambda each: each[0])), frozenset(strings))


def _of_element(node: Node, syntax: Syntax) -> list[dict[str, Any]]:
    tag = _tag(node)
    given = attributes(node["openingElement"]) if tag else {}
    is_control = tag.lower() in CONTROLS or any(map(HANDLER.match, given))
    acts = [syntax.text(value) for name, value in given.items() if value and (HANDLER.match(name) or name in _ACTS)]
    values = [unwrapped(each) for each in node["children"] if each["type"] == "JSXExpressionContainer"]
    branches = [unwrapped(each[side]) for each in values for side in ("consequent", "alternate") if side in each]
    words = texts_of(
        [*node["children"], *branches, *(value for name, value in given.items() if name in LABELS and value)]
    )
    words = [each for each in words if any(map(str.isalnum, each))]
    data = [syntax.text(each) for each in values if each["type"] in _VALUES and "<" not in syntax.text(each)]
    is_leaf = not any(each["type"] != "JSXText" for each in node["children"])
    common = {"kind": tag.lower(), "action": "".join("".join(acts).split()), "is_control": is_control}
    if words or data:
        return [common | {"label": words[0] if words else f"{{{' '.join(data[0].split())}}}"}]
    if is_control or tag in _MEDIA or (tag[:1].isupper() and is_leaf):
        return [common | {"label": f"<{tag}>", "is_part": True}]
    return []


def _tag(node: Node) -> str:
    return name_of(node.get("openingElement", {}).get("name")) or ""


def _title(node: Node) -> str:
    given = attributes(node["openingElement"]) if _tag(node) else {}
    return " ".join(
        [_tag(node), *texts_of([value for name, value in given.items() if name in ("id", *LABELS) and value])]
    )
