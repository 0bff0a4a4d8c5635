"""Sets up the JavaScript side in the cache folder, on first use.

toolchain/LOCK_HASH/node_modules     the packages
toolchain/LOCK_HASH/SOURCE_HASH/     a copy of esbuild/, and the packages prebuilt for the page
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from gridweave.errors import GridweaveError, ToolchainError
from gridweave.install import paths
from gridweave.install.cache import make_once
from gridweave.install.node import child_environment, find_program, require_recent_node, run_program

_LOCK_FILES = ("package.json", "package-lock.json")


def ensure_installed() -> Path:
    """The root of the built-in stack, which holds `esbuild`, `prebuilt` and a link to `node_modules`."""
    sources = [path for path in (paths.ASSETS / "esbuild").rglob("*") if path.is_file()]
    packages = paths.cache_folder() / "toolchain" / _digest(paths.ASSETS / name for name in _LOCK_FILES)
    root = packages / _digest(sources)
    try:
        make_once(packages, _install_packages)
        make_once(root, _prebuild)
    except OSError as error:
        raise ToolchainError(f"Cannot set up the toolchain in {packages.parent}: {error}") from error
    return root


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.relative_to(paths.ASSETS).as_posix().encode() + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()[:16]


def _install_packages(folder: Path) -> None:
    require_recent_node(folder)
    npm = find_program("npm")
    print("Installing the Node packages (once)...", file=sys.stderr)
    for name in _LOCK_FILES:
        shutil.copy(paths.ASSETS / name, folder)
    # npm gets the whole environment, for the user's registry and proxy. No package's script runs.
    run_program(
        [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], folder, dict(os.environ)
    )


def _prebuild(root: Path) -> None:
    node = find_program("node")
    print("Prebuilding the packages and the UI kit (once)...", file=sys.stderr)
    shutil.copytree(paths.ASSETS / "esbuild", root / "esbuild")
    shutil.copy(paths.ASSETS / "package.json", root)
    (root / "node_modules").symlink_to("../node_modules")
    run_program([node, "esbuild/prebuild.mjs", str(root), str(root / "prebuilt")], root, child_environment())


def main() -> None:
    """Installs everything that a check needs. With `--where`, it prints where the Node packages are."""
    from gridweave.install.browser import ensure_browser
    from gridweave.settings import Settings

    try:
        root = ensure_installed()
        ensure_browser(Settings.load().browser)
    except GridweaveError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if "--where" in sys.argv:
        print(root.parent / "node_modules")


if __name__ == "__main__":
    main()
