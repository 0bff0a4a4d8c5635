"""What stands between code that passed and the file that it replaces."""

from gridweave.check.checker import Checker
from gridweave.check.verdict import Language
from gridweave.generate.removals import find_removal

_BOM = "\ufeff"


def in_style_of(original: str, code: str) -> str:
    """With the original's line ends and byte order mark, so that the diff shows only what changed."""
    newline = "\r\n" if "\r\n" in original else "\n"
    text = code.removeprefix(_BOM).replace("\r\n", "\n").rstrip("\n") + "\n"
    return _BOM * original.startswith(_BOM) + text.replace("\n", newline)


async def losses(checker: Checker, before: str, after: str, language: Language) -> list[str]:
    """Passing does not prove that nothing was thrown away."""
    lost = sorted(await checker.surface(before, language) - await checker.surface(after, language))
    size_before, size_after = (len("".join(code.split())) for code in (before, after))
    if size_before and 3 * size_after <= 2 * size_before:
        lost.append(f"{1 - size_after / size_before:.0%} of the file")
    elif find_removal([await checker.contents(before, language)], await checker.contents(after, language)):
        lost.append("most of what it shows")
    return lost
