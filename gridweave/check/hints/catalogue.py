"""What the stack exports, by name and by likeness."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from gridweave.check.hints.usage import ICONS, Export
from gridweave.check.tools.stack import Stack

# What code calls a module's default export, which the module itself does not say.
_DEFAULT_NAMES = {
    "react": "React",
    "react-dom": "ReactDOM",
    "next/link": "Link",
    "next/image": "Image",
    "embla-carousel-react": "useEmblaCarousel",
}
# Logos that lucide has dropped. Some are one letter from an icon that it has: Figma and Sigma, Framer and Frame.
_BRANDS = re.compile(
    "chrome|chromium|codepen|codesandbox|discord|dribbble|facebook|figma|framer|github|gitlab|google|instagram"
    "|linkedin|pinterest|pocket|reddit|slack|spotify|tiktok|trello|twitch|twitter|whatsapp|youtube"
)
# What other icon sets call some of lucide's icons.
_ICON_FOR = {
    "Cart": "ShoppingCart",
    "Chat": "MessageCircle",
    "Close": "X",
    "Document": "FileText",
    "Email": "Mail",
    "Error": "CircleAlert",
    "Fire": "Flame",
    "Gear": "Settings",
    "Lightning": "Zap",
    "Like": "ThumbsUp",
    "Location": "MapPin",
    "Magic": "Sparkles",
    "MagnifyingGlass": "Search",
    "Money": "Banknote",
    "Stop": "Square",
    "Warning": "TriangleAlert",
}
_ICON_AFFIX = re.compile(
    r"^(?:Lucide|Icon|(?:Ai|Bi|Bs|Fa|Fi|Gi|Hi|Io|Lu|Md|Ri|Tb)(?:Outline|Fill|Reg|Ios|Md)?)(?=[A-Z])|(?<=.)(?:Icon|Outlined)$"
)


class Catalogue:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.offered = {specifier: module for specifier, module in stack.modules.items() if not module.subpath}

    def exporting(self, name: str, imported: Collection[str]) -> list[Export]:
        """The modules that export a name, with one for each library, by preference one of `imported`."""

        def preference(export: Export) -> tuple[bool, bool, int]:
            return export.module not in imported, export.module != "motion/react", len(export.module)

        by_library: dict[str, Export] = {}
        for export in sorted(self._by_name.get(name, ()), key=preference):
            package = self.stack.modules[export.module].package or export.module
            by_library.setdefault(package.removeprefix("framer-"), export)
        return list(by_library.values())

    def respelt(self, name: str, module: str) -> str | None:
        """The one export that `name` can only be a misspelling or an older form of."""
        name, exports = self._comparable(name, module)
        if module == ICONS and (is_brand(name) or name in _ICON_FOR):
            return None
        for alike in (_differs_in_case, _differs_in_order, _is_one_slip, _is_two_slips):
            if matches := [each for each in exports if alike(name, each)]:
                return matches[0] if len(matches) == 1 else None
        return None

    def similar(self, name: str, module: str) -> list[str]:
        name, exports = self._comparable(name, module)
        if module != ICONS:
            return nearest(name, exports)
        # A shared word says more of a picture than shared letters do.
        words = {_ICON_FOR.get(each, each) for each in (name, *_words(name))}
        sharing = [each for each in exports if words & {each, *_words(each)}]
        return sorted(words & exports)[:3] or nearest(name, sharing, cutoff=0) or nearest(name, exports, cutoff=75)

    def icon_like(self, name: str) -> str | None:
        """The lucide icon that is surely the counterpart of another set's."""
        return self.respelt(name, ICONS) or _ICON_FOR.get(_plain_icon(name))

    def _comparable(self, name: str, module: str) -> tuple[str, frozenset[str]]:
        if module == ICONS:
            return _plain_icon(name), self._plain_icons
        return name, self.stack.modules[module].exports - {"default"}

    @cached_property
    def _plain_icons(self) -> frozenset[str]:
        return frozenset(each for each in self.stack.modules[ICONS].exports if each == _plain_icon(each))

    @cached_property
    def _by_name(self) -> dict[str, list[Export]]:
        by_name = defaultdict(list)
        for specifier, module in self.offered.items():
            for name in module.exports:
                by_name[_default_name(specifier) if name == "default" else name].append(Export(specifier, name))
        return by_name


def nearest(name: str, choices: Iterable[str], cutoff: int = 70) -> list[str]:
    """Up to three of the choices, the most alike first."""
    found = process.extract(name, sorted(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff, limit=3)
    return [choice for choice, _, _ in found]


def _default_name(specifier: str) -> str:
    """A project's file that is named like a component exports that component."""
    file = specifier.rpartition("/")[2]
    return _DEFAULT_NAMES.get(specifier) or (file if file[:1].isupper() else "")


def is_brand(name: str) -> bool:
    return bool(_BRANDS.fullmatch(_plain_icon(name).lower()))


def _plain_icon(name: str) -> str:
    """Every icon is also exported as `NameIcon` and `LucideName`. Other sets write `FaName` or `NameOutlined`."""
    return _ICON_AFFIX.sub("", name)


def _words(name: str) -> list[str]:
    return re.findall(r"[A-Z][a-z]*|[a-z]+|\d+", name)


def _differs_in_case(name: str, export: str) -> bool:
    return name.lower() == export.lower()


def _differs_in_order(name: str, export: str) -> bool:
    return len(name) == len(export) and sorted(_words(name)) == sorted(_words(export))


def _is_one_slip(name: str, export: str) -> bool:
    """Among short words, a changed letter makes another word. Only a dropped or a swapped one counts there."""
    is_telling = len(name) > 4 or (len(name) == 4 and (len(export) > 4 or sorted(name) == sorted(export)))
    return is_telling and name[0] == export[0] and OSA.distance(name.lower(), export.lower()) == 1


def _is_two_slips(name: str, export: str) -> bool:
    """They count only in a long word or in different ones: `ArrowInLeft` is no slip for `ArrowUpLeft`."""
    if len(name) < 10 or name[0] != export[0] or OSA.distance(name, export) != 2:
        return False
    ours, theirs = _words(name), _words(export)
    return len(ours) == len(theirs) and all(
        OSA.distance(a, b) <= len(b) // 4 for a, b in zip(ours, theirs, strict=True)
    )
