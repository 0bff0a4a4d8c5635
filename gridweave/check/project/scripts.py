"""A project's scripts, each compiled alone and kept until it changes. esbuild is given the text, and opens no file."""

import asyncio
import json
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from gridweave.check.project.tree import Tree
from gridweave.check.tools.stack import Module
from gridweave.check.tools.toolchain import Toolchain

# What a development build has when there is no `.env`.
DEFINE = {
    "process.env.NODE_ENV": '"development"',
    "process.env": '{"NODE_ENV": "development"}',
    "import.meta.env": json.dumps({"MODE": "development", "DEV": True, "PROD": False, "SSR": False, "BASE_URL": "/"}),
    "import.meta.url": '"https://app.invalid/"',
}
REQUIRE = re.compile(r'(?<![\w$.])require\("([^"\\\n]+)"\)')
_OPTIONS = {"format": "cjs", "jsx": "automatic", "supported": {"dynamic-import": False}, "define": DEFINE}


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
        self._kept: dict[str, tuple[tuple[int, int], Script]] = {}

    def has(self, name: str, tree: Tree) -> bool:
        return name in self._kept and self._kept[name][0] == tree.stamps[name]

    async def get(self, name: str, tree: Tree) -> Script:
        if not self.has(name, tree):
            self._kept[name] = tree.stamps[name], await self._compile(tree.text(name), name)
        return self._kept[name][1]

    async def _compile(self, code: str, name: str) -> Script:
        language = {".tsx": "tsx", ".ts": "ts", ".mts": "ts", ".cts": "ts"}.get(PurePosixPath(name).suffix, "jsx")
        call = self._toolchain.call
        result, outline, words = await asyncio.gather(
            call("syntax", "compile", code=code, language=language, options=_OPTIONS),
            call("syntax", "outline", code=code, language=language),
            call("tailwind", "scan", code=code),
        )
        error = next((f"line {each['location']['line']}: {each['text']}" for each in result["errors"]), None)
        exports = [entry for each in outline["staticExports"] for entry in each["entries"] if not entry["isType"]]
        requests = [each.get("moduleRequest") for each in (*outline["staticImports"], *exports)]
        names = [_exported_name(each) for each in exports]
        is_open = None in names or not outline["hasModuleSyntax"] or bool(error)
        module = Module(frozenset(filter(None, names)), is_open=is_open)
        imports = frozenset(each["value"] for each in requests if each)
        return Script(code, result["script"], error, module, imports, frozenset(words))


def _exported_name(entry: dict[str, Any]) -> str | None:
    """None for `export *`."""
    return "default" if entry["exportName"]["kind"] == "Default" else entry["exportName"].get("name")
