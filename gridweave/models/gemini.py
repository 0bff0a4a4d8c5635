"""Gemini, at its own API or on Vertex, through the google-genai SDK."""

import asyncio
import re
import ssl

from google import genai
from google.genai import errors, types
from google.genai.client import DebugConfig

from gridweave.models import http
from gridweave.models.endpoints import GOOGLE_LOGIN, Endpoint
from gridweave.models.error_bodies import from_error
from gridweave.models.failures import CallError, Cause
from gridweave.models.google_login import GoogleLogin
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.wire import Call, Wire

_CUT_OFF = ("MAX_TOKENS", "CONTINUATION")
_MOST_PARTS = 8
_REFUSED = re.compile(r"SAFETY|PROHIBITED|BLOCKLIST|SPII|LANGUAGE|ESCALATION|PUP_LIMITED|MODEL_ARMOR")


class GeminiWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._login = GoogleLogin() if endpoint.key is GOOGLE_LOGIN else None
        self._credentials = {"x-goog-api-key": endpoint.key.value} if endpoint.key and not self._login else {}
        self._http = http.open_client(endpoint.address, self._credentials)
        on_vertex = endpoint.provider == "vertex"
        # v1beta unless the address names a version: the `-latest` aliases exist only there.
        base_url, version, *_ = *re.split(r"(?<!/)/(v\d\w*)$", endpoint.address.url), "v1beta"
        # The SDK makes clients of its own, which go unused. This spares them certificates and proxies.
        unused = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False}
        self._client = genai.Client(
            api_key=http.PLACEHOLDER_KEY,
            vertexai=on_vertex,
            debug_config=DebugConfig(client_mode=None),
            http_options=types.HttpOptions(
                base_url=endpoint.address.url if on_vertex else base_url,
                base_url_resource_scope=types.ResourceScope.COLLECTION if on_vertex else None,
                api_version=version,
                httpx_async_client=self._http,
                client_args=unused,
            ),
        )
        self._models = self._client.aio.models

    async def send(self, request: Request, call: Call) -> None:
        if self._login:
            self._credentials.update(await asyncio.to_thread(self._login.headers))
        with http.exchange(call):
            try:
                await self._read(request, call)
            except errors.APIError as error:
                raise from_error(error.code, error.details, request, call) from None

    async def close(self) -> None:
        self._client.close()
        await self._http.aclose()

    async def _read(self, request: Request, call: Call) -> None:
        token = None
        for _ in range(_MOST_PARTS):
            finish, token = await self._read_part(request, call, token)
            is_spent = request.max_tokens and call.output_tokens >= request.max_tokens
            if finish != "CONTINUATION" or not token or is_spent:
                break
        if _REFUSED.search(finish or ""):
            raise CallError(Cause.REFUSAL, f"blocked for {finish}")
        if finish == "RECITATION":
            raise CallError(Cause.RECITATION, finish)
        call.cut_off = finish in _CUT_OFF
        if finish != "STOP" and not call.cut_off:
            raise CallError.unfinished(finish)

    async def _read_part(self, request: Request, call: Call, token: bytes | None) -> tuple[str | None, bytes | None]:
        """One request. Gives its finish reason, and the token with which the reply can be continued."""
        call.expect_another_request()
        parts = [types.Part.from_bytes(data=each.data, mime_type=each.media_type) for each in request.images]
        parts.append(types.Part(text=request.user))
        stream = await self._models.generate_content_stream(
            model=self._endpoint.model,
            contents=types.Content(role="user", parts=parts),
            config=self._config(request, call, token),
        )
        finish = token = None
        read_before, written_before = call.input_tokens, call.output_tokens
        async for chunk in stream:
            await asyncio.sleep(0)  # A backlog of chunks must not keep other tasks waiting.
            if usage := chunk.usage_metadata:
                written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
                call.input_tokens = max(call.input_tokens, read_before + (usage.prompt_token_count or 0))
                call.output_tokens = max(call.output_tokens, written_before + written)
            if chunk.prompt_feedback and chunk.prompt_feedback.block_reason:
                raise CallError(Cause.REFUSAL, f"blocked for {chunk.prompt_feedback.block_reason.value}")
            for candidate in (chunk.candidates or [])[:1]:
                for part in (candidate.content and candidate.content.parts) or []:
                    call.emit(Thought if part.thought else Text, part.text)
                finish = candidate.finish_reason.value if candidate.finish_reason else finish
                token = candidate.continuation_token or token
        return finish, token

    def _config(self, request: Request, call: Call, token: bytes | None) -> types.GenerateContentConfig:
        effort, thinking = self._endpoint.effort, None
        level = types.ThinkingLevel(effort.upper()) if effort and call.may_use("level", "thinking.?level") else None
        if call.may_use("thinking", "thinking(?!.?level)"):
            thinking = types.ThinkingConfig(include_thoughts=True, thinking_level=level)
        temperature = request.temperature
        return types.GenerateContentConfig(
            system_instruction=request.system or None,
            max_output_tokens=request.max_tokens,
            temperature=temperature if temperature is not None and call.may_use("temperature") else None,
            thinking_config=thinking,
            continuation_token=token,
            # Either would let the SDK send requests of its own accord, which nothing would count.
            automatic_continuation=False,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
