"""Debian's packages for a user who is not root."""

import os
import shutil
import subprocess
from hashlib import sha256

import pytest

from gridweave.install import debian

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="needs apt")


@pytest.fixture
def as_user(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(debian, "cache_folder", lambda: tmp_path / "a cache")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """apt's only source, in which `gridweave-top` depends on `gridweave-base`."""
    index = ""
    for name, depends in (("gridweave-top", "Depends: gridweave-base\n"), ("gridweave-base", "")):
        control = f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: none\n{depends}Description: none\n"
        (tmp_path / name / "DEBIAN").mkdir(parents=True, mode=0o755)
        (tmp_path / name / "DEBIAN/control").write_text(control)
        (tmp_path / name / f"{name}.txt").write_text(name)
        subprocess.run(["dpkg-deb", "--build", name], cwd=tmp_path, check=True, capture_output=True)
        built = (tmp_path / f"{name}.deb").read_bytes()
        index += f"{control}Filename: {name}.deb\nSize: {len(built)}\nSHA256: {sha256(built).hexdigest()}\n\n"
    (tmp_path / "apt.conf.d").mkdir()
    (tmp_path / "preferences.d").mkdir()
    (tmp_path / "Packages").write_text(index)
    (tmp_path / "sources.list").write_text(f"deb [trusted=yes] copy:{tmp_path} ./\n")
    (tmp_path / "apt.conf").write_text(f'Dir::Etc "{tmp_path}";\nAPT::Sandbox::User "";\n')
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))


def test_a_package_is_unpacked_with_what_it_needs(as_user, repository):
    root = debian.provide("gridweave-top")
    assert sorted(file.name for file in root.iterdir()) == ["gridweave-base.txt", "gridweave-top.txt"]


def test_a_package_that_apt_lacks_is_named_and_not_taken_for_present(as_user, repository, capsys):
    assert debian.provide("gridweave-absent") is None
    assert "gridweave-absent" in capsys.readouterr().err.splitlines()[-1]
    assert not debian.unpacked_folder("gridweave-absent").exists()
