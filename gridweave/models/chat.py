"""Chat-completions servers, through the openai SDK."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletionChunk
from pydantic import AliasChoices, BaseModel, Field

from gridweave.models import http
from gridweave.models.endpoints import Endpoint
from gridweave.models.error_bodies import from_error
from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.providers import PROVIDERS
from gridweave.models.responses import Responses
from gridweave.models.wire import Call, Wire

_WHOLE = ("stop", "eos", "end_turn")
_CUT_OFF = ("length", "model_length")
_RESPONSES_ONLY = r"v1/responses|responses api|not a chat model|operationnotsupported"


class _Part(BaseModel):
    """Mistral's reasoning models send a list of these in place of text."""

    text: str | None = None
    thinking: "list[_Part] | None" = None


class _Delta(BaseModel):
    content: str | list[_Part] | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    delta: _Delta | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Counts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Timings(BaseModel):
    """llama.cpp's running counts, which are all there is of a reply that was stopped early."""

    cache_n: int = 0
    prompt_n: int = 0
    predicted_n: int = 0


class _Chunk(BaseModel):
    """The fields that matter here, of a streamed chunk or a whole completion. The SDK declares only some of them."""

    choices: list[_Choice] | None = None
    usage: _Counts | None = None
    timings: _Timings | None = None
    error: Any = None


class ChatWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.address.url,
            api_key=http.PLACEHOLDER_KEY,
            max_retries=0,
            http_client=http.open_client(endpoint.address, _credentials(endpoint)),
        )
        self._completions = self._client.chat.completions  # a slow import, so not left to the event loop
        self._responses: Responses | None = None
        self._endpoint = endpoint

    async def send(self, request: Request, call: Call) -> None:
        with http.exchange(call):
            try:
                if call.may_use("chat", _RESPONSES_ONLY):
                    return await self._read(request, call)
                self._responses = self._responses or await asyncio.to_thread(Responses, self._client, self._endpoint)
                await self._responses.read(request, call)
            except openai.APIConnectionError:
                raise
            except openai.APIError as error:
                if not call.cut_off:  # OpenRouter follows `length` with an error that says the same
                    raise from_error(call.status, error.body, request, call) from None

    async def close(self) -> None:
        await self._client.close()

    async def _read(self, request: Request, call: Call) -> None:
        finish, refusal = None, ""
        stream = await self._completions.create(stream=True, **self._arguments(request, call))
        async with stream:
            async for chunk in _chunks(stream):
                if chunk.error:
                    raise from_error(None, chunk.error, request, call)
                _count(chunk, call)
                for choice in (chunk.choices or [])[:1]:
                    if delta := choice.delta:
                        _emit(delta, call)
                        refusal += delta.refusal or ""
                    finish = choice.finish_reason or finish
                    call.cut_off = finish in _CUT_OFF
        if refusal or finish == "content_filter":
            raise CallError(Cause.REFUSAL, refusal or "content_filter")
        if finish not in _WHOLE and not call.cut_off:
            raise CallError.unfinished(finish)

    def _arguments(self, request: Request, call: Call) -> dict[str, Any]:
        options: dict[str, object] = {"model": self._endpoint.model, "messages": _messages(request)}
        if self._endpoint.is_local:
            options["extra_body"] = {"timings_per_token": True, "grammar": request.grammar or ""}
        if call.may_use("stream_options"):
            options["stream_options"] = {"include_usage": True}
        if request.temperature is not None and call.may_use("temperature"):
            options["temperature"] = request.temperature
        if (effort := self._endpoint.effort) and not self._endpoint.is_local and call.may_use("effort"):
            if self._endpoint.provider == "openrouter":
                options["extra_body"] = {"reasoning": {"effort": effort}}
            else:
                options["reasoning_effort"] = effort
        # OpenAI's own default is the model's limit. That of other hosts can be 2,048 tokens.
        at_openai = self._endpoint.address.url == PROVIDERS["openai"].address
        if most := request.max_tokens or (None if at_openai else call.use_allowance()):
            # OpenAI's reasoning models reject the old name, and some servers ignore the new one.
            takes_old_name = not at_openai and call.may_use("max_tokens", r"use \W*max_completion_tokens")
            options["max_tokens" if takes_old_name else "max_completion_tokens"] = most
        return options


def _credentials(endpoint: Endpoint) -> dict[str, str]:
    address, key = endpoint.address, endpoint.key
    at_azure = address.api_version or (urlsplit(address.url).hostname or "").endswith(".azure.com")
    return http.bearer(key) | ({"api-key": key.value} if key and at_azure else {})


def _messages(request: Request) -> list[dict[str, object]]:
    content: object = request.user
    if images := [{"type": "image_url", "image_url": {"url": each.data_url}} for each in request.images]:
        content = [*images, {"type": "text", "text": request.user}]
    user = {"role": "user", "content": content}
    return [{"role": "system", "content": request.system}, user] if request.system else [user]


async def _chunks(stream: openai.AsyncStream[ChatCompletionChunk]) -> AsyncIterator[_Chunk]:
    # The SDK finds no chunks in plain JSON, which some servers send for an error or in place of a stream.
    if http.is_json(stream.response):
        yield _Chunk.model_validate_json(await stream.response.aread())
    else:
        async for chunk in stream:
            await asyncio.sleep(0)  # A backlog of chunks must not keep other tasks waiting.
            yield _Chunk.model_validate(chunk, from_attributes=True)


def _emit(delta: _Delta, call: Call) -> None:
    call.emit(Thought, delta.reasoning or delta.reasoning_content)
    if not isinstance(delta.content, list):
        call.emit(Text, delta.content)
        return
    for part in delta.content:
        call.emit(Thought, "".join(each.text or "" for each in part.thinking or []))
        call.emit(Text, part.text)


def _count(chunk: _Chunk, call: Call) -> None:
    if usage := chunk.usage:
        call.input_tokens = usage.prompt_tokens or 0
        # Some servers count thinking in the total alone.
        call.output_tokens = max(usage.completion_tokens or 0, (usage.total_tokens or 0) - call.input_tokens)
    elif timings := chunk.timings:
        call.input_tokens, call.output_tokens = timings.cache_n + timings.prompt_n, timings.predicted_n
