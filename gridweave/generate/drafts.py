"""From a reply to the files that it leaves, judged together. Nothing is written."""

import os
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from gridweave import limits
from gridweave.check.assemble import verdict_of
from gridweave.check.checker import Checker
from gridweave.check.code.contents import Contents
from gridweave.check.location import FileChange, ProjectLocation
from gridweave.check.protocol import Checked, Repaired
from gridweave.check.reply.blocks import find_component
from gridweave.check.reply.files import Piece, pieces_of
from gridweave.check.reply.patches import PatchError, patched
from gridweave.check.steps import Acceptance
from gridweave.check.verdict import Diagnostic
from gridweave.check.workspace.tree import Tree
from gridweave.errors import InputError
from gridweave.generate.attempts import NOT_APPLIED, Attempts
from gridweave.generate.edits import in_style_of
from gridweave.generate.removals import failed_by
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope
from gridweave.generate.scoping import changeable, set_up_files
from gridweave.runs.events import Judged, Replied

_MOST_FILES = 20


@dataclass
class _Draft:
    code: str | None
    """None leaves it to the check to find the component in the reply."""
    files: list[FileChange]


class Drafts:
    def __init__(self, checker: Checker, request: GenerateRequest, scope: Scope) -> None:
        self._checker, self._request, self._scope = checker, request, scope
        self._latest: Checked | None = None

    async def check(self, reply: Replied, earlier: Attempts, accept: Acceptance) -> Checked:
        last = earlier.last_version(is_edit=bool(self._request.code))
        language = self._request.language or (last.language if last else None)
        try:
            draft = self._read(reply, last.code if last else self._request.code, last.files if last else ())
        except PatchError as error:
            hint = "None of the reply was applied, so send all of it again, corrected."
            refusal = Diagnostic(stage="reply", code=NOT_APPLIED, message=str(error), hint=hint)
            return Checked("", language or "tsx", verdict_of([refusal], {}, "accept"))
        checker = self._over(draft.files)
        if draft.code is None:
            checked = await checker.check_reply(
                reply.text, cut_off=reply.cut_off, accept=accept, language=self._request.language
            )
        else:
            checked = await checker.check_written(draft.code, language or "tsx", accept=accept)
        return await self._with_the_rest(checked, draft.files)

    async def fix(self, failed: Checked, accept: Acceptance) -> Repaired | None:
        repaired = await self._over(failed.files).fix(failed, accept=accept)
        return repaired and replace(repaired, checked=await self._with_the_rest(repaired.checked, failed.files))

    async def screenshot(self, of: Judged) -> bytes | None:
        """The event does not hold it, so a resumed run takes it again."""
        checked = self._latest
        if not (checked and (checked.code, list(checked.files)) == (of.code, of.files)):
            checked = await self._over(of.files).check_written(of.code, of.language)
        return checked.screenshot

    async def contents(self, version: Checked | Judged) -> Contents:
        """Of all its files, since a repair may move markup from one to another."""
        whole = await self._checker.contents(version.code, version.language)
        for file in (each for each in version.files if each.name.endswith((".tsx", ".jsx"))):
            part = await self._checker.contents(file.after, "tsx")
            whole = replace(whole, elements=whole.elements + part.elements, texts=whole.texts | part.texts)
        return whole

    def _over(self, files: Sequence[FileChange]) -> Checker:
        return self._checker.over({each.name: each.after for each in files})

    async def _with_the_rest(self, checked: Checked, files: Sequence[FileChange]) -> Checked:
        """Adds the errors that the change brings to the other files and to those that use any of them."""
        scope, verdict = self._scope, checked.verdict
        checked = self._latest = replace(checked, files=files)
        has_code = all(each.stage != "reply" for each in verdict.errors)
        if not (scope.root and scope.file and (files or scope.also) and has_code):
            return checked
        overlay = {each.name: each.after for each in files}
        if not set_up_files(Tree(scope.root), {**overlay, scope.file: checked.code}):
            overlay[scope.file] = checked.code
        change = await self._checker.at(ProjectLocation(project=scope.root)).check_change({}, overlay)
        known = {(each.file, each.line, each.code) for each in verdict.errors}
        for error in reversed(change.errors):
            # The loop runs the main file's tests itself, without those that were dropped.
            is_own_test = (error.stage, error.file) == ("accept", scope.file)
            if (error.file, error.line, error.code) not in known and not is_own_test:
                verdict = failed_by(error.model_copy(update={"imported": error.file != scope.file}), verdict)
        return replace(checked, verdict=verdict)

    def _read(self, reply: Replied, code: str | None, earlier: Sequence[FileChange]) -> _Draft:
        """`code` and `earlier` are the version that the model was shown last."""
        if reply.cut_off or len(reply.text) > limits.REPLY_BYTES:
            return _Draft(None, list(earlier))
        files = {each.name: each for each in earlier}
        by_file: dict[str | None, list[Piece]] = {}
        for piece in pieces_of(reply.text):
            by_file.setdefault(self._name_of(piece.path, [*files, *self._scope.originals]), []).append(piece)
        own = by_file.pop(None, [])
        if not self._scope.root:
            if others := [name for name, pieces in by_file.items() if any(each.hunks for each in pieces)]:
                raise PatchError(f"{others[0]} cannot be changed: only {self._scope.file} can.")
            is_named = any(each.hunks or (by_file and each.path) for each in own)
            return _Draft(self._main(own, code) if is_named else None, [])
        # A model may give a new component a bare file name of its own choosing.
        if not (own or self._request.code) and len(by_file) == 1 and re.fullmatch(r"[\w-]+\.[jt]sx", str(*by_file)):
            own, by_file = by_file.popitem()[1], {}
        if not by_file and not any(each.hunks for each in own):
            return _Draft(None, list(earlier))
        tree = Tree(self._scope.root)
        for name, pieces in by_file.items():
            assert name
            change = self._other(tree, name, pieces, files)
            files[change.name] = change
        changed = [each for each in files.values() if each.after != each.before]
        if len(changed) > _MOST_FILES:
            raise PatchError(f"The reply changes more than {_MOST_FILES} files.")
        if barred := set_up_files(tree, {each.name: each.after for each in changed}):
            raise PatchError(f"{barred[0]} cannot be changed. It sets up the project's build.")
        return _Draft(self._main(own, code), changed)

    def _name_of(self, path: str | None, known: Sequence[str]) -> str | None:
        """None is the main file. A path that is only the end of a known one means that one."""
        root, main = self._scope.root, self._scope.file
        if not (path and main):
            return None
        name = posixpath.normpath(path.replace("\\", "/").removeprefix("@/"))
        if not root:
            return None if posixpath.basename(name) == posixpath.basename(main) else name
        if not name.isprintable() or len(name) > 200:
            raise PatchError("A file's path is too long, or is not text.")
        if not os.path.lexists(root / name):
            meant = {each for each in (main, *known, *self._scope.also) if f"/{each}".endswith(f"/{name}")}
            name = meant.pop() if len(meant) == 1 else name
        return None if Path(os.path.realpath(root / name)) == root / main else name

    def _main(self, pieces: Sequence[Piece], code: str | None) -> str:
        if any(each.path or each.hunks for each in pieces):
            pieces = [each for each in pieces if each.path or each.hunks]
        else:  # A block without a path may be a command, or an example of use.
            found = [(each, find_component(each.whole or "")) for each in pieces]
            pieces = [each for each, block in found if block and "export " in block.code][-1:]
        name = self._scope.file or "the file"
        if not (code or pieces):
            raise PatchError(f"The reply has no code for {name}.")
        return _rewritten(name, self._request.code, code, pieces) if pieces else code or ""

    def _other(self, tree: Tree, path: str, pieces: Sequence[Piece], files: dict[str, FileChange]) -> FileChange:
        try:
            name, saved = changeable(tree, tree.root / path)
        except InputError as error:
            raise PatchError(f"{path} cannot be changed. {error}") from None
        before = files[name].before if name in files else self._scope.originals.get(name, saved)
        text = _rewritten(name, before, files[name].after if name in files else before, pieces)
        return FileChange(name=name, before=before, after=in_style_of(before or "", text))


