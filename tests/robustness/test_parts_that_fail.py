"""A browser that dies as it starts, an index that is out of reach, and imports that are made at run time."""

import json
import shlex
import socket

import pytest

from gridweave.check.checker import Checker
from gridweave.generate.request import GenerateRequest
from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.support.components import UNKNOWN_PACKAGE, WORKING, reply
from tests.support.server import of_type


@pytest.mark.slow
async def test_a_browser_that_dies_once_as_it_starts_is_replaced(tmp_path):
    real, flaky = ensure_browser(Settings.load().browser), tmp_path / "browser"
    flaky.write_text(f'#!/bin/sh\nmkdir "$0.died" && exit 1\nexec {shlex.quote(str(real))} "$@"\n')
    flaky.chmod(0o755)
    checker = Checker(str(flaky))
    try:
        assert (await checker.check(WORKING)).verdict.ok and (tmp_path / "browser.died").exists()
    finally:
        await checker.close()


@pytest.mark.slow
async def test_a_qdrant_server_that_is_down_costs_a_notice_and_not_the_run(tmp_path, provider, checker):
    provider.queue(reply(UNKNOWN_PACKAGE), reply(UNKNOWN_PACKAGE), "ADD: Do without it.", reply(WORKING))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = {"GRIDWEAVE_HOME": str(tmp_path), "GRIDWEAVE_QDRANT_URL": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        async with Gridweave(Settings(provider.env() | down)) as app:
            app.checker = checker
            for generations in (1, 2):
                run_id = await app.jobs.generate(GenerateRequest(task="a counter", generations=generations))
                events = [json.loads(stored.data) async for stored in app.runner.follow(run_id)]
    assert "without recall" in of_type(events, "notice")[0]["message"] and events[-1]["status"] == "passed"


@pytest.mark.parametrize(
    "form",
    [
        'const { secret } = require("PATH.ts");',
        'import secret = require("PATH");',
        'const secret = import("PATH.ts");',
        "const secret = import(`PATH${location.hash}.ts`);",
        'const secret = require("PATH" + location.hash + ".ts");',
        'import secret from "PATH.ts" with { type: "text" };',
        'import * as secret from "file://PATH.ts";',
        'export * from "PATH"; const secret = 0;',
        'import "PATH.css"; const secret = 0;',
    ],
)
async def test_no_form_of_import_brings_in_a_file(checker, tmp_path, form):
    (tmp_path / "notes.ts").write_text('export const secret = "MARKER";')
    (tmp_path / "notes.css").write_text("p::after { content: 'MARKER' }")
    code = f"{form.replace('PATH', str(tmp_path / 'notes'))}\nconsole.log(secret);\n{WORKING}"
    verdict = (await checker.check(code, through="types")).verdict
    assert "MARKER" not in verdict.model_dump_json()
    if verdict.preview_id:
        assert "MARKER" not in await checker.preview_page(code, "tsx")
