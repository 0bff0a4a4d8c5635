"""The manual's commands, run in each page's order against a scripted model, and its links."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from itertools import dropwhile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support.components import WORKING, is_reflection, reply
from tests.support.dspy_replies import call
from tests.support.postgres import Postgres
from tests.support.projects import Project
from tests.support.provider import Fail
from tests.support.repositories import Repository
from tests.support.server import Cli, Server

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# These go on until stopped, and have tests of their own. Here, only their options are checked.
SERVERS = ("serve", "mcp")
SERVICE = re.compile(r"(?:http://)?(?:localhost|127\.0\.0\.1):8000")
PLACEHOLDER = re.compile(r"\b(?:RUN|PREVIEW_ID|ID)\b")


def blocks(page, language):
    return [
        each.content for each in MarkdownIt().parse(page.read_text()) if each.type == "fence" and each.info == language
    ]


def commands(page):
    """Those of Gridweave, and calls of its service."""
    lines = [
        shlex.split(line.replace("scripts/start ", "gridweave "), comments=True)
        for block in blocks(page, "sh")
        for line in block.replace("\\\n", "").splitlines()
    ]
    lines = [list(dropwhile(lambda word: "=" in word, words)) for words in lines]
    return [words for words in lines if words[1:] and words[0] in ("gridweave", "curl")]


def respond(system, user):
    if is_reflection(system):
        return "ADD: Be exact."
    if "search_failures" in system + user:
        return call("submit", answer="Done.")
    return reply(WORKING.replace("Count {", "Clicks {") if "Change it" in user else WORKING)


@pytest.fixture
def cli(tmp_path, provider):
    provider.respond = respond
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "src/components").mkdir(parents=True)
    for name in ("PricingCard.tsx", "src/Card.tsx", "src/components/Cart.tsx"):
        (tmp_path / name).write_text(WORKING)
    return Cli(tmp_path, provider.env())


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, cli, provider):
    text, ids = str(commands(page)), {}
    if page.name == "projects.md":
        Project(cli.folder)
    if page.name == "changes.md":
        Repository(cli.folder)
    if PLACEHOLDER.search(text):
        provider.queue(reply(WORKING.replace("rounded-md", "rounded-huge")))
        last = cli.json("generate", "a counter")[-1]
        ids = {"RUN": last["run_id"], "PREVIEW_ID": last["preview_id"], "ID": cli.json("memory", "list")[0]["id"]}
    if "'resume'" in text:
        provider.queue(Fail(401))
        ids["RUN"] = cli.json("generate", "a counter", status=2)[-1]["run_id"]
    with ExitStack() as started:
        if page.name == "workers.md":
            cli.env["GRIDWEAVE_DATABASE_URL"] = started.enter_context(Postgres()).new_database()
        url = started.enter_context(Server(cli.folder, provider.env())).url if "'curl'" in text else None
        for program, *words in commands(page):
            arguments = [PLACEHOLDER.sub(lambda found: ids[found[0]], word) for word in words]
            if program == "curl":
                options = ["--fail", "--silent", "--show-error", "--noproxy", "*"]
                arguments = [SERVICE.sub(url, each) for each in arguments]
                assert any(each.startswith(url) for each in arguments)
                subprocess.run([program, *options, *arguments], cwd=cli.folder, check=True)
            elif arguments[0] == "worker":
                started.callback(cli.start(*arguments).kill)
            else:
                cli(*arguments, *(["--help"] if arguments[0] in SERVERS else []))


@pytest.mark.slow
def test_the_python_example_runs(cli):
    [example] = blocks(ROOT / "docs/training.md", "python")
    done = subprocess.run([sys.executable, "-c", example], env=cli.env, cwd=cli.folder, capture_output=True, text=True)
    assert done.stdout.startswith("False Repeat the word."), done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
