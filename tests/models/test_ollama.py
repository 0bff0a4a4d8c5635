"""Ollama's own API: scripted, and live where `ollama` is installed."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from gridweave.errors import ProviderError
from gridweave.models.local.store import model_file
from gridweave.models.protocol import Image, Meter, Request, Retrying, Text, Thought, complete
from tests.support.provider import KEY, Raw

PICTURE = Request("", "What is this?", Image(b"\x89PNG", "image/png"), max_tokens=5)


def lines(*objects, status=200):
    return Raw("".join(f"{json.dumps(each)}\n" for each in objects).encode(), status, "application/x-ndjson")


def said(text, finish="stop"):
    return lines({"message": {"content": text}}, {"done_reason": finish, "prompt_eval_count": 7, "eval_count": 3})


@pytest.fixture
def model(provider, connect):
    provider.pages["/api/version"] = lines({"version": "0.24.0"})
    return connect(provider.env("ollama"))


async def test_a_reply_streams_and_a_broken_one_is_retried(provider, model):
    thought = {"message": {"content": "", "thinking": "hm"}}
    provider.queue(lines(thought, {"error": "runner stopped"}), lines(thought), said("half", "length"))
    *pieces, reply = [piece async for piece in model.stream(Request("Be brief.", "A button"), Meter())]
    assert [type(piece) for piece in pieces] == [Thought, Retrying, Thought, Retrying, Text]
    assert (reply.text, reply.cut_off, reply.usage.requests, reply.usage.tokens) == ("half", True, 3, 22)
    assert reply.usage.estimated_tokens == 12  # of the two that broke before their counts came
    seen = provider.requests[-1]
    assert (seen.path, seen.key, seen.system, seen.user) == ("/api/chat", KEY, "Be brief.", "A button")


async def test_the_context_grows_to_hold_the_prompt_and_stays(provider, model):
    provider.respond = lambda *_: said("ok")
    for size in (100, 60_000, 100):
        await complete(model, Request("", "x" * size), Meter())
    assert [seen.body["options"] for seen in provider.requests] == [{"num_ctx": n} for n in (16384, 32768, 32768)]
    assert not any(seen.body["truncate"] or seen.body["shift"] for seen in provider.requests)


async def test_an_image_goes_only_to_a_model_that_sees(provider, model):
    provider.queue(lines({"capabilities": ["vision"]}), said("A cat."), lines({"capabilities": ["completion"]}))
    await complete(model, PICTURE, Meter())
    assert provider.requests[1].body["messages"][0]["images"] == ["iVBORw=="]
    with pytest.raises(ProviderError, match="a model that reads images"):
        await complete(model, PICTURE, Meter())


async def test_a_missing_model_is_to_be_pulled(provider, model):
    provider.queue(lines({"error": "model 'scripted' not found"}, status=404))
    with pytest.raises(ProviderError, match="ollama pull scripted"):
        await complete(model, Request("", "Hello"), Meter())


@pytest.mark.parametrize("page", [Raw(b"No", 404), Raw(b"<html>", content_type="text/html"), lines({"data": []})])
async def test_a_gateway_without_that_api_gets_chat_completions(provider, connect, page):
    provider.pages["/api/version"] = page
    provider.queue("ok")
    assert (await complete(connect(provider.env("ollama")), Request("", "Hello"), Meter())).text == "ok"
    assert [seen.path for seen in provider.requests] == ["/v1/chat/completions"]


@pytest.fixture
def live(tmp_path):
    """The settings for a small model in an Ollama of the test's own, whose default context is 256 tokens."""
    if not shutil.which("ollama"):
        pytest.skip("Ollama is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
    weights = model_file("HuggingFaceTB/SmolLM2-135M-Instruct", lambda *_: None)
    (tmp_path / "Modelfile").write_text(f'FROM "{weights}"\nPARAMETER num_ctx 256\nPARAMETER num_thread 1\n')
    with subprocess.Popen(["ollama", "serve"], env=env) as server:
        try:
            while subprocess.run(["ollama", "create", "small"], env=env, cwd=tmp_path).returncode:
                assert server.poll() is None
                time.sleep(0.2)
            yield {"GRIDWEAVE_MODEL": "ollama:small", "GRIDWEAVE_BASE_URL": f"http://{host}"}
        finally:
            server.terminate()


@pytest.mark.slow
async def test_a_real_ollama_drops_nothing_unsaid(live, connect):
    model = connect(live)
    reply = await complete(model, Request("Go on.", "river stone " * 200, temperature=0, max_tokens=3), Meter())
    assert (reply.usage.input_tokens > 400, reply.usage.output_tokens, reply.cut_off) == (True, 3, True)
    for asked, request, cause in (
        (model, Request("", "river stone " * 5000), "too long"),
        (model, PICTURE, "a model that reads images"),
        (connect(live, model="ollama:absent"), Request("", "Hello"), "ollama pull absent"),
    ):
        with pytest.raises(ProviderError, match=cause):
            await complete(asked, request, Meter())


async def test_a_busy_gateway_is_not_taken_for_one_without_that_api(provider, connect):
    provider.pages["/api/version"] = Raw(b"Busy", 503, "text/plain")
    with pytest.raises(ProviderError, match="503"):
        await complete(connect(provider.env("ollama")), Request("", "Hello"), Meter())
    assert provider.requests == []
