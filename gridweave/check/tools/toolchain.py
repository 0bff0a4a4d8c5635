"""The long-lived Node process that hosts esbuild, Oxc, TypeScript and Tailwind."""

import asyncio
import contextlib
import itertools
import json
import os
import signal
from pathlib import Path
from typing import Any

from gridweave.check.tools import deadlines
from gridweave.check.tools.stack import Stack
from gridweave.errors import ToolchainError
from gridweave.install.node import cannot_start, child_environment, find_program

# Only a process that has stopped answering takes this long.
_SILENCE_SECONDS = 90
_LAST_WORDS_SECONDS = 2
_LONGEST_ANSWER = 256 * 1024 * 1024


class ToolchainCrash(ToolchainError):
    """The process or one of its tools broke down. The next call starts a new one."""


class Toolchain:
    """Calls may overlap. The process starts with the first of them."""

    def __init__(self, script: Path, stack: Stack) -> None:
        aliases = {pattern: [target] for pattern, target in stack.aliases.items()}
        description = {
            "root": str(stack.root),
            "readable": stack.readable,
            "declarations": stack.declarations,
            "sheet": stack.sheet and str(stack.sheet),
            "tailwind": stack.tailwind,
            "tailwindConfig": stack.tailwind_config and str(stack.tailwind_config),
            "compilerOptions": {**stack.compiler_options, "paths": aliases},
        }
        self._arguments = [str(script), json.dumps(description)]
        self._folder = stack.root
        self._process: _Process | None = None
        self._starting = asyncio.Lock()

    async def call(self, tool: str, method: str, **params: Any) -> Any:
        async with self._starting:
            if not self._process or self._process.ended:
                await self.close()
                self._process = await self._spawn()
            process = self._process
        return await process.ask({"tool": tool, "method": method, "params": params})

    async def close(self) -> None:
        if self._process:
            await self._process.close()

    async def _spawn(self) -> "_Process":
        node = find_program("node")
        try:
            child = await asyncio.create_subprocess_exec(
                node,
                *self._arguments,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                cwd=self._folder,
                env=child_environment(),
                start_new_session=True,
                limit=_LONGEST_ANSWER,
            )
        except OSError as error:
            raise cannot_start(node, error) from error
        return _Process(child, node)


class _Process:
    """One life of the Node process, and the requests that wait on it."""

    def __init__(self, child: asyncio.subprocess.Process, program: str) -> None:
        assert child.stdin and child.stdout and child.stderr
        self.ended = False
        self._child = child
        self._program = program
        self._requests = child.stdin
        self._ids = itertools.count()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._last_words = b""
        self._errors = asyncio.create_task(self._read_errors(child.stderr))
        self._readers = asyncio.gather(self._read_answers(child.stdout), self._errors)

    async def ask(self, request: dict[str, Any]) -> Any:
        number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            with contextlib.suppress(RuntimeError):  # The pipe has just closed, which the reader will report.
                self._requests.write(json.dumps({"id": number, **request}).encode() + b"\n")
            async with deadlines.timeout(_SILENCE_SECONDS):
                answer = await self._waiting[number]
        except TimeoutError:
            answer = {"error": f"{request['tool']} gave no answer in {_SILENCE_SECONDS} s"}
        finally:
            del self._waiting[number]
        if "error" in answer:
            self._kill()
            raise ToolchainCrash(f"The toolchain broke down: {answer['error']}")
        return answer["result"]

    async def close(self) -> None:
        self._kill()
        self._requests.close()
        await asyncio.shield(self._readers)
        await self._child.wait()

    def _kill(self) -> None:
        if not self.ended:
            self.ended = True
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)

    async def _read_answers(self, answers: asyncio.StreamReader) -> None:
        try:
            while line := await answers.readline():
                if not (line.startswith(b'{"id":') and line.endswith(b"\n")):
                    self._note(line)  # A launcher, such as a version manager's, may print here too.
                    continue
                answer = json.loads(line)
                if (waiting := self._waiting.get(answer["id"])) and not waiting.done():
                    waiting.set_result(answer)
        finally:
            self._kill()
            await asyncio.wait([self._errors], timeout=_LAST_WORDS_SECONDS)
            said = self._last_words.decode(errors="replace").strip()
            for waiting in self._waiting.values():
                if not waiting.done():
                    waiting.set_result({"error": f"{self._program} ended{': ' + said if said else '.'}"})

    async def _read_errors(self, errors: asyncio.StreamReader) -> None:
        while chunk := await errors.read(4096):
            self._note(chunk)

    def _note(self, words: bytes) -> None:
        self._last_words = (self._last_words + words)[-1000:]
