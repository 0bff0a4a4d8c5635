"""The tests that are saved beside components, on one side of a change. No code may import them, so no tree has them."""

from dataclasses import dataclass
from pathlib import Path

from gridweave.check.location import Overlay
from gridweave.check.steps import Acceptance
from gridweave.errors import InputError
from gridweave.experiments.step_files import as_saved, parse_acceptance, read_saved, saved_tests_file

ENDING = ".accept.yaml"


@dataclass(frozen=True)
class SavedTests:
    root: Path
    overlay: Overlay

    def of(self, name: str) -> Acceptance:
        file = saved_tests_file(Path(name)).as_posix()
        if file not in self.overlay:
            return as_saved(read_saved(self.root / name), Path(name))
        content = self.overlay[file]
        text = content.decode("utf-8-sig", errors="replace") if isinstance(content, bytes) else content
        return [] if text is None else as_saved(parse_acceptance(text, file), Path(name))

    def readable(self, name: str) -> Acceptance:
        """A file that could not be read before must not stop the change that corrects it."""
        try:
            return self.of(name)
        except InputError:
            return []

    @property
    def stems(self) -> set[str]:
        """Of the components whose tests may not be as on disk."""
        return {each.removesuffix(ENDING) for each in self.overlay if each.endswith(ENDING)}
