"""A project's scripts, each compiled alone and kept until it changes. esbuild is given the text, and opens no file."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, TypeVar

from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.tools.stack import Module
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.workspace.outline import outline
from gridweave.check.workspace.tree import Tree

# What a development build has when there is no `.env`.
DEFINE = {
    "process.env.NODE_ENV": '"development"',
    "process.env": '{"NODE_ENV": "development"}',
    "import.meta.env": json.dumps({"MODE": "development", "DEV": True, "PROD": False, "SSR": False, "BASE_URL": "/"}),
    "import.meta.url": '"https://app.invalid/"',
}
REQUIRE = re.compile(r'(?<![\w$.])require\("([^"\\\n]+)"\)')
_OPTIONS = {"format": "cjs", "jsx": "automatic", "supported": {"dynamic-import": False}, "define": DEFINE}
_LONGEST_OUTLINED = 100_000

T = TypeVar("T")
_Kept = dict[str, tuple[tuple[int, int], T]]
"""By a file's name: its stamp, and what was made of it."""


@dataclass(frozen=True)
class Script:
    text: str
    compiled: str
    error: str | None
    module: Module
    imports: frozenset[str]
    """The specifiers in its import and export statements."""
    words: frozenset[str]


class Scripts:
    def __init__(self, toolchain: Toolchain) -> None:
        self._toolchain = toolchain
        self._compiled: _Kept[Script] = {}
        self._outlined: _Kept[dict[str, str]] = {}

    async def get(self, name: str, tree: Tree) -> Script:
        return await _kept_or_made(self._compiled, name, tree, self._compile)

    async def outline(self, name: str, tree: Tree) -> dict[str, str]:
        return await _kept_or_made(self._outlined, name, tree, self._outline)

    async def _outline(self, code: str, language: str) -> dict[str, str]:
        if len(code) > _LONGEST_OUTLINED:
            return {}
        source = Source(code, "tsx")
        parsed = await self._toolchain.call("syntax", "parse", code=source.for_tools["code"], language=language)
        try:
            return {} if parsed["errors"] else outline(Syntax(source, parsed))
        except RecursionError:
            return {}

    async def _compile(self, code: str, language: str) -> Script:
        call = self._toolchain.call
        result, record, words = await asyncio.gather(
            call("syntax", "compile", code=code, language=language, options=_OPTIONS),
            call("syntax", "outline", code=code, language=language),
            call("tailwind", "scan", code=code),
        )
        error = next((f"line {each['location']['line']}: {each['text']}" for each in result["errors"]), None)
        exports = [entry for each in record["staticExports"] for entry in each["entries"] if not entry["isType"]]
        requests = [each.get("moduleRequest") for each in (*record["staticImports"], *exports)]
        names = [_exported_name(each) for each in exports]
        is_open = None in names or not record["hasModuleSyntax"] or bool(error)
        module = Module(frozenset(filter(None, names)), is_open=is_open)
        imports = frozenset(each["value"] for each in requests if each)
        return Script(code, result["script"], error, module, imports, frozenset(words))


def language_of(name: str) -> str:
    return {".tsx": "tsx", ".ts": "ts", ".mts": "ts", ".cts": "ts"}.get(PurePosixPath(name).suffix, "jsx")


async def _kept_or_made(kept: _Kept[T], name: str, tree: Tree, make: Callable[[str, str], Awaitable[T]]) -> T:
    if name not in kept or kept[name][0] != tree.stamps[name]:
        kept[name] = tree.stamps[name], await make(tree.text(name), language_of(name))
    return kept[name][1]


def _exported_name(entry: dict[str, Any]) -> str | None:
    """None for `export *`."""
    return "default" if entry["exportName"]["kind"] == "Default" else entry["exportName"].get("name")
