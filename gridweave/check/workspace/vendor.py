"""A project's packages, built for the page as the built-in ones are, and kept in Gridweave's cache.

    projects/PACKAGES_HASH/ENTRIES_HASH/

Packages share code and state, so they are built together. When a file imports one more, all are built again.
"""

import asyncio
import contextlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import FEATURED, Module
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import SCRIPTS, TEST_FILE, digest
from gridweave.errors import ToolchainError
from gridweave.install import paths
from gridweave.install.cache import make_once
from gridweave.install.node import child_environment, find_program, run_program

_REACT = ("react", "react-dom", "react-dom/client", "react/jsx-runtime", "react/jsx-dev-runtime")
PROVIDERS = "gridweave-providers"
LIBRARIES = ("react-router", "react-router-dom", "@tanstack/react-router", "@tanstack/react-query")
"""Those for which that module has a provider, for an app that has none."""
ROUTER = "gridweave-router"
# Next's own need its server and its compiler.
_NEXT = {
    ROUTER: "kit/internal/router.ts",
    "next/link": "kit/next/link.tsx",
    "next/image": "kit/next/image.tsx",
    "next/navigation": "kit/next/navigation.tsx",
    "next/router": "stubs/router.ts",
    "next/dynamic": "stubs/dynamic.tsx",
    "next/form": "stubs/form.tsx",
    "next/head": "stubs/nothing.ts",
    "next/script": "stubs/nothing.ts",
    "next/font/google": "stubs/font.cjs",
    "next/font/local": "stubs/font.cjs",
}
# Until then, another process may still be running a check on an earlier build.
_SUPERSEDED_SECONDS = 600
_ON_THE_SERVER = re.compile(r"^export (?:default )?async function", re.MULTILINE)


@dataclass(frozen=True)
class Prebuilt:
    folder: Path
    modules: dict[str, Module]


