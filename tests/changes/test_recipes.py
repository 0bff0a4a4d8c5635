"""The hooks and the workflow, as the manual has them."""

import os
import re
import shlex
import subprocess

import pytest
import yaml

from gridweave.check.checker import Checker
from gridweave.errors import ToolchainError
from gridweave.settings import Settings
from tests.docs.test_manual import ROOT, blocks
from tests.support.components import WORKING
from tests.support.repositories import SHOP, edited
from tests.support.server import GRIDWEAVE, environment

PAGE = ROOT / "docs/changes.md"
STOP, PRE_COMMIT = blocks(PAGE, "bash")
BROKEN = {"src/money.ts": SHOP["src/money.ts"] + "export const one: string = 1;"}


@pytest.fixture
def env(tmp_path):
    (tmp_path / "gridweave").write_text(f'#!/bin/sh\nexec {shlex.join(map(str, GRIDWEAVE))} "$@"\n')
    (tmp_path / "gridweave").chmod(0o755)
    return environment(tmp_path / "home", {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})


def shell(script, folder, env, given=""):
    return subprocess.run(["sh", "-c", script], cwd=folder, env=env, input=given, capture_output=True, text=True)


def test_the_stop_hook_holds_an_agent_back_once(repository, env, tmp_path):
    repository.write(BROKEN)
    stopped = shell(STOP, repository.root, env, '{"stop_hook_active": false}')
    assert stopped.returncode == 2 and "src/money.ts:2:14: error types/type-mismatch" in stopped.stderr
    assert shell(STOP, repository.root, env, '{"stop_hook_active":true}').returncode == 0
    lost = shell(STOP, tmp_path, env, "{}")
    assert lost.returncode == 1 and "not in a git repository" in lost.stderr


def test_the_pre_commit_hook_judges_what_is_staged(repository, env, tmp_path):
    (tmp_path / "pre-commit").write_text(PRE_COMMIT)
    (tmp_path / "pre-commit").chmod(0o755)
    repository.write(BROKEN)
    repository.git("add", "-A")
    repository.write({"src/money.ts": SHOP["src/money.ts"]})
    refused = repository.git("-c", f"core.hooksPath={tmp_path}", "commit", "-m", "Second", env=env, check=False)
    assert refused.returncode == 1 and "Failed: 1 new error" in refused.stderr


def test_the_workflow_annotates_and_reports_how_a_sheet_changes_the_looks(repository, env, tmp_path):
    [workflow] = blocks(PAGE, "yaml")
    checkout, *steps = yaml.safe_load(workflow)["jobs"]["changes"]["steps"]
    [step] = [each for each in steps if each.get("run", "").startswith("gridweave")]
    repository.write(edited("src/index.css", "#123456", "#ff0000") | edited("src/money.ts", "(cents ?? 0)", "cents"))
    repository.git("commit", "-am", "Second")
    clone = tmp_path / "clone"
    repository.git("clone", "--depth", checkout["with"]["fetch-depth"], repository.root.as_uri(), clone)
    (clone / "node_modules").symlink_to(repository.root / "node_modules")
    done = shell(step["run"], clone, env | step["env"] | {"RUNNER_TEMP": str(tmp_path), "GITHUB_WORKSPACE": str(clone)})
    assert done.returncode == 1, done.stderr
    assert len(re.findall("^::error file=src/money.ts,line=1,", done.stdout, re.MULTILINE)) == 1
    assert "Looks different: src/Banner.tsx.\n" in done.stdout and "do not count: src/Old.tsx.\n" in done.stdout
    page = (tmp_path / "changes.html").read_text()
    assert [each[:15] for each in re.findall('(?:src|href)="([^"]*)', page)] == ["data:image/jpeg"] * 4
    assert "=&gt; cents.toFixed" in page


@pytest.mark.skipif(os.geteuid() != 0, reason="Only for root is it certain that Chromium has no sandbox.")
async def test_without_a_sandbox_the_browser_starts_only_by_the_setting(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.delenv("GRIDWEAVE_BROWSER_SANDBOX", raising=False)
    checker = Checker(Settings.load().browser)
    try:
        with pytest.raises(ToolchainError):
            await checker.check(WORKING, through="render")
        monkeypatch.setenv("GRIDWEAVE_BROWSER_SANDBOX", "off")
        assert (await checker.check(WORKING, through="render")).screenshot
    finally:
        await checker.close()
