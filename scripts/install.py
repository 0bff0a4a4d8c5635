"""Installs what is missing from a checkout. Standard library only, imported late, since it precedes every command."""

from __future__ import annotations

import fcntl
import os
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
VIEWER = ROOT / "viewer"


class SetUpError(Exception):
    pass


def run(what: str, *command: object, cwd: Path = ROOT) -> None:
    import shlex
    import shutil
    import subprocess

    words = [str(word) for word in command]
    if not shutil.which(words[0]):
        raise SetUpError(f"{words[0]} is missing. Install Node 20.19 or later: https://nodejs.org")
    if subprocess.run(words, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        raise SetUpError(f"Could not install {what}. To retry:\n  cd {shlex.quote(str(cwd))} && {shlex.join(words)}")


def install_python() -> None:
    if not (VENV / "bin" / "pip").exists():
        run("a virtual environment (on Debian it needs python3-venv)", sys.executable, "-m", "venv", VENV)
    run("the Python packages", PYTHON, "-m", "pip", "install", "-q", "--no-deps", "-r", "requirements.txt", "-e", ".")


def compile_sources() -> None:
    """As pip does for a package. Under PYTHONDONTWRITEBYTECODE, every command would otherwise do it anew."""
    run("Gridweave's bytecode", PYTHON, "-m", "compileall", "-q", "gridweave")


def install_test_tools() -> None:
    run("the test tools", PYTHON, "-m", "pip", "install", "-q", "--no-deps", "-r", "requirements-dev.txt")


def install_toolchain() -> None:
    run("the toolchain and a browser", PYTHON, "-m", "gridweave.install.toolchain")


def install_viewer_packages() -> None:
    run("the viewer's packages", "npm", "ci", "--include=dev", "--loglevel=error", cwd=VIEWER)


def build_viewer() -> None:
    run("the viewer", "npm", "run", "--silent", "build", cwd=VIEWER)


def fingerprint(inputs: list[Path]) -> str:
    checksum = zlib.crc32(bytes(ROOT))  # a moved checkout needs new launchers
    for path in inputs:
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return str(checksum)


def main() -> None:
    viewer_sources = sorted(path for path in [*VIEWER.glob("*"), *VIEWER.glob("src/**/*")] if path.is_file())
    # Each step: its name, what does it, the files that it depends on, and one that it leaves.
    steps = [
        ("Python packages", install_python, [ROOT / "requirements.txt", ROOT / "pyproject.toml"], PYTHON),
        ("bytecode", compile_sources, sorted(ROOT.glob("gridweave/**/*.py")), ROOT / "gridweave" / "__pycache__"),
        ("toolchain", install_toolchain, [ROOT / "package-lock.json"], PYTHON),
        ("viewer packages", install_viewer_packages, [VIEWER / "package-lock.json"], VIEWER / "node_modules"),
        ("viewer", build_viewer, viewer_sources, VIEWER / "dist" / "index.html"),
    ]
    if "--dev" in sys.argv:
        steps.append(("test tools", install_test_tools, [ROOT / "requirements-dev.txt"], PYTHON))
    for name, install, inputs, result in steps:
        stamp, wanted = VENV / f"{name}.stamp", fingerprint(inputs)
        if result.exists() and stamp.exists() and stamp.read_text() == wanted:
            continue
        print(f"Setting up: {name}", file=sys.stderr, flush=True)
        stamp.unlink(missing_ok=True)
        install()
        stamp.write_text(wanted)


def run_on_a_newer_python() -> None:
    """On macOS and on older systems, python3 is often an old one, with a newer one beside it."""
    import shutil
    import subprocess

    for newer in filter(None, (shutil.which(f"python3.{minor}") for minor in (13, 12, 11, 14))):
        if subprocess.run([newer, "-V"], capture_output=True).returncode == 0:  # pyenv's stand-ins may not run
            os.execv(newer, [newer, "-I", *sys.argv])
    print(f"Gridweave needs Python 3.11 or later; python3 is {sys.version.split()[0]}.", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        run_on_a_newer_python()
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # two commands may start at once
        try:
            main()
        except SetUpError as error:
            print(f"error: {error}", file=sys.stderr)
            sys.exit(2)
