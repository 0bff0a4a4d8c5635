"""Finds a Chromium, or installs one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from gridweave.errors import ToolchainError
from gridweave.install import debian
from gridweave.install.cache import make_once
from gridweave.install.node import find_program, run_program
from gridweave.install.paths import cache_folder

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_FULL_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_PACKAGE = "chromium-headless-shell"
_PLAYWRIGHT = "playwright-core@1.66.1"
_DOWNLOAD = ("install", "--only-shell", "chromium")
# Starts Debian's package from the folder that it was unpacked in, with the libraries and fonts that came along.
_LAUNCHER = """#!/bin/sh
root=$(dirname "$0")
for folder in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-* "$root"/usr/lib/*-linux-*/pulseaudio; do
  export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
[ -d /etc/fonts ] || export FONTCONFIG_PATH="$root/etc/fonts"
XDG_DATA_HOME="$root/usr/share" exec "$root/usr/lib/chromium/chromium-headless-shell" "$@"
"""


def ensure_browser(configured: str | None = None) -> Path:
    """`configured` is GRIDWEAVE_BROWSER."""
    if configured:
        if found := shutil.which(Path(configured).expanduser()):
            return Path(found).absolute()
        raise ToolchainError(f"GRIDWEAVE_BROWSER is {configured!r}, which is not a program. Correct it, or unset it.")
    return next(_installed(), None) or _install()


def _installed() -> Iterator[Path]:
    """Best first: a headless shell is about twice as fast as a full browser."""
    yield from _on_path((*_SHELLS, str(_launcher())))
    downloads = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or platformdirs.user_cache_path("ms-playwright"))
    for marker in sorted(downloads.glob("chromium_headless_shell-*/INSTALLATION_COMPLETE"), reverse=True):
        yield from marker.parent.glob("*/*headless[-_]shell")
    # A snap cannot be handed a pipe or a profile in the temporary folder.
    yield from (each for each in _on_path(_FULL_BROWSERS) if not each.is_relative_to("/snap"))


def _on_path(names: tuple[str, ...]) -> Iterator[Path]:
    return (Path(found) for name in names if (found := shutil.which(name)))


def _launcher() -> Path:
    return debian.unpacked_folder(_PACKAGE) / "launch"


def _install() -> Path:
    from filelock import FileLock

    with FileLock(cache_folder() / "browser.lock"):
        # Another command may have installed one while this one waited for the lock.
        for way in (_from_debian, _from_playwright):
            if not any(_installed()):
                way()
        if found := next(_installed(), None):
            return found
    raise ToolchainError(
        f"No Chromium was found, and none could be installed. Run `sudo apt-get install {_PACKAGE}` on Debian, "
        f"or else `npx {_PLAYWRIGHT} {' '.join(_DOWNLOAD)}`; or set GRIDWEAVE_BROWSER to a Chromium or Chrome."
    )


def _from_debian() -> None:
    # The program looks for the data files of the second package in its own folder.
    if debian.provide(_PACKAGE, "chromium-common") == _launcher().parent:
        _launcher().write_text(_LAUNCHER)
        _launcher().chmod(0o755)


def _from_playwright() -> None:
    """Its installer is fetched only now, since nothing else needs Playwright."""
    print("Downloading a headless Chromium (once)...", file=sys.stderr)
    folder = cache_folder() / "playwright" / _PLAYWRIGHT
    try:
        make_once(folder, _fetch_installer)
        installer = [find_program("node"), str(folder / "node_modules/playwright-core/cli.js")]
    except ToolchainError as error:
        print(error, file=sys.stderr)
        return
    # Unasked, it would delete those of the user's browsers that it takes for unused.
    environment = os.environ | {"PLAYWRIGHT_SKIP_BROWSER_GC": "1"}
    subprocess.run([*installer, *_DOWNLOAD], env=environment, stdin=subprocess.DEVNULL, stdout=2, check=False)


def _fetch_installer(folder: Path) -> None:
    options = ["--prefix", str(folder), "--ignore-scripts", "--no-audit", "--no-fund"]
    run_program([find_program("npm"), "install", *options, _PLAYWRIGHT], folder, dict(os.environ))
