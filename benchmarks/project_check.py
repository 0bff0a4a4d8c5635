"""A warm check in a project, beside one on the built-in stack: `python -m benchmarks.project_check [DIR]`.

DIR is a project with lucide-react, recharts, motion and Tailwind. Without it, one is made from the toolchain's
packages, with 500 source files. Every check is of new code, and the two stacks take turns.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.verdict_components import dashboard, tiny
from gridweave.check.checker import Checker
from gridweave.check.location import ProjectLocation
from gridweave.check.verdict import Stage
from gridweave.settings import Settings
from tests.support.projects import PACKAGES, VITE, Project

TARGET = 2
WARM_UP = 5
STAGES: tuple[Stage, ...] = ("styles", "accept")


def make_project(folder: Path) -> Path:
    files = {f"src/components/group{n % 25}/Part{n}.tsx": tiny(n) for n in range(500)}
    return Project(folder, VITE | files, (*PACKAGES, "lucide-react", "recharts", "motion")).root


async def timed(checker: Checker, code: str, through: Stage) -> float:
    started = time.perf_counter()
    verdict = (await checker.check(code, through=through)).verdict
    assert verdict.ok, verdict.errors
    return (time.perf_counter() - started) * 1000


async def compare(root: Path, count: int) -> None:
    built_in = Checker(Settings.load().browser)
    in_project = built_in.at(ProjectLocation(project=root.resolve()))
    try:
        print(f"first check in the project: {await timed(in_project, dashboard(0), 'accept'):.0f} ms")
        for component in (tiny, dashboard):
            for through in STAGES:
                pairs = [
                    [await timed(each, component(number), through) for each in (built_in, in_project)]
                    for number in range(1, WARM_UP + count + 1)
                ]
                ours, theirs = map(statistics.median, zip(*pairs[WARM_UP:], strict=True))
                print(
                    f"{component.__name__:10} through {through:7} built-in {ours:5.0f} ms, project {theirs:5.0f} ms: "
                    f"{theirs / ours:.2f}x (target {TARGET}x; medians of {count})"
                )
    finally:
        await built_in.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=21)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(compare(given.project or make_project(Path(folder)), given.count))


if __name__ == "__main__":
    main()
