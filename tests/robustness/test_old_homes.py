"""A home of each format, which every later version must open. A new format adds a dump, and none is ever changed."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gridweave import jobs
from gridweave.errors import ConflictError
from gridweave.experiments.loading import load_experiment
from gridweave.prompts.active import GENERATE
from gridweave.settings import Settings
from gridweave.storage.database import MIGRATIONS
from gridweave.wiring import Gridweave
from tests.robustness.scripts import JSON_ONLY, RULES, chatty_labeller
from tests.support.components import WORKING
from tests.support.provider import Fail

HOMES = Path(__file__).parent / "homes"
FORMATS = sorted(script.name[:4] for script in MIGRATIONS.glob("versions/*.py"))


@pytest.mark.parametrize("format_name", FORMATS)
async def test_all_in_it_can_still_be_used(format_name, tmp_path, provider, checker):
    dump = (HOMES / f"{format_name}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "gridweave.db")) as database:
        database.executescript(dump.replace("FOLDER", str(tmp_path.resolve()).replace("'", "''")))
    provider.respond = chatty_labeller

    async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        app.checker = checker
        training, edit, generated = runs = app.runs.page(10)
        assert [run.status for run in runs] == ["paused", "passed", "passed"]
        assert all(len(app.runner.history(run.id)) == run.last_seq for run in runs)
        assert generated.usage.requests == 5

        preview = app.previews.get(edit.preview_id)
        assert preview.screenshot and "Total" in await checker.preview_page(preview.code, preview.language)
        assert set(RULES) <= {failure.lesson for failure in app.memory.list_failures()}
        assert "Name every button" in app.prompts.active(GENERATE).text

        file = tmp_path / "Counter.tsx"
        [replacement] = app.originals.last(file)
        file.write_text(replacement.after)
        app.originals.undo([replacement], {replacement.path: replacement.after})
        assert file.read_text() == WORKING

        await app.jobs.resume(training.id)
        *_, last = [stored async for stored in app.runner.follow(training.id)]
        assert JSON_ONLY in json.loads(last.data)["prompt"]


async def test_an_audit_begun_by_another_method_is_not_resumed(tmp_path, provider, monkeypatch):
    provider.respond = lambda *_: Fail(401)
    async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        stopped = await app.runner.wait(await app.jobs.audit(load_experiment("math")))
        await app.runner.wait((await app.jobs.resume(stopped.id)).id)
        monkeypatch.setattr(jobs, "METHOD", jobs.METHOD + 1)
        with pytest.raises(ConflictError, match="another method"):
            await app.jobs.resume(stopped.id)
