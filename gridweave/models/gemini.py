"""Gemini, through the google-genai SDK."""

import asyncio
import re
import ssl

from google import genai
from google.genai import errors, types
from google.genai.client import DebugConfig

from gridweave.models import http
from gridweave.models.endpoints import Endpoint
from gridweave.models.failures import CallError, Cause, from_error
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.wire import Call, Wire

_CUT_OFF = ("MAX_TOKENS", "CONTINUATION")
_REFUSED = re.compile(r"SAFETY|PROHIBITED|BLOCKLIST|SPII|LANGUAGE|ESCALATION|PUP_LIMITED|MODEL_ARMOR")


class GeminiWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._model = endpoint.model
        self._http = http.open_client(endpoint.address, {"x-goog-api-key": endpoint.key.value} if endpoint.key else {})
        # v1beta unless the address names a version: the `-latest` aliases exist only there.
        base_url, version, *_ = *re.split(r"(?<!/)/(v\d\w*)$", endpoint.address.url), "v1beta"
        self._client = genai.Client(
            api_key=http.PLACEHOLDER_KEY,
            vertexai=False,
            debug_config=DebugConfig(client_mode=None),
            http_options=types.HttpOptions(
                base_url=base_url,
                api_version=version,
                httpx_async_client=self._http,
                # The SDK makes clients of its own, which go unused. This spares them loading certificates.
                client_args={"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)},
            ),
        )
        self._models = self._client.aio.models

    async def send(self, request: Request, call: Call) -> None:
        with http.exchange(call):
            try:
                await self._read(request, call)
            except errors.APIError as error:
                raise from_error(error.code, error.details, request, call) from None

    async def close(self) -> None:
        self._client.close()
        await self._http.aclose()

    async def _read(self, request: Request, call: Call) -> None:
        parts = [types.Part(text=request.user)]
        if request.image:
            parts.append(types.Part.from_bytes(data=request.image.data, mime_type=request.image.media_type))
        finish = blocked = None
        async for chunk in await self._models.generate_content_stream(
            model=self._model, contents=types.Content(role="user", parts=parts), config=_config(request, call)
        ):
            await asyncio.sleep(0)  # A backlog of chunks must not keep other tasks waiting.
            if usage := chunk.usage_metadata:
                call.input_tokens = usage.prompt_token_count or call.input_tokens
                written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
                call.output_tokens = written or call.output_tokens
            if chunk.prompt_feedback and chunk.prompt_feedback.block_reason:
                blocked = chunk.prompt_feedback.block_reason.value
            for candidate in (chunk.candidates or [])[:1]:
                for part in (candidate.content and candidate.content.parts) or []:
                    call.emit(Thought if part.thought else Text, part.text)
                finish = candidate.finish_reason.value if candidate.finish_reason else finish

        if blocked or _REFUSED.search(finish or ""):
            raise CallError(Cause.REFUSAL, f"blocked for {blocked or finish}")
        if finish == "RECITATION":
            raise CallError(Cause.RECITATION, finish)
        call.cut_off = finish in _CUT_OFF
        if finish != "STOP" and not call.cut_off:
            raise CallError.unfinished(finish)


def _config(request: Request, call: Call) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=request.system or None,
        max_output_tokens=request.max_tokens,
        temperature=request.temperature if request.temperature is not None and call.may_use("temperature") else None,
        thinking_config=types.ThinkingConfig(include_thoughts=True) if call.may_use("thinking") else None,
        # Either would let the SDK send requests of its own accord.
        automatic_continuation=False,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
