"""The real command line and the real server, as subprocesses on a scratch home."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx2

GRIDWEAVE = [sys.executable, "-m", "gridweave"]
NO_MODEL = f"local:{Path(__file__).with_name('no-model.gguf')}"


def environment(home, settings=None):
    """The test's settings, and none of the developer's. The default model is a dead end, so none is ever paid."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith("GRIDWEAVE_") and "API_KEY" not in name
    }
    browser = {name: os.environ[name] for name in os.environ if name.startswith("GRIDWEAVE_BROWSER")}
    return kept | browser | {"GRIDWEAVE_HOME": str(home), "GRIDWEAVE_MODEL": NO_MODEL} | (settings or {})


class Cli:
    def __init__(self, folder, settings=None, command=GRIDWEAVE):
        self.command = command
        self.folder = folder
        self.env = environment(folder / "home", settings)

    def __call__(self, *arguments, status=0):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, status=0):
        return [json.loads(line) for line in self(*arguments, "--json", status=status).stdout.splitlines()]

    def start(self, *arguments):
        """In a process group of its own, as a shell would."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(
            command, env=self.env, cwd=self.folder, stdout=subprocess.PIPE, text=True, process_group=0
        )


class Server:
    """`with Server(folder, provider.env()) as server`: `server.url`, `server.http`, and `server.cli` on its home."""

    def __init__(self, folder, settings=None, command=GRIDWEAVE):
        self.cli = Cli(folder, settings, command)

    def __enter__(self):
        self.process = self.cli.start("serve", "--port", "0")
        self.url = self.process.stdout.readline().split()[-1].removesuffix("/viewer")
        token = self.cli.env.get("GRIDWEAVE_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx2.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False)
        while (health := self.http.get("/health")).status_code != 200:
            if "Retry-After" not in health.headers:
                self.__exit__()
                raise AssertionError(health.text)
            time.sleep(0.05)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=60)

    def stream(self, method, path, **options):
        """Events as they arrive. Closing the generator drops the connection."""
        with self.http.stream(method, path, **options) as response:
            assert response.status_code in (200, 204), response.read()
            for line in response.iter_lines():
                if line.startswith("id: "):
                    event_id = line[4:]
                elif line.startswith("data: "):
                    event = json.loads(line[6:])
                    assert event_id == f"{event['run_id']}:{event['seq']}"
                    yield event

    def events(self, method, path, **options):
        return list(self.stream(method, path, **options))


def of_type(events, name):
    return [event for event in events if event["type"] == name]
