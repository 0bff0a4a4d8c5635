"""Which files a run may change, and what its model is shown of the others."""

from collections.abc import Iterable
from pathlib import Path

from gridweave.check.location import FileChange
from gridweave.check.protocol import Excerpt
from gridweave.record import Record

_KINDS = {"source": "the source of", "markup": "the markup of", "hooks": "the hooks' types in"}


class Scope(Record):
    """As it was when the run began, so that a resumed run asks the same."""

    is_small: bool = False
    """Of the acting model."""
    root: Path | None = None
    """The project's, if files besides `file` can change at all."""
    file: str | None = None
    """The one being written: its path in its project, or else its name."""
    also: list[str] = []
    """Further files, and folders with a last slash, that may be changed without asking."""
    originals: dict[str, str] = {}
    """Those of them that the model is shown."""
    excerpts: list[Excerpt] = []
    declared: list[str] = []
    """The specifiers of the files whose declarations the prompt holds."""

    def allows(self, name: str) -> bool:
        return name == self.file or any(
            f"/{name}".startswith(f"/{each}".replace("/./", "/")) if each.endswith("/") else name == each
            for each in self.also
        )

    def not_allowed(self, files: Iterable[FileChange]) -> list[str]:
        return [each.name for each in files if not self.allows(each.name)]

    @property
    def sent(self) -> str | None:
        """For the user."""
        files = {words: [each.file for each in self.excerpts if each.kind == kind] for kind, words in _KINDS.items()}
        files[_KINDS["source"]][:0] = self.originals
        files["declarations from"] = self.declared
        told = "; ".join(f"{words} {', '.join(names)}" for words, names in files.items() if names)
        return f"Sent from the project: {told}." if told else None
