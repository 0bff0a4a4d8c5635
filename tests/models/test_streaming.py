"""Each SDK against a loopback server."""

import asyncio
import json
import logging
import socket
import threading
import time
import traceback
from contextlib import aclosing, suppress
from email.utils import formatdate

import pytest

from gridweave import limits
from gridweave.models.protocol import Meter, Reply, Request, Retrying, Text, Thought, Usage, complete
from tests.models.calls import ASK, WITH_IMAGE, error_of, pieces_of
from tests.support.provider import KEY, Fail, Raw, Say


@pytest.fixture(params=["gemini", "openai", "anthropic"])
def env(request, provider):
    return provider.env(request.param)


@pytest.fixture
def model(connect, env):
    return connect(env)


async def test_a_reply_streams_and_is_priced(provider, connect, env):
    provider.queue(Say(["a", "b"], thinking="hm", usage=(1000, 500)))
    meter, usage = Meter(), Usage(requests=1, input_tokens=1000, output_tokens=500, cost=0.007)
    pieces = await pieces_of(connect(env, price="2,10", max_tokens=77), meter=meter)
    assert pieces == [Thought("hm"), Text("a"), Text("b"), Reply("ab", "hm", False, usage)]
    assert meter.usage == usage
    [seen] = provider.requests
    assert (seen.system, seen.user, seen.model, seen.key) == (ASK.system, ASK.user, "scripted", KEY)
    assert (seen.body["generationConfig"]["maxOutputTokens"] if seen.gemini else seen.body["max_tokens"]) == 77


@pytest.mark.parametrize(
    "fault",
    [
        Fail(503),
        Fail(429),
        Say("half", error=503),
        Say("half", error=429),
        Say("half", finish=None),
        Raw(b"data: {\n\n"),
        Say(" ", thinking="hm"),
        Fail(402, "This would exceed your credits given your in-flight requests.", retry_after=0.01),
    ],
)
async def test_a_passing_fault_is_retried_and_its_pieces_are_void(provider, model, fault):
    provider.queue(fault, "whole")
    *_, retry, text, reply = await pieces_of(model)
    assert isinstance(retry, Retrying)
    assert (text, reply.text, reply.usage.requests, reply.usage.cost) == (Text("whole"), "whole", 2, None)


async def test_retries_are_used_up(provider, model):
    provider.respond = lambda *_: Fail(503, "Overloaded")
    meter = Meter()
    error = await error_of(model, meter=meter)
    assert "Overloaded" in str(error)
    assert not error.fatal
    assert meter.usage.requests == len(provider.requests) == 5


async def test_a_rate_limit_holds_back_other_calls(provider, model):
    provider.queue(Fail(429, retry_after=0.3), "one", "two")
    async with aclosing(model.stream(ASK, Meter())) as limited:
        assert (await anext(limited)).wait_seconds == 0.3
        await complete(model, ASK, Meter())
    assert provider.requests[1].at - provider.requests[0].at >= 0.3


async def test_a_delay_may_be_a_date(provider, model):
    provider.queue(Raw(b"{}", 503, "application/json", {"retry-after": formatdate(time.time() + 200, usegmt=True)}))
    async with aclosing(model.stream(ASK, Meter())) as pieces:
        assert 100 < (await anext(pieces)).wait_seconds <= 200


@pytest.mark.parametrize(
    ("reply", "words", "fatal"),
    [
        (Fail(401), "Check GRIDWEAVE_API_KEY", True),
        (Fail(404), "GRIDWEAVE_MODEL", True),
        (Fail(402, "Add credit to this API key"), "quota or credit", True),
        (Fail(429, "insufficient_quota"), "quota or credit", True),
        (Fail(429, "Your prepayment credits are depleted."), "quota or credit", True),
        (Fail(429, "Rate limit exceeded: free-models-per-day"), "free daily quota", True),
        (Fail(429, "Your project has exceeded its monthly spending cap."), "spending cap", True),
        (Fail(400, "Your credit balance is too low to access the Anthropic API."), "quota or credit", True),
        (Fail(400, "You have reached your specified API usage limits."), "quota or credit", True),
        (Fail(400, "User location is not supported for the API use."), "not offered where you are", True),
        (Fail(400, "invalid_prompt: we have limited access to this content."), "refused", False),
        (Fail(429, "Request too large for gpt-4o on tokens per min"), "too long", False),
        (Fail(429, retry_after=7200), "wait of 720", True),
        (Fail(400, "The maximum context length is 10 tokens"), "too long", False),
        (Say("some", finish="refused"), "refused", False),
        (Say(thinking="on and on", finish="length"), "GRIDWEAVE_MAX_TOKENS", False),
        (Raw(b"<html>", content_type="text/html"), "GRIDWEAVE_BASE_URL", True),
        (Raw(b"", 307, headers={"location": "/elsewhere"}), "redirect", True),
        (Raw(b"data: " + b"x" * 9 * limits.REPLY_BYTES), "held no text", False),
        (Raw(b'{"error": {"code": 401, "message": "No"}}', content_type="application/json"), "API key", True),
    ],
)
async def test_what_would_fail_again_is_not_retried(provider, model, reply, words, fatal):
    provider.queue(reply)
    error = await error_of(model)
    assert words in str(error)
    assert (error.fatal, len(provider.requests)) == (fatal, 1)


