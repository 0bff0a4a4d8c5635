import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import gridweave.memory.tables  # noqa: F401
from gridweave.errors import GridweaveError, InputError, NotFoundError
from gridweave.models.endpoints import endpoints
from gridweave.models.protocol import Usage
from gridweave.runs.deleting import delete_runs
from gridweave.runs.events import RunFinished
from gridweave.runs.prune import find_stale
from gridweave.runs.store import Addition
from gridweave.settings import Settings
from gridweave.storage.database import metadata
from gridweave.wiring import Gridweave
from gridweave.workers import presence
from gridweave.workers.postgres import VARIABLE, open_postgres
from gridweave.workers.shared_pacer import SharedPacer
from tests.support.fleet import until
from tests.support.postgres import PASSWORD, free_port, sql

pytestmark = pytest.mark.slow


@pytest.fixture
async def machines(url, tmp_path):
    async with AsyncExitStack() as stack:
        settings = [Settings({VARIABLE: url, "GRIDWEAVE_HOME": str(tmp_path / name)}) for name in "ab"]
        yield [await stack.enter_async_context(Gridweave(each)) for each in settings]


def test_many_may_create_the_tables_at_once(url):
    with ThreadPoolExecutor(6) as pool:
        engines = list(pool.map(open_postgres, [Settings({VARIABLE: url})] * 6))
    with engines[0].connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    for engine in engines:
        engine.dispose()


def test_a_newer_format_is_refused(url):
    open_postgres(Settings({VARIABLE: url})).dispose()
    sql(url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Gridweave"):
        open_postgres(Settings({VARIABLE: url}))


def test_failures_name_their_cause_and_never_the_password(postgres):
    causes = {
        postgres.url("absent"): "does not exist",
        postgres.url().replace(PASSWORD, f"{PASSWORD}x"): "password authentication failed",
        postgres.url().replace(f":{postgres.port}/", f":{free_port()}/"): "refused",
        postgres.url() + "?colour=red": "colour",
    }
    for address, cause in causes.items():
        with pytest.raises(GridweaveError, match=cause) as caught:
            open_postgres(Settings({VARIABLE: address}))
        assert VARIABLE in str(caught.value)
        assert PASSWORD not in str(caught.value)


@pytest.mark.parametrize("source", ["PGPASSWORD", "PGPASSFILE"])
def test_an_address_from_dotenv_gets_no_password_from_elsewhere(url, source, monkeypatch, tmp_path):
    file = tmp_path / "pgpass"
    file.touch(0o600)
    file.write_text(f"*:*:*:*:{PASSWORD}\n")
    monkeypatch.setenv(source, PASSWORD if source == "PGPASSWORD" else str(file))
    bare = {VARIABLE: url.replace(f":{PASSWORD}", "")}
    open_postgres(Settings(bare)).dispose()
    open_postgres(Settings({}, {VARIABLE: url})).dispose()
    with pytest.raises(GridweaveError, match="no password supplied"):
        open_postgres(Settings({}, bare))
    with pytest.raises(InputError, match="passfile"):
        open_postgres(Settings({}, {VARIABLE: f"{bare[VARIABLE]}?passfile={file}"}))


async def test_a_run_is_interrupted_once_its_owner_is_gone(machines):
    here, there = machines
    run_id = here.runs.create("generate", "a\0b", "{}")
    assert (there.runs.get(run_id).status, there.runs.get(run_id).task) == ("running", "a\N{REPLACEMENT CHARACTER}b")
    with pytest.raises(NotFoundError):
        there.runs.get("\0")
    here.presence.close()
    until(lambda: there.runs.get(run_id).status == "interrupted")


async def test_a_run_is_pruned_with_its_events(machines):
    here, there = machines
    ids = [here.runs.create(kind, "a task", "{}") for kind in ("generate", "train")]
    here.runs.append([Addition(run_id, 0, [RunFinished(status="finished")], Usage(), Usage()) for run_id in ids])
    loose = here.previews.save("code", "tsx", screenshot=None, hung=False)
    stale = find_stale(there.database, older_than=0, keep=0)
    assert delete_runs(there.database, stale.families, there.memory.erase_runs, [loose])[0] == ids[:1]
    assert [bool(here.runs.events(run_id)) for run_id in ids] == [False, True]
    with pytest.raises(NotFoundError):
        here.previews.get(loose)


async def test_a_silent_process_is_given_up(machines, monkeypatch):
    monkeypatch.setattr(presence, "SILENCE_SECONDS", 1)
    monkeypatch.setattr(presence, "_BEAT_SECONDS", 600)
    here, there = machines
    name = here.presence.me
    until(lambda: not there.presence.is_alive(name), timeout=20)


def pacers(machines, total=None):
    endpoint, _ = endpoints(Settings({"GRIDWEAVE_MODEL": "ollama:any"}))
    return [SharedPacer(endpoint, total, each.database, each.presence) for each in machines]


async def test_a_providers_delay_holds_back_every_process(machines):
    told, other = pacers(machines)
    began = time.monotonic()
    told.hold_back(0.5)
    told.hold_back(0.01)
    await other.pace()
    assert time.monotonic() - began >= 0.5


async def test_the_seat_of_a_dead_process_is_freed(machines):
    first, second = pacers(machines, total=1)

    async def call():
        async with second.turn():
            pass

    async with first.turn():
        waiting = asyncio.create_task(call())
        await asyncio.wait([waiting], timeout=0.3)
        assert not waiting.done()
        machines[0].presence.close()
        await asyncio.wait_for(waiting, 20)
