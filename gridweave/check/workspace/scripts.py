"""A project's scripts, each compiled alone and kept until it changes. esbuild is given the text, and opens no file."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, TypeVar

from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.static.bundle import OPTIONS
from gridweave.check.tools.recent import Recent
from gridweave.check.tools.stack import Module
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.workspace.outline import outline
from gridweave.check.workspace.tree import Tree

# The page gives each module a `process` and a `$gw` of its own.
DEFINE = {
    "process.env.NODE_ENV": '"development"',
    "import.meta.env": "$gw.env",
    "import.meta.glob": "$gw.glob",
    "import.meta.url": '"https://app.invalid/"',
    "global": "globalThis",
}
REQUIRE = re.compile(r'(?<![\w$.])require\("([^"\\\n]+)"\)')
_LONGEST_OUTLINED = 100_000

T = TypeVar("T")
_Kept = defaultdict[str, Recent[T]]
"""What was made of each file, by its name and its version."""


@dataclass(frozen=True)
class Script:
    text: str
    compiled: str
    source_map: str
    error: tuple[int, str] | None
    """With its line."""
    module: Module
    imports: dict[str, int]
    """The specifiers in its import and export statements, and where they stand."""
    words: frozenset[str]


class Scripts:
    def __init__(self, toolchain: Toolchain) -> None:
        self._toolchain = toolchain
        self._compiled: _Kept[Script] = by_version()
        self._marked: _Kept[tuple[str, str] | None] = by_version()
        self._outlined: _Kept[dict[str, str]] = by_version()

    async def get(self, name: str, tree: Tree) -> Script:
        return await _kept_or_made(self._compiled, name, tree, self._compile)

    async def marked(self, name: str, text: str) -> tuple[str, str] | None:
        """The code and the source map of another text for the file, if that compiles."""
        return await self._marked[name].get_or_make(text, lambda: self._mark(text, language_of(name)))

    async def _mark(self, code: str, language: str) -> tuple[str, str] | None:
        options = OPTIONS | {"define": DEFINE}
        result = await self._toolchain.call("syntax", "compile", code=code, language=language, options=options)
        return None if result["errors"] else (result["script"], result["map"])

    async def syntax(self, name: str, tree: Tree) -> Syntax | None:
        """None if it does not parse."""
        return await self._parse(tree.text(name), language_of(name))

    async def _parse(self, code: str, language: str) -> Syntax | None:
        source = Source(code, "tsx")
        parsed = await self._toolchain.call("syntax", "parse", code=source.for_tools["code"], language=language)
        try:
            return None if parsed["errors"] else Syntax(source, parsed)
        except RecursionError:
            return None

    async def outline(self, name: str, tree: Tree) -> dict[str, str]:
        return await _kept_or_made(self._outlined, name, tree, self._outline)

    async def _outline(self, code: str, language: str) -> dict[str, str]:
        syntax = await self._parse(code, language) if len(code) <= _LONGEST_OUTLINED else None
        try:
            return outline(syntax) if syntax else {}
        except RecursionError:
            return {}

    async def _compile(self, code: str, language: str) -> Script:
        call = self._toolchain.call
        result, record, words = await asyncio.gather(
            call("syntax", "compile", code=code, language=language, options=OPTIONS | {"define": DEFINE}),
            call("syntax", "outline", code=code, language=language),
            call("tailwind", "scan", code=code),
        )
        error = next(((each["location"]["line"], each["text"]) for each in result["errors"]), None)
        exports = [entry for each in record["staticExports"] for entry in each["entries"] if not entry["isType"]]
        requests = [each.get("moduleRequest") for each in (*record["staticImports"], *exports)]
        names = [_exported_name(each) for each in exports]
        is_open = None in names or not record["hasModuleSyntax"] or bool(error)
        module = Module(frozenset(filter(None, names)), is_open=is_open)
        imports = {each["value"]: each["start"] for each in requests if each}
        return Script(code, result["script"], result["map"], error, module, imports, frozenset(words))


def language_of(name: str) -> str:
    return {".tsx": "tsx", ".ts": "ts", ".mts": "ts", ".cts": "ts"}.get(PurePosixPath(name).suffix, "jsx")


async def _kept_or_made(kept: _Kept[T], name: str, tree: Tree, make: Callable[[str, str], Awaitable[T]]) -> T:
    return await kept[name].get_or_make(tree.stamp(name), lambda: make(tree.text(name), language_of(name)))


def by_version() -> _Kept[T]:
    """The two sides of a change are used by turns."""
    return defaultdict(lambda: Recent(2))


def _exported_name(entry: dict[str, Any]) -> str | None:
    """None for `export *`."""
    return "default" if entry["exportName"]["kind"] == "Default" else entry["exportName"].get("name")
