"""Reads the sides of a change from git, by commands that write nothing, not even to the index."""

import os
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gridweave.errors import InputError

_FILE_MODES = ("100644", "100755")


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Repository":
        try:
            top = cls(folder).git("rev-parse", "--show-toplevel")
        except GitError as error:
            raise InputError(
                f"{folder} is not in a git repository, so there is no change to judge ({error})."
            ) from None
        return cls(Path(os.fsdecode(top.removesuffix(b"\n"))).resolve())

    def tree_of(self, reference: str) -> str:
        try:
            found = self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{reference}^{{tree}}")
        except GitError:
            if reference == "HEAD":  # Before the first commit, every file is new.
                return self.git("hash-object", "-t", "tree", "--stdin").decode().strip()
            is_shallow = self.git("rev-parse", "--is-shallow-repository").strip() == b"true"
            hint = "This clone is shallow: fetch that commit first." if is_shallow else ""
            raise InputError(f"git knows no branch, tag or commit {reference!r} in {self.root}.", hint=hint) from None
        return found.decode().strip()

    def differing(self, tree: str | None) -> dict[Path, str | None]:
        """The files that may not be on disk as they are in that tree, or else in the index, with their ids there."""
        listed = self.git("ls-files", "--others", "--exclude-standard", "-z").split(b"\0")[:-1]
        found: dict[Path, str | None] = {self.root / os.fsdecode(each): None for each in listed}
        command = ("diff-index", tree) if tree else ("diff-files",)
        fields = self.git(*command, "--raw", "-z", "--no-renames", "--ignore-submodules", "--").split(b"\0")[:-1]
        for entry, name in zip(fields[::2], fields[1::2], strict=True):
            mode, mode_now, blob, _, status = entry.decode().removeprefix(":").split()
            if mode in _FILE_MODES or (status == "A" and mode_now in _FILE_MODES):
                found[self.root / os.fsdecode(name)] = blob if mode in _FILE_MODES else None
        return found

    def overlay(
        self, differing: Mapping[Path, str | None], project: Path, is_wanted: Callable[[str], bool]
    ) -> dict[str, bytes | None]:
        inside = {file: file.relative_to(project).as_posix() for file in differing if file.is_relative_to(project)}
        blobs = {name: differing[file] for file, name in inside.items() if is_wanted(name)}
        answers = self.git("cat-file", "--batch", given="".join(f"{each}\n" for each in blobs.values() if each))
        overlay: dict[str, bytes | None] = dict.fromkeys(blobs)
        at = 0
        for name in filter(blobs.get, blobs):
            start = answers.index(b"\n", at) + 1
            if not (size := answers[at:start].split()[-1]).isdigit():
                raise InputError(f"This clone lacks the earlier content of {name}. Fetch it first.")
            overlay[name], at = answers[start : start + int(size)], start + int(size) + 1
        return overlay

    def git(self, *arguments: str, given: str = "") -> bytes:
        command = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", "-C", str(self.root), *arguments]
        try:
            done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot run git: {error}") from error
        if done.returncode:
            raise GitError(done.stderr.decode(errors="replace").strip().removeprefix("fatal: "))
        return done.stdout


class GitError(InputError):
    pass
