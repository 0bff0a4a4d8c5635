"""Ollama, through its own API.

Its chat-completions API has no way to ask for a context of some size. It drops the start of a prompt that does not
fit, often at 4,096 tokens, and says nothing.
"""

import asyncio
from contextlib import suppress
from typing import Any

import httpx2
from pydantic import BaseModel

from gridweave.models import http
from gridweave.models.endpoints import Endpoint
from gridweave.models.error_bodies import from_error
from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Request, Text, Thought
from gridweave.models.wire import Call, Wire

_BYTES_PER_TOKEN = 3  # less than in prose or code
_REPLY_TOKENS = 8192
_BUSY = (429, 502, 503, 504)


class _Message(BaseModel):
    content: str = ""
    thinking: str = ""


class _Line(BaseModel):
    message: _Message = _Message()
    done_reason: str | None = None
    prompt_eval_count: int = 0
    eval_count: int = 0
    error: str | None = None


class OllamaWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._api = f"{endpoint.address.url.removesuffix('/v1')}/api"
        self._http = http.open_client(endpoint.address, http.bearer(endpoint.key))
        self._has_api = False
        self._gateway: Wire | None = None
        self._choosing = asyncio.Lock()
        self._context_tokens = 4096

    async def send(self, request: Request, call: Call) -> None:
        with http.exchange(call):
            await self._choose_api(call)
            if self._gateway:
                return await self._gateway.send(request, call)
            if request.images:
                await self._require_vision()
            return await self._read(request, call)

    async def close(self) -> None:
        await self._http.aclose()
        if self._gateway:
            await self._gateway.close()

    async def _choose_api(self, call: Call) -> None:
        """A gateway in front of Ollama may pass on chat completions alone."""
        async with self._choosing:
            if self._has_api or self._gateway:
                return
            with suppress(CallError, ValueError):
                self._has_api = "version" in (await self._http.get(f"{self._api}/version")).json()
            if call.status in _BUSY:
                raise CallError(Cause.PASSING, f"HTTP {call.status}")
            if not self._has_api:
                self._gateway = await asyncio.to_thread(_open_chat, self._endpoint)

    async def _require_vision(self) -> None:
        """Ollama would answer as if there had been no image."""
        shown = await self._http.post(f"{self._api}/show", json={"model": self._endpoint.model})
        if shown.is_success and "vision" not in shown.json().get("capabilities", ["vision"]):
            raise CallError(Cause.IMAGE, "it reads text only")

    async def _read(self, request: Request, call: Call) -> None:
        finish = None
        async with self._http.stream("POST", f"{self._api}/chat", json=self._body(request, call)) as response:
            if response.is_error:
                raise from_error(response.status_code, await _error_of(response), request, call)
            async for text in response.aiter_lines():
                await asyncio.sleep(0)  # A backlog of lines must not keep other tasks waiting.
                line = _Line.model_validate_json(text)
                if line.error:
                    raise from_error(None, line.error, request, call)
                call.emit(Thought, line.message.thinking)
                call.emit(Text, line.message.content)
                call.input_tokens, call.output_tokens = line.prompt_eval_count, line.eval_count
                finish = line.done_reason
        call.cut_off = finish == "length"
        if finish not in ("stop", "length"):
            raise CallError.unfinished(finish)

    def _body(self, request: Request, call: Call) -> dict[str, Any]:
        prompt_tokens = len(f"{request.system}{request.user}".encode()) // _BYTES_PER_TOKEN
        # Ollama loads the model again for each new size, so the size moves in large steps, and never down.
        while self._context_tokens < prompt_tokens + (request.max_tokens or _REPLY_TOKENS):
            self._context_tokens *= 2
        images = [each.base64 for each in request.images]
        user = {"role": "user", "content": request.user, "images": images}
        options = {
            "num_ctx": self._context_tokens,
            "num_predict": request.max_tokens,
            "temperature": request.temperature,
        }
        effort = self._endpoint.effort
        return {
            **({"think": effort} if effort and call.may_use("think") else {}),
            "model": self._endpoint.model,
            "messages": [{"role": "system", "content": request.system}, user] if request.system else [user],
            "options": {name: value for name, value in options.items() if value is not None},
            # Past the model's own limit, a prompt is then refused and a reply cut off.
            "truncate": False,
            "shift": False,
        }


def _open_chat(endpoint: Endpoint) -> Wire:
    from gridweave.models.chat import ChatWire

    return ChatWire(endpoint)


async def _error_of(response: httpx2.Response) -> object:
    await response.aread()
    try:
        return response.json()
    except ValueError:
        return response.text
