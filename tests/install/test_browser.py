import os
import sys

import pytest

from gridweave.errors import ToolchainError
from gridweave.install import browser as executable
from gridweave.install.browser import ensure_browser


def program(path, script=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "downloads"))
    monkeypatch.setattr(executable, "_FULL_BROWSERS", ("chromium",))
    monkeypatch.setattr(executable, "_PLAYWRIGHT", [sys.executable, "-c", "exit('playwright install: offline')"])


def test_the_setting_wins_then_a_headless_shell(tmp_path):
    full = program(tmp_path / "chromium")
    assert ensure_browser() == full
    downloaded = program(tmp_path / "downloads/chromium_headless_shell-1/linux/chrome-headless-shell")
    assert ensure_browser() == full
    (downloaded.parent.parent / "INSTALLATION_COMPLETE").touch()
    assert ensure_browser() == downloaded
    assert ensure_browser(str(full)) == full


def test_a_setting_that_is_no_program_is_named():
    with pytest.raises(ToolchainError, match="GRIDWEAVE_BROWSER is '/absent'"):
        ensure_browser("/absent")


def test_root_gets_debians_package(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    shell = tmp_path / "chromium-headless-shell"
    program(tmp_path / "apt-get", f'echo "$@"; [ "$1" = update ] || /bin/cp "$0" "{shell}"')
    assert ensure_browser() == shell
    assert capfd.readouterr().out == ""


def test_what_cannot_be_installed_is_named_with_its_command(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(ToolchainError, match=r"apt-get install .*chromium-headless-shell.*playwright install"):
        ensure_browser()
