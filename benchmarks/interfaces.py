"""Each feature through each interface that has it, on a small and a large input, beside the usual tool.

python -m benchmarks.interfaces [start] [check] [generate] [overhead] [evaluate] [--rounds N]

The model is a loopback script that answers at once, so every figure is Gridweave's own time. The command line starts
cold each time; the other interfaces are warm. The viewer has benchmarks/viewer.py.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import Any

from anyio.from_thread import start_blocking_portal
from openai import OpenAI

from benchmarks import large_home
from benchmarks.interface_inputs import booking, inventory, tickets
from benchmarks.verdict_usual_way import UsualWay
from gridweave.api import Client
from tests.support.components import UNKNOWN_PACKAGE, reply
from tests.support.mcp_client import mcp_client
from tests.support.provider import KEY, Provider
from tests.support.server import Cli, Server

COMPONENTS = {"small": booking, "large": inventory}
NUMBERS = count(1)
# Long enough for the checker to ready its next page, as it would while a person or a model thinks.
PAUSE_SECONDS = 0.5


class Bench:
    """The interfaces, on one home and one model. Each starts on first use."""

    def __init__(self, folder: Path, rounds: int, parts: ExitStack) -> None:
        self.folder, self._rounds, self._parts = folder, rounds, parts
        self.provider = parts.enter_context(Provider())
        self.cli = Cli(folder, self.provider.env())
        self.usual = UsualWay(folder)
        self.sdk = OpenAI(base_url=f"{self.provider.url}/v1", api_key=KEY)

    @cached_property
    def server(self) -> Server:
        return self._parts.enter_context(Server(self.folder, self.provider.env()))

    @cached_property
    def python(self) -> Client:
        settings = {name.removeprefix("GRIDWEAVE_"): value for name, value in self.provider.env().items()}
        return self._parts.enter_context(Client(home=str(self.folder / "home"), **settings))

    @cached_property
    def mcp(self) -> Callable[..., dict[str, Any]]:
        portal = self._parts.enter_context(start_blocking_portal())
        client = self._parts.enter_context(portal.wrap_async_context_manager(mcp_client(self.cli)))
        return lambda tool, **arguments: portal.call(client.call_tool, tool, arguments).structured_content

    def file(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def ask(self, task: str) -> str:
        """One streamed call through the bare SDK."""
        chunks = self.sdk.chat.completions.create(model="m", messages=[{"role": "user", "content": task}], stream=True)
        return "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices)

    def last_event(self, path: str, **body: object) -> dict[str, Any]:
        return self.server.events("POST", path, json=body)[-1]

    def compare(self, title: str, ways: Mapping[str, Callable[[], object]]) -> dict[str, float]:
        """Median milliseconds of each way, in turns, after a round to warm up. A way returns whether it worked."""
        times: dict[str, list[float]] = {name: [] for name in ways}
        for _ in range(self._rounds + 1):
            for name, way in ways.items():
                time.sleep(PAUSE_SECONDS)
                began = time.perf_counter()
                assert way(), f"{title}, {name}"
                times[name].append((time.perf_counter() - began) * 1000)
        medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
        print(f"{title}: " + "; ".join(f"{name} {took:,.0f} ms" for name, took in medians.items()), flush=True)
        return medians


def start(bench: Bench) -> None:
    def serve() -> bool:
        began = time.perf_counter()
        with Server(bench.folder):
            ready.append(time.perf_counter() - began)
        return True

    def get(path: str) -> object:
        return bench.server.http.get(path).raise_for_status()

    bench.compare("--help", {"CLI": partial(bench.cli, "--help")})
    bench.provider.queue(reply(UNKNOWN_PACKAGE))
    bench.cli("generate", "a counter", "--generations", 1, status=1)
    for size, prompt in (("small", "components"), ("large", "long")):
        if size == "large":
            large_home.fill(bench.folder / "home")
        ready: list[float] = []
        for _ in range(5):
            serve()
        print(f"server ready, {size} home: {statistics.median(ready) * 1000:,.0f} ms")
        query = "a package that is not installed"
        for command, path, more in (
            (["runs", "list"], "/gepa/runs", {}),
            (["prompt", "show", prompt], f"/gepa/prompts/{prompt}", {}),
            (
                ["memory", "search", query],
                f"/gepa/memory?q={query}",
                {"MCP": partial(bench.mcp, "search_failures", query=query)},
            ),
        ):
            ways = {"CLI": partial(bench.cli, *command), "HTTP": partial(get, path)}
            bench.compare(f"{' '.join(command[:2])}, {size} home", ways | more)


def check(bench: Bench) -> None:
    ways = {
        "CLI": lambda code: bench.cli("check", bench.file("App.tsx", code)),
        "HTTP": lambda code: bench.server.http.post("/gepa/render", json={"code": code}).json()["ok"],
        "MCP": lambda code: bench.mcp("check_component", code=code)["ok"],
        "Python": lambda code: bench.python.check(code).ok,
        "the tools in turn": bench.usual.all_tools,
    }
    for size, make in COMPONENTS.items():
        bench.compare(f"check, {size}", {name: _on_new(make, way) for name, way in ways.items()})


def generate(bench: Bench) -> None:
    def replied(make: Callable[[int], str], way: Callable[[], object]) -> Callable[[], object]:
        return _on_new(make, lambda code: bench.provider.queue(reply(code)) or way())

    ways = {
        "CLI": partial(bench.cli, "generate", "a page"),
        "HTTP": lambda: bench.last_event("/gepa/run-experiment", task="a page")["status"] == "passed",
        "MCP": lambda: bench.mcp("generate_component", task="a page")["status"] == "passed",
        "Python": lambda: bench.python.generate("a page").status == "passed",
        "the SDK, then the tools": lambda: bench.usual.all_tools(bench.ask("a page").split("```")[1][3:]),
    }
    for size, make in COMPONENTS.items():
        bench.compare(f"generate, {size}", {name: replied(make, way) for name, way in ways.items()})


def overhead(bench: Bench) -> None:
    """A run over HTTP, less the same model calls through the bare SDK and the same checks through /gepa/render."""

    def run(codes: list[str]) -> bool:
        bench.provider.queue(*_replies(codes))
        return bench.last_event("/gepa/run-experiment", task=f"page {next(NUMBERS)}")["generations"] == len(codes)

    def bare(codes: list[str]) -> bool:
        bench.provider.queue(*(replies := _replies(codes)))
        verdicts = [bench.server.http.post("/gepa/render", json={"code": code}).json() for code in codes]
        return all(bench.ask("a page") for _ in replies) and verdicts[-1]["ok"]

    def failing(number: int) -> str:
        return UNKNOWN_PACKAGE.replace("react-confetti", f"package-{number}")

    for title, makers in (("passes at once", [booking]), ("fails three times", [failing] * 3 + [booking])):
        ways = {
            name: lambda way=way, makers=makers: way([make(next(NUMBERS)) for make in makers])
            for name, way in (("run", run), ("model and check", bare))
        }
        took = bench.compare(f"a run that {title}", ways)
        print(f"  overhead of a generation: {(took['run'] - took['model and check']) / len(makers):.0f} ms")


def evaluate(bench: Bench) -> None:
    def bare(experiment: dict[str, Any]) -> bool:
        with ThreadPoolExecutor(8) as threads:
            return all(threads.map(bench.ask, (task["input"] for task in experiment["test"])))

    bench.provider.respond = lambda *_: '{"label": "late"}'
    for experiment in map(tickets, (20, 2000)):
        file = bench.file("tickets.yaml", json.dumps(experiment))
        ways = {
            "CLI": partial(bench.cli, "eval", file),
            "Python": partial(bench.python.evaluate, experiment, experiment["prompt"]),
            "the SDK, 8 at a time": partial(bare, experiment),
        }
        bench.compare(f"eval, {len(experiment['test']):,} tasks", ways)


def _on_new(make: Callable[[int], str], way: Callable[[str], object]) -> Callable[[], object]:
    return lambda: way(make(next(NUMBERS)))


def _replies(codes: list[str]) -> list[str]:
    """Each component, and between them a reflection."""
    return [each for code in codes for each in (f"ADD: Mind rule {next(NUMBERS)}.", reply(code))][1:]


if __name__ == "__main__":
    features = {each.__name__: each for each in (start, check, generate, overhead, evaluate)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("features", nargs="*", default=features)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    for feature in arguments.features:
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as started:
            features[feature](Bench(Path(scratch), arguments.rounds, started))
