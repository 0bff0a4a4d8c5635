"""The service under load: many streams, many stored runs, and inputs of ten times the usual size.

python -m benchmarks.load [streams] [lists] [sizes]

The model is a loopback script, so every figure is Gridweave's own time.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import httpx2
import psutil
from sqlalchemy import insert

from gridweave.experiments.definition import build_experiment
from gridweave.experiments.yaml_documents import parse_document
from gridweave.prompts.reflection import read_edits
from gridweave.runs.events import Delta, Replied
from gridweave.storage import tables
from gridweave.storage.database import open_database
from tests.support.components import WORKING, reply
from tests.support.provider import Provider, Say
from tests.support.server import Server, of_type

STREAMS, PIECES, PIECES_PER_SECOND = 100, 300, 30
RUNS, EVENTS_PER_RUN = 100_000, 10


def streams(folder: Path) -> None:
    pieces = [f"word{number} " for number in range(PIECES)] + ["\n\n" + reply(WORKING)]
    with (
        Provider(respond=lambda *_: Say(pieces, gap=1 / PIECES_PER_SECOND)) as provider,
        Server(folder, provider.env() | {"GRIDWEAVE_CONCURRENCY": str(STREAMS)}) as server,
        ProcessPoolExecutor(1) as apart,  # so that the probe's times are the server's, and not this process's
    ):
        server.events("GET", "/gepa/stream-evolution?task=warm+up")
        probing = apart.submit(probe_health, server.url, folder / "done")
        process, began = psutil.Process(server.process.pid), time.perf_counter()
        cpu = sum(process.cpu_times()[:2])
        read = asyncio.run(read_streams(server.url))
        seconds, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
        (folder / "done").touch()
        health = sorted(probing.result())
    whole = sum(
        [event["seq"] for event in events] == list(range(1, len(events) + 1))
        and "".join(event["text"] for event in of_type(events, "code")) == "".join(pieces)
        and events[-1]["status"] == "passed"
        for events in read
    )
    print(f"{whole} of {STREAMS} streams whole, in order and passed: {sum(map(len, read)):,} events in {seconds:.1f} s")
    print(f"The server's CPU time: {cpu:.1f} s")
    median, slow = statistics.median(health), health[len(health) * 99 // 100]
    print(f"/health meanwhile: median {median:.0f} ms, 99th percentile {slow:.0f} ms, slowest {health[-1]:.0f} ms")


async def read_streams(url: str) -> list[list[dict]]:
    async def read(number: int) -> list[dict]:
        async with client.stream("GET", f"/gepa/stream-evolution?task=counter+{number}&generations=1") as response:
            return [json.loads(line[6:]) async for line in response.aiter_lines() if line.startswith("data: ")]

    async with httpx2.AsyncClient(base_url=url, timeout=600, trust_env=False) as client:
        return await asyncio.gather(*map(read, range(STREAMS)))


def probe_health(url: str, done: Path) -> list[float]:
    times = []
    with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
        while not done.exists():
            times.append(milliseconds(lambda: client.get("/health").raise_for_status(), rounds=1))
            time.sleep(0.02)
    return times


def lists(folder: Path) -> None:
    engine, chance = open_database(folder / "home"), random.Random(0)
    ids = [chance.randbytes(6).hex() for _ in range(RUNS)]
    run = {"kind": "generate", "task": "a counter", "status": "passed", "owner": "", "created_at": 0, "finished_at": 0}
    piece = Delta(type="code", text="x" * 100).model_dump_json()
    with engine.begin() as connection:
        connection.execute(insert(tables.runs), [run | {"id": each, "last_seq": EVENTS_PER_RUN} for each in ids])
        rows = [{"run_id": each, "seq": seq + 1, "data": piece} for each in ids for seq in range(EVENTS_PER_RUN)]
        connection.execute(insert(tables.events), rows)
    engine.dispose()
    with Server(folder) as server:
        for path in ("", f"?offset={RUNS - 50}", "?kind=train", f"/{ids[0]}", f"/{ids[0]}/events"):
            took = milliseconds(lambda path=path: server.http.get(f"/gepa/runs{path}").raise_for_status())
            print(f"GET /gepa/runs{path} among {RUNS:,} runs: {took:.0f} ms")
    print(f"runs list: {milliseconds(lambda: server.cli('runs', 'list')):.0f} ms")
    database = folder / "home" / "gridweave.db"
    before = database.stat().st_size
    took = milliseconds(lambda: server.cli("runs", "prune", "--keep", 100, "--force"), rounds=1)
    print(
        f"runs prune --keep 100: {before / 1e6:.0f} MB to {database.stat().st_size / 1e6:.1f} MB in {took / 1000:.0f} s"
    )


def sizes(folder: Path) -> None:
    versions = count()

    def check(rows: int) -> None:
        items = "".join(
            f'      <li className="p-2 text-sm">Item {row} of {next(versions)}</li>\n' for row in range(rows)
        )
        code = f"export default function List() {{\n  return (\n    <ul>\n{items}    </ul>\n  );\n}}\n"
        assert server.http.post("/gepa/render", json={"code": code}).json()["ok"]

    def stream(pieces: int) -> None:
        provider.queue(Say(["word "] * pieces))
        assert len(server.events("GET", "/gepa/stream-evolution?task=a&generations=1")) > pieces

    def load(tasks: int) -> None:
        rows = "".join(f"- {{input: Task {number}, expected: a}}\n" for number in range(tasks))
        settings = parse_document(f"judge: json_label\ntasks:\n{rows}", "tasks.yaml")
        build_experiment(settings, source="tasks.yaml", default_name="tasks", folder=None)

    def reflect(lines: int) -> None:
        text = "".join(f"Some reasoning.\n- **ADD:** Rule {number}.\n" for number in range(lines // 2))
        read_edits(Replied(role="reflection", text=text, cut_off=False))

    with Provider() as provider, Server(folder, provider.env()) as server:
        for what, work, usual, in_this_process in (
            ("A verdict, lines of code", check, 100, False),
            ("A streamed reply, pieces", stream, 1000, False),
            ("An experiment file, tasks", load, 1000, True),
            ("A reflection, lines", reflect, 100, True),
        ):
            for size in (usual, usual * 10):
                took = milliseconds(partial(work, size))
                if in_this_process:
                    memory = f"{peak_megabytes(partial(work, size)):.2f} MB allocated at most"
                else:
                    memory = f"the server holds {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB"
                print(f"{what}, {size:,}: {took:.1f} ms; {memory}")


def milliseconds(work: Callable[[], object], rounds: int = 3) -> float:
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        work()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    parts = {part.__name__: part for part in (streams, lists, sizes)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