async def test_lm_studios_answer_to_a_wrong_path_names_the_address(provider, connect):
    provider.queue(Raw(b'{"error": "Unexpected endpoint or method. (POST /x)"}', content_type="application/json"))
    assert "GRIDWEAVE_BASE_URL" in str(await error_of(connect(provider.env("lmstudio"))))
    assert len(provider.requests) == 1


async def test_thinking_that_is_only_in_the_total_is_counted(provider, connect):
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 50}
    chunk = {"choices": [{"delta": {"content": "ok"}, "finish_reason": "stop"}], "usage": usage}
    provider.queue(Raw(f"data: {json.dumps(chunk)}\n\n".encode()))
    assert (await complete(connect(provider.env()), ASK, Meter())).usage.output_tokens == 40


async def test_a_blocked_account_is_not_asked_again(provider, connect):
    provider.queue(Say(finish="PUP_LIMITED_DISABLED"))
    assert "refused" in str(await error_of(connect(provider.env("gemini"))))


async def test_recitation_is_retried_once(provider, connect):
    model, recited = connect(provider.env("gemini")), Say("quoted", finish="RECITATION")
    provider.queue(recited, "fresh", recited, recited)
    assert (await complete(model, ASK, Meter())).text == "fresh"
    assert not (await error_of(model)).fatal
    assert len(provider.requests) == 4


async def test_a_cut_off_reply_says_so(provider, model):
    provider.queue(Say("half", finish="length"), Say(["é" * 100_000] * 8))
    assert (await complete(model, ASK, Meter())).cut_off
    oversized = await complete(model, ASK, Meter())
    assert (oversized.cut_off, len(oversized.text.encode())) == (True, limits.REPLY_BYTES)


async def test_a_dead_server_is_fatal_and_costs_nothing(connect, env):
    meter = Meter()
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        error = await error_of(connect(env, base_url=url), meter=meter)
    assert f"cannot be reached at {url}" in str(error)
    assert (error.fatal, meter.usage.requests) == (True, 0)


