"""Real `gridweave` processes around one database, each with a home of its own, and a model that adds numbers."""

import json
import os
import re
import subprocess
import sys
import threading
import time

from tests.support.postgres import sql
from tests.support.provider import Provider, Say

WORKER_KEY = "sk-worker-0123456789abcdef"


class Adder(Provider):
    """Right on even tasks and wrong on odd ones, after `delay` seconds. It answers only while `open` is set."""

    def __init__(self, delay=0.0):
        super().__init__(respond=self._add)
        self.delay, self.in_flight, self.most_in_flight = delay, 0, 0
        self.open = threading.Event()
        self.open.set()
        self._counting = threading.Lock()

    def _add(self, _system, user):
        task = re.fullmatch(r"What is (\d+) \+ 1\?.*", user, re.DOTALL)
        if not task:
            return "No edit."
        if not self.open.is_set():
            return Say(_answer(task), gate=self.open)
        with self._counting:
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        time.sleep(self.delay)
        with self._counting:
            self.in_flight -= 1
        return _answer(task)


def _answer(task):
    number = int(task[1])
    odd_text = "\0é " if "é" in task[0] else ""  # Postgres stores no NUL in text
    return f"{odd_text}The answer is {number + 1 + number % 2}."


class Fleet:
    def __init__(self, url, model, folder):
        self.url, self.model, self.folder = url, model, folder
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    def start(self, *arguments, **settings):
        """Its output goes to the files `process.out` and `process.err`."""
        home = self.folder / f"process {len(self._processes)}"
        home.mkdir()
        variables = {name: value for name, value in os.environ.items() if not name.startswith("GRIDWEAVE_")}
        variables |= self.model.env() | {"GRIDWEAVE_DATABASE_URL": self.url, "GRIDWEAVE_HOME": str(home)}
        variables |= {f"GRIDWEAVE_{name.upper()}": str(value) for name, value in settings.items()}
        with (home / "out").open("w") as out, (home / "err").open("w") as err:
            command = [sys.executable, "-m", "gridweave", *map(str, arguments)]
            process = subprocess.Popen(command, env=variables, cwd=home, stdout=out, stderr=err)
        process.out, process.err = home / "out", home / "err"
        self._processes.append(process)
        return process

    def workers(self, count, **settings):
        started = [self.start("worker", **{"api_key": WORKER_KEY, "concurrency": 2} | settings) for _ in range(count)]
        for worker in started:
            until(lambda worker=worker: "Ready" in worker.err.read_text() or worker.poll() is not None)
            assert worker.poll() is None, worker.err.read_text()
        return started

    def experiment(self, tasks, judge="math", suffix=""):
        """With `tasks` tasks in each split."""
        rows = [{"input": f"What is {number} + 1?{suffix}", "expected": str(number + 1)} for number in range(3 * tasks)]
        splits = {split: rows[place * tasks :][:tasks] for place, split in enumerate(("test", "train", "val"))}
        path = self.folder / "sums.yaml"
        path.write_text(json.dumps({"name": "sums", "judge": judge, "prompt": "Add.", **splits}))
        return path

    def queued(self):
        return sql(self.url, "SELECT count(*) FROM dbos.workflow_status")[0][0]


def events_of(process, status=0, timeout=200):
    """Waits for a command that was given `--json`."""
    assert process.wait(timeout) == status, process.out.read_text()[-2000:] + process.err.read_text()
    return [json.loads(line) for line in process.out.read_text().splitlines()]


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def until(condition, timeout=120):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
