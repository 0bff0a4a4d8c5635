"""Memory's speed at 24,000 failures, with real embeddings. Filling it takes about three minutes.

python -m benchmarks.memory_search [--failures N] [--home FOLDER]
"""

import argparse
import asyncio
import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from gridweave.faults import Fault
from gridweave.memory.memory import Memory
from gridweave.memory.protocol import COMPONENTS
from gridweave.storage.database import open_database
from tests.memory.samples import TASK_GROUPS

TASKS = [task for groups in TASK_GROUPS.values() for group in groups for task in group]
FAULTS = [
    ("bundle", "missing-export", "lucide-react has no export {}"),
    ("bundle", "unknown-package", "The package {} is not installed"),
    ("types", "TS2304", "Cannot find name '{}'"),
    ("types", "TS2339", "Property '{}' does not exist on type 'Props'"),
    ("hooks", "rules-of-hooks", "use{} is called conditionally"),
    ("styles", "unknown-class", "Tailwind has no class {}"),
    ("render", "threw", "Cannot read properties of undefined (reading '{}')"),
    ("accept", "not-seen", "Expected to see {} on the page"),
]
QUERIES = ["missing icon export", "TS2304", "hook called in a condition", "pricing table", "undefined property"]
FAILURES_PER_RUN = 4

chance = random.Random(0)
numbers = itertools.count()


def some_fault() -> Fault:
    """A few subjects are common and most are rare."""
    stage, code, message = chance.choice(FAULTS)
    subject = f"Name{int(2000 ** chance.random())}"
    return Fault(stage=stage, code=code, subject=subject, message=message.format(subject))


def new_task() -> str:
    return f"{chance.choice(TASKS)}, version {next(numbers)}"


async def fill(memory: Memory, failures: int) -> None:
    recall = memory.scoped(COMPONENTS)
    for run in range(failures // FAILURES_PER_RUN):
        task = new_task()
        await recall.remember_task(str(run), task)
        for _ in range(FAILURES_PER_RUN):
            fault = some_fault()
            await recall.remember_failure(str(run), task, [fault])
        if run % 2:
            await recall.remember_lesson(str(run), fault, f"Take care over {fault.subject} to avoid {fault.code}.")


async def measure(name: str, call: Callable[[], Awaitable[object]]) -> None:
    await call()
    times = []
    for _ in range(100):
        started = time.perf_counter()
        await call()
        times.append((time.perf_counter() - started) * 1000)
    print(f"{name:34} median {statistics.median(times):6.1f} ms   p95 {sorted(times)[94]:6.1f} ms")


def measure_command(name: str, home: Path, arguments: Sequence[str] = ("search", QUERIES[0])) -> None:
    command = [sys.executable, "-m", "gridweave", "memory", *arguments]
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | {"GRIDWEAVE_HOME": str(home)}, stdout=subprocess.DEVNULL, check=True)
    print(f"{name:34} {time.perf_counter() - started:.2f} s")


async def main(home: Path, failures: int) -> None:
    memory = Memory(open_database(home), home)
    recall = memory.scoped(COMPONENTS)
    if not memory.list_failures(1):
        await fill(memory, failures)
    print(f"{sum(group.count for group in memory.list_failures(10 * failures))} failures")
    hidden = frozenset(f"hidden task {number}" for number in range(100_000))
    # Every query is new, so that none is answered from the embedder's cache.
    await measure("search", lambda: memory.search(f"{chance.choice(QUERIES)} {next(numbers)}", 20))
    await measure("search_runs", lambda: memory.search_runs(new_task(), 20))
    await measure("lessons_for", lambda: recall.lessons_for(new_task()))
    await measure(
        "similar, 100,000 tasks hidden",
        lambda: recall.similar(TASKS[0], [some_fault()], run_id="new", hidden_tasks=hidden),
    )
    await measure("list_failures", lambda: asyncio.to_thread(memory.list_failures, 50))
    await measure("remember_failure", lambda: recall.remember_failure("new", new_task(), [some_fault()]))
    await memory.search(QUERIES[0])
    shutil.rmtree(home / "memory-index" / "1", ignore_errors=True)
    measure_command("a search that must build its index", home)
    measure_command("a search beside a server", home)
    await memory.close()
    measure_command("gridweave memory search", home)
    measure_command("gridweave memory list", home, ["list"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failures", type=int, default=24_000)
    parser.add_argument("--home", type=Path, help="a scratch folder that keeps the filled memory for the next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(arguments.home or Path(scratch), arguments.failures))
