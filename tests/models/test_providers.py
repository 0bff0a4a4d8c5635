"""Where providers differ, each through its real SDK."""

import base64
import json
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from gridweave.models import retrying
from gridweave.models.protocol import Meter, Request, Retrying, Text, Thought, complete
from gridweave.models.providers import PROVIDERS
from tests.models.calls import ASK, WITH_IMAGE, error_of, pieces_of
from tests.support.provider import KEY, Fail, Raw, Say

RESPONSES_ONLY = Fail(404, "This model is only supported in v1/responses and not in v1/chat/completions.")


def events(*objects):
    return Raw("".join(f"data: {json.dumps(each)}\n\n" for each in objects).encode())


def to_be_continued(text, token):
    candidate = {"content": {"parts": [{"text": text}]}, "finishReason": "CONTINUATION"}
    candidate["continuationToken"] = base64.b64encode(token).decode()
    return events({"candidates": [candidate], "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 5}})


async def test_geminis_reply_is_continued_and_each_part_counted(provider, connect):
    provider.queue(to_be_continued("a", b"one"), to_be_continued("b", b"two"), Say("c", usage=(10, 5)))
    reply = await complete(connect(provider.env("gemini")), ASK, Meter())
    assert (reply.text, reply.cut_off, reply.usage.requests, reply.usage.tokens) == ("abc", False, 3, 45)
    assert [base64.b64decode(each.body.get("continuationToken", "")) for each in provider.requests] == [
        b"",
        b"one",
        b"two",
    ]


@pytest.mark.parametrize(("limit", "requests"), [("", 8), (10, 2)])
async def test_continuing_has_an_end(provider, connect, limit, requests):
    provider.respond = lambda *_: to_be_continued("a", b"more")
    reply = await complete(connect(provider.env("gemini"), max_tokens=limit), ASK, Meter())
    assert (reply.cut_off, reply.usage.requests) == (True, requests)


async def test_a_model_that_keeps_saying_nothing_fails_that_call_alone(provider, connect):
    provider.respond = lambda *_: Say()
    error = await error_of(connect(provider.env("gemini")))
    assert ("empty reply" in str(error), error.fatal, len(provider.requests)) == (True, False, 3)


async def test_the_words_of_a_moderated_task_are_not_taken_for_the_cause(provider, connect):
    error = {"message": "Flagged.", "metadata": {"flagged_input": 'A "credit balance" card with an API key field'}}
    provider.queue(Raw(json.dumps({"error": error}).encode(), 403, "application/json"))
    error = await error_of(connect(provider.env("openrouter")))
    assert "refused" in str(error) and not error.fatal


async def test_a_rejection_is_fatal_only_from_a_model_that_has_never_answered(provider, connect):
    provider.queue(Fail(400), "ok", Fail(400))
    model = connect(provider.env())
    assert (await error_of(model)).fatal
    await pieces_of(model)
    assert not (await error_of(model)).fatal


@pytest.mark.parametrize(
    "complaint",
    [
        Fail(400, "max_tokens must be at most 8192"),
        Fail(400, "The maximum context length is 8500 tokens, and you requested 33000."),
        Fail(402, "This request requires more credits, or fewer max_tokens."),
        Fail(413, "Request too large on tokens per minute (TPM): Limit 9000, Requested 33000"),
    ],
)
@pytest.mark.parametrize("name", ["openai", "anthropic"])
async def test_a_long_reply_is_allowed_for_as_far_as_the_host_has_room(provider, connect, name, complaint):
    provider.queue(complaint, complaint, "one", "two")
    model = connect(provider.env(name))
    assert [(await pieces_of(model))[0] for _ in range(2)] == [Text("one"), Text("two")]
    assert [seen.body["max_tokens"] for seen in provider.requests] == [32_768, 16_384, 8192, 8192]


async def test_a_prompt_that_is_too_long_lowers_no_later_allowance(provider, connect):
    provider.queue(*[Fail(400, "The prompt is too long: 210000 tokens")] * 4, "ok")
    model = connect(provider.env())
    assert "too long" in str(await error_of(model))
    await pieces_of(model)
    assert [seen.body.get("max_tokens") for seen in provider.requests] == [32_768, 16_384, 8192, None, 32_768]


async def test_the_users_own_limit_is_never_changed(provider, connect):
    provider.queue(Fail(400, "'max_tokens' or 'max_completion_tokens' is too large: 50000"))
    assert "GRIDWEAVE_MAX_TOKENS" in str(await error_of(connect(provider.env(), max_tokens=50_000)))
    assert len(provider.requests) == 1


@pytest.mark.parametrize(("name", "seconds"), [("openai", 900), ("anthropic", 900), ("gemini", 60)])
async def test_silent_thinking_is_waited_for_until_the_answer_begins(provider, connect, monkeypatch, name, seconds):
    waits, next_piece = [], retrying._next_piece
    monkeypatch.setattr(retrying, "_next_piece", lambda *given: waits.append(given[1]) or next_piece(*given))
    provider.queue(Say("ok", thinking="hm"))
    await pieces_of(connect(provider.env(name)))
    assert waits == [max(seconds, 180), seconds, 60]


@pytest.mark.parametrize(
    ("name", "sent", "complaint"),
    [
        ("gemini", '"thinking_level": "LOW"', "Thinking level is not supported for this model."),
        ("openai", '"reasoning_effort": "low"', "Unrecognized request argument supplied: reasoning_effort"),
        ("openrouter", '"reasoning": {"effort": "low"}', "reasoning.effort is not supported"),
        ("anthropic", '"output_config": {"effort": "low"}', "This model does not support the effort parameter."),
    ],
)
async def test_one_setting_is_each_providers_effort(provider, connect, name, sent, complaint):
    provider.queue(Fail(400, complaint), "ok")
    await pieces_of(connect(provider.env(name), reasoning_effort="Low"))
    assert [sent in json.dumps(seen.body) for seen in provider.requests] == [True, False]
    assert name != "gemini" or "include_thoughts" in json.dumps(provider.requests[1].body)


async def test_azure(provider, connect):
    provider.queue(
        Fail(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."), "ok"
    )
    path = "/openai/deployments/mine/chat/completions?api-version=2026-05-01-preview"
    model = connect(provider.env(), base_url=provider.url + path, max_tokens=500)
    await pieces_of(model)
    seen = provider.requests[1]
    assert (seen.path, seen.headers["api-key"], seen.body["max_completion_tokens"]) == (path, KEY, 500)
    assert "max_tokens" not in seen.body
    provider.queue(Fail(400, "OperationNotSupported"), "ok")
    await pieces_of(model)
    assert provider.requests[3].path == "/openai/responses?api-version=2026-05-01-preview"


async def test_a_model_of_the_responses_api_alone(provider, connect):
    unverified = Fail(400, "Your organization must be verified to generate reasoning summaries.")
    provider.queue(RESPONSES_ONLY, Say("ok", thinking="hm", usage=(7, 3)), unverified, Say("half", finish="length"))
    model = connect(provider.env(), reasoning_effort="high")
    reply = await complete(model, WITH_IMAGE, Meter())
    assert (reply.text, reply.thinking, reply.usage.tokens) == ("ok", "hm", 10)
    seen = provider.requests[1]
    assert (seen.path, seen.key, seen.system, seen.user, seen.has_image) == (
        "/v1/responses",
        KEY,
        ASK.system,
        ASK.user,
        True,
    )
    assert seen.body["store"] is False
    assert (await complete(model, ASK, Meter())).cut_off
    assert provider.requests[3].body["reasoning"] == {"effort": "high"}


@pytest.mark.parametrize(
    "fault", [Say("half", error=500), Say("half", finish=None), events({"type": "error", "message": "Busy."})]
)
async def test_faults_of_the_responses_api(provider, connect, fault):
    provider.queue(RESPONSES_ONLY, fault, "whole", Say(finish="refused"))
    model = connect(provider.env())
    assert (await complete(model, ASK, Meter())).text == "whole"
    assert "refused" in str(await error_of(model))


async def test_mistrals_lists_of_thinking_and_text(provider, connect):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "hm"}]}
    contents = [[thinking], [{"type": "thinking", "thinking": []}, {"type": "text", "text": "a"}], "b"]
    provider.queue(events(*({"choices": [{"delta": {"content": each}, "finish_reason": "stop"}]} for each in contents)))
    assert (await pieces_of(connect(provider.env())))[:-1] == [Thought("hm"), Text("a"), Text("b")]


