"""The stack's Tailwind."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from gridweave.check.static.styles.vocabulary import Vocabulary
from gridweave.check.tools.stack import Stack, source_file
from gridweave.check.tools.toolchain import Toolchain

_IMPORT = re.compile(r"""\bfrom\s+["']([^"']+)["']""")


class Tailwind:
    def __init__(self, stack: Stack, toolchain: Toolchain) -> None:
        self.version = stack.tailwind
        self._stack = stack
        self._toolchain = toolchain
        self._vocabulary: Vocabulary | None = None
        self._files: dict[Path, tuple[list[str], list[Path]]] = {}

    async def rules(self, classes: Collection[str]) -> dict[str, str | None]:
        """The CSS of each class, or None where it makes none."""
        found = await self._ask("rules", classes=list(classes)) if classes else []
        return dict(zip(classes, found, strict=True))

    async def vocabulary(self) -> Vocabulary:
        self._vocabulary = self._vocabulary or Vocabulary(**await self._ask("vocabulary"))
        return self._vocabulary

    async def classes(self) -> list[str]:
        return list((await self._ask("vocabulary"))["classes"])

    async def scan(self, code: str, imports: Iterable[str]) -> set[str]:
        """What a real build would take for classes in a file, and in the stack's own files that it leads to."""
        candidates = set(await self._scan(code))
        pending = [file for each in imports if (file := self._stack.file_of(each))]
        visited = set()
        while pending:
            if (file := pending.pop()) not in visited:
                visited.add(file)
                words, imported = await self._read(file)
                candidates.update(words)
                pending += imported
        return candidates

    async def build(self, candidates: Iterable[str]) -> str:
        if not self.version:
            return ""
        css: str = await self._ask("build", classes=sorted(candidates))
        return css

    async def _ask(self, method: str, **params: object) -> Any:
        return await self._toolchain.call("tailwind", method, overlay=self._stack.overlay, **params)

    async def _scan(self, code: str) -> list[str]:
        words: list[str] = await self._toolchain.call("tailwind", "scan", code=code)
        return words

    async def _read(self, file: Path) -> tuple[list[str], list[Path]]:
        if file not in self._files:
            code = file.read_text(encoding="utf-8")
            imported = [
                source_file((file.parent / each).resolve()) if each.startswith(".") else self._stack.file_of(each)
                for each in _IMPORT.findall(code)
            ]
            self._files[file] = await self._scan(code), list(filter(None, imported))
        return self._files[file]
