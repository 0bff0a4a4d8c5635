"""What to write instead of a class that makes no CSS."""

import re
from collections.abc import Callable

from gridweave.check.code.source import Edit
from gridweave.check.findings import Advice, Fix, listed
from gridweave.check.hints.catalogue import nearest
from gridweave.check.static.styles.classes import Written
from gridweave.check.static.styles.vocabulary import ClassName, Vocabulary

_OPACITY = re.compile(r"(bg|text|border|divide|ring|placeholder)-opacity-(\d+|\[[\d.%]+\])")

# Older names that version 4 dropped, and that have a plain successor. It still compiles the others.
_RENAMED = {
    r"((?:backdrop-)?blur)-0": r"\1-none",
    r"(flex|whitespace)-no-wrap": r"\1-nowrap",
    r"(.+)-lightBlue-(.+)": r"\1-sky-\2",
    r"(.+)-warmGray-(.+)": r"\1-stone-\2",
    r"(.+)-trueGray-(.+)": r"\1-neutral-\2",
    r"(.+)-coolGray-(.+)": r"\1-gray-\2",
    r"(.+)-blueGray-(.+)": r"\1-slate-\2",
}
# Inventions that are far, in spelling, from what is meant.
_MEANT = {
    "flex-center": "flex items-center justify-center",
    "flex-between": "flex items-center justify-between",
    "flex-column": "flex-col",
    "align-center": "items-center",
    "text-md": "text-base",
    "text-bold": "font-bold",
    "font-regular": "font-normal",
    "scrollbar-hide": "[scrollbar-width:none]",
    "perspective-1000": "perspective-[1000px]",
}
_COLOUR = r"(?:[a-z]+(?:-[a-z]+)*(?:-\d+)?|\[(?:#|rgb|hsl|oklch)[^\]]*\])"


def on_dead_class(name: ClassName, vocabulary: Vocabulary, utility_exists: bool, version: int | None) -> str:
    if utility_exists:
        if variant := vocabulary.unknown_variant(name):
            similar = nearest(variant, vocabulary.variants, cutoff=75)[:1]
            return f"Tailwind has no variant `{variant}:`." + "".join(f" Did you mean `{each}:`?" for each in similar)
        return f"Tailwind does not know the variant `{name.variants}`."
    if version != 3 and (opacity := _OPACITY.fullmatch(name.plain)):
        return f"Tailwind 4 puts the opacity on the colour: {name.variants}{opacity[1]}-black/{opacity[2]}."
    if meant := _MEANT.get(name.plain):
        return f"Write `{meant}`."
    if name.dashed != name.plain:
        return f"A dash goes before the bracket: {name.variants}{name.dashed}."
    if re.search(r"\][a-z]", name.utility):
        return "Two classes have run together: put a space after the bracket."
    if name.plain.startswith("animate-"):
        entering = " or `animate-in fade-in`" if vocabulary.has("animate-in") else ""
        return f"Use animate-spin, -pulse, -bounce{entering}, or define the class in a <style> element."
    if colour := vocabulary.unknown_colour(name):
        return f"The theme has no shades of {colour}. Use a Tailwind colour, such as blue-500, or a value in brackets."
    if name.utility.count("[") != name.utility.count("]"):
        return "An arbitrary value cannot hold a space: write _ in its place."
    if similar := vocabulary.similar(name):
        return f"Did you mean {listed([name.variants + each for each in similar])}?"
    return f"Use a value from the theme, or an arbitrary one in brackets: {name.plain.split('-')[0]}-[...]."


def successor(name: ClassName) -> str | None:
    for old, new in _RENAMED.items():
        if re.fullmatch(old, name.utility):
            return name.variants + re.sub(old, new, name.utility)
    return None


def on_renamed(written: Written, new: str) -> Advice:
    fix = Fix(f"Replaced {written.name} with {new}.", [Edit(written.start, written.end, new)])
    return Advice(f"Tailwind 4 calls it {new}.", fix)


def on_opacity(written: Written, others: list[Written], text: str, is_colour: Callable[[str], bool]) -> Advice | None:
    """Joins `bg-opacity-50` with the one colour that it can be meant for."""
    name = ClassName.parse(written.name)
    if not (opacity := _OPACITY.fullmatch(name.utility)):
        return None
    in_list = [each for each in others if each.list_start == written.list_start and is_colour(each.name)]
    colours = [
        (each, parsed)
        for each in in_list
        if re.fullmatch(f"{opacity[1]}-{_COLOUR}", (parsed := ClassName.parse(each.name)).plain)
    ]
    # Without a colour under the same variants, `hover:bg-opacity-50` fades the one that is always there.
    colours = [each for each in colours if each[1].variants == name.variants] or [
        each for each in colours if not each[1].variants
    ]
    colours = [each for each in colours if each[0].string == written.string] or colours
    if len(colours) != 1:
        return None
    colour, parsed = colours[0]
    new = f"{name.variants}{parsed.plain}/{opacity[2]}"
    if parsed.variants == name.variants and colour.string == written.string and parsed.plain == parsed.utility:
        start, end = written.start, written.end
        space = range(start - 1, end) if text[start - 1] == " " else range(start, end + (text[end] == " "))
        edits = [Edit(colour.start, colour.end, new), Edit(space.start, space.stop, "")]
        change = f"Replaced {colour.name} {written.name} with {new}."
    elif parsed.variants != name.variants:
        edits, change = [Edit(written.start, written.end, new)], f"Replaced {written.name} with {new}."
    else:
        # Two colours on one element would compete, and the order of Tailwind's sheet would pick the winner.
        return Advice(f"Tailwind 4 puts the opacity on the colour: write {new} in place of both classes.")
    return Advice(f"Tailwind 4 puts the opacity on the colour: {new}.", Fix(change, edits))
