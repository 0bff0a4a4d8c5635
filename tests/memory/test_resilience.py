"""Memory with several processes, a damaged index, no server and no model."""

import asyncio
import os
import shutil
import socket
import sqlite3
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from gridweave.errors import RecallError
from gridweave.install import paths
from gridweave.memory.edge_index import EdgeIndex
from gridweave.memory.embedder import model_folder
from tests.memory.samples import BLANK, COUNTER, HOOK, WEATHER, cure, missing_icon

PRELUDE = """
import asyncio, os, sys
from pathlib import Path
from gridweave.errors import RecallError
from gridweave.memory.memory import Memory
from gridweave.storage.database import open_database
from tests.memory.samples import *
run, home = asyncio.run, Path(sys.argv[1])
memory = Memory(open_database(home), home)
recall = memory.scoped("components")
"""


async def in_process(home, script, **environment):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", PRELUDE + script, home),
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, errors = await process.communicate()
    assert process.returncode == 0, errors.decode()
    return out.decode().strip()


async def codes(memory, query):
    return [each.code for each in await memory.search(query, 10)]


@pytest.fixture
def dead_address():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


async def test_processes_share_a_home(home, memory, recall):
    await recall.remember_failure("r0", WEATHER, [HOOK])
    assert await codes(memory, "useEffect") == ["rules-of-hooks"]
    script = """
for number in range(15):
    run(recall.remember_failure(f"{os.getpid()}-{number}", COUNTER, [missing_icon("Sparkels")]))
print(run(memory.search("useEffect"))[0].run_id)
sys.stdout.flush()
os._exit(0)
"""
    assert await asyncio.gather(*(in_process(home, script) for _ in range(3))) == ["r0"] * 3
    (group,) = await memory.search("Sparkels", 5)
    assert group.count == 45

    # This process takes over a shard that one of those left unclosed.
    assert await in_process(home, 'print(memory.forget(run(memory.search("Sparkels"))[0].id).failures)') == "45"
    assert await codes(memory, "Sparkels") == []


async def test_an_empty_memory_a_write_and_a_listing_load_nothing(home):
    script = """
assert run(memory.search("x")) == run(memory.search_runs("x")) == run(recall.lessons_for("x")) == []
run(recall.remember_failure("r1", COUNTER, [HOOK]))
assert run(recall.similar(COUNTER, [HOOK], run_id="r1")) == run(recall.lessons_for(COUNTER)) == []
memory.forget(memory.list_failures()[0].id)
run(memory.close())
print({"numpy", "onnxruntime", "qdrant_edge", "qdrant_client", "huggingface_hub"} & set(sys.modules))
"""
    assert await in_process(home, script) == "set()"


async def test_without_the_model_writes_are_kept_for_later(home, memory, tmp_path, dead_address):
    script = """
run(memory.start())
run(cure(recall, "r1", COUNTER, HOOK, "Call hooks first."))
try:
    run(recall.lessons_for(COUNTER))
except RecallError as error:
    print(error)
"""
    elsewhere = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    said = await in_process(home, script, HF_ENDPOINT=dead_address, **elsewhere)
    assert "could not be downloaded" in said
    assert [each.lesson for each in await memory.scoped("components").lessons_for(COUNTER)] == ["Call hooks first."]

    script = 'print(len(run(memory.search("hooks"))), "huggingface_hub" in sys.modules)'
    assert await in_process(home, script) == "1 False"


