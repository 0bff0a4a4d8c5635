"""The local model, as a chat-completions server that Gridweave starts, watches and replaces."""

import asyncio
import json
import os
import secrets
import sys
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from gridweave.errors import ProviderError
from gridweave.models.chat import ChatWire
from gridweave.models.endpoints import Address, Endpoint, Key
from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Preparing, Request
from gridweave.models.wire import Call, Wire

TEMPERATURE = 0.3
MAX_TOKENS = 1536
LEAST_CONTEXT_TOKENS = 8192
FEW_LINES_TOKENS = 320  # a small model that goes on past this has begun to copy out what it was shown
# Threads that spin for long between steps starve each other as soon as another program wants a core.
_SPIN_BRIEFLY = {"GOMP_SPINCOUNT": "3000"}


class LocalWire(Wire):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._server: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._progress: Preparing | None = None
        self._chat: ChatWire | None = None
        self._problem = ""

    async def prepare(self, request: Request) -> AsyncIterator[Preparing]:
        if request.images:
            raise CallError(Cause.IMAGE, "local models read text only")
        if not self._server or self._server.done():
            # The server outlives this call: a cancelled run does not throw away a download.
            self._settled = settled = asyncio.Event()
            self._server = asyncio.create_task(self._run_server())
            self._server.add_done_callback(lambda _: settled.set())
        while not self._settled.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._settled.wait()
            if self._progress:
                yield self._progress
        self._progress = None
        if not self._chat and self._server.done():
            if not self._server.cancelled():
                self._server.result()
            raise ProviderError(self._problem or f"{self._endpoint.name} was closed while it started.")

    async def send(self, request: Request, call: Call) -> None:
        temperature = TEMPERATURE if request.temperature is None else request.temperature
        most = request.max_tokens or (FEW_LINES_TOKENS if request.wants_few_lines else MAX_TOKENS)
        request = replace(request, temperature=temperature, max_tokens=most)
        if not self._chat:
            raise CallError(Cause.PASSING, "its process ended")
        await self._chat.send(request, call)

    async def close(self) -> None:
        if self._server:
            self._server.cancel()
            await asyncio.gather(self._server, return_exceptions=True)

    async def _run_server(self) -> None:
        """Lasts as long as the subprocess does."""
        self._problem, key = "", secrets.token_urlsafe(24)
        # An edit or a repair reads about as much code as it writes.
        context_tokens = max(LEAST_CONTEXT_TOKENS, 3 * (self._endpoint.max_tokens or 0))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "gridweave.models.local.server"),
            *(self._endpoint.model, str(self._endpoint.concurrency), str(context_tokens)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=_SPIN_BRIEFLY | os.environ,
            start_new_session=True,  # Ctrl-C is for the parent to handle
        )
        assert process.stdin and process.stdout and process.stderr
        last_words = asyncio.create_task(_last_lines(process.stderr))
        try:
            process.stdin.write(f"{key}\n".encode())
            async for line in process.stdout:
                await self._hear(json.loads(line), key)
        finally:
            chat, self._chat = self._chat, None
            if process.returncode is None and not process.stdout.at_eof():
                with suppress(ProcessLookupError):
                    process.kill()
            process.stdin.close()
            status, log = await process.wait(), await last_words
            if chat:
                await chat.close()
        self._problem = self._problem or (
            f"{self._endpoint.name} stopped while starting, with status {status} ({log or 'no message'}). "
            f"Check that there is memory enough, or set {self._endpoint.prefix}MODEL to another model."
        )

    async def _hear(self, message: dict[str, object], key: str) -> None:
        match message:
            case {"label": str(label), "done": int(done), "total": int(total)}:
                self._progress = Preparing(label, done, total)
            case {"problem": str(problem)}:
                self._problem = problem
            case {"address": str(address)}:
                endpoint = replace(self._endpoint, address=Address(f"{address}/v1"), key=Key("the server's key", key))
                self._chat = await asyncio.to_thread(ChatWire, endpoint)
                self._settled.set()


async def _last_lines(stream: asyncio.StreamReader) -> str:
    tail: deque[int] = deque(maxlen=600)
    while data := await stream.read(4096):
        tail.extend(data)
    return " ".join(bytes(tail).decode(errors="replace").split())
