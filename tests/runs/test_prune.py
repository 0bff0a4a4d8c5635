import json
import os
import shlex
import shutil
import subprocess
import time

import pytest
from sqlalchemy import delete, update

from gridweave.errors import ConflictError, NotFoundError
from gridweave.faults import Fault
from gridweave.models.protocol import Usage
from gridweave.prompts.active import Version
from gridweave.prompts.rules import Prompt
from gridweave.runs.deleting import delete_runs, family_of
from gridweave.runs.events import Notice, RunFinished, Summary
from gridweave.runs.prune import find_stale
from gridweave.runs.store import Addition
from gridweave.runs.training_events import Paused
from gridweave.storage import tables
from gridweave.storage.versions import VersionStore
from tests.support.server import GRIDWEAVE, Cli, Server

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
    earlier, _ = add_run(app, kind="eval", task="parity"), add_run(app, kind="train", task="parity")
    VersionStore(app.database).add("parity", Version.model_construct(version=1, prompt=Prompt()))
    assert stale_runs(app) == {earlier}


async def test_a_run_that_is_resumed_while_the_user_is_asked_stays(app):
    run_id = add_run(app, RunFinished(status="cancelled"))
    stale = find_stale(app.database, older_than=0, keep=0)
    app.runs.claim(run_id)
    assert (stale.run_count, delete_runs(app.database, stale.families, app.memory.forget_runs)[0]) == (1, [])


async def test_a_training_that_was_never_promoted_goes_only_when_that_is_asked_for(app, tmp_path):
    found, stopped = (add_run(app, RunFinished(status=status), kind="train") for status in ("finished", "error"))
    promoted = add_run(app, kind="train")
    VersionStore(app.database).add("other", Version.model_construct(version=1, prompt=Prompt(), run_id=promoted))
    cli = Cli(tmp_path)
    assert f"Kept 2 unpromoted training(s): {found}, {stopped}" in cli("runs", "prune", "--force").stdout
    assert {run.id for run in app.runs.page(5)} == {found, stopped}
    assert found in cli("runs", "prune", "--unpromoted", status=2).stderr
    assert cli.json("runs", "prune", "--unpromoted", "--force")[0]["runs"] == 2


async def test_it_works_on_a_disk_with_no_byte_free(app, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=60m tmpfs {shlex.quote(str(disk))}"
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "sh", "-c", mount]).returncode:
        pytest.skip("a small disk cannot be made here")
    # One run, and many small events, that each need more log than the reserve holds if deleted at once.
    large = add_run(app, last=None)
    app.runs.append([Addition(large, 0, [*[Notice(message="x" * 1000)] * 20_000, PASSED], Usage(), Usage())])
    for _ in range(4):
        add_run(app, showing(add_preview(app)))
    kept = add_run(app, showing(add_preview(app)))
    app.database.dispose()
    command = shlex.join(GRIDWEAVE)
    script = f"""{mount} && cp -r home disk/ && export GRIDWEAVE_HOME=disk/home
        cat /dev/zero > disk/filler
        {command} runs list
        {command} runs prune --keep 1 --force --json && {command} runs list --json && test -s disk/home/reserve"""
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script], cwd=tmp_path, env=Cli(tmp_path).env, capture_output=True, text=True
    )
    assert done.returncode == 0 and "`gridweave runs prune` may help" in done.stderr, done.stderr
    report, left = map(json.loads, done.stdout.splitlines())
    assert (report["runs"], left["id"]) == (5, kept) and report["bytes"] > 28_000_000


async def test_what_an_interrupted_deletion_left_goes_with_the_next(app):
    run_id = add_run(app)
    with app.database.connect() as connection:
        connection.detach()
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.execute(delete(tables.runs))
        connection.commit()
    assert app.runs.events(run_id)
    delete_runs(app.database, [], app.memory.forget_runs)
    assert not app.runs.events(run_id)


async def test_a_deleted_run_leaves_no_text_behind(app, tmp_path):
    memory, fault = app.memory.scoped("components"), Fault(stage="render", code="crash", message="It threw.")
    tasks = {add_run(app, task=task): task for task in ("the merger with Zorblax", "a counter")}
    for run_id, task in tasks.items():
        await memory.remember_task(run_id, task)
        await memory.remember_failure(run_id, task, [fault])
        await memory.remember_lesson(run_id, fault, f"Mind {task}.")
    (secret, other), cli = tasks, Cli(tmp_path)
    assert await app.memory.search("Zorblax")

    assert "the lesson: Mind the merger" in cli("runs", "delete", secret, status=2).stderr
    assert "no run 'absent'" in cli("runs", "delete", secret, "absent", "--force", status=2).stderr
    assert cli.json("runs", "delete", secret, secret, "--force")[0]["deleted"] == [secret]
    assert await app.memory.search("Zorblax") == await app.memory.search_runs("Zorblax") == []
    assert [failure.run_id for failure in app.memory.list_failures()] == [other]
    assert not any(b"Zorblax" in file.read_bytes() for file in app.settings.home.glob("gridweave.db*"))


async def test_a_run_is_deleted_over_http_unless_it_is_running(app, tmp_path, provider):
    stopped, running = add_run(app), add_run(app, last=None)
    with Server(tmp_path, provider.env()) as server:
        answers = [server.http.delete(f"/gepa/runs/{run_id}").status_code for run_id in (stopped, stopped, running)]
    assert answers == [204, 404, 409]


async def test_a_batch_takes_its_runs_along_and_keeps_them_until_it_is_finished(app):
    batch = add_run(app, RunFinished(status="cancelled"), kind="batch")
    member = add_run(app, batch_id=batch)
    assert family_of(app.runs, batch) == [batch, member]
    with pytest.raises(ConflictError, match=batch):
        family_of(app.runs, member)
