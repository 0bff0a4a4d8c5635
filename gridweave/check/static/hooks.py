"""The `hooks` stage: the rules of hooks, by Oxlint."""

import re
from typing import Any

from gridweave.check.code.source import Source
from gridweave.check.code.syntax import FUNCTIONS, Node, Syntax, name_of
from gridweave.check.findings import Finding, Reporter
from gridweave.check.tools.toolchain import Toolchain

# A comment may waive the advice on dependencies, as people often do on purpose, but never the rules themselves.
_WAIVER = re.compile(
    r"(?<=lint)-(?=disable(?!(?:-next-line|-line)? +[\w-]+/exhaustive-deps *(?:--|\*/|\r?$)))", re.MULTILINE
)
_HOOK = re.compile(r"\buse(?:[A-Z0-9]\w*)?\b")
_LOWER_CASE_DEFAULT = re.compile(r"\bexport\s+default\s+(?:function\s+|(?:React\.)?memo\()?(?!use[A-Z])([a-z]\w*)")
_NON_ASCII_INITIAL = re.compile(r"\b((?:function|const|let)\s+)([\x80-\uffff])")
_MOST_FINDINGS = 200

_TOP_LEVEL = "Call every hook at the top of the component, before any condition, loop or return."
_OWN_COMPONENT = "Move the hook to the top of the component. If each item needs its own, make the item a component."
# For each way to break the rules: the linter's words, our code for it, and the hint.
_KINDS = (
    ("conditionally", "conditional-hook", _TOP_LEVEL),
    ("more than once|loop", "hook-in-loop", _OWN_COMPONENT),
    ("callback", "hook-in-callback", _OWN_COMPONENT),
    ("async", "hook-in-async", "A component with hooks cannot be async. Load the data in an effect."),
    ("", "hook-outside-component", "Call it at the top of a function component, whose name starts with a capital."),
)
# The linter's other rules, with our code, message and hint for each. Only a run can show that a person is hurt.
_ADVICE = {
    "static-components": (
        "nested-component",
        "This component is defined anew in every render, and so loses its state and the focus each time.",
        "Define it outside the component that uses it, and pass what it needs as props.",
    ),
    "no-direct-mutation-state": ("assigns-state", "Assigning to this.state renders nothing.", "Call this.setState."),
    "void-use-memo": (
        "void-memo",
        "This useMemo gives no value, or its value is not used.",
        "Return the value, or use useEffect for what is only to be done.",
    ),
    "jsx-no-comment-textnodes": (
        "comment-as-text",
        "This looks like a comment, and is shown on the page.",
        "Write a comment as {/* ... */}.",
    ),
}


async def run_linter(source: Source, toolchain: Toolchain) -> list[dict[str, Any]]:
    request = source.for_tools | {"code": _with_capital(_WAIVER.sub("_", source.for_tools["code"]))}
    return [
        item for item in await toolchain.call("lint", "check", **request) if item.get("code", "").startswith("react")
    ]


def _with_capital(code: str) -> str:
    """The default export is mounted whatever its name. The linter takes it for a component only by its capital."""
    # It knows no capital beyond ASCII, while React takes a name in any other script for a component too.
    code = _NON_ASCII_INITIAL.sub(lambda found: found[0] if found[2].islower() else f"{found[1]}X", code)
    if not (export := _LOWER_CASE_DEFAULT.search(code)):
        return code
    declaration = rf"\b((?:function|const|let)\s+){export[1]}\b"
    return re.sub(declaration, lambda found: found[1] + export[1][0].upper() + export[1][1:], code)


def check_hooks(items: list[dict[str, Any]], syntax: Syntax) -> list[Finding]:
    errors_first = sorted(items, key=lambda item: item["severity"])
    return [found for item in errors_first[:_MOST_FINDINGS] if (found := _finding(item, syntax))]


def _finding(item: dict[str, Any], syntax: Syntax) -> Finding | None:
    report = Reporter("hooks", syntax.source)
    start = item["range"]["start"]
    at = syntax.source.from_line(start["line"] + 1, 2 * start["character"], "utf-16-le")
    if advice := _ADVICE.get(item["code"].partition("(")[2].rstrip(")")):
        is_chosen = advice[0] == "nested-component" and not _is_defined_here(at, syntax)
        return None if is_chosen else report(*advice, at=at, severity="warning")
    message, _, help_text = item["message"].partition("\nhelp: ")
    hook = _HOOK.search(message)
    subject = hook[0] if hook else ""
    if "exhaustive-deps" in item["code"]:
        hint = "List it in the dependency array, or move it into the hook." if "missing" in message else help_text
        return report(
            "effect-dependencies",
            message,
            hint or "Correct the dependency array.",
            at=at,
            subject=subject,
            severity="warning",
        )
    if _is_plain_function(syntax.identifier_at(at), syntax):
        message = f"{subject} is named like a hook but calls none, so linters will refuse this call."
        return report(
            "named-like-hook",
            message,
            "Give it a name that does not begin with `use`.",
            at=at,
            subject=subject,
            severity="warning",
        )
    first_sentence = re.sub(r'"[^"]*"', "", message).split(". ")[0]
    code, hint = next((code, hint) for words, code, hint in _KINDS if re.search(words, first_sentence))
    return report(code, message, hint, at=at, subject=subject)


def _is_defined_here(at: int, syntax: Syntax) -> bool:
    """Whether the tag is a function of the file's. The linter also objects to one that a call picks, as an icon."""
    names = {name_of(each) for each in syntax.all("JSXIdentifier") if each["start"] == at}
    declared = [
        (each["id"], each.get("init") or each) for each in syntax.all("VariableDeclarator", "FunctionDeclaration")
    ]
    return any(name_of(name) in names and value["type"] in FUNCTIONS for name, value in declared)


def _is_plain_function(callee: Node | None, syntax: Syntax) -> bool:
    """Whether it is the file's own function that calls no hook, such as a game's `usePotion`."""
    if not callee or not (binding := syntax.binding(callee)):
        return False
    declaration = syntax.parent(binding)
    function = declaration.get("init") or declaration
    if name_of(function.get("callee")) == "useCallback" and function["arguments"]:
        function = function["arguments"][0]
    calls = [each for each in syntax.all("CallExpression") if function["start"] < each["start"] < function["end"]]
    is_its_name = declaration.get("id") is binding and function["type"] in FUNCTIONS
    return is_its_name and not any(_HOOK.fullmatch(name_of(each["callee"]) or "") for each in calls)
