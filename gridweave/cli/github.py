"""`--format github`: the text report, and then its diagnostics as annotations."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridweave.check.verdict import Diagnostic, Verdict
from gridweave.cli.output import print_exact
from gridweave.cli.verdict_view import annotations


class Annotations:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, verdict: Verdict, file: Path, root: Path | None) -> None:
        """`root` is the project's."""
        # GitHub wants paths from the root of the repository, wherever the step runs.
        workspace = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
        own = file.parent.resolve() / file.name

        def named(path: Path) -> str:
            return (path.relative_to(workspace) if path.is_relative_to(workspace) else path).as_posix()

        def file_of(found: Diagnostic) -> str:
            return named(root / found.file if found.imported and root and found.file else own)

        self.lines += annotations(verdict, named(own), file_of)


@contextmanager
def annotating(is_wanted: bool) -> Iterator[Annotations]:
    """What is printed meanwhile quotes the code, so GitHub is told to take no command from it."""
    gathered, token = Annotations(), secrets.token_hex(16)
    if is_wanted:
        print_exact(f"::stop-commands::{token}")
    try:
        yield gathered
    finally:
        if is_wanted:
            print_exact("\n".join([f"::{token}::", *gathered.lines]))
