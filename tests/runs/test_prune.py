import os
import time

import pytest
from sqlalchemy import update

from gridweave.errors import NotFoundError
from gridweave.faults import Fault
from gridweave.models.protocol import Usage
from gridweave.prompts.active import Version
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import RunFinished, Summary
from gridweave.runs.prune import find_stale, prune
from gridweave.runs.store import Addition
from gridweave.runs.training_events import Paused
from gridweave.storage import tables
from gridweave.storage.versions import VersionStore
from tests.support.server import Cli

DAY = 86_400
PASSED = RunFinished(status="passed")


def add_run(app, last=PASSED, days=40, kind="generate", task="a task", batch_id=None):
    run_id = app.runs.create(kind, task, "{}", batch_id)
    if last:
        app.runs.append([Addition(run_id, 0, [last], Usage(), Usage())])
    with app.database.begin() as connection:
        stopped = (tables.runs.c.id == run_id) & tables.runs.c.finished_at.is_not(None)
        connection.execute(update(tables.runs).where(stopped).values(finished_at=time.time() - days * DAY))
    return run_id


def add_preview(app, days=40):
    preview_id = app.previews.save("code", "tsx", screenshot=os.urandom(2_000_000), hung=False)
    with app.database.begin() as connection:
        this = tables.previews.c.id == preview_id
        connection.execute(update(tables.previews).where(this).values(created_at=time.time() - days * DAY))
    return preview_id


def showing(preview_id):
    return RunFinished(status="passed", preview_id=preview_id)


def stale_runs(app, days=0, keep=0):
    return {
        run_id for family in find_stale(app.database, older_than=days * DAY, keep=keep).families for run_id in family
    }


def size(folder):
    return sum(path.stat().st_size for path in folder.glob("gridweave.db*"))


async def test_the_command_asks_first_then_gives_the_disk_back_and_keeps_lessons(app, tmp_path):
    of_old, of_new, loose, fresh = add_preview(app), add_preview(app), add_preview(app), add_preview(app, days=0)
    old, new = add_run(app, showing(of_old)), add_run(app, showing(of_new), days=1)
    memory, fault = app.memory.scoped("components"), Fault(stage="render", code="crash", message="It threw.")
    await memory.remember_task(old, "a counter")
    await memory.remember_failure(old, "a counter", [fault])
    await memory.remember_lesson(old, fault, "Do not throw.")
    cli = Cli(tmp_path)

    assert "1 run(s) and 1 unused preview(s)" in cli("runs", "prune", status=2).stderr
    assert app.runs.count() == 2
    [report] = cli.json("runs", "prune", "--force")
    assert report["bytes"] > 3_900_000 and size(app.settings.home) < 4_500_000
    assert [run.id for run in app.runs.page(5)] == [new] and app.runs.events(old) == []
    assert app.previews.get(of_new) and app.previews.get(fresh)
    for gone in (of_old, loose):
        with pytest.raises(NotFoundError):
            app.previews.get(gone)
    assert await app.memory.search_runs("a counter") == []
    assert app.memory.list_failures()[0].lesson == "Do not throw."


async def test_age_and_count_both_spare_and_unfinished_runs_always_stay(app):
    add_run(app, last=None)
    add_run(app, Paused(next="testing"), kind="train")
    first, second, third = add_run(app, days=9), add_run(app, days=5), add_run(app, days=1)
    assert stale_runs(app) == {first, second, third}
    assert stale_runs(app, keep=1) == stale_runs(app, days=2) == {first, second}
    assert stale_runs(app, days=2, keep=2) == stale_runs(app, days=7, keep=1) == {first}


async def test_a_batch_and_its_runs_go_or_stay_together(app):
    running, done = add_run(app, last=None, kind="batch"), add_run(app, Summary(runs=[]), kind="batch")
    add_run(app, batch_id=running)
    members = {add_run(app, batch_id=done), add_run(app, batch_id=done)}
    assert stale_runs(app) == {done, *members}
    assert stale_runs(app, keep=1) == set()


async def test_the_last_run_of_an_experiment_with_a_stored_prompt_stays(app):
    earlier, _ = add_run(app, kind="train", task="parity"), add_run(app, kind="train", task="parity")
    VersionStore(app.database).add("parity", Version.model_construct(version=1, prompt=Prompt()))
    assert stale_runs(app) == {earlier}


async def test_a_run_that_is_resumed_while_the_user_is_asked_stays(app):
    run_id = add_run(app, RunFinished(status="cancelled"))
    stale = find_stale(app.database, older_than=0, keep=0)
    app.runs.claim(run_id)
    assert (stale.run_count, prune(app.database, stale, app.memory.forget_runs)[0]) == (1, 0)
