"""What JavaScript, React and Radix say when they throw: which kind each is, and what to do about it."""

from dataclasses import dataclass
from typing import Literal

from gridweave.check.hints.usage import HIDDEN_CLASS


@dataclass(frozen=True)
class _Known:
    """A kind of error. The pattern's group, if it has one, is the subject and fills the hint."""

    code: str
    pattern: str
    hint: str
    blame: Literal["thrower", "updater"] = "thrower"


KNOWN_CRASHES = (
    _Known("undefined-name", r"^(\S+) is not defined", "Import or define {}."),
    _Known(
        "used-before-defined", r"^Cannot access '(.+)' before init", "Move the definition of {} above its first use."
    ),
    _Known(
        "missing-value",
        r"^Cannot (?:read|set) properties of (?:undefined|null) \(\w+ '(.*)'\)",
        "The value before .{} is missing at that moment. Give it a starting value, or handle its absence.",
    ),
    _Known(
        "missing-value",
        r"^Cannot destructure property '(.+?)'",
        "The object that {} is taken from is missing at that moment. Give it a default, or handle its absence.",
    ),
    _Known(
        "effect-result",
        r"^destroy is not a function",
        "An effect may return only a clean-up function. Put its body in braces, and call async code from inside it.",
    ),
    _Known("not-a-constructor", r"(\w+) is not a constructor", HIDDEN_CLASS),
    _Known(
        "not-a-function", r"(\w+|\)) is not a function", "Check what the value really is there: {} cannot be called."
    ),
    _Known(
        "not-iterable", r"is not iterable", "Make sure that the value is an array before it is spread or looped over."
    ),
    _Known(
        "object-as-child",
        r"^Objects are not valid as a React child",
        "Render the object's fields, or a string made from it. Render a component as <Name />.",
    ),
    _Known(
        "invalid-element",
        r"^Element type is invalid",
        "A tag's name must be a component. Check the import or look-up that it comes from; an element goes in braces.",
    ),
    _Known(
        "endless-render",
        r"^Too many re-renders",
        "Set state only in handlers and effects. Pass a handler as onClick={{() => act()}}, not onClick={{act()}}.",
        "updater",
    ),
    _Known(
        "endless-render",
        r"^Maximum update depth exceeded|^State is set again",
        "An effect sets state that makes it run again. Give it dependencies that do not change on every render.",
        "updater",
    ),
    _Known(
        "hook-order",
        r"^Rendered (?:more|fewer) hooks|^Invalid hook call|^Should have a queue",
        "Call every hook at the top of a component, before any return, and never in a condition, loop or handler.",
    ),
    _Known(
        "outside-parent",
        r"must be (?:used|wrapped) (?:with)?in (?:an? )?[`<]*(\w+)",
        "Put this part inside <{}>.",
    ),
    _Known(
        "needs-one-child",
        r"React\.Children\.only|failed to slot onto",
        "A part with asChild takes exactly one element. Wrap its children in one, or drop asChild.",
    ),
    _Known(
        "empty-value", r"must have a value prop that is not an empty", 'Give the item a value such as "all" or "none".'
    ),
    _Known("void-element", r"^(\w+) is a void element", "<{} /> takes no children. Put the text beside it."),
    _Known("style-as-text", r"^The `style` prop expects a mapping", "Write style={{{{ color: 'red' }}}}."),
    _Known(
        "invalid-date",
        r"^Invalid time value",
        "Write dates as YYYY-MM-DD, and test for an empty or invalid date before formatting it.",
    ),
    _Known("empty-reduce", r"^Reduce of empty array", "Give reduce a starting value."),
    _Known("endless-recursion", r"^Maximum call stack size", "A function calls itself without end. Give it a way out."),
    _Known(
        "invalid-json", r"is not valid JSON|in JSON at|end of JSON input", "Catch the error that JSON.parse throws."
    ),
    _Known("invalid-pattern", r"^Invalid regular expression", "Escape typed text before it goes into a RegExp."),
)
