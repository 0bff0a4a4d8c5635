"""Whether a class that makes no CSS was meant as a Tailwind utility, judged by the installed Tailwind's own words."""

import re
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gridweave.check.hints.catalogue import nearest

_MARKER = re.compile(r"(?:group|peer)(?:/[\w-]+)?|dark|light|(?:lucide|recharts|rdp|sonner|toaster|embla)(?:[-_].*)?")
_PLUGINS = {
    r"(?:not-)?prose(?:-.*)?": "@tailwindcss/typography",
    r"form-(?:input|textarea|select|multiselect|checkbox|radio)": "@tailwindcss/forms",
}
# Stems that also begin names of people's own, such as `top-bar` and `order-summary`. They prove nothing alone.
_EVERYDAY_STEM = re.compile(
    "accent|align|animation|aspect|auto|backdrop|block|bottom|box|break|caption|caret|clear|col|columns|content"
    "|cursor|delay|direction|drop|end|fade|field|fill|filter|float|flow|grid|hover|inline|left|line|list|mask|not"
    "|object|order|origin|outline|place|placeholder|play|pointer|repeat|resize|right|row|running|scale|scheme|scroll"
    "|select|size|slide|snap|space|spin|start|tab|table|to|top|touch|transform|zoom"
)
# Words that name a part of a page, and so end a name of the author's own: `text-container`, `bg-layer`.
_THING = re.compile(
    "area|bar|block|body|box|button|btn|captcha|card|cell|column|container|content|editor|element|field|footer|form"
    "|group|header|icon|image|indicator|input|item|items|label|layer|layout|link|list|menu|nav|overlay|page|panel"
    "|picker|preview|root|row|section|slot|table|title|track|view|wrap|wrapper"
)
_SHADE = re.compile(r"50|[1-9][05]0")


@dataclass(frozen=True)
class ClassName:
    variants: str
    """With its last colon: `md:hover:`."""
    utility: str

    @classmethod
    def parse(cls, name: str) -> "ClassName":
        # A colon within brackets belongs to an arbitrary value.
        colons = [match.end() for match in re.finditer(r"\[[^\]]*\]?|\([^)]*\)?|:", name) if match[0] == ":"]
        split = colons[-1] if colons else 0
        return cls(name[:split], name[split:])

    @property
    def plain(self) -> str:
        """Without its sign, its modifier and its mark of importance."""
        return re.sub(r"/[\w.%\[\]]+$", "", self.utility.strip("!")).removeprefix("-")

    @property
    def dashed(self) -> str:
        """`text-[16px]` for `text[16px]`."""
        return re.sub(r"^([a-z-]*[a-z])\[", r"\1-[", self.plain)


def is_marker(name: str) -> bool:
    """Whether it rightly has no CSS of its own."""
    return bool(_MARKER.fullmatch(name))


def plugin_of(name: ClassName) -> str | None:
    return next((plugin for pattern, plugin in _PLUGINS.items() if re.fullmatch(pattern, name.plain)), None)


class Vocabulary:
    def __init__(self, classes: list[str], stems: list[str], variants: list[str]) -> None:
        self.variants = variants
        self._classes = [each for each in classes if not each.startswith("-")]
        self._stems = {each.lstrip("-") for each in stems} | {
            each.split("-")[0] for each in self._classes if "-" in each
        }

    def has(self, name: str) -> bool:
        return name in self._classes

    def looks_like_utility(self, name: ClassName) -> bool:
        stem, _, value = name.dashed.partition("-")
        if name.plain.endswith("-"):
            return name.plain[:-1] in self._stems
        if stem not in self._stems or not value:
            return "-" in name.plain and bool(self.slips(name.plain))
        words, is_everyday = re.split(r"[-_]+", value), _EVERYDAY_STEM.fullmatch(stem)
        if value[0] in "[(#" or _SHADE.fullmatch(words[-1]) or (name.variants and not is_everyday):
            return True
        if _THING.fullmatch(words[-1]) or "_" in value:
            return name.plain == "flex-column" or bool(self.slips(name.plain))
        # `slide-1` and `tab-2` number things, where `scale-103` and `line-clamp-none` aim at a utility.
        is_in_our_words = all(word in self._words or re.match(r"\d", word) for word in words)
        return not is_everyday or (is_in_our_words and not re.fullmatch(r"\d", value)) or bool(self.slips(name.plain))

    def unknown_variant(self, name: ClassName) -> str | None:
        """`xs` for `xs:flex`."""
        for variant in name.variants.split(":")[:-1]:
            is_known = any(variant == each or variant.startswith(f"{each}-") for each in self.variants)
            if re.fullmatch(r"[\w-]+", variant) and not is_known:
                return variant
        return None

    def unknown_colour(self, name: ClassName) -> str | None:
        """`mint` for `bg-mint-200`, but nothing for a slip such as `bg-grey-200`."""
        match = re.fullmatch(rf"(.+)-([a-z]+)-(?:{_SHADE.pattern})", name.plain)
        is_colour = (
            match and f"{match[1]}-red-500" in self._classes and f"{match[1]}-{match[2]}-500" not in self._classes
        )
        return match[2] if match and is_colour and not self.slips(name.plain) else None

    def similar(self, name: ClassName) -> list[str]:
        """Real utilities, the likeliest first."""
        if numbered := re.fullmatch(r"(.*-)(\d+)", name.plain):
            scale = [int(step) for each in self._classes if (step := each.removeprefix(numbered[1])).isdecimal()]
            if scale and len(numbered[2]) < 6:
                return [
                    f"{numbered[1]}{step}" for step in sorted(scale, key=lambda step: abs(step - int(numbered[2])))[:2]
                ]
        if slips := self.slips(name.plain):
            return slips[:3]
        stem = name.plain.split("-")[0]
        return nearest(name.plain, [each for each in self._classes if each.startswith(f"{stem}-")], cutoff=80)

    def slips(self, plain: str) -> list[str]:
        """The real utilities that are one keystroke away."""
        found = process.extract(plain, self._classes, scorer=OSA.distance, score_cutoff=1) if len(plain) > 6 else []
        return [each for each, _, _ in found if each != plain and each[0] == plain[0]]

    @cached_property
    def _words(self) -> set[str]:
        return set("-".join(self._classes).split("-"))
