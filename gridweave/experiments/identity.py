"""What an experiment is known by."""

import hashlib

from gridweave.record import Record


class Identity(Record):
    """An experiment, apart from its tasks."""

    name: str
    tag: str = ""
    """Sets apart one that has no name of its own: a hash of its file's path, or else of its tasks."""
    file: str | None = None
    """The user's file that it was read from."""
    judge: str
    """`component`, `math`, `json_label` or `module:function`."""
    prompt: str | None = None
    """The seed. None stands for the judge's built-in prompt."""

    @property
    def id(self) -> str:
        """The key of its prompts and its runs. No name holds a `~`."""
        return f"{self.name}~{self.tag}" if self.tag else self.name


class ExperimentRef(Identity):
    """An experiment as it was last seen, which is all that its prompts need."""

    unplaced: bool = False
    """Stored in the first format, which kept no path: any experiments with this name shared it."""
    source: str | None = None
    """The unplaced one from which it took its versions and runs."""
    memory: str | None = None
    """The id under which its failures are remembered, if that is not its own."""


def tag_of(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:8]
