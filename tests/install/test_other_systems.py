"""What differs on macOS, as far as it can be brought about anywhere."""

import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from gridweave.check.steps import Step
from tests.support.components import WORKING
from tests.support.projects import Project
from tests.support.server import Cli

ROOT = Path(__file__).parents[2]
ECHO = """import { useState } from "react";
export default function Echo() {
  const [text, setText] = useState("");
  return <div><input aria-label="Text" value={text} onChange={(e) => setText(e.target.value)} /><p>[{text}]</p></div>;
}
"""


def test_no_two_modules_differ_only_in_letter_case():
    sources = [path for folder in ("gridweave", "esbuild", "viewer/src") for path in (ROOT / folder).rglob("*")]
    names = {str(path.with_suffix("")) for path in sources if path.suffix != ".css"}
    assert [name for name, count in Counter(map(str.lower, names)).items() if count > 1] == []


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (["Backspace"], "ab"),
        (["Left", "Left", "Right", "Delete"], "ab"),
        (["Cmd+A", "x"], "x"),
        (["Ctrl+A", "x"], "x"),
    ],
)
async def test_editing_keys_act_once_whichever_keyboard_they_are_of(checker, keys, left):
    steps = [{"fill": {"field": "Text", "with": "abc"}}, *({"press": key} for key in keys), {"see": f"[{left}]"}]
    verdict = (await checker.check(ECHO, accept=[Step.model_validate(step) for step in steps])).verdict
    assert verdict.errors == []


@pytest.mark.slow
def test_a_project_is_checked_behind_links_with_few_file_descriptors(tmp_path):
    """There, /tmp and /var are links, the home's path has a space, and a shell allows 256 open files."""
    (tmp_path / "private/project").mkdir(parents=True)
    (linked := tmp_path / "var").symlink_to("private")
    Project(linked / "project")
    for number in range(20):
        (linked / f"project/src/Counter{number}.tsx").write_text(WORKING)
    settings = {"TMPDIR": str(linked), "GRIDWEAVE_HOME": str(linked / "Application Support")}
    done = subprocess.run(
        [sys.executable, "-m", "gridweave", "check", linked / "project/src"],
        env=Cli(linked, settings).env,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Counter19.tsx: ok\n" in done.stdout, done.stdout + done.stderr
