"""One edit in a real app, warm and cold, beside the app's own tools; and a folder of it twice.

python -m benchmarks.project_speed APP FILE FOLDER [--rounds N]

APP has its packages installed, with TypeScript and ESLint. FILE and FOLDER are paths in it. A copy is edited.
"""

import argparse
import asyncio
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

from benchmarks.generated_app import commit_all
from gridweave.install.node import find_program
from tests.support.mcp_client import mcp_client
from tests.support.server import GRIDWEAVE, environment

WARM_UP_ROUNDS = 3
# Long enough for the checker to ready its next page, as it would while an agent thinks.
PAUSE_SECONDS = 0.5


def seconds_of(command: list[str], root: Path, home: Path) -> float:
    """An app may well have errors, but a tool that could not run has not been timed."""
    began = time.perf_counter()
    done = subprocess.run(command, cwd=root, env=environment(home), capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1) or "error TS" in done.stdout, done.stdout + done.stderr
    return time.perf_counter() - began


async def warm_seconds(root: Path, home: Path, edit: Callable[[int], None], rounds: int) -> float:
    """From an edit to the answer of `check_changes`."""
    times = []
    async with mcp_client(SimpleNamespace(env=environment(home), folder=root)) as client:
        for number in range(1, WARM_UP_ROUNDS + rounds + 1):
            await asyncio.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            edit(number)
            result = await client.call_tool("check_changes", {})
            times.append(time.perf_counter() - began)
            assert not result.is_error, result.content
    return statistics.median(times[WARM_UP_ROUNDS:])


def measure(root: Path, home: Path, file: Path, folder: str, rounds: int) -> None:
    saved = file.read_text()

    def edit(number: int) -> None:
        file.write_text(f"{saved}\nvoid {number};\n")

    def ours(*arguments: str) -> float:
        return seconds_of([*GRIDWEAVE, "check", *arguments], root, home)

    def theirs(tool: str, *arguments: str) -> float:
        return seconds_of([find_program("node"), str(root / "node_modules/.bin" / tool), *arguments], root, home)

    print(f"First use, which prebuilds the packages: {ours(str(file), '--through', 'bundle'):.1f} s", flush=True)
    edit(0)
    cold, types, lint = ours("--changed"), theirs("tsc", "-b"), theirs("eslint", ".")
    print(f"One edit, cold: {cold:.1f} s; tsc -b {types:.1f} s and ESLint {lint:.1f} s: {(types + lint) / cold:.1f}x")
    print(f"One edit, warm, over MCP: {asyncio.run(warm_seconds(root, home, edit, rounds)):.2f} s", flush=True)
    first, again = ours(folder), ours(folder)
    print(f"{folder}: {first:.1f} s, and unchanged {again:.2f} s: {again / first:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path)
    parser.add_argument("file")
    parser.add_argument("folder")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "app")
        shutil.copytree(given.app, root, ignore=shutil.ignore_patterns("node_modules", ".git"))
        # A folder of links, so that what the app's tools write there does not reach the app.
        (root / "node_modules").mkdir()
        for each in (given.app / "node_modules").resolve().iterdir():
            if each.name not in (".tmp", ".cache"):
                (root / "node_modules" / each.name).symlink_to(each)
        commit_all(root)
        measure(root, Path(folder, "home"), root / given.file, given.folder, given.rounds)


if __name__ == "__main__":
    main()
