"""Whether a file may hold a secret, and so is never sent to a model. A false alarm costs only some context."""

import re
from collections.abc import Iterator

_SECRET_FILE = re.compile(
    r"secret|credential|service[-_]?account|(?:^|[/._-])(?:env|keys?|tokens?)\.json$", re.IGNORECASE
)
_KNOWN_FORM = re.compile(
    r"-----BEGIN [A-Z ]*PRIVATE KEY|\beyJ[\w-]{10,}\.[\w-]{6,}|://[^\s/:@\"'`]+:[^\s/@\"'`$]+@|\bBearer [\w.+/-]{8,}"
    r"|\b(?:sk[-_]|rk_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|whsec_|AKIA|AIza)[\w-]{8,}"
    r"|[?&](?i:key|api_?key|token|access_token|secret|sig)=[\w-]{8,}"
)
_NAMED_VALUE = re.compile(
    r"""(?<![\w-])([\w-]{1,60})["']?\s*(?::\s*string\s*)?(?:[:=]|\|\||\?\?)\s*\{?["'`]([^\s"'`]{4,})["'`]"""
)
_SECRET_NAME = re.compile(r"(?i:secret|token|passw|pwd|credential|(?:api|access|private|anon|auth)[-_]?key)|^KEY$")
_LONG_WORD = re.compile(r"[A-Za-z0-9+]{24,}")


def secret_in(name: str, text: str) -> str | None:
    """Where, in words that do not give it away."""
    if _SECRET_FILE.search(name):
        return "by its name"
    at = min(_places(text), default=None)
    return None if at is None else "at line " + str(text.count("\n", 0, at) + 1)


def _places(text: str) -> Iterator[int]:
    yield from (each.start() for each in _KNOWN_FORM.finditer(text))
    for each in _NAMED_VALUE.finditer(text):
        # Neither `password: "Password"` nor `resetPassword: "/reset"` is one.
        is_label = _letters(each[2]) in _letters(each[1]) or each[2].startswith(("/", "${"))
        if _SECRET_NAME.search(each[1]) and not is_label:
            yield each.start()
    # A name has a number or two in it, and a random string has many.
    yield from (each.start() for each in _LONG_WORD.finditer(text) if len(re.findall(r"\d+", each[0])) >= 3)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()
