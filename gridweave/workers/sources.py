"""A fingerprint of a user's judge, by which two machines know that they would score alike."""

import ast
import hashlib
from collections.abc import Iterator
from pathlib import Path


def digest_of(module: str, folder: Path) -> str | None:
    """Of the module's file and of all that it imports from the same folder. None if it is not there."""
    sources: dict[Path, bytes] = {}
    left = list(_files(folder, module))
    while left:
        if (file := left.pop()) not in sources:
            sources[file] = file.read_bytes()
            left += _imported_by(file, sources[file], folder)
    return hashlib.sha256(b"\0".join(sources[file] for file in sorted(sources))).hexdigest() if sources else None


def _imported_by(file: Path, source: bytes, folder: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Importing it reports that.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                yield from _files(file.parents[level - 1] if level else folder, f"{package}.{alias.name}")


def _files(folder: Path, module: str) -> Iterator[Path]:
    """Those that importing it runs: its packages' and its own."""
    for name in filter(None, module.split(".")):
        folder /= name
        yield from filter(Path.is_file, (folder.with_suffix(".py"), folder / "__init__.py"))
