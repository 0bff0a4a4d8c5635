"""The verdicts on a project's files, kept in Gridweave's cache by the content of all that they depend on.

    verdicts/PROJECT_HASH/FILE_HASH/REQUEST_HASH-READS_HASH.json

The request holds what is known before a check, and the entry lists what the check went on to read.
"""

import asyncio
import contextlib
import os
import re
import time
from pathlib import Path
from uuid import uuid4

from pydantic import ConfigDict

from gridweave.check.code.source import Source
from gridweave.check.judge import Judge, Judged
from gridweave.check.scenarios.environment import placeholders
from gridweave.check.steps import Acceptance
from gridweave.check.verdict import Stage, browser_stages
from gridweave.check.workspace import reads
from gridweave.check.workspace.glance import imports_in
from gridweave.check.workspace.tools import ProjectTools
from gridweave.check.workspace.tree import digest, stamp_of
from gridweave.install import paths
from gridweave.install.cache import make_once
from gridweave.record import Record

_KEPT_FOR_A_FILE = 6
# Taken on import, since a process may outlive an upgrade.
_OWN_CODE = digest([each.read_bytes() for each in sorted(Path(__file__).parent.parent.rglob("*.py"))])


class _Entry(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    files: list[str]
    searches: list[tuple[str, int]]
    judged: Judged


class CachingJudge(Judge):
    tools: ProjectTools

    async def judge(self, source: Source, through: Stage, accept: Acceptance) -> Judged:
        imports = self.tools.imports
        name = self.tools.name_of(source) if source.is_existing and not source.is_generated else None
        if not (name and imports.fingerprints.of_project):
            return await super().judge(source, through, accept)
        folder = paths.cache_folder() / "verdicts" / digest(self.stack.root) / digest(name)
        request = await self._request(source, through, accept)
        if kept := self._find(folder, request):
            return kept
        began_ns = time.time_ns()
        with reads.recording() as read:
            imports.fingerprints.note_types(imports_in(source.text), name)
            judged = await super().judge(source, through, accept)
        ran_out = judged.hung or any(each.code == "too-complex" for each in judged.verdict.diagnostics)
        # What was written meanwhile may have been read in either state.
        is_still = imports.tree.is_current([*read.files, *imports.fingerprints.shared], began_ns)
        if read.is_repeatable and is_still and not ran_out and request == await self._request(source, through, accept):
            entry = _Entry(files=sorted(read.files), searches=sorted(read.searches), judged=judged)
            # A cache that is full or read-only costs time, and no more. So does a text that JSON cannot hold.
            with contextlib.suppress(OSError, ValueError):
                await asyncio.to_thread(_store, folder / self._file_name(request, entry), entry)
        return judged

    async def _request(self, source: Source, through: Stage, accept: Acceptance) -> str:
        imports = self.tools.imports
        browser = await self._browsers.executable() if browser_stages(through) else None
        # The built-in stack's folder is named after the pinned tools and all of the JavaScript side.
        gridweave = _OWN_CODE, self.stack.prebuilt, browser, browser and stamp_of(browser)
        project = imports.fingerprints.of_project, placeholders(imports.tree)
        return digest(gridweave, project, source.code, source.language, source.given, through, list(accept))

    def _find(self, folder: Path, request: str) -> Judged | None:
        for file in folder.glob(f"{request}-*.json"):
            with contextlib.suppress(OSError, ValueError):
                entry = _Entry.model_validate_json(file.read_bytes())
                if file.name == self._file_name(request, entry):
                    with contextlib.suppress(OSError):
                        os.utime(file)  # Marks both as in use.
                        os.utime(folder.parent)
                    return entry.judged
        return None

    def _file_name(self, request: str, entry: _Entry) -> str:
        imports = self.tools.imports
        files = [(name, imports.fingerprints.of_file(name)) for name in entry.files]
        found = [(each, sorted(imports.mentioning(re.compile(*each)))) for each in entry.searches]
        return f"{request}-{digest(files, found)}.json"


def _store(file: Path, entry: _Entry) -> None:
    make_once(file.parent.parent, lambda _: None)
    file.parent.mkdir(exist_ok=True)
    partial = file.with_name(uuid4().hex)
    partial.write_text(entry.model_dump_json(), "utf-8")
    partial.replace(file)
    for each in sorted(file.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-_KEPT_FOR_A_FILE]:
        each.unlink()
