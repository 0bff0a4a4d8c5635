"""What the rest of Gridweave needs from the check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from gridweave.check.code.contents import Contents
from gridweave.check.location import FileChange, ProjectLocation
from gridweave.check.steps import Acceptance
from gridweave.check.verdict import Language, Stage, Verdict


@dataclass(frozen=True)
class Checked:
    code: str
    """The code that the verdict is about: for a reply, the component found in it, or "" if there was none."""
    language: Language
    verdict: Verdict
    screenshot: bytes | None = None
    """A JPEG of the mounted component."""
    is_generated: bool = False
    files: Sequence[FileChange] = ()
    """The other files that were judged with it."""


@dataclass(frozen=True)
class Repaired:
    changes: list[str]
    """One sentence for each fix that was kept."""
    checked: Checked


@dataclass(frozen=True)
class OfferedFile:
    specifier: str
    exports: Sequence[str]
    declarations: Sequence[str] = ()


@dataclass(frozen=True)
class Excerpt:
    """Text of a project's file, for a model."""

    file: str
    kind: Literal["source", "markup", "hooks"]
    text: str


@dataclass(frozen=True)
class ProjectOffer:
    files: Sequence[OfferedFile]
    """The likeliest to be needed first."""
    colours: Sequence[str] = ()
    file: str | None = None
    """The one being written, from the project's root."""
    is_existing: bool = False
    uses: Sequence[str] = ()
    """Of that file, by others."""
    has_server_components: bool = False


@dataclass(frozen=True)
class Offer:
    """What a stack has for a component to use."""

    packages: Mapping[str, str]
    tailwind: int | None
    project: ProjectOffer | None = None


class Previews(Protocol):
    def save(
        self,
        code: str,
        language: Language,
        *,
        screenshot: bytes | None,
        hung: bool,
        place: ProjectLocation | None = None,
    ) -> str:
        """Keep code that bundled, and give the unguessable id of its preview."""


class Checks(Protocol):
    """Bad code gives a failing verdict. Only a fault of our own raises, as `ToolchainError`."""

    async def check(
        self, code: str, *, language: Language = "tsx", through: Stage = "accept", accept: Acceptance = ()
    ) -> Checked:
        """Judge a source file as it is given."""

    async def check_reply(
        self, reply: str, *, cut_off: bool = False, accept: Acceptance = (), language: Language | None = None
    ) -> Checked:
        """Find the component in a model's reply, and judge it. `language` overrides what the reply suggests."""

    async def fix(self, failed: Checked, *, through: Stage = "accept", accept: Acceptance = ()) -> Repaired | None:
        """Make the fixes that need no model, and judge the result. None if there are none."""

    async def contents(self, code: str, language: Language) -> Contents:
        """What the code offers its user: elements, texts and exports."""

    async def surface(self, code: str, language: Language) -> set[str]:
        """What other files can depend on, in words: "the export Card", "the prop title of the default export"."""
