"""Finding Node, and what its processes may know."""

import os
import re
import shutil
import subprocess
import sys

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


def require_recent_node() -> None:
    version = subprocess.run([find_program("node"), "--version"], capture_output=True, text=True).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST:
        raise ToolchainError(f"Node {version} is too old. {_how_to_install()}")


def _how_to_install() -> str:
    command = "brew install node" if sys.platform == "darwin" else "sudo apt-get install nodejs npm"
    return f"Install Node {_OLDEST[0]}.{_OLDEST[1]} or later, with npm: `{command}`, or from https://nodejs.org."
