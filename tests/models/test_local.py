import asyncio
import subprocess
import sys
from contextlib import aclosing

import httpx2
import psutil
import pytest

from gridweave.errors import ProviderError
from gridweave.models.protocol import Image, Meter, Preparing, Request, Retrying, Text, complete

SMALL = {"GRIDWEAVE_MODEL": "local:HuggingFaceTB/SmolLM2-135M-Instruct"}
QUESTION = Request("Answer briefly.", "What is the capital of France?", temperature=0, max_tokens=20)
ESSAY = Request("", "Write a long essay on rivers.", temperature=0, max_tokens=60)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a cache"))
    return tmp_path / "a cache" / "gridweave" / "models"


def server_of(pid=None):
    [server] = [each for each in psutil.Process(pid).children() if "gridweave.models.local.server" in each.cmdline()]
    return server


async def test_an_image_is_declined_before_any_download(connect, empty_cache):
    with pytest.raises(ProviderError, match="a model that reads images"):
        await complete(connect(SMALL), Request("", "This", Image(b"", "image/png")), Meter())
    assert not empty_cache.exists()


async def test_a_damaged_file_is_named(connect, tmp_path):
    (tmp_path / "my model.gguf").write_bytes(b"GGUF, or not")
    with pytest.raises(ProviderError, match=r"cannot load .*my model\.gguf"):
        await complete(connect({}, model=f"local:{tmp_path}/my model.gguf"), QUESTION, Meter())


async def test_a_hub_out_of_reach_is_named(connect, empty_cache, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ProviderError, match="Cannot download HuggingFaceTB/SmolLM2-135M-Instruct"):
        await complete(connect(SMALL), QUESTION, Meter())


@pytest.mark.slow
async def test_an_interrupted_fetch_is_redone_once_for_two_users(connect, empty_cache, capfd):
    interrupted = connect(SMALL)
    async with aclosing(interrupted.stream(QUESTION, Meter())) as pieces:
        progress = await anext(pieces)
        await interrupted.close()
    assert isinstance(progress, Preparing)
    assert progress.total > 250e6

    replies = await asyncio.gather(*(complete(connect(SMALL), QUESTION, Meter()) for _ in range(2)))
    assert all("Paris" in reply.text and reply.usage.output_tokens for reply in replies)
    assert [file.suffix for file in empty_cache.rglob("*") if file.is_file() and file.stat().st_size > 1000] == [
        ".gguf"
    ]
    assert capfd.readouterr().out == ""


@pytest.mark.slow
async def test_a_server_that_dies_in_mid_reply_is_replaced(connect):
    model, killed, pieces = connect(SMALL), False, []
    async for piece in model.stream(ESSAY, Meter()):
        pieces.append(piece)
        if isinstance(piece, Text) and not killed:
            server_of().kill()
            killed = True
    assert any(isinstance(piece, Retrying) for piece in pieces)
    assert pieces[-1].text
    server = server_of()
    await model.close()
    assert not server.is_running()


@pytest.mark.slow
async def test_the_server_wants_its_key(connect):
    await complete(connect(SMALL), QUESTION, Meter())
    [address] = [each.laddr for each in server_of().net_connections() if each.status == psutil.CONN_LISTEN]
    assert address.ip == "127.0.0.1"
    assert (
        httpx2.post(f"http://127.0.0.1:{address.port}/v1/chat/completions", json={}, trust_env=False).status_code == 401
    )


@pytest.mark.slow
async def test_a_longer_reply_gets_a_longer_context(connect):
    assert "Paris" in (await complete(connect(SMALL, max_tokens=4000), QUESTION, Meter())).text
    assert server_of().cmdline()[-1] == "12000"


@pytest.mark.slow
async def test_replies_vary_and_a_loop_is_cut_short(connect):
    model, story = connect(SMALL), Request("", "Tell a story.", temperature=1, max_tokens=30)
    assert len({(await complete(model, story, Meter())).text for _ in range(3)}) > 1
    reply = await complete(model, Request("", "Continue:\n" + "import a from 'a';\n" * 40, temperature=0), Meter())
    assert reply.cut_off
    assert 0 < reply.usage.output_tokens < 1000


@pytest.mark.slow
def test_the_server_dies_with_a_killed_parent():
    code = f"""
import asyncio
from gridweave.models.connect import Settings, open_models
from gridweave.models.protocol import Meter, Request, complete
async def main():
    model, _ = open_models(Settings({SMALL!r}))
    await complete(model, Request("", "Hello", max_tokens=3), Meter())
    print(flush=True)
    await asyncio.sleep(300)
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            server = server_of(parent.pid)
        finally:
            parent.kill()
    _, alive = psutil.wait_procs([server], timeout=10)
    assert not alive or server.status() == psutil.STATUS_ZOMBIE