@pytest.mark.slow
async def test_the_first_download_states_its_size(home, tmp_path):
    script = """
run(recall.remember_failure("r1", COUNTER, [HOOK]))
sys.stderr = sys.stdout
print("found", len(run(memory.search("hooks"))))
"""
    said = await in_process(home, script, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert "(91 MB)" in said
    assert said.endswith("found 1")


async def test_a_damaged_model_is_named(open_memory, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)
    (model_folder() / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model.onnx"):
        (model_folder() / name).write_text("damaged")
    memory = open_memory()
    await memory.start()
    await memory.scoped("components").remember_failure("r1", COUNTER, [HOOK])
    with pytest.raises(RecallError, match=r"Delete .* to download it again"):
        await memory.search("hooks")


async def test_a_server_that_is_down_costs_only_recall(open_memory, dead_address):
    memory = open_memory(qdrant_url=dead_address)
    recall = memory.scoped("components")
    await cure(recall, "r1", COUNTER, HOOK, "Call hooks first.")
    await memory.start()
    for search in (memory.search("hooks"), recall.lessons_for(COUNTER), recall.similar(COUNTER, [HOOK], run_id="r2")):
        with pytest.raises(RecallError, match="GRIDWEAVE_QDRANT_URL"):
            await search
    await recall.remember_failure("r2", COUNTER, [HOOK])
    assert memory.list_failures()[0].count == 2


@pytest.mark.filterwarnings("ignore:Api key is used with an insecure connection")
async def test_a_key_in_the_address_is_sent_and_never_shown(open_memory):
    keys = []

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            keys.append(self.headers["api-key"])
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(RecallError, match="403") as refused:
            await open_memory(qdrant_url=f"http://:se%2Fcret@127.0.0.1:{server.server_port}").load()
    assert keys == ["se/cret"] and "cret" not in str(refused.value)


def truncate_files(folder):
    for path in (folder / "0").rglob("*"):
        if path.is_file():
            os.truncate(path, 7)


def zero_vectors(folder):
    (path,) = folder.rglob("chunk_0.mmap")
    with path.open("r+b") as file:
        file.write(bytes(10_000))


@pytest.mark.parametrize("damage", [shutil.rmtree, truncate_files, zero_vectors])
async def test_a_damaged_index_is_rebuilt(home, memory, recall, open_memory, damage):
    await recall.remember_failure("r1", COUNTER, [BLANK])
    before = await memory.search("white screen, no content rendered")
    await memory.close()
    damage(home / "memory-index")
    assert await open_memory().search("white screen, no content rendered") == before != []


async def test_a_closed_index_is_used_again(home, memory, recall):
    await recall.remember_failure("r1", COUNTER, [BLANK])
    await memory.search("blank")
    await memory.close()
    with closing(EdgeIndex(home)) as index:
        assert index.count() == index.position().revision == 2


async def test_a_server_leaves_a_shard_ready_for_commands(home, memory, recall):
    await recall.remember_failure("r1", COUNTER, [BLANK])
    await memory.start()
    async with asyncio.timeout(60):
        while not (home / "memory-index" / "1.json").exists():
            await asyncio.sleep(0.01)
    await memory.close()
    with closing(EdgeIndex(home)), closing(EdgeIndex(home)) as second:
        assert second.count() == 2


async def test_the_index_may_be_deleted_while_in_use(home, memory, recall, open_memory):
    await recall.remember_failure("r1", COUNTER, [BLANK])
    await memory.search("blank")
    shutil.rmtree(home / "memory-index")
    await recall.remember_failure("r2", WEATHER, [HOOK])
    assert await codes(memory, "useEffect") == ["rules-of-hooks"]
    await memory.close()
    assert await codes(open_memory(), "useEffect") == ["rules-of-hooks"]


async def test_the_index_follows_a_restored_backup(home, memory, recall):
    await recall.remember_failure("r1", COUNTER, [BLANK])
    with closing(sqlite3.connect(home / "gridweave.db")) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        await recall.remember_failure("r2", WEATHER, [HOOK])
        assert await codes(memory, "useEffect") == ["rules-of-hooks"]
        backup.backup(live)
    await recall.remember_failure("r3", "a gallery", [missing_icon("Sparkels")])
    assert await codes(memory, "Sparkels") == ["missing-export"]
    assert await codes(memory, "useEffect") == []
