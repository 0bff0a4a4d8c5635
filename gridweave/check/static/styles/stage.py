"""Judges the classes in the source, and those that appeared only in the live page."""

import re
from collections.abc import Collection, Iterable
from functools import partial

from gridweave.check.browser.build import LiveClass
from gridweave.check.code.syntax import Syntax
from gridweave.check.findings import Advice, Finding, Reporter
from gridweave.check.static.links import Links
from gridweave.check.static.styles import advice
from gridweave.check.static.styles.classes import AppliedClasses, Written, own_classes
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.static.styles.variables import check_variables
from gridweave.check.static.styles.vocabulary import ClassName, Vocabulary, is_marker, plugin_of

# Each costs a search of all Tailwind's names. A file with more has failed anyway, or uses a sheet of its own.
_MOST_JUDGED = 200
_PUNCTUATION = ",;'\"`{}"
_WHOLE_NAMES = (
    "Write each class out whole, in a lookup object or a conditional, so that Tailwind finds it in the source."
)


class Styles:
    """The stage, for one file."""

    def __init__(self, syntax: Syntax, tailwind: Tailwind, links: Links) -> None:
        self._links = links
        self._source = syntax.source
        self._syntax = syntax
        self._tailwind = tailwind
        self._applied = AppliedClasses(syntax)
        report = Reporter("styles", syntax.source)
        self._report = partial(report, severity="warning" if links.is_copied else "error")

    async def check_source(self) -> list[Finding]:
        if not self._tailwind.version:
            return []
        rules = await self._tailwind.rules({each.name for each in self._applied.written})
        suspects = [each for each in self._applied.written if not rules[each.name] and not is_marker(each.name)]
        own = own_classes(self._syntax) | self._links.classes if suspects else set()
        findings = await check_variables(self._syntax, self._applied.written, self._tailwind)
        for written in [each for each in suspects if each.name not in own][:_MOST_JUDGED]:
            findings.append(await self._judge(written.name, written.start, await self._tailwind_3(written, rules)))
        return findings

    async def check_page(
        self, seen: Iterable[LiveClass], defined: Collection[str], built: Collection[str]
    ) -> list[Finding]:
        """`defined` are the classes in the page's own styles, and `built` the words that the build found."""
        if not self._tailwind.version:
            return []
        known = (
            {each.name for each in self._applied.written} | own_classes(self._syntax) | {*defined, *self._links.classes}
        )
        unjudged = {each.name: each.line for each in seen if each.name not in known and not is_marker(each.name)}
        rules = await self._tailwind.rules(unjudged)
        findings = []
        for name in sorted(each for each in unjudged if not rules[each] or each not in built)[:_MOST_JUDGED]:
            at, pattern = self._origin(name, unjudged[name])
            if rules[name] and self._links.is_written_elsewhere(name):
                continue
            if rules[name]:
                message = f"The class {name} is assembled at run time, so a Tailwind build makes no CSS for it"
                findings.append(self._report("assembled-class", message, _WHOLE_NAMES, at=at, subject=pattern or name))
            elif name not in ("undefined", "null", "false", "true"):  # What `${a && b}` leaves does no harm.
                findings.append(await self._judge(name, at, Advice(_WHOLE_NAMES) if pattern else None, pattern))
        return findings

    async def _judge(self, name: str, at: int | None, known: Advice | None, pattern: str | None = None) -> Finding:
        parsed, vocabulary = ClassName.parse(name), await self._tailwind.vocabulary()
        utility_exists = bool(parsed.variants and (await self._tailwind.rules([parsed.utility]))[parsed.utility])
        if stray := await self._stray_mark(parsed, vocabulary):
            message = f"The stray {stray} in the class {name} keeps it from making CSS"
            hint = "Put only spaces between classes, and none after a variant. An expression needs {`...${a}`}."
            return self._report("dead-class", message, hint, at=at, subject=f"stray {stray}")
        if plugin := plugin_of(parsed):
            hint = f"It needs the plugin {plugin}, which is not installed. Use utilities instead."
        elif utility_exists or (known and known.fix) or vocabulary.looks_like_utility(parsed):
            hinted = known or advice.on_dead_class(parsed, vocabulary, utility_exists, self._tailwind.version)
            subject = pattern or _cause(parsed, vocabulary, utility_exists)
            return self._report(
                "dead-class",
                f"Tailwind {self._tailwind.version} makes no CSS for the class {name}",
                hinted,
                at=at,
                subject=subject,
            )
        else:
            hint = "Remove it, or define it in a <style> element."
        message = f"Nothing defines the class {name}"
        return self._report("unknown-class", message, hint, at=at, subject=pattern or name, severity="warning")

    async def _stray_mark(self, name: ClassName, vocabulary: Vocabulary) -> str | None:
        """The punctuation that spoils a real utility, as in `flex,`, or that ends a variant left on its own."""
        if not name.utility:
            return ":" if name.variants[:-1] in vocabulary.variants else None
        bare = name.utility.strip(_PUNCTUATION)
        if bare and bare != name.utility and (await self._tailwind.rules([bare]))[bare]:
            return name.utility.replace(bare, "")[0]
        return None

    async def _tailwind_3(self, written: Written, rules: dict[str, str | None]) -> Advice | None:
        if self._tailwind.version == 3:
            return None
        if new := advice.successor(ClassName.parse(written.name)):
            return advice.on_renamed(written, new) if (await self._tailwind.rules([new]))[new] else None
        return advice.on_opacity(
            written,
            self._applied.written,
            self._source.text,
            lambda name: bool(re.search(r"\scolor:|-color:", rules[name] or "")),
        )

    def _origin(self, name: str, line: int | None) -> tuple[int | None, str | None]:
        """Where a class of the page comes from, and its pattern if it is assembled there. `line` is its element's."""
        element = self._source.line_start(line or 1)
        if patterns := [each for each in self._applied.assembled if each.matches(name)]:
            closest = min(patterns, key=lambda each: (each.start < element, abs(each.start - element)))
            return closest.start, str(closest)
        if whole := re.search(rf"(?<![\w:-]){re.escape(name)}(?![\w-])", self._source.text):
            return whole.start(), None
        attribute = self._source.text.find("className", element)
        return (max(attribute, element) if line else None), None


def _cause(name: ClassName, vocabulary: Vocabulary, utility_exists: bool) -> str:
    """The same for all the classes that one missing variant or colour leaves dead."""
    if utility_exists:
        variant = vocabulary.unknown_variant(name)
        return f"{variant}:*" if variant else name.variants + name.utility
    if colour := vocabulary.unknown_colour(name):
        return f"*-{colour}-*"
    return re.sub(r"(?<=-opacity-).*", "*", name.plain)
