"""Gridweave as a stranger gets it: in an empty environment, outside the checkout, with nothing cached."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.components import WORKING, reply
from tests.support.server import Cli, Server

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

CHECKOUT = Path(__file__).parents[2]


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "a venv"
    run(sys.executable, "-m", "venv", folder)
    run(
        folder / "bin/python",
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "--no-deps",
        "-r",
        CHECKOUT / "requirements.txt",
    )
    return folder / "bin"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache") / "a cache"


@pytest.fixture(scope="module")
def no_browser(tmp_path_factory):
    """The settings of an ordinary user on a Debian without Chromium, and the command that makes root into one."""
    become_user = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
    probe = [*become_user, "apt-cache", "show", "chromium-headless-shell"]
    if not shutil.which("apt-cache") or subprocess.run(probe, capture_output=True).returncode:
        return {}, []
    programs = tmp_path_factory.mktemp("programs")
    found = {each.name: each for folder in os.get_exec_path()[::-1] for each in Path(folder).glob("*")}
    for name, program in found.items():
        if "chrom" not in name:
            (programs / name).symlink_to(program)
    return {"PATH": str(programs), "PLAYWRIGHT_BROWSERS_PATH": str(programs), "GRIDWEAVE_BROWSER": ""}, become_user


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_generates_checks_and_serves_the_viewer(source, scripts, cache, no_browser, tmp_path, provider):
    pip = scripts / "python", "-m", "pip"
    if source == "wheel":
        run(*pip, "wheel", "-q", "--no-deps", "-w", tmp_path, CHECKOUT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    run(*pip, "uninstall", "-q", "-y", "gridweave")
    run(*pip, "install", "-q", package)

    hidden, become_user = no_browser
    settings = provider.env() | hidden | {"XDG_CACHE_HOME": str(cache)}
    command = [*become_user, scripts / "gridweave"]
    cli = Cli(tmp_path, settings, command)
    (tmp_path / "Counter.tsx").write_text(WORKING)
    provider.queue(reply(WORKING))
    at_once = cli.start("check", "Counter.tsx", "--json"), cli.start("generate", "a counter")
    checked, generated = (process.communicate()[0] for process in at_once)
    assert json.loads(checked)["ok"] and generated == WORKING
    assert (cache / "gridweave/debian/chromium-headless-shell").exists() == bool(hidden)

    with Server(tmp_path, settings, command) as server:
        page = server.http.get("/viewer").text
        script = page.split('<script type="module" crossorigin src="')[1].split('"')[0]
        assert server.http.get(script).status_code == 200
