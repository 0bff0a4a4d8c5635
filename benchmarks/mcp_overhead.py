"""A warm check through MCP beside one through HTTP, and what the DSPy routes cost.

python -m benchmarks.mcp_overhead [--rounds N]

The model is a loopback script that answers at once, so the DSPy figures are Gridweave's own time.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from benchmarks.verdict_components import tiny
from tests.support.components import reply
from tests.support.dspy_replies import call, written
from tests.support.mcp_client import mcp_client
from tests.support.provider import Provider
from tests.support.server import Server

WARM_UP_ROUNDS = 3
# Long enough for the checker to ready its next page, as it would while an agent thinks.
PAUSE_SECONDS = 0.3


async def measure(rounds: int, server: Server, provider: Provider) -> dict[str, list[float]]:
    times: dict[str, list[float]] = defaultdict(list)
    codes = map(tiny, count(1))

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        time.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        yield
        times[name].append((time.perf_counter() - began) * 1000)

    assert server.http.post("/gepa/render", json={"code": next(codes)}).json()["ok"]  # so that it has done warming
    time.sleep(PAUSE_SECONDS)
    began = time.perf_counter()
    async with mcp_client(server.cli) as client:
        print(f"MCP, from launch to the handshake: {time.perf_counter() - began:.2f} s")
        await client.list_tools()
        print(f"MCP, from launch to the list of tools: {time.perf_counter() - began:.2f} s")
        await client.call_tool("check_component", {"code": next(codes)})
        print(f"MCP, from launch to a first verdict: {time.perf_counter() - began:.2f} s")
        for _ in range(WARM_UP_ROUNDS + rounds):
            for through in ("accept", "bundle"):
                with timed(f"check through {through}, HTTP"):
                    response = server.http.post("/gepa/render", json={"code": next(codes), "through": through})
                with timed(f"check through {through}, MCP"):
                    result = await client.call_tool("check_component", {"code": next(codes), "through": through})
                assert response.json()["ok"] and result.structured_content["ok"]

    for _ in range(WARM_UP_ROUNDS + rounds):
        provider.queue(reply(next(codes)), written(next(codes)))
        for path in ("/gepa/run-experiment", "/v2/stream/generate"):
            with timed(f"{path}, one attempt"):
                assert server.events("POST", path, json={"task": "a counter"})[-1]["status"] == "passed"
        provider.queue(call("check_component", code=next(codes)), call("submit", answer="It works."))
        with timed("/agent, one check and an answer"):
            assert server.http.post("/agent", json={"message": "Check this."}).json()["status"] == "passed"
    return {name: taken[WARM_UP_ROUNDS:] for name, taken in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    rounds = parser.parse_args().rounds
    with (
        tempfile.TemporaryDirectory() as folder,
        Provider() as provider,
        Server(Path(folder), provider.env()) as server,
    ):
        times = asyncio.run(measure(rounds, server, provider))
    for name, taken in times.items():
        print(f"{name:<40} median {statistics.median(taken):6.1f} ms, least {min(taken):6.1f} ms")
    for through in ("accept", "bundle"):
        pairs = zip(times[f"check through {through}, MCP"], times[f"check through {through}, HTTP"], strict=True)
        print(f"MCP adds, through {through}: median {statistics.median(mcp - http for mcp, http in pairs):+.1f} ms")


if __name__ == "__main__":
    main()
