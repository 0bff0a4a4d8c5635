"""What the loop needs in order to judge a reply, which may hold edits and several files."""

from typing import Protocol

from gridweave.check.code.contents import Contents
from gridweave.check.protocol import Checked, Repaired
from gridweave.check.steps import Acceptance
from gridweave.generate.attempts import Attempts
from gridweave.runs.events import Judged, Replied


class JudgesDrafts(Protocol):
    async def check(self, reply: Replied, earlier: Attempts, accept: Acceptance) -> Checked: ...

    async def fix(self, failed: Checked, accept: Acceptance) -> Repaired | None: ...

    async def screenshot(self, of: Judged) -> bytes | None: ...

    async def contents(self, version: Checked | Judged) -> Contents: ...
