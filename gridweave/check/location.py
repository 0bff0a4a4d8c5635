"""Where code stands in a project of the user's."""

from collections.abc import Mapping
from pathlib import Path

from gridweave.record import Record

Overlay = Mapping[str, str | bytes | None]
"""By POSIX path from a project's root, what stands in the place of the file on disk. None is no file."""


class FileChange(Record):
    name: str
    """Its path from the project's root."""
    before: str | None
    """None for a new file."""
    after: str


class ProjectLocation(Record):
    project: Path
    file: Path | None = None
    """Relative imports resolve from here. It need not exist yet."""
    existing: bool = False
    """It is a file that the project has, and so need not be a component that stands alone."""
