import asyncio
import re
import subprocess
import sys
import time

import psutil
import pytest

from gridweave.check.checker import Checker
from gridweave.check.static import typescript
from gridweave.check.tools import deadlines
from gridweave.errors import ToolchainError
from gridweave.install.node import require_recent_node
from tests.support.verdicts import component, errors

# Each line is within the compiler's own limits, and costs it most of a second.
ENDLESS_TYPES = "type D = 0|1|2|3|4|5|6|7|8|9;\n" + "".join(
    f"type T{n} = Exclude<`{n}-${{D}}${{D}}${{D}}${{D}}${{0|1|2|3|4|5|6|7}}`, `${{string}}1`>;\n" for n in range(900)
)


class Own:
    """A checker that a test may damage, and its processes."""

    def __init__(self):
        self.checker = Checker()
        self._others = set(psutil.Process().children())

    def processes(self):
        started = set(psutil.Process().children()) - self._others
        return [each for child in started for each in (child, *child.children(recursive=True))]

    def process(self, word):
        return next(each for each in self.processes() if any(word in part for part in each.cmdline()[:2]))

    async def check(self, code):
        return await self.checker.check(code, through="styles")


@pytest.fixture
async def own():
    own = Own()
    yield own
    await own.checker.close()


def survivors(processes):
    _, alive = psutil.wait_procs(processes, timeout=0.2)
    for _ in range(50):
        if not (alive := [each for each in alive if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]):
            break
        _, alive = psutil.wait_procs(alive, timeout=0.2)
    return alive


async def test_static_stages_open_no_browser_and_see_no_key(own, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "marker")
    assert (await own.check(component())).verdict.ok
    processes = own.processes()
    assert len(processes) == 4
    assert not any("chrom" in each.name() or "marker" in each.environ().values() for each in processes)


async def test_whichever_tool_dies_is_replaced(own):
    await own.check(component())
    for tool in ("main.mjs", "bin/esbuild", "lib/tsc", "bin/oxlint"):
        own.process(tool).kill()
        assert errors(await own.check(component("<p>{missing}</p>"))) == [("types", "undefined-name", 4)]
        assert len(own.processes()) == 4


async def test_a_toolchain_that_cannot_start_is_an_error_of_the_job(own, tmp_path, monkeypatch):
    await own.checker.offer()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolchainError, match="Install Node"):
        await own.check(component())


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("#!/bin/sh\necho 'No version is set for node' >&2; exit 126", "No version is set for node"),
        ("#!/bin/sh\necho 'Please install a version'; exit 1", "Please install a version"),
        ("#!/no/such/shell", "No such file"),
    ],
)
async def test_a_launcher_that_fails_is_quoted_with_its_path(own, tmp_path, monkeypatch, script, words):
    await own.checker.offer()
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "node").write_text(script)
    (tmp_path / "node").chmod(0o755)
    expected = f"(?s){re.escape(str(tmp_path))}/node.*{words}"
    with pytest.raises(ToolchainError, match=expected):
        await own.check(component())
    with pytest.raises(ToolchainError, match=expected):
        require_recent_node(tmp_path)


@pytest.mark.parametrize("everything", [False, True])
async def test_a_pause_is_not_the_codes_fault(own, monkeypatch, everything):
    await own.check(component())
    monkeypatch.setattr(typescript, "TIME_LIMIT_SECONDS", 1)
    paused = own.processes() if everything else [own.process("lib/tsc")]
    slow_types = "".join(ENDLESS_TYPES.splitlines(keepends=True)[:2])
    checking = asyncio.create_task(own.check(component(top=slow_types)))
    await asyncio.sleep(0.05)
    for each in paused:
        each.suspend()
    await asyncio.sleep(1.5)
    for each in paused:
        each.resume()
    assert errors(await checking) == []


async def test_a_deadline_stands_still_while_this_process_does():
    async with deadlines.timeout(0.6):
        await asyncio.sleep(0.01)
        time.sleep(0.7)
        await asyncio.sleep(0.01)
    with pytest.raises(TimeoutError):
        async with deadlines.timeout(0.01):
            await asyncio.Event().wait()


async def test_types_that_never_resolve_fail_only_their_own_check(own, monkeypatch):
    await own.check(component())
    with monkeypatch.context() as patch:
        patch.setattr(typescript, "TIME_LIMIT_SECONDS", 1)
        endless = asyncio.create_task(own.check(component(top=ENDLESS_TYPES)))
        await asyncio.sleep(0.1)
    assert (await own.check(component())).verdict.ok
    assert errors(await endless) == [("types", "too-complex", None)]


@pytest.mark.parametrize("depth", [2_000, 100_000])
async def test_endless_nesting_is_the_codes_fault(own, depth):
    nested, plain = await asyncio.gather(own.check(component("[" * depth + "]" * depth)), own.check(component()))
    # Newer Pythons can read a tree of the lesser depth.
    is_read = depth == 2_000 and sys.version_info >= (3, 12) and not errors(nested)
    assert is_read or errors(nested) == [("bundle", "too-complex", None)]
    assert plain.verdict.ok


def test_no_process_outlives_a_killed_python():
    script = f"""
import asyncio
import sys
from gridweave.check.checker import Checker

async def main():
    checker = Checker()
    await checker.check({component()!r}, through="styles")
    busy = asyncio.create_task(checker.check({component(top=ENDLESS_TYPES)!r}, through="styles"))
    await asyncio.sleep(0.3)
    print("busy", flush=True)
    await busy

asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
        assert python.stdout.readline() == b"busy\n"
        children = psutil.Process(python.pid).children(recursive=True)
        python.kill()
    assert len(children) == 4
    assert survivors(children) == []
