"""OpenAI's Responses API, for the models that chat completions do not serve."""

import asyncio
import re
from typing import Any

import openai

from gridweave.models.endpoints import Endpoint
from gridweave.models.error_bodies import from_error
from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.wire import Call


class Responses:
    def __init__(self, client: openai.AsyncOpenAI, endpoint: Endpoint) -> None:
        # Azure serves it beside the deployments, not under one.
        base_url = re.sub(r"(?<=/openai)/deployments/[^/]+$", "", endpoint.address.url)
        self._responses = client.with_options(base_url=base_url).responses
        self._endpoint = endpoint

    async def read(self, request: Request, call: Call) -> None:
        last, refusal = None, ""
        stream = await self._responses.create(stream=True, **self._arguments(request, call))
        async with stream:
            async for event in stream:
                await asyncio.sleep(0)  # A backlog of events must not keep other tasks waiting.
                match event.type:
                    case "response.output_text.delta":
                        call.emit(Text, event.delta)
                    case "response.reasoning_summary_text.delta" | "response.reasoning_text.delta":
                        call.emit(Thought, event.delta)
                    case "response.refusal.delta":
                        refusal += event.delta
                    case "response.completed" | "response.incomplete" | "response.failed":
                        last = event.response
                    case "error":
                        raise from_error(None, event.to_dict(warnings=False), request, call)
        if not last:
            raise CallError.unfinished(None)
        if last.usage:
            call.input_tokens, call.output_tokens = last.usage.input_tokens or 0, last.usage.output_tokens or 0
        if last.error:
            raise from_error(None, last.error.to_dict(warnings=False), request, call)
        reason = last.incomplete_details and last.incomplete_details.reason
        if refusal or reason == "content_filter":
            raise CallError(Cause.REFUSAL, refusal or "content_filter")
        call.cut_off = reason == "max_output_tokens"
        if last.status != "completed" and not call.cut_off:
            raise CallError.unfinished(reason or last.status)

    def _arguments(self, request: Request, call: Call) -> dict[str, Any]:
        content = [{"type": "input_image", "image_url": each.data_url, "detail": "auto"} for each in request.images]
        content.append({"type": "input_text", "text": request.user})
        # By default OpenAI would keep the exchange.
        options = {"model": self._endpoint.model, "input": [{"role": "user", "content": content}], "store": False}
        reasoning = {"summary": "auto"} if call.may_use("summary", "summar") else {}
        if self._endpoint.effort and call.may_use("effort"):
            reasoning["effort"] = self._endpoint.effort
        optional = {"instructions": request.system, "max_output_tokens": request.max_tokens, "reasoning": reasoning}
        if request.temperature is not None and call.may_use("temperature"):
            options["temperature"] = request.temperature
        return options | {name: value for name, value in optional.items() if value}
