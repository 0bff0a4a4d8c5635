"""What a script declares for all others to see, which most often is one more member of `window`."""

import re

_IS_A_MODULE = re.compile(r"^\s*(?:import|export)\b", re.MULTILINE)
_AUGMENTS = re.compile(r"^declare (?:global|module)\b", re.MULTILINE)
_NEXT_STATEMENT = re.compile(r"\n(?=[a-z])")
_TYPE = re.compile(r"(?:export )?(?:interface|type) ([\w$]+)")
_DECLARATION = re.compile(
    r"""\bimport\s[^"']*|\b(?:type|interface|class|enum|namespace|function|const|let|var)\s+\S+"""
)
_NAME = re.compile(r"(?<![\w$])(?!(?:type|interface|function|const|let|var|from)\b)[\w$]+")
_MEMBER = re.compile(r"[{;,(]\s*(?:\.\.\.)?[\w$]+\??:")


def augmentations_in(text: str) -> tuple[str, ...] | None:
    """Its `declare` blocks, with the file's own types that they name. None if they may draw on more than that."""
    if not _IS_A_MODULE.search(text):
        return None
    if not _AUGMENTS.search(text):
        return ()
    statements = _NEXT_STATEMENT.split(text)
    taken = [each for each in statements if _AUGMENTS.match(each)]
    names: set[str] = set()
    for statement in taken:
        if statement.count("{") != statement.count("}"):
            return None
        names.update(_NAME.findall(_MEMBER.sub(" ", statement)))
        taken += [each for each in statements if each not in taken and (own := _TYPE.match(each)) and own[1] in names]
    rest = "\n".join(each for each in statements if each not in taken)
    declared = re.findall(r"[\w$]+", " ".join(_DECLARATION.findall(rest)))
    return tuple(taken) if names.isdisjoint({*declared, "typeof", "import"}) else None
