"""TypeScript's diagnostics, by its numbers: which kind each is, and what to do about it."""

import re

from gridweave.check.hints.usage import HIDDEN_CLASS

UNDEFINED_NAME = frozenset({2304, 2503, 2552, 2580, 2581, 2582, 2591, 2592, 2593, 2662, 2663, 2686, 2833, 18004})
MISSING_EXPORT = frozenset({1192, 2305, 2459, 2460, 2613, 2614, 2694, 2724})
NOT_A_COMPONENT = frozenset({2604, 2786})
# These only ever come with another error: a second default export, a tag that is no component, or no JSX runtime.
ECHOES = frozenset({2528, 2607, 2875, 7026})
UNUSED = frozenset({6133, 6138, 6192, 6196, 6198, 6199})
TYPE_IMPORT = 1484
_NULL_CHECKS = {2531, 2532, 2533, 2721, 2722, 2723, 18047, 18048, 18049}
_IMPLICIT_ANY = {7005, 7006, 7008, 7015, 7019, 7022, 7023, 7031, 7034, 7053}
STRICT_ONLY = frozenset(_NULL_CHECKS | _IMPLICIT_ANY)

# Our code for a kind, its numbers, and the hint.
_KINDS = (
    ("unknown-property", {2339, 2551, 2353, 2561}, "Use a property that the type has, or add this one to the type."),
    ("missing-property", {2739, 2740, 2741}, "Pass what is missing, or make it optional in the type."),
    ("argument-count", {2554, 2555, 2556, 2575}, "Pass the arguments that the function declares."),
    ("type-mismatch", {2322, 2345, 2769, 2820, 2559, 2352}, "Pass a value of the expected type, or correct the type."),
    ("possibly-null", _NULL_CHECKS, "Check for a value first, or use `?.`."),
    ("implicit-any", _IMPLICIT_ANY, "Give it a type."),
    ("used-before-defined", {2448, 2449, 2450, 2454}, "Move the declaration above its first use."),
    ("not-callable", {2349, 2351, 6234}, "It is not a function: use its value, or call the function that you meant."),
    ("not-a-constructor", {2350}, HIDDEN_CLASS),
    ("not-a-component", NOT_A_COMPONENT, "A component is a function that returns JSX. Insert an element as {value}."),
    ("not-a-number", {2362, 2363, 2365}, "Convert it first, with Number() or, for a date, getTime()."),
    ("never-equal", {2367, 2678}, "Compare with a value that it can have, or widen its type."),
    ("unused", UNUSED, "The project's tsconfig allows nothing unused. Remove it, or use it."),
    ("type-import", {TYPE_IMPORT}, "The project's tsconfig wants types imported as such: write `type` before it."),
    ("redeclared", {2300, 2393, 2395, 2440, 2451}, "Rename one of the two; an import can take `as`."),
)
_BY_NUMBER = {number: (code, hint) for code, numbers, hint in _KINDS for number in numbers}

# Properties that models reach for from habit.
_ON_PROPERTY = {
    "initialFocus": "The calendar calls it autoFocus.",
    "indicatorClassName": "Progress has no such prop. Colour its bar through className, as in [&>div]:bg-green-500.",
    "toFixed": "It may not be a number, as in a chart's formatter. Write Number(value).toFixed().",
    "webkitAudioContext": "Use AudioContext alone.",
}

_ABOUT_A_PROPERTY = re.compile(
    r"Property '([^']+)' (does not exist|is missing)|and '([^']+)' (does not exist)|but '([^']+)' (does not exist)"
)
_LONGEST_SENTENCE = 220


def explain(number: int, sentences: list[str]) -> tuple[str, str, str, str]:
    """The code, message, hint and subject for a diagnostic, given its chain of sentences from general to exact."""
    code, hint = _BY_NUMBER.get(number, ("type-error", "Change the code or its types so that they agree."))
    subject = f"TS{number}" if code == "type-error" else ""
    exact = sentences[-1]
    if about := _ABOUT_A_PROPERTY.search(exact):
        subject, how = filter(None, about.groups())
        code, hint = _BY_NUMBER[2741 if how == "is missing" else 2339]
        hint = _ON_PROPERTY.get(subject, hint)
    elif code in ("used-before-defined", "redeclared") and (name := re.search(r"'([\w$]+)'", exact)):
        subject = name[1]
    elif re.search(r"Type 'string' is not assignable to type '(?:\"|\w*(?:Easing|Type|Variant))", exact, re.IGNORECASE):
        hint = "The value's type was widened to string. Add `as const` where it is written, or give its object a type."
    elif sentences == ["Expected 1 arguments, but got 0."]:
        hint = "Pass the argument. In React 19, useRef and createContext need a first value, such as null."
    if meant := re.search(r"Did you mean .*\?", " ".join(sentences)):
        hint = meant[0]
    shown = [exact] if about else list(dict.fromkeys([sentences[0], exact]))
    return code, f"{' '.join(_shortened(each) for each in shown)} (TS{number})", hint, subject


def _shortened(sentence: str) -> str:
    """Long types lose their middle. Paths lose the part that depends on the machine."""
    sentence = re.sub(r'import\("[^"]*"(?:, \{[^)]*)?\)\.| Did you mean .*\?', "", sentence)
    sentence = re.sub(r'import\("[^"]*/(?:node_modules|kit)/([^"]*)"', r'import("\1"', sentence)
    if len(sentence) > _LONGEST_SENTENCE:
        return re.sub(r"'([^']{90})[^']{10,}'(?=[ .,]|$)", r"'\1…'", sentence)
    return sentence
