"""Finding and running Node and other programs, and what their processes may know."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gridweave.errors import ToolchainError

_OLDEST = (20, 19)
_PASSED_ON = ("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "SYSTEMROOT")


def child_environment() -> dict[str, str]:
    """Only what a program needs to start, and so no key."""
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ}


def find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise ToolchainError(f"`{name}` is not on PATH. {_how_to_install()}")


def cannot_start(program: str, error: OSError) -> ToolchainError:
    return ToolchainError(f"Cannot start {program}: {error.strerror}.")


def run_program(command: Sequence[str], folder: Path, environment: dict[str, str]) -> str:
    """Gives its output."""
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )
    except OSError as error:
        raise cannot_start(command[0], error) from error
    if done.returncode:
        said = (done.stdout[-1000:] + done.stderr[-2000:]).strip()
        raise ToolchainError(f"`{shlex.join(command[:2])}` failed in {folder}, with status {done.returncode}:\n{said}")
    return done.stdout


def require_recent_node(folder: Path) -> None:
    """A version manager's launcher chooses its Node by the folder."""
    node = find_program("node")
    said = run_program([node, "--version"], folder, dict(os.environ)).strip()
    if not (version := re.search(r"^v(\d+)\.(\d+)\S*$", said, re.MULTILINE)):
        raise ToolchainError(f"`{node} --version` gave no version, but {said[-500:]!r}. {_how_to_install()}")
    if (int(version[1]), int(version[2])) < _OLDEST:
        raise ToolchainError(f"{node} is Node {version[0]}, which is too old. {_how_to_install()}")


def _how_to_install() -> str:
    command = "brew install node" if sys.platform == "darwin" else "sudo apt-get install nodejs npm"
    return f"Install Node {_OLDEST[0]}.{_OLDEST[1]} or later, with npm: `{command}`, or from https://nodejs.org."