async def test_anthropic_thinks_in_the_form_that_the_model_takes_and_caches_the_prompt(provider, connect):
    provider.queue(Fail(400, "adaptive thinking is not supported on this model"), "one", "two")
    model = connect(provider.env("anthropic"))
    await pieces_of(model, replace(ASK, temperature=1))
    await pieces_of(model, Request("", "A button", max_tokens=1000))
    newer, older, short = (seen.body for seen in provider.requests)
    assert newer["thinking"] == {"type": "adaptive", "display": "summarized"}
    assert older["thinking"] == {"type": "enabled", "budget_tokens": 4096}
    assert newer["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert not {"thinking", "system"} & short.keys() and "temperature" not in newer
    assert provider.requests[0].path == "/v1/messages" and "anthropic-version" in provider.requests[0].headers


async def test_vertex_with_a_key(provider, connect, monkeypatch):
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "ambient")
    provider.queue(Say("ok", thinking="hm"))
    reply = await complete(connect(provider.env("vertex")), WITH_IMAGE, Meter())
    [seen] = provider.requests
    assert seen.path == "/v1/publishers/google/models/scripted:streamGenerateContent?alt=sse"
    assert (reply.text, reply.thinking, seen.key, seen.has_image) == ("ok", "hm", KEY, True)


