"""One pass of TypeScript over all the files that a change bears on, stricter than the project may be.

It shows which of many users to check first, and where a value may be null in a project that does not ask.
"""

import re
from collections.abc import Mapping, Sequence

from gridweave.check.code.source import Source
from gridweave.check.findings import Reporter
from gridweave.check.static.type_errors import explain
from gridweave.check.static.typescript import Complaint, errors_in_files
from gridweave.check.verdict import Diagnostic
from gridweave.check.workspace.tools import ProjectTools
from gridweave.check.workspace.tree import SCRIPTS
from gridweave.errors import ToolchainError

Survey = Mapping[str, Sequence[Complaint]]

_STRICTER = {"strictNullChecks": True, "allowJs": True, "checkJs": True, "maxNodeModuleJsDepth": 0}
# Destructuring, iterating and passing on, which have no number of their own for a value that may be missing.
_MAY_BE_ABOUT_NULL = {2339, 2345, 2488}
_MISSING = re.compile(r"\| (?:null|undefined)'")


def overlooks_null(name: str, tools: ProjectTools) -> bool:
    """TypeScript that no build checks is asked in strict mode anyway."""
    program = tools.programs.of(name)
    if not program["decides"]:
        return name.endswith((".js", ".jsx"))
    return not program["options"].get("strictNullChecks", program["options"].get("strict", True))


async def survey(names: Sequence[str], tools: ProjectTools) -> Survey:
    tree = tools.imports.tree
    sources = {name: tools.source(name) for name in names if name in tree and name.endswith(SCRIPTS)}
    if not sources:
        return {}
    program = tools.programs.of(min(sources, key=lambda each: not tools.programs.is_checked_by_the_build(each)))
    found = await errors_in_files(sources, tools.toolchain, program | {"ownOptions": None}, _STRICTER)
    if found is None:
        raise ToolchainError(f"TypeScript did not finish with the {len(sources):,} files that the change bears on.")
    return found


def suspects(before: Survey, after: Survey) -> set[str]:
    """Of files whose own text is the same on both sides."""

    def places(found: Sequence[Complaint]) -> set[tuple[int, int]]:
        return {(each.start, each.number) for each in found}

    return {name for name in after if places(after[name]) - places(before.get(name, ()))}


def possible_nulls(found: Sequence[Complaint], source: Source) -> list[Diagnostic]:
    report, nulls = Reporter("types", source), []
    for each in found:
        code, message, _, _ = explain(each.number, each.sentences)
        if code == "possibly-null" or (each.number in _MAY_BE_ABOUT_NULL and _MISSING.search(each.sentences[0])):
            hint = "The project's settings let this pass. Check for a value first, or use `?.`."
            nulls.append(report("possibly-null", message, hint, at=each.start, severity="warning").diagnostic)
    return nulls
