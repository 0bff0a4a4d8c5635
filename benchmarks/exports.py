"""The time and size of each export format, for a small and a large component.

python -m benchmarks.exports [--repeats N]
"""

import argparse
import asyncio
import statistics
import time
from pathlib import Path
from typing import get_args

from gridweave.check.code.source import Source
from gridweave.export.exporting import export
from gridweave.export.formats import Folder, Format
from gridweave.install.toolchain import ensure_installed
from tests.support.components import WORKING

DASHBOARD = Path(__file__).parent.parent / "tests/check/kit_samples/dashboard.tsx"


async def measure(repeats: int) -> None:
    ensure_installed()
    for name, code in (("counter", WORKING), ("dashboard", DASHBOARD.read_text("utf-8"))):
        for form in get_args(Format):
            seconds = []
            for _ in range(repeats):
                began = time.perf_counter()
                made = await export(Source(code, "tsx"), form)
                seconds.append(time.perf_counter() - began)
            size = len(made.zipped() if isinstance(made, Folder) else made.text.encode())
            print(f"{name:10} {form:7} {statistics.median(seconds) * 1000:6.0f} ms {size / 1024:7.1f} KB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    asyncio.run(measure(parser.parse_args().repeats))
