"""Comments that stand in for code that was left out. Such a file may well run, but is not the component."""

import re

from gridweave.check.code.syntax import Node, Syntax
from gridweave.check.findings import Finding, Reporter

_DOTS = r"(?:\.\.\.|…)"
_PARTS = (
    r"(?:code|components?|file|implementation|logic|jsx|markup|imports?|state|hooks?|functions?|handlers?|methods?"
    r"|render(?:ing)?|content|ui|form|layout|styles?|sections?|definitions?|declarations?|everything(?: else)?)"
)
_SAME = (
    r"(?:(?:(?:remains?|stays?|is|are|kept) )?(?:exactly )?"
    r"(?:unchanged|(?:the )?same as (?:before|above|previous\w*)|as before)"
    r"|(?:remains?|stays?|is|are) (?:exactly )?the same|omitted(?: for brevity)?)"
)
_EARLIER = r"(?:existing|previous|original|unchanged|remaining|same)"
_WORDS = r"(?:[\w/,'-]+ ){0,4}?"

# Each must match a whole comment, so that a sentence which merely uses such words is none of them.
_STANDS_IN = re.compile(
    rf"""(?:the )?rest of (?:the |your |my )?{_WORDS}{_PARTS}(?: (?:goes |go )?here| {_SAME})?"""
    rf"""|(?:the |all )?(?:rest|(?:other |{_EARLIER} )?{_WORDS}{_PARTS})(?: here| below| above)? {_SAME}(?: here)?"""
    rf"""|(?:keep |your )?(?:the |all )?{_EARLIER} (?:code|implementation)(?: (?:goes |go )?here)?"""
    rf"""|keep (?:the |all |your )?(?:rest|existing {_WORDS}{_PARTS})(?: {_SAME}| as is)?"""
    rf"""|{_WORDS}omitted for brevity|same as before""",
)
# With an ellipsis, less is enough.
_STANDS_IN_WITH_DOTS = re.compile(
    rf"(?:the )?rest(?: of\b.*| (?:is )?the same)?"
    rf"|(?:keep |your )?(?:the |all )?(?:{_EARLIER}|other) {_WORDS}{_PARTS}\b.*|.*\b{_SAME}\b.*"
)


def find_fragment(syntax: Syntax) -> list[Finding]:
    for comment in syntax.comments:
        if _stands_in(comment, syntax):
            message = f"The comment `{' '.join(syntax.text(comment).split())}` stands in for code that was left out."
            hint = "Write the whole file, with every part in full, also the parts that have not changed."
            return [Reporter("reply", syntax.source)("fragment", message, hint, at=comment["start"])]
    return []


def _stands_in(comment: Node, syntax: Syntax) -> bool:
    if len(comment["value"]) > 200:
        return False
    said = " ".join(comment["value"].lower().split())
    words = " ".join(re.sub(rf"{_DOTS}|[()\[\]*.:!]", " ", said).split())
    if re.search(rf"^\W*{_DOTS}|{_DOTS}\W*$", said) and not re.match(r"\.\.\.\w+$|\.\.\.rest [^ou]", said):
        return bool(_STANDS_IN_WITH_DOTS.fullmatch(words) or _STANDS_IN.fullmatch(words))
    return bool(_STANDS_IN.fullmatch(words)) and not _is_caption(comment, words, syntax)


def _is_caption(comment: Node, words: str, syntax: Syntax) -> bool:
    """Whether it describes the code beside it or straight below it, as `{/* Rest of the form */}` may."""
    text = syntax.source.text
    beside = text[text.rfind("\n", 0, comment["start"]) + 1 : comment["start"]].strip(" \t{")
    below = re.match(r"[ \t}]*\r?\n[ \t]*(?:<\w|[\w{])", text[comment["end"] : comment["end"] + 200])
    speaks_of_the_rest = re.search(rf"\brest\b.*{_SAME}|existing code|omitted|goes here", words)
    return bool(beside[-1:] in (";", ",") or below) and not speaks_of_the_rest
