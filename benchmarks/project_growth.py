"""How the check's time and memory grow with the project.

python -m benchmarks.project_growth [--sizes N...] [--sample N]

The same number of files is checked in each, with every stage. If the time for a file stays level, that of the whole
project grows as the project does.
"""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.generated_app import card, card_file, make_app
from gridweave.check.checker import Checker
from gridweave.check.files import check_files
from gridweave.errors import InputError
from gridweave.settings import Settings


def usage() -> tuple[float, int]:
    """The processor seconds and the resident bytes of this process and its children."""
    seconds, size = 0.0, 0
    for each in (own := psutil.Process(), *own.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            seconds, size = seconds + sum(each.cpu_times()[:2]), size + each.memory_info().rss
    return seconds, size


async def measure(folder: Path, size: int, sample: int) -> None:
    app, checker = make_app(folder, size), Checker(Settings.load().browser)

    async def timed(numbers: range) -> tuple[float, float]:
        """For each file, by the clock and by the processor."""
        began, used = time.perf_counter(), usage()[0]
        files = [app.root / card_file(each) for each in numbers]
        async for report in check_files(checker, files, through="accept", accept=()):
            assert not isinstance(report, InputError) and report.checked.verdict.status == "passed", report
        return (time.perf_counter() - began) / len(files), (usage()[0] - used) / len(files)

    try:
        rows = {"first": await timed(range(1))}
        rows["a file"] = await timed(range(1, sample + 1))
        rows["unchanged"] = await timed(range(1, sample + 1))
        edits = []
        for number in range(1, 6):
            app.write({card_file(0): card(0, number)})
            edits.append(await timed(range(1)))
        rows["an edit"] = statistics.median_low(edits)
        said = ", ".join(f"{name} {1000 * clock:.0f} ms ({1000 * used:.0f})" for name, (clock, used) in rows.items())
        print(f"{size:5} files: {said}; {usage()[1] / 1024**2:.0f} MB", flush=True)
    finally:
        await checker.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 1000, 2000])
    parser.add_argument("--sample", type=int, default=60)
    given = parser.parse_args()
    print("Processor time is in brackets. Memory is the sum over all processes, so what they share counts in each.")
    for size in given.sizes:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder), size, given.sample))


if __name__ == "__main__":
    main()
