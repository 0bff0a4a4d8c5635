"""Whether an export fits the way in which a file uses a name. `Badge` is both an icon and a kit part."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from gridweave.check.code.syntax import Node, Syntax, attributes, name_of
from gridweave.check.tools.stack import Stack

ICONS = "lucide-react"
HIDDEN_CLASS = "If an import hides the browser's class of that name, rename the import, as in `Map as MapIcon`."
CHARTS = "recharts"

_ICON_ONLY_PROPS = {"size", "strokeWidth", "absoluteStrokeWidth", "color", "fill", "stroke"}
_ICON_PROPS = _ICON_ONLY_PROPS | {"className", "style", "key", "width", "height", "onClick", "role"}
_ICON_SIZE = re.compile(r"(?<![\w-])(?:size-\d|[hw]-([\d.]+) (?:.* )?[hw]-\1\b)")
# Single words that code hardly ever defines for itself. `set`, `add` and `delay` are exports too, but prove nothing.
_DISTINCTIVE = {"cn", "clsx", "cva", "motion", "toast", "format", "memo", "lazy", "use"}
# Names that code makes up all the time. `setYear` and `isValid` are also exports of date-fns.
_EVERYDAY = re.compile(r"[a-z]+|set[A-Z]\w*|isValid")
# Icons whose names are also given to whole parts of a page.
_PAGE_PARTS = {"Sidebar", "Menu", "Navigation", "Layout", "Settings", "Home", "Calculator", "Timer", "Clock", "List"}


@dataclass(frozen=True)
class Export:
    module: str
    name: str
    is_type: bool = False


class Usage:
    """The uses of one local name."""

    def __init__(self, local: str, syntax: Syntax, stack: Stack, imported: Collection[str]) -> None:
        """`imported` are the modules that the file takes names from."""
        self._local = local
        self._syntax = syntax
        self._stack = stack
        self._imported = imported
        self._uses = [each for each in syntax.references(local) if not syntax.in_type(each)]
        self._tags = [tag for use in self._uses if (tag := syntax.parent(use))["type"] == "JSXOpeningElement"]

    @property
    def is_value(self) -> bool:
        return bool(self._uses)

    def narrow(self, exports: list[Export]) -> list[Export]:
        """The exports that could be meant. Where the usage speaks for some of them, only those."""
        possible = [each for each in exports if self._allows(each)]
        if favoured := [each for each in possible if self._favours(each)]:
            return favoured
        # The kit wraps packages under their own names, and it is the kit that is meant.
        if any(self._is_local(each) for each in possible):
            return [each for each in possible if self._is_local(each) or each.module == ICONS]
        return possible

    def is_certain(self, export: Export) -> bool:
        """False if the name may as well be one that the file forgot to define, such as `<Sidebar />` or `add()`."""
        is_in_use = export.module in self._imported
        if export.module != ICONS:
            return is_in_use or not _EVERYDAY.fullmatch(self._local) or self._local in _DISTINCTIVE
        if self._favours(export) or (self._tags and all(map(self._is_inline, self._tags))):
            return True
        return is_in_use and self._local not in _PAGE_PARTS

    def _allows(self, export: Export) -> bool:
        if export.module == ICONS:
            return not self._members() and not self._is_called() and all(map(self._could_be_icon, self._tags))
        if export.module == "radix-ui":
            return bool(self._members()) and not self._tags
        if (
            export.module == CHARTS
            and self._tags
            and not re.search(r"Chart$|Container$|^Treemap$|^Sankey$", export.name)
        ):
            return all(map(self._is_in_chart, self._tags)) or CHARTS in self._imported
        if self._local.islower() and self._local not in _DISTINCTIVE:
            return self._is_called() or not self._uses
        return True

    def _favours(self, export: Export) -> bool:
        if export.module == ICONS:
            return bool(self._uses) and all(map(self._looks_like_icon, self._uses))
        if export.module == CHARTS:
            return bool(self._tags) and all(map(self._is_in_chart, self._tags))
        return export.module == "radix-ui"

    def _is_local(self, export: Export) -> bool:
        return not self._stack.modules[export.module].package

    def _is_called(self) -> bool:
        return any(self._syntax.parent(use).get("callee") is use for use in self._uses)

    def _members(self) -> list[Node]:
        return [use for use in self._uses if self._syntax.parent(use).get("object") is use]

    def _could_be_icon(self, tag: Node) -> bool:
        has_children = any(self._syntax.text(each).strip() for each in self._syntax.parent(tag)["children"])
        return not has_children and all(name in _ICON_PROPS or "-" in name for name in attributes(tag))

    def _looks_like_icon(self, use: Node) -> bool:
        parent = self._syntax.parent(use)
        if parent["type"] == "JSXOpeningElement" and (
            _ICON_ONLY_PROPS & attributes(parent).keys() or _ICON_SIZE.search(self._syntax.text(parent))
        ):
            return True
        holder = next(
            (each for each in self._syntax.ancestors(use) if each["type"] in ("Property", "JSXAttribute")), {}
        )
        return "icon" in (name_of(holder.get("key") or holder.get("name")) or "").lower()

    def _is_inline(self, tag: Node) -> bool:
        """Whether it has classes, or stands in a button or beside text, as an icon does."""
        container = self._syntax.parent(self._syntax.parent(tag))
        if "className" in attributes(tag) or container["type"] != "JSXElement":
            return "className" in attributes(tag)
        beside_text = any(each["type"] == "JSXText" and each["value"].strip() for each in container["children"])
        return beside_text or name_of(container["openingElement"]["name"]) in ("button", "Button", "a")

    def _is_in_chart(self, tag: Node) -> bool:
        """Whether the element around it is from the chart package, or at least bears the name of one."""
        around = [each for each in self._syntax.ancestors(self._syntax.parent(tag)) if each["type"] == "JSXElement"]
        name = name_of(around[0]["openingElement"]["name"]) if around else None
        return CHARTS in self._stack.modules and name in self._stack.modules[CHARTS].exports
