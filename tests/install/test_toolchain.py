import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridweave.errors import ToolchainError
from gridweave.install import paths
from gridweave.install.toolchain import ensure_installed

PREBUILD = """
import fs from "node:fs";
fs.appendFileSync(LOG, "built\\n");
fs.mkdirSync(process.argv[3]);
if (fs.existsSync(LOG + ".fail")) throw new Error("interrupted");
fs.writeFileSync(process.argv[3] + "/manifest.json", "{}");
"""


@pytest.fixture
def log(tmp_path, monkeypatch):
    """A stack with no packages, set up by the real npm and Node. Gives the file in which each prebuild is noted."""
    assets, log = tmp_path / "our assets", tmp_path / "log"
    (assets / "esbuild").mkdir(parents=True)
    (assets / "package.json").write_text('{"name": "empty"}')
    (assets / "package-lock.json").write_text('{"name": "empty", "lockfileVersion": 3, "packages": {"": {}}}')
    (assets / "esbuild/prebuild.mjs").write_text(PREBUILD.replace("LOG", json.dumps(str(log))))
    monkeypatch.setattr(paths, "ASSETS", assets)
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "the cache")
    return log


def test_set_up_happens_once_and_again_only_for_what_changed(log, capfd):
    with ThreadPoolExecutor() as pool:
        (root,) = set(pool.map(lambda _: ensure_installed(), range(3)))
    assert log.read_text() == "built\n"
    (paths.ASSETS / "esbuild/new.mjs").touch()
    changed = ensure_installed()
    assert changed != root
    assert changed.parent == root.parent
    assert capfd.readouterr().out == ""


def test_an_interrupted_set_up_is_redone(log):
    log.with_suffix(".fail").touch()
    with pytest.raises(ToolchainError, match="interrupted"):
        ensure_installed()
    log.with_suffix(".fail").unlink()
    root = ensure_installed()
    assert (root / "prebuilt/manifest.json").exists()
    assert not list(root.parent.glob("*.partial"))


def test_what_is_missing_is_named_with_its_command(log, tmp_path, monkeypatch):
    node = shutil.which("node")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolchainError, match=r"`node` is not on PATH.* install node"):
        ensure_installed()
    (tmp_path / "node").symlink_to(node)
    with pytest.raises(ToolchainError, match="`npm` is not on PATH"):
        ensure_installed()
