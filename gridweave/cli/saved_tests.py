"""The tests that are kept beside a component, as NAME.accept.yaml."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridweave.cli.common import confirm

if TYPE_CHECKING:
    from gridweave.check.steps import AcceptanceTest
    from gridweave.generate.request import GenerateRequest
    from gridweave.runs.events import RunFinished

NoTests = Annotated[bool, typer.Option("--no-tests", help="Write no tests from the task.")]
SaveTests = Annotated[bool, typer.Option("--save-tests", help="Keep the tests as NAME.accept.yaml beside the file.")]


@dataclass(frozen=True)
class SavedTests:
    path: Path
    before: str | None
    after: str


def tests_for(file: Path | None, accept: Path | None, *, no_tests: bool, save: bool) -> dict[str, Any]:
    """The fields of a request. Saved tests may be dropped, but not bare steps, which only a user writes."""
    from gridweave.check.steps import steps_in, tests_in
    from gridweave.errors import InputError
    from gridweave.experiments.step_files import read_acceptance, read_saved, saved_tests_file, with_saved
    from gridweave.files import require_writable

    if save and not file:
        raise InputError("--save-tests keeps the tests beside the file, so it needs --output.")
    if save and file and saved_tests_file(file).exists():
        require_writable(saved_tests_file(file))
    given = read_acceptance(accept) if accept else []
    earlier = [each for each in tests_in(read_saved(file)) if each not in given] if file else []
    own = [each for each in tests_in(with_saved(given, file) if file else given) if each not in earlier]
    return {
        "accept": steps_in(given) or None,
        "tests": own,
        "earlier_tests": earlier,
        "write_tests": not (no_tests or given),
    }


def to_save(file: Path, request: GenerateRequest, last: RunFinished, *, save: bool, force: bool) -> SavedTests | None:
    """A saved test that was dropped must leave the file too, or every later check would fail."""
    from gridweave import limits
    from gridweave.experiments.step_files import as_yaml, parse_acceptance, saved_tests_file
    from gridweave.files import read_text

    path, standing = saved_tests_file(file), [each.model_copy(update={"id": None}) for each in last.tests]
    before = read_text(path, limits.FILE_BYTES) if path.is_file() else None
    saved = parse_acceptance(before or "", str(path))
    dropped = [each for each in request.earlier_tests if each in saved and each not in standing]
    added = [each for each in standing if each not in saved and each not in request.earlier_tests] if save else []
    if dropped:
        names = ", ".join(each.label for each in dropped)
        confirm(f"The new code no longer meets {names} in {path}.", "Write it, and remove that?", force=force or save)
    elif not added:
        return None
    kept = [each for each in saved if each not in dropped]
    return SavedTests(
        path, before, _appended(before, saved, added) if before and not dropped else as_yaml(kept + added)
    )


def _appended(text: str, saved: Sequence[Any], added: Sequence[AcceptanceTest]) -> str:
    """The user's comments and layout stay, unless the file is in a form that nothing can follow, such as JSON."""
    from contextlib import suppress

    from gridweave.errors import InputError
    from gridweave.experiments.step_files import as_yaml, parse_acceptance
    from gridweave.generate.edits import in_style_of

    longer = in_style_of(text, text + "\n" * (not text.endswith("\n")) + as_yaml(added))
    with suppress(InputError):
        if parse_acceptance(longer, "") == [*saved, *added]:
            return longer
    return as_yaml([*saved, *added])
