import http.server
import io
import os
import shutil
import subprocess
import threading
import zipfile

import pytest

from gridweave.errors import ToolchainError
from gridweave.install import browser as executable
from gridweave.install.browser import ensure_browser

SYSTEM_PROGRAMS = {name: shutil.which(name) for name in ("node", "npm")}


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
    with pytest.raises(ToolchainError, match=r"apt-get install chromium-headless-shell.*npx playwright-core@"):
        ensure_browser()


@pytest.mark.slow
def test_without_apt_playwrights_installer_is_fetched_and_downloads_one(tmp_path, monkeypatch):
    """The installer is the real one, from the registry. Its download comes from a loopback mirror."""

    class Mirror(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            build = self.path.rpartition("/")[2].removesuffix(".zip")
            with zipfile.ZipFile(body := io.BytesIO(), "w") as archive:
                name = "ffmpeg-linux" if build.startswith("ffmpeg") else f"{build}/chrome-headless-shell"
                archive.writestr(name, "#!/bin/sh\necho downloaded\n")
            self.send_response(200)
            self.send_header("Content-Length", str(body.tell()))
            self.end_headers()
            self.wfile.write(body.getvalue())

    for name, found in SYSTEM_PROGRAMS.items():
        (tmp_path / name).symlink_to(found)
    theirs = program(tmp_path / "downloads/firefox-1/INSTALLATION_COMPLETE")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", f"http://127.0.0.1:{mirror.server_port}")
        try:
            assert subprocess.check_output([ensure_browser()]) == b"downloaded\n"
        finally:
            mirror.shutdown()
    assert theirs.exists()