def _rewritten(name: str, original: str | None, last: str | None, pieces: Sequence[Piece]) -> str:
    """A model that sees both versions may write its edits against the original, and start again from there."""
    try:
        return _applied(name, last, pieces)
    except PatchError:
        with suppress(PatchError):
            if original and last and _redoes(original, last, again := _applied(name, original, pieces)):
                return again
        raise


def _applied(name: str, text: str | None, pieces: Sequence[Piece]) -> str:
    wholes = [number for number, each in enumerate(pieces) if each.whole is not None]
    if wholes:
        text, pieces = pieces[wholes[-1]].whole, pieces[wholes[-1] + 1 :]
    hunks = [hunk for each in pieces for hunk in each.hunks]
    if text is None and any(hunks[0].old):
        raise PatchError(f"There is no {name} to edit. Send the whole file.")
    try:
        text = patched(text or "", hunks)
    except PatchError as error:
        raise PatchError(f"In {name}: {error}") from None
    if len(text.encode(errors="replace")) > limits.CODE_BYTES:
        raise PatchError(f"{name} would be longer than the limit of {limits.CODE_BYTES // 1024} KB.")
    return text


def _redoes(original: str, last: str, again: str) -> bool:
    """Whether it changes each place that the last version did. If not, a part of the request would silently go."""

    def changes(text: str) -> list[tuple[int, int]]:
        matcher = SequenceMatcher(None, original.strip().splitlines(), text.strip().splitlines(), autojunk=False)
        return [(start, end) for kind, start, end, _, _ in matcher.get_opcodes() if kind != "equal"]

    redone = changes(again)
    return all(any(start <= to and at <= end for at, to in redone) for start, end in changes(last))
