"""The files of a project that code may import. This list is the boundary: no other file of the project is opened."""

import copy
import hashlib
import io
import os
import re
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from gridweave import limits
from gridweave.check.location import Overlay
from gridweave.check.workspace import reads
from gridweave.errors import InputError

SCRIPTS = (".tsx", ".ts", ".jsx", ".js", ".mts", ".mjs", ".cjs", ".cts")
SHEETS = (".css", ".scss", ".sass", ".less")
IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".bmp")
_MEDIA = (".mp3", ".mp4", ".wav", ".ogg", ".webm", ".woff", ".woff2", ".ttf", ".otf", ".pdf", ".glb", ".wasm")
_TEXTS = (".json", ".md", ".mdx", ".txt", ".csv", ".html", ".glsl", ".graphql")
IMPORTABLE = SCRIPTS + SHEETS + IMAGES + _MEDIA + _TEXTS
OUTPUT_FOLDERS = frozenset({"dist", "build", "out", "coverage", "storybook-static"})
TEST_FILE = re.compile(r"\.(?:test|spec|stories|cy)\.\w+$|(?:^|/)__(?:tests|mocks)__/|[sS]etup-?[tT]ests?\.")

Stamp = tuple[int, int]


class Tree:
    """As they are at one moment. Files go by their POSIX paths from the root."""

    def __init__(self, root: Path, skipped: frozenset[str] = OUTPUT_FOLDERS) -> None:
        self.root = root
        self.taken_ns = time.time_ns()
        self.stamps: dict[str, Stamp] = {}
        """To keep something made of a file, go by `stamp`, which counts as reading it."""
        self.overlay: dict[str, bytes | None] = {}
        """Only what differs from the disk."""
        self._skipped = skipped
        for name, entry in self._walk(str(root), "", ()):
            self.stamps[name] = entry.st_ctime_ns, entry.st_size
            if len(self.stamps) > limits.PROJECT_FILES:
                raise InputError(f"{root} has more than {limits.PROJECT_FILES:,} source files. Name one app in it.")

    def __contains__(self, name: str) -> bool:
        return name in self.stamps

    def ending(self, *suffixes: str) -> list[str]:
        return sorted(name for name in self.stamps if name.endswith(suffixes))

    def stamp(self, name: str) -> Stamp:
        reads.note([name])
        return self.stamps[name]

    def is_current(self, names: Iterable[str], since_ns: int) -> bool:
        """Whether none of these has been written since it was listed or, if it was not, since that time."""
        now = {name: stamp_of(self.root / name) for name in names if name not in self.overlay}
        return all(
            stamp == self.stamps[name] if name in self else not stamp or stamp[0] < since_ns
            for name, stamp in now.items()
        )

    def text(self, name: str) -> str:
        return self.read(self.root / name)

    def read(self, file: Path) -> str:
        """The text of one of its files, or of a package's."""
        return _decoded(self.content(file))

    def content(self, file: Path) -> bytes:
        reads.note([name := str(file).removeprefix(f"{self.root}/")])
        return (self.overlay[name] or b"") if name in self.overlay else _content(file)

    def is_file(self, file: Path) -> bool:
        name = file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else ""
        return name in self if name in self.overlay else file.is_file()

    def may_hold(self, name: str) -> bool:
        return may_be_listed(name, self._skipped)

    def under(self, overlay: Overlay) -> "Tree":
        """As it would be with these files written. Those that it would not list are left out."""
        tree = copy.copy(self)
        vars(tree).pop("version", None)
        tree.stamps, tree.overlay = dict(self.stamps), dict(self.overlay)
        for name, given in overlay.items():
            content = given.encode(errors="replace") if isinstance(given, str) else given
            if not self.may_hold(name) or content == (self.content(self.root / name) if name in self else None):
                continue
            tree.overlay[name] = content
            if content is None:
                del tree.stamps[name]
            else:
                tree.stamps[name] = -int(digest(content), 16), len(content)
        return tree

    def overlaid(self, names: Iterable[str]) -> dict[str, str]:
        """The texts, by absolute path, of those of these files that a tool must not read from the disk."""
        return {str(self.root / name): self.text(name) for name in names if self.overlay.get(name) is not None}

    def is_within_bounds(self, name: str) -> bool:
        """Whether it is a file of the project, of whatever kind, that is neither hidden nor a link to one that is."""
        real = Path(os.path.realpath(self.root / name))
        if not self._is_inside(real) or any(map(is_hidden, name.split("/"))):
            return False
        reads.note([name])
        return real.is_file()

    @cached_property
    def version(self) -> str:
        return digest(self.stamps)

    def _walk(self, folder: str, prefix: str, links: tuple[Path, ...]) -> Iterator[tuple[str, os.stat_result]]:
        try:
            entries = list(os.scandir(folder))
        except OSError:
            return
        if prefix and any(each.name == "pyvenv.cfg" for each in entries):
            return
        for entry in entries:
            name, followed = prefix + entry.name, links
            if is_hidden(entry.name) or name in self._skipped:
                continue
            if entry.is_symlink():
                target = Path(os.path.realpath(entry.path))
                if target in links or not self._may_follow(target):
                    continue
                followed = (*links, target)
            try:
                if entry.is_dir():
                    yield from self._walk(entry.path, f"{name}/", followed)
                elif name.lower().endswith(IMPORTABLE) and entry.is_file():
                    yield name, entry.stat()
            except OSError:
                continue  # It went away meanwhile.

    def _may_follow(self, target: Path) -> bool:
        return self._is_inside(target) and (target.is_dir() or target.name.lower().endswith(IMPORTABLE))

    def _is_inside(self, real: Path) -> bool:
        return self.root in real.parents and not any(map(is_hidden, real.relative_to(self.root).parts))


def stamp_of(file: Path) -> Stamp | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ctime_ns, status.st_size


def may_be_listed(name: str, skipped: frozenset[str] = OUTPUT_FOLDERS) -> bool:
    parts = name.split("/")
    is_shown = all(parts) and not any(map(is_hidden, parts)) and parts[0] not in skipped
    return is_shown and name.lower().endswith(IMPORTABLE)


def read_source(file: Path) -> str:
    return _decoded(_content(file))


def _decoded(content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", errors="replace").read()


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "node_modules"
