"""Anthropic, through its own SDK."""

import asyncio
import json
from typing import Any

import anthropic
from anthropic.types import MessageDeltaUsage, Usage

from gridweave.models import http
from gridweave.models.endpoints import Endpoint
from gridweave.models.error_bodies import from_error
from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.wire import Call, Wire

_CUT_OFF = ("max_tokens", "model_context_window_exceeded")
_LEAST_MAX_TOKENS = 4096  # which every model takes, and the API has no default
_THINKING_BUDGETS = {"low": 1024, "medium": 4096, None: 4096, "high": 16_384}


class AnthropicWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = anthropic.AsyncAnthropic(
            base_url=endpoint.address.url.removesuffix("/v1"),
            api_key=http.PLACEHOLDER_KEY,
            max_retries=0,
            open_telemetry=False,
            http_client=http.open_client(endpoint.address, {"x-api-key": endpoint.key.value} if endpoint.key else {}),
        )
        self._messages = self._client.messages  # a slow import, so not left to the event loop
        self._endpoint = endpoint

    async def send(self, request: Request, call: Call) -> None:
        with http.exchange(call):
            try:
                await self._read(request, call)
            except anthropic.APIStatusError as error:
                raise from_error(call.status, error.body, request, call) from None

    async def close(self) -> None:
        await self._client.close()

    async def _read(self, request: Request, call: Call) -> None:
        finish = None
        stream = await self._messages.create(stream=True, **self._arguments(request, call))
        async with stream:
            if http.is_json(stream.response):  # a gateway's error, in which the SDK would find no events
                raise from_error(None, json.loads(await stream.response.aread()), request, call)
            async for event in stream:
                await asyncio.sleep(0)  # A backlog of events must not keep other tasks waiting.
                if event.type == "message_start":
                    call.input_tokens = _input_tokens(event.message.usage)
                elif event.type == "content_block_delta" and event.delta.type == "thinking_delta":
                    call.emit(Thought, event.delta.thinking)
                elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                    call.emit(Text, event.delta.text)
                elif event.type == "message_delta":
                    finish = event.delta.stop_reason or finish
                    call.input_tokens = max(call.input_tokens, _input_tokens(event.usage))
                    call.output_tokens = event.usage.output_tokens or 0
        if finish == "refusal":
            raise CallError(Cause.REFUSAL, finish)
        call.cut_off = finish in _CUT_OFF
        if finish != "end_turn" and not call.cut_off:
            raise CallError.unfinished(finish)

    def _arguments(self, request: Request, call: Call) -> dict[str, Any]:
        """No temperature, which the API no longer has."""
        content: list[dict[str, object]] = [{"type": "text", "text": request.user}]
        for image in reversed(request.images):
            source = {"type": "base64", "media_type": image.media_type, "data": image.base64}
            content.insert(0, {"type": "image", "source": source})
        most, effort = request.max_tokens or call.use_allowance() or _LEAST_MAX_TOKENS, self._endpoint.effort
        options: dict[str, Any] = {
            "model": self._endpoint.model,
            "max_tokens": most,
            "messages": [{"role": "user", "content": content}],
        }
        if request.system.strip():
            # Nothing is cached unless it is marked.
            options["system"] = [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}]
        # Newer models take only the first form, and older ones only the second.
        budget = min(_THINKING_BUDGETS[effort], most // 2)
        if call.may_use("adaptive", "adaptive|thinking"):
            options["thinking"] = {"type": "adaptive", "display": "summarized"}
        elif budget >= _THINKING_BUDGETS["low"] and call.may_use("thinking"):
            options["thinking"] = {"type": "enabled", "budget_tokens": budget}
        if effort and call.may_use("effort"):
            options["output_config"] = {"effort": effort}
        return options


def _input_tokens(usage: Usage | MessageDeltaUsage) -> int:
    counts = usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens
    return sum(count or 0 for count in counts)
