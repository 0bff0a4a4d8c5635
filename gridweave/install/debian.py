"""Debian's packages, for any user. Root installs them; anyone else unpacks them in the cache folder."""

import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from gridweave.errors import ToolchainError
from gridweave.install.cache import make_once
from gridweave.install.node import run_program
from gridweave.install.paths import cache_folder


def unpacked_folder(package: str) -> Path:
    return cache_folder() / "debian" / package


def provide(package: str, *beside: str) -> Path | None:
    """The folder that the paths of these packages start from. None where there is no apt, or it cannot get them."""
    if not shutil.which("apt-get"):
        return None
    try:
        if os.geteuid() == 0:
            _apt_install([package, *beside])
            return Path("/")
        make_once(unpacked_folder(package), partial(_unpack, [package, *beside]))
        return unpacked_folder(package)
    except ToolchainError as error:
        print(error, file=sys.stderr)
        return None


def _unpack(packages: list[str], folder: Path) -> None:
    """With whatever they depend on and the system lacks. apt checks signatures as ever, and keeps its files here."""
    state = folder / "apt"
    for name in ("lists", "archives"):
        (state / name / "partial").mkdir(parents=True)
    settings = [f"Dir::State::Lists={state / 'lists'}", f"Dir::Cache={state}", "Debug::NoLocking=1"]
    settings += ["APT::Get::Download-Only=1", "APT::Get::ReInstall=1"]
    _apt_install(packages, *(f"--option={each}" for each in settings))
    for archive in state.glob("archives/*.deb"):
        run_program(["dpkg-deb", "--extract", str(archive), str(folder)], folder, dict(os.environ))
    shutil.rmtree(state)


def _apt_install(packages: list[str], *options: str) -> None:
    print(f"Getting Debian's {packages[0]} (once)...", file=sys.stderr)
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # One source that is out of reach fails the update, though the package may come from another.
    with suppress(ToolchainError):
        run_program(["apt-get", "update", *options], Path("/"), environment)
    run_program(["apt-get", "install", "--yes", "--no-install-recommends", *options, *packages], Path("/"), environment)