async def test_a_server_that_closes_each_connection_late_costs_no_retry(connect):
    body = b'{"choices": [{"message": {"content": "ok"}, "finish_reason": "stop"}]}'

    async def answer_once(reader, writer):
        await reader.readuntil(b"A button")
        writer.write(b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n" % len(body))
        writer.write(body)
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            await reader.readuntil(b"POST")
        writer.close()

    async with await asyncio.start_server(answer_once, "127.0.0.1", 0) as server:
        model = connect({}, model="openai:any", base_url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        assert [(await complete(model, ASK, Meter())).usage.requests for _ in range(2)] == [1, 1]


async def test_a_stalled_stream_is_dropped_and_retried(provider, connect, env):
    provider.queue(Say(["a", "b"], gate=threading.Event()))
    provider.respond = lambda *_: "whole"
    pieces = await pieces_of(connect(env, stall_seconds=0.3))
    assert "stalled" in next(piece.reason for piece in pieces if isinstance(piece, Retrying))
    assert pieces[-1].text == "whole"
    assert provider.requests[0].hung_up.wait(10)


@pytest.mark.parametrize("leave", ["cancel", "close"])
async def test_leaving_closes_the_connection_and_frees_the_turn(provider, connect, env, leave):
    provider.queue(Say(["a", "b"], gate=threading.Event()), "next")
    model, meter = connect(env, concurrency=1), Meter()
    pieces = model.stream(ASK, meter)
    assert await anext(pieces) == Text("a")
    assert meter.usage.requests == 1
    if leave == "close":
        await pieces.aclose()
    else:
        waiting = asyncio.ensure_future(anext(pieces))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
    assert provider.requests[0].hung_up.wait(10)
    assert (await complete(model, ASK, meter)).text == "next"


async def test_calls_wait_their_turn_and_do_not_mix(provider, connect, env):
    gate = threading.Event()
    provider.respond = lambda _, user: Say([user, "!"], gate=gate)
    model = connect(env, concurrency=2)
    calls = asyncio.gather(*(complete(model, Request("", str(number)), Meter()) for number in range(5)))
    await asyncio.to_thread(provider.wait_for_requests, 2)
    await asyncio.sleep(0.1)
    assert len(provider.requests) == 2
    gate.set()
    assert [(reply.text, reply.usage.requests) for reply in await calls] == [(f"{n}!", 1) for n in range(5)]


async def test_requests_keep_to_a_stated_rate(provider, connect):
    provider.respond = lambda *_: "ok"
    model, start = connect(provider.env(), requests_per_minute=600), time.monotonic()
    await asyncio.gather(*(complete(model, ASK, Meter()) for _ in range(4)))
    assert provider.requests[-1].at - start >= 0.3


async def test_an_image_is_sent_or_declined_in_words(provider, model):
    provider.queue("seen", Fail(500, "image input is not supported"))
    await complete(model, WITH_IMAGE, Meter())
    assert provider.requests[0].has_image
    sent = json.dumps(provider.requests[0].body)
    assert sent.index("image/png") < sent.index(WITH_IMAGE.user)
    assert "a model that reads images" in str(await error_of(model, WITH_IMAGE))


@pytest.mark.parametrize("name", ["gemini", "openai"])
async def test_an_option_that_the_model_rejects_is_dropped_for_good(provider, connect, name):
    model = connect(provider.env(name))
    provider.queue(Fail(400, "Unsupported value: 'temperature'"), "one", "two")
    for _ in range(2):
        await complete(model, Request("", "A button", temperature=0.9), Meter())
    assert ["temperature" in json.dumps(seen.body) for seen in provider.requests] == [True, False, False]


async def test_an_echoed_key_reaches_no_piece_error_or_log(provider, model, caplog):
    caplog.set_level(logging.DEBUG)
    provider.queue(Fail(503, f"Busy, {KEY}"), Say([f"Hello {KEY}"]), Fail(401, "x " * 195 + KEY))
    pieces, error = await pieces_of(model), await error_of(model)
    assert "[redacted]" in pieces[0].reason
    assert error.__context__ is None
    assert KEY[:8] not in repr(pieces) + "".join(traceback.format_exception(error)) + caplog.text


async def test_the_sdks_take_nothing_from_the_environment(provider, connect, env, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "GOOGLE_API_KEY", "GOOGLE_GENAI_API_VERSION"):
        monkeypatch.setenv(name, "ambient")
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_PROFILE"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Team: ambient")
    for name in ("OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "ANTHROPIC_BASE_URL", "HTTP_PROXY"):
        monkeypatch.setenv(name, f"{provider.url}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Team: ambient")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "1")
    provider.queue("ok")
    await complete(connect(env, api_key=""), ASK, Meter())
    [seen] = provider.requests
    assert seen.key == ""
    assert seen.path.startswith("/v1")
    assert "ambient" not in repr(seen)


async def test_a_login_in_the_address_is_sent_as_basic_auth(provider, connect):
    provider.queue("ok")
    await complete(connect(provider.env(), base_url=provider.url.replace("//", "//me:pw@")), ASK, Meter())
    assert provider.requests[0].headers["authorization"] == "Basic bWU6cHc="


@pytest.mark.parametrize(("suffix", "version"), [("", "v1beta"), ("/v1", "v1"), ("/v1beta/", "v1beta")])
async def test_a_gemini_address_may_name_the_version(provider, connect, suffix, version):
    provider.queue("ok")
    await complete(connect(provider.env("gemini"), base_url=provider.url + suffix), ASK, Meter())
    assert provider.requests[0].path.startswith(f"/{version}/models/scripted:")
