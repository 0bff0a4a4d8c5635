"""`check --fix` writes a user's files."""

import json
import os

import pytest

from tests.support.projects import Project
from tests.support.server import Cli
from tests.support.verdicts import component

BROKEN = component("<p>Café {useState(1)[0]}</p>")
FIX = ("--fix", "--through", "styles")


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


def test_a_fix_keeps_encodings_links_and_owners_and_is_undone_as_a_whole(cli):
    (src := cli.folder / "src").mkdir()
    originals = {src / f"{name}.tsx": f"\ufeff{BROKEN}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")}
    for path, data in originals.items():
        path.write_bytes(data)
    (link := cli.folder / "Link.tsx").hardlink_to(src / "utf-8.tsx")
    if os.geteuid() == 0:
        os.chown(src / "utf-16-le.tsx", 1234, 5678)
    owners = [(path.stat().st_uid, path.stat().st_gid) for path in originals]

    assert "`gridweave check src --undo`" in cli("check", "src", *FIX).stderr
    for path in originals:
        text = path.read_bytes().decode(path.stem)
        assert text.startswith("\ufeff") and 'import { useState } from "react"' in text and "Café" in text
    assert link.samefile(src / "utf-8.tsx") and set(src.iterdir()) == set(originals)
    assert [(path.stat().st_uid, path.stat().st_gid) for path in originals] == owners

    cli("check", "src", "--undo")
    assert {path: path.read_bytes() for path in originals} == originals and link.samefile(src / "utf-8.tsx")
    assert "no fix" in cli("check", "src", "--undo", status=2).stderr


def test_an_undo_asks_before_it_takes_later_work_and_can_itself_be_undone(cli):
    (file := cli.folder / "A.tsx").write_text(BROKEN)
    cli("check", file, *FIX)
    file.write_text(later := file.read_text() + "// Mine\n")
    assert "changed after" in cli("check", file, "--undo", status=2).stderr and file.read_text() == later
    cli("check", file, "--undo", "--force")
    assert file.read_text() == BROKEN
    cli("check", file, "--undo")
    assert file.read_text() == later


def test_a_read_only_file_is_refused_and_the_others_are_fixed(cli):
    for name in ("A.tsx", "B.tsx"):
        (cli.folder / name).write_text(BROKEN)
    (cli.folder / "A.tsx").chmod(0o444)
    assert "A.tsx is read-only" in cli("check", "A.tsx", "B.tsx", *FIX, status=2).stderr
    assert [(cli.folder / name).read_text() == BROKEN for name in ("A.tsx", "B.tsx")] == [True, False]
    assert "read-only" in cli("edit", "A.tsx", "make it red", status=2).stderr
    assert "read-only" in cli("generate", "a card", "-o", "A.tsx", "--force", status=2).stderr


@pytest.mark.parametrize(
    ("installed", "cause"),
    [
        ((), "react and react-dom are not installed"),
        (("react", "react-dom"), "tailwindcss is not installed"),
        (("react", "react-dom", "tailwindcss"), "asks for tailwindcss ^3.4.1"),
    ],
)
def test_a_tailwind_3_project_is_never_rewritten_by_version_4s_rules(cli, installed, cause):
    code = component('<p className="bg-black bg-opacity-50">Hi</p>')
    project = Project(cli.folder / "app", {"src/A.tsx": code, "src/B.tsx": code}, installed)
    project.write({"package.json": json.dumps({"dependencies": {"react": "^19", "tailwindcss": "^3.4.1"}})})
    assert " ".join(cli("check", "app/src", *FIX, status=2).stderr.split()).count(cause) == 1
    assert (project.root / "src/A.tsx").read_text() == code


def test_source_is_quoted_in_an_ascii_locale(tmp_path):
    (tmp_path / "A.tsx").write_text(BROKEN, "utf-16")
    cli = Cli(tmp_path, {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"})
    assert "Café" in cli("check", "A.tsx", "--through", "types", status=1).stdout
