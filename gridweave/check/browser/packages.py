"""The prebuilt packages and page runtime, as `esbuild/prebuild.mjs` leaves them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

PACKAGE_HEADERS = {
    "Content-Type": "text/javascript; charset=utf-8",
    # A preview's origin is opaque, and each name holds the hash of its content.
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Cache-Control": "public, max-age=31536000, immutable",
    "X-Content-Type-Options": "nosniff",
}

_REACT = ("react", "react-dom/client", "react/jsx-runtime", "react/jsx-dev-runtime")


@dataclass(frozen=True)
class Needs:
    files: list[str]
    links: dict[str, tuple[str, bool]]
    """For each specifier: the id of its factory, and whether the module is that factory's default export."""


class Packages:
    def __init__(self, folder: Path, built_in: Path) -> None:
        """`built_in` is the built-in stack's folder, which has the runtime."""
        self._folder, self._built_in = folder, built_in
        manifest = json.loads((folder / "manifest.json").read_bytes())
        self._modules = manifest["modules"]
        self._files = manifest["files"]
        self._runtime: dict[str, str] = json.loads((built_in / "manifest.json").read_bytes())["runtime"]

    def runtime(self, part: Literal["host", "check", "preview", "axe"]) -> str:
        return self._runtime[part]

    def read(self, file: str) -> bytes | None:
        """None for any name that the manifest does not list."""
        listed = file in self._files or file in self._runtime.values()
        return self._path(file).read_bytes() if listed else None

    def source(self, file: str) -> str:
        return self._path(file).read_text("utf-8")

    def _path(self, file: str) -> Path:
        return (self._folder if file in self._files else self._built_in) / file

    def needs(self, imports: Iterable[str] = ()) -> Needs:
        """All that a page must be given before a component with these imports can run."""
        files: dict[str, None] = {}
        links: dict[str, tuple[str, bool]] = {}

        def add_module(specifier: str) -> None:
            if module := self._modules.get(specifier):
                links[specifier] = (self._files[module["file"]]["id"], module["unwrap"])
                add_file(module["file"])

        def add_file(file: str) -> None:
            if file not in files:
                files[file] = None
                for chunk in self._files[file]["chunks"]:
                    add_file(chunk)
                for specifier in self._files[file]["imports"]:
                    add_module(specifier)

        for specifier in (*_REACT, *imports):
            add_module(specifier)
        return Needs(list(files), links)
