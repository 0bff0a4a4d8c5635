"""What exploring costs and reaches. Moves and mounts are counted, so a busy machine changes neither.

python -m benchmarks.exploring PATH...
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from gridweave.check.browser.page import Page
from gridweave.check.checker import Checker
from gridweave.check.files import checker_for, find_files, language_of
from gridweave.settings import Settings


def counting(name: str, counts: Counter[str]) -> Any:
    real = getattr(Page, name)

    async def counted(*given: Any, **named: Any) -> Any:
        counts[name] += 1
        return await real(*given, **named)

    return patch.object(Page, name, counted)


async def main(paths: list[Path]) -> None:
    checker = Checker(Settings.load().browser)
    counts: Counter[str] = Counter()
    try:
        with counting("act", counts), counting("press", counts), counting("mount", counts):
            for file in find_files(paths):
                counts.clear()
                # A comment keeps a stored verdict from answering.
                code = f"{file.read_text()}\n// {uuid4()}\n"
                checked = await checker_for(file, checker).check(code, language=language_of(file), through="interact")
                verdict = checked.verdict
                ms = next(each.ms for each in verdict.stages if each.name == "interact")
                moves = counts["act"] + counts["press"]
                print(f"{file.name:32} {moves:4} moves {counts['mount']:3} mounts {ms:6.0f} ms  {verdict.coverage}")
                for each in verdict.diagnostics:
                    if each.is_crash:
                        print(f"    {each.severity}, line {each.line}: {each.message}")
    finally:
        await checker.close()


if __name__ == "__main__":
    asyncio.run(main([Path(each) for each in sys.argv[1:]]))
