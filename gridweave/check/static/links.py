"""What one file's imports lead to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from gridweave.check.findings import Finding
from gridweave.check.hints.catalogue import Catalogue


async def _as_it_is(finding: Finding) -> Finding:
    return finding


@dataclass(frozen=True)
class Links:
    """On the built-in stack, all that a file imports is prebuilt. The fields with defaults are a project's."""

    catalogue: Catalogue
    packages: tuple[str, ...]
    """The prebuilt modules that the page needs."""
    css: str = ""
    words: frozenset[str] = frozenset()
    """What Tailwind would take for classes in the files that it leads to."""
    classes: frozenset[str] = frozenset()
    """Defined by style sheets."""
    is_written_elsewhere: Callable[[str], bool] = lambda name: False
    """Whether a build would find a class in some other file."""
    faults: tuple[Finding, ...] = ()
    waived: frozenset[str] = frozenset()
    """The codes of findings that are no fault in this file."""
    is_copied: bool = False
    """It is a part that a tool copied into the project, whose dead classes are not the user's doing."""
    with_declaration: Callable[[Finding], Awaitable[Finding]] = _as_it_is
    """Where a project's own component is given the wrong props, puts its declaration in the hint."""
