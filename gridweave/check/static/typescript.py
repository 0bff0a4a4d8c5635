"""Asks TypeScript about a file. An error is what it reports in both strict and non-strict mode.

In a project whose build checks types, it is whatever TypeScript reports under that project's options.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from gridweave.check.code.source import Source
from gridweave.check.static.type_errors import STRICT_ONLY
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.verdict import Severity

TIME_LIMIT_SECONDS = 15
"""Of the compiler's processor time."""

_SECONDS_FOR_MANY = 80
_MOST_OF_A_NUMBER = 300
_STRICT, _LOOSE = {"strict": True}, {"strict": False}
_JAVASCRIPT = {"strict": False, "allowJs": True, "checkJs": True, "maxNodeModuleJsDepth": 0}
DIRECTIVE = re.compile(r"@ts-(ignore|expect-error|nocheck)")


@dataclass(frozen=True)
class Complaint:
    """One of the compiler's diagnostics."""

    number: int
    start: int
    sentences: list[str]
    severity: Severity
    stops_the_build: bool = False


async def run_compiler(source: Source, toolchain: Toolchain, project: dict[str, Any] | None) -> list[Complaint] | None:
    """None if the compiler ran out of time. `project` describes the program of a file in a project."""
    if project and project["decides"]:
        found = await toolchain.call("types", "check", **source.for_tools, project=project, seconds=TIME_LIMIT_SECONDS)
        return (
            None
            if found is None
            else [replace(each, stops_the_build=True) for each in _complaints(found, source, "error")]
        )
    if source.language == "jsx":
        found = await _diagnose(source, toolchain, _JAVASCRIPT, project)
        return None if found is None else list(_complaints(found, source, "warning"))
    strict = await _diagnose(source, toolchain, _STRICT, project)
    # An error needs both modes, so the second runs only if the first found something that it could confirm.
    could_be_confirmed = any(each["code"] not in STRICT_ONLY for each in strict or ())
    loose = await _diagnose(source, toolchain, _LOOSE, project) if could_be_confirmed else []
    if strict is None or loose is None:
        return None
    # The modes may word one mistake differently, so they are compared by place.
    in_both = {each["pos"] for each in strict} & {each["pos"] for each in loose}
    errors = [each for each in loose if each["pos"] in in_both]
    warnings = [each for each in strict if each["pos"] not in in_both]
    return [*_complaints(errors, source, "error"), *_complaints(warnings, source, "warning")]


async def errors_in_files(
    sources: dict[str, Source], toolchain: Toolchain, project: dict[str, Any], overrides: dict[str, Any]
) -> dict[str, list[Complaint]] | None:
    """Those of a project's files, by name, in one program. None if time ran out."""
    request = {"project": project | {"others": list(sources)}, "overrides": overrides, "seconds": _SECONDS_FOR_MANY}
    found = await toolchain.call("types", "checkOthers", **sources[project["file"]].for_tools, **request)
    return found and {name: list(_complaints(found[name], each, "error")) for name, each in sources.items()}


async def load_declarations(modules: Iterable[str], toolchain: Toolchain) -> None:
    """Has the compiler parse the modules' types now, and keep them."""
    await toolchain.call("types", "check", **_importing(modules), pin=True)


async def exported_names(
    modules: Iterable[str], toolchain: Toolchain, project: dict[str, Any] | None
) -> dict[str, list[str]]:
    """Types included."""
    return await toolchain.call("types", "exports", **_importing(modules), project=project) or {}


async def hook_types(modules: Iterable[str], toolchain: Toolchain, project: dict[str, Any]) -> dict[str, list[str]]:
    """The signatures of each module's hooks, with the results that TypeScript infers."""
    return await toolchain.call("types", "hooks", **_importing(modules), project=project) or {}


async def _diagnose(
    source: Source, toolchain: Toolchain, overrides: dict[str, Any], project: dict[str, Any] | None
) -> list[dict[str, Any]] | None:
    # The compiler is not told of comments that silence it. What they may silence is decided in `check_types`.
    request = source.for_tools | {"code": DIRECTIVE.sub(r"@ts_\1", source.for_tools["code"])}
    found = await toolchain.call(
        "types", "check", **request, overrides=overrides, project=project, seconds=TIME_LIMIT_SECONDS
    )
    return None if found is None else list(found)


def _complaints(found: list[dict[str, Any]], source: Source, severity: Severity) -> Iterator[Complaint]:
    counts: Counter[int] = Counter()
    for each in found:
        counts[each["code"]] += 1
        if counts[each["code"]] <= _MOST_OF_A_NUMBER:
            sentences, chain = [], [each]
            while chain:
                sentences.append(chain[-1]["text"])
                chain = chain[-1].get("messageChain") or []
            yield Complaint(each["code"], source.from_utf16(each["pos"]), sentences, severity)


def _importing(modules: Iterable[str]) -> dict[str, Any]:
    code = "".join(f'import "{module}";' for module in sorted(modules))
    return {"code": code, "language": "tsx", "overrides": _STRICT, "seconds": TIME_LIMIT_SECONDS}
