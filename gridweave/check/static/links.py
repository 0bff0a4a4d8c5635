"""What one file's imports lead to."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from gridweave.check.findings import Finding
from gridweave.check.hints.catalogue import Catalogue
from gridweave.check.verdict import Diagnostic


async def _as_it_is(finding: Finding) -> Finding:
    return finding


@dataclass(frozen=True)
class Links:
    """On the built-in stack, all that a file imports is prebuilt. The fields with defaults are a project's."""

    catalogue: Catalogue
    packages: tuple[str, ...]
    """The prebuilt modules that the page needs."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """Further CommonJS modules for the page, by id."""
    css: str = ""
    words: frozenset[str] = frozenset()
    """What Tailwind would take for classes in `sources`."""
    classes: frozenset[str] = frozenset()
    """Defined by style sheets."""
    is_written_elsewhere: Callable[[str], bool] = lambda name: False
    """Whether a build would find a class in some other file."""
    faults: tuple[Finding, ...] = ()
    waived: frozenset[str] = frozenset()
    """The codes of findings that are no fault in this file."""
    not_rendered: str | None = None
    """Why the file gets only the static stages."""
    excuse: Callable[[Diagnostic], str | None] = lambda error: None
    """Gives the reason, if a finding in the page comes only of the component being mounted alone."""
    with_declaration: Callable[[Finding], Awaitable[Finding]] = _as_it_is
    """Where a project's own component is given the wrong props, puts its declaration in the hint."""