@pytest.fixture
def on_vertex(provider, connect, monkeypatch, tmp_path):
    """Vertex and Google's token service are both the loopback server."""
    monkeypatch.setitem(PROVIDERS, "vertex", replace(PROVIDERS["vertex"], address=f"{provider.url}/v1"))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "account.json"))
    return connect({"GOOGLE_CLOUD_PROJECT": "mine"}, model="vertex:scripted")


async def test_vertex_with_a_login(provider, on_vertex, tmp_path):
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "project_id": "mine", "client_email": "me@mine.invalid"}
    account |= {"private_key": pem.decode(), "token_uri": f"{provider.url}/token"}
    (tmp_path / "account.json").write_text(json.dumps(account))
    provider.respond = lambda *_: "ok"
    for token, seconds in (("expiring", 1), ("fresh", 3600), ("needless", 3600)):
        body = json.dumps({"access_token": token, "expires_in": seconds}).encode()
        provider.pages["/token"] = Raw(body, content_type="application/json")
        assert not any(isinstance(piece, Retrying) for piece in await pieces_of(on_vertex))
    assert [seen.key for seen in provider.requests] == ["expiring", "fresh", "fresh"]
    assert provider.requests[0].path.startswith("/v1/projects/mine/locations/global/publishers/google/models/scripted:")


async def test_vertex_without_a_login_says_how_to_get_one(provider, on_vertex):
    error = await error_of(on_vertex)
    assert "gcloud auth application-default login" in str(error)
    assert error.fatal and not provider.requests


async def test_ollama_at_its_own_variable_with_an_effort(provider, connect):
    provider.pages["/api/version"] = Raw(b'{"version": "0.24.0"}', content_type="application/json")
    said = Raw(b'{"message": {"content": "ok"}, "done_reason": "stop"}\n', content_type="application/x-ndjson")
    provider.queue(Fail(400, '"scripted" does not support thinking'), said)
    model = connect({"OLLAMA_HOST": provider.url.removeprefix("http://")}, model="ollama:a", reasoning_effort="low")
    assert (await complete(model, ASK, Meter())).text == "ok"
    assert [seen.body.get("think") for seen in provider.requests] == ["low", None]
