"""Gridweave beside Vitest's browser mode, in the same Chromium, on a generated app of 200 files.

python -m benchmarks.project_vitest NODE_MODULES [--files N] [--rounds N]

NODE_MODULES holds version 3 of vitest and @vitest/browser, and playwright. Vitest is given the props and the provider,
mounts each card as many times as Gridweave did, and checks no types.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.generated_app import card, card_file, commit_all, make_app
from benchmarks.project_speed import PAUSE_SECONDS, WARM_UP_ROUNDS, seconds_of, warm_seconds
from gridweave.install.browser import ensure_browser
from gridweave.install.node import find_program
from gridweave.settings import Settings
from tests.support.server import GRIDWEAVE, environment

VITEST = [find_program("node"), "node_modules/vitest/vitest.mjs"]


def config(root: Path) -> str:
    chromium = {"browser": "chromium", "launch": {"executablePath": str(ensure_browser(Settings.load().browser))}}
    browser = {"enabled": True, "headless": True, "provider": "playwright", "instances": [chromium]}
    packages = ["react", "react-dom", "react-dom/client", "react/jsx-dev-runtime"]
    settings = {
        "esbuild": {"jsx": "automatic"},
        "resolve": {"alias": {"@": str(root / "src")}},
        "optimizeDeps": {"include": packages},
        "test": {"browser": browser},
    }
    return f"export default {json.dumps(settings)};"


def spec(number: int, scenarios: int) -> str:
    return f"""import {{ flushSync }} from "react-dom";
import {{ createRoot }} from "react-dom/client";
import {{ expect, test }} from "vitest";
import Card from "@/cards/Card{number}";
import {{ Currency }} from "@/lib/currency";

test.for([...Array({scenarios}).keys()])("mounts %i", (length) => {{
  const container = document.body.appendChild(document.createElement("div"));
  const root = createRoot(container);
  flushSync(() => root.render(<Currency value="EUR"><Card title="Tea" prices={{Array(length).fill(2)}} /></Currency>));
  expect(container.textContent).toContain("Tea");
  root.unmount();
}});
"""


def watch_seconds(root: Path, edit: Callable[[int], None], rounds: int) -> float:
    times = []
    command = [*VITEST, "--watch", "--no-color", "Card0.test"]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as watcher:
        assert watcher.stdout
        ends = (line for line in watcher.stdout if "for file changes" in line)
        try:
            assert "PASS" in next(ends)
            for number in range(1, WARM_UP_ROUNDS + rounds + 1):
                time.sleep(PAUSE_SECONDS)
                began = time.perf_counter()
                edit(number)
                assert "PASS" in next(ends)
                times.append(time.perf_counter() - began)
        finally:
            watcher.terminate()
    return statistics.median(times[WARM_UP_ROUNDS:])


def measure(folder: Path, modules: Path, count: int, rounds: int) -> None:
    app, home = make_app(folder / "app", 200), folder / "home"
    root, files = app.root, [card_file(each) for each in range(count)]
    for name in ("vitest", "@vitest", "playwright"):
        (root / "node_modules" / name).symlink_to(modules.resolve() / name)
    commit_all(root)

    def edit(number: int) -> None:
        app.write({card_file(0): card(0, number)})

    seconds_of([*GRIDWEAVE, "check", files[0], "--through", "bundle"], root, home)  # Prebuilds the packages.
    began = time.perf_counter()
    command = [*GRIDWEAVE, "check", *files, "--through", "render", "--json"]
    lines = subprocess.check_output(command, cwd=root, env=environment(home), text=True).splitlines()
    mounting, scenarios = time.perf_counter() - began, [len(json.loads(each)["scenarios"]) for each in lines]
    warm = asyncio.run(warm_seconds(root, home, edit, rounds))

    app.write({f"tests/Card{number}.test.jsx": spec(number, each) for number, each in enumerate(scenarios)})
    app.write({"vitest.config.mjs": config(root)})
    watching = watch_seconds(root, edit, rounds)  # This also prebuilds its packages.
    print(f"One edit, warm: {warm:.2f} s; Vitest {watching:.2f} s: {watching / warm:.2f}x", flush=True)
    began = time.perf_counter()
    subprocess.run([*VITEST, "run"], cwd=root, capture_output=True, check=True)
    running = time.perf_counter() - began
    print(f"{sum(scenarios)} scenarios: {mounting:.1f} s; Vitest {running:.1f} s: {running / mounting:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", type=Path)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), given.modules, given.files, given.rounds)


if __name__ == "__main__":
    main()
