"""Asks TypeScript what files take from outside. `esbuild/toolchain/inputs` works it out."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gridweave.check.code.source import Source
from gridweave.check.tools.toolchain import Toolchain

_SECONDS = 60
# Each program numbers its shapes apart, so that those of several can go into one page.
_first_ids = itertools.count(2**27, 2**27)
# Without strict null checks, `| null` would vanish from every type.
_OPTIONS = {
    "strict": True,
    "allowJs": True,
    "checkJs": False,
    "maxNodeModuleJsDepth": 0,
    "noUncheckedIndexedAccess": False,
}


@dataclass(frozen=True)
class Wanted:
    name: str | None
    """None is the file under check."""
    is_mounted: bool = False
    is_served: bool = False


@dataclass(frozen=True)
class Exported:
    export: str
    name: str
    props: int | None
    """The id of their shape."""
    has_markup: bool


@dataclass(frozen=True)
class FileInputs:
    components: Sequence[Exported] = ()
    text: str | None = None
    """The source with its boundaries marked, if it has any."""
    shifts: Sequence[Sequence[int]] = ()
    boundaries: Sequence[object] = ()
    usage: dict[str, object] = field(default_factory=dict)
    shapes: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Inputs:
    files: dict[str | None, FileInputs]
    is_complete: bool = True

    @cached_property
    def shapes(self) -> dict[str, object]:
        return {key: shape for each in self.files.values() for key, shape in each.shapes.items()}


async def read_inputs(
    source: Source, wanted: list[Wanted], program: dict[str, Any] | None, toolchain: Toolchain
) -> Inputs:
    """Empty if TypeScript runs out of time."""
    asked = [{"name": each.name, "isMounted": each.is_mounted, "isServed": each.is_served} for each in wanted]
    request = {"project": program, "overrides": _OPTIONS, "seconds": _SECONDS, "wanted": asked}
    found = await toolchain.call("types", "inputs", **source.for_tools, **request, firstId=next(_first_ids))
    files = {each.name: _file(told) for each, told in zip(wanted, found or [{}] * len(wanted), strict=True)}
    return Inputs(files, is_complete=found is not None)


def _file(told: dict[str, Any]) -> FileInputs:
    components = [
        Exported(each["export"], each["name"], each["props"], each["hasMarkup"]) for each in told.get("components", ())
    ]
    return replace(FileInputs(**told), components=components)