class Vendor:
    def __init__(self, layout: Layout, built_in: Path, toolchain: Toolchain) -> None:
        self._layout = layout
        self._built_in = built_in
        self._toolchain = toolchain
        self._folder = _cache() / digest(layout.packages_version, _recipe(built_in))
        stubs = {PROVIDERS: "stubs/providers.tsx", **(_NEXT if layout.is_next else {})}
        self.stubs = {name: built_in / "esbuild" / file for name, file in stubs.items()}
        self.unbuildable: set[str] = set()
        self._found: dict[str, Path | None] = dict(self.stubs)
        self._current: Prebuilt | None = None
        self._building = asyncio.Lock()

    def needs_a_server(self, specifier: str) -> bool:
        return specifier == "server-only" or (package_of(specifier) == "next" and specifier not in self.stubs)

    async def find(self, specifier: str) -> Path | None:
        """The file that a browser's build would take for a package's specifier."""
        if specifier not in self._found:
            found = await self._toolchain.call("packages", "resolve", specifier=specifier)
            self._found[specifier] = Path(found) if found else None
        return self._found[specifier]

    async def holding(self, needed: Collection[str], imports: ImportMap) -> Prebuilt:
        """`needed` are specifiers that `find` has found. Those that turn out `unbuildable` are left out."""
        async with self._building:
            needed = set(needed) - self.unbuildable
            if not (self._current and self._current.modules.keys() >= needed and self._current.folder.is_dir()):
                try:
                    self._current = self._kept(needed) or await self._build_with_likely(needed, imports)
                except OSError as error:
                    raise ToolchainError(f"Cannot prebuild the project's packages in {_cache()}: {error}") from error
            with contextlib.suppress(OSError):
                os.utime(self._current.folder)  # Marks it as in use.
            return self._current

    def _builds(self) -> list[Path]:
        return [each.parent for each in self._folder.glob("[0-9a-f]" * 16 + "/manifest.json")]

    def _kept(self, needed: Collection[str]) -> Prebuilt | None:
        make_once(self._folder, lambda _: None)
        fitting = [each for each in map(self._read, self._builds()) if each.modules.keys() >= set(needed)]
        return max(fitting, key=lambda each: len(each.modules), default=None)

    async def _build_with_likely(self, needed: Collection[str], imports: ImportMap) -> Prebuilt:
        """What the project's other components import is built too, which saves building again for each of them."""
        certain = {*_REACT, *self.stubs, *needed, *(self._current.modules if self._current else ())}
        certain |= {"react-dom/server.browser"} if self._layout.is_next else set()
        wanted = certain | self._likely(imports)
        print(f"Prebuilding the packages of {self._layout.root}...", file=sys.stderr)
        while True:
            wanted -= self.unbuildable
            try:
                return await self._build(wanted)
            except ToolchainError as error:
                named = {each for each in wanted if f"node_modules/{package_of(each)}/" in str(error)}
                if blamed := named - {*_REACT, *self.stubs}:
                    self.unbuildable |= blamed
                elif wanted <= certain:
                    raise
                else:
                    wanted &= certain

    def _likely(self, imports: ImportMap) -> set[str]:
        layout, tree = self._layout, imports.tree
        # A script without markup, which no component leads to, is as likely to be a server's or a tool's.
        components = [name for name in tree.ending(".tsx", ".jsx") if not TEST_FILE.search(name)]
        components += [name for name in tree.ending(".js") if "react" in glance(tree, name).imports]
        if layout.is_next:
            components = [name for name in components if not _ON_THE_SERVER.search(tree.text(name))]
        imported = imports.foreign(name for name in imports.reached_from(components) if name.endswith(SCRIPTS))
        return {
            each
            for each in imported | {*FEATURED, "motion/react", "framer-motion"}
            if package_of(each) in layout.installed and "/." not in each and not self.needs_a_server(each)
        }

    async def _build(self, specifiers: set[str]) -> Prebuilt:
        found = {each: await self.find(each) for each in sorted(specifiers)}
        entries = {each: str(file) for each, file in found.items() if file and file.suffix in (*SCRIPTS, ".json")}
        folder = self._folder / digest(entries)

        def fill(out: Path) -> None:
            (out / "entries.json").write_text(json.dumps(entries), "utf-8")
            arguments = [str(each) for each in (self._layout.root, out, out / "entries.json")]
            run_program([find_program("node"), "esbuild/prebuild.mjs", *arguments], self._built_in, child_environment())

        await asyncio.to_thread(make_once, folder, fill)
        for each in self._builds():
            if each != folder and time.time() - each.stat().st_mtime > _SUPERSEDED_SECONDS:
                shutil.rmtree(each, ignore_errors=True)
        return self._read(folder)

    def _read(self, folder: Path) -> Prebuilt:
        modules = {}
        for specifier, each in json.loads((folder / "manifest.json").read_bytes())["modules"].items():
            package = package_of(specifier)
            modules[specifier] = Module(
                frozenset(each["exports"]),
                package,
                installed.version if (installed := self._layout.installed.get(package)) else None,
                subpath=specifier not in (package, "motion/react", "next/link", "next/image", "next/navigation"),
                is_open=each["open"] or specifier in self.stubs,
            )
        return Prebuilt(folder, modules)


def prebuilt_file(name: str) -> bytes | None:
    """A file of any project's build. Its name holds the hash of its content."""
    found = _cache().glob(f"*/*/{name}") if re.fullmatch(r"\w{0,200}-[0-9a-f]{16}\.js", name) else ()
    return next((each.read_bytes() for each in found), None)


@cache
def _recipe(built_in: Path) -> str:
    """What a build depends on of Gridweave's own: the pinned tools, the scripts and the stubs."""
    patterns = ("prebuild.mjs", "prebuild/*", "stubs/*", "kit/next/*", "kit/internal/router.ts")
    files = sorted(each for pattern in patterns for each in (built_in / "esbuild").glob(pattern))
    return digest(built_in.parent, [each.read_bytes() for each in files])


def _cache() -> Path:
    return paths.cache_folder() / "projects"
