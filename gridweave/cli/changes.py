"""What stands between code that passed and the user's files."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from gridweave.check.findings import listed
from gridweave.cli.common import confirm
from gridweave.cli.output import err, plain
from gridweave.cli.project_files import show_breakages, show_diff
from gridweave.cli.saved_tests import to_save
from gridweave.errors import GridweaveError
from gridweave.files import replace_text
from gridweave.generate.edits import in_style_of
from gridweave.generate.losses import losses
from gridweave.runs.specs import GenerateSpec, read_spec

if TYPE_CHECKING:
    from gridweave.check.checker import Checker
    from gridweave.generate.originals import Texts
    from gridweave.runs.events import RunFinished
    from gridweave.wiring import Gridweave

_MOST_NAMED = 12


async def write_change(
    app: Gridweave,
    checker: Checker,
    last: RunFinished,
    file: Path,
    before: str | None,
    *,
    save_tests: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Shows the change, asks what there is to ask, and writes all of it or none."""
    spec = read_spec(app.runs.spec(last.run_id))
    assert isinstance(spec, GenerateSpec) and last.code
    scope, is_edit = spec.scope, spec.brief.code is not None
    after = in_style_of(before or "", last.code)
    others = {
        Path(os.path.relpath(Path(scope.root or "", each.name))): (each.before, each.after) for each in last.files
    }
    files: dict[Path, Texts] = {file: (before, after), **others}
    # A new component is printed, and the user has agreed to lose what it replaces.
    edited: dict[Path, Texts] = {file: (before, after) if is_edit else (None, after), **others}
    for path, (old, new) in edited.items():
        if old != new and (is_edit or path != file):
            show_diff(old or "", new, as_json=as_json or not is_edit, file=path if others else None)
    try:
        lost = await losses(checker, edited, spec.brief.task)
        if lost.requested:
            _tell(f"No longer on the page, as asked: {_listed(lost.requested)}.")
        # With other files, the loop has judged the importers already.
        is_alone = before not in (None, after) and not (others or scope.also)
        broken = await show_breakages(checker, after) if is_alone else ""
        outside = _listed(scope.not_allowed(last.files))
        harms = (("drops {}", _listed(lost.others)), ("breaks {}", broken), ("writes {}, outside --also", outside))
        if told := [words.format(what) for words, what in harms if what]:
            situation = f"{'This edit' if is_edit else 'The new code'} {', and '.join(told)}."
            confirm(situation, "Write it anyway?", force=force)
            if force:
                _tell(situation)
        if saved := to_save(file, spec.brief, last, save=save_tests, force=force):
            files[saved.path] = saved.before, saved.after
        if not (written := [str(path) for path, (old, new) in files.items() if old != new]):
            _tell(f"The model changed nothing in {file}.")
            return
        if before is None and len(files) == 1:
            replace_text(file, after, expected=None)
            _tell(f"Wrote {file}")
            return
        app.originals.change(files)
    except GridweaveError:
        _tell(f"`gridweave runs show {last.run_id}{' --json' * bool(others)}` prints the new code.")
        raise
    effect = "takes it all back" if len(files) > 1 else "brings the original back"
    _tell(f"Wrote {listed(written, 'and')}. `gridweave edit {shlex.quote(str(file))} --undo` {effect}.")
    if broken:
        _tell(f"Now mend {broken}.")


def _listed(things: list[str]) -> str:
    more = len(things) - _MOST_NAMED
    return listed([*things[:_MOST_NAMED], f"{more} more"] if more > 1 else things, "and")


def _tell(message: str) -> None:
    err.print(plain(message))
