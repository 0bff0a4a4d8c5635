"""A loopback server that stands in for a remote model, speaking the streaming protocol of each provider."""

import json
import select
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"


@dataclass
class Say:
    """A streamed reply. A plain string stands for `Say(text)`."""

    text: str | list[str] = ""
    """A list gives the exact chunks."""
    thinking: str = ""
    finish: str | None = "stop"
    """`stop`, `length`, `refused`, a provider's own word, or None for a stream that just ends."""
    delay: float = 0
    """Seconds before the first chunk."""
    gap: float = 0
    """Seconds after each chunk."""
    gate: threading.Event | None = None
    """Holds the stream open after its first chunk, until set."""
    error: int | None = None
    """The status of an error that follows the text, inside the stream."""
    usage: tuple[int, int] | None = None
    """Input and output tokens; by default a quarter of the characters."""


@dataclass
class Fail:
    """An HTTP error, in the envelope of the protocol that was used."""

    status: int
    message: str = "Scripted failure."
    retry_after: float | None = None


@dataclass
class Raw:
    body: bytes
    status: int = 200
    content_type: str = "text/event-stream"
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Seen:
    """A request as it arrived."""

    path: str
    headers: dict[str, str]
    body: dict
    at: float = field(default_factory=time.monotonic)
    hung_up: threading.Event = field(default_factory=threading.Event)
    """Set if the client left before the reply was over."""

    @property
    def gemini(self):
        return "contents" in self.body

    @property
    def api(self):
        last = self.path.partition("?")[0].rpartition("/")[2]
        return "gemini" if self.gemini else last if last in ("messages", "responses") else "chat"

    @property
    def model(self):
        return self.path.split("/models/")[1].split(":")[0] if self.gemini else self.body["model"]

    @property
    def key(self):
        own_header = self.headers.get("x-goog-api-key") or self.headers.get("x-api-key")
        return own_header or self.headers.get("authorization", "").removeprefix("Bearer ")

    @property
    def system(self):
        return _text(self._parts("system"))

    @property
    def user(self):
        return _text(self._parts("user"))

    @property
    def has_image(self):
        return any("text" not in part for part in self._parts("user"))

    def _parts(self, role):
        if self.gemini:
            content = self.body.get("systemInstruction", {}) if role == "system" else self.body["contents"][-1]
            return content.get("parts", [])
        messages = self.body.get("messages") or self.body["input"]
        apart = self.body.get("system") or self.body.get("instructions") or []
        content = next((each["content"] for each in reversed(messages) if each["role"] == role), apart)
        return [{"text": content}] if isinstance(content, str) else content


class Provider:
    """Answers from its queue; when that is empty, from `respond(system, user)`; failing both, with a 404."""

    def __init__(self, *replies, respond=None, tls=None):
        self.replies = deque(replies)
        self.respond = respond
        self.requests: list[Seen] = []
        self.pages: dict[str, Raw] = {}
        """What each of these paths gives, in place of a model's reply."""
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def queue(self, *replies):
        self.replies.extend(replies)

    def env(self, provider="openai", *, reflection=False, write_tests=False):
        """The variables that point Gridweave's acting or reflection model here.

        Without `write_tests`, a script's first reply is the code, and no call comes before it.
        """
        prefix = "GRIDWEAVE_REFLECTION_" if reflection else "GRIDWEAVE_"
        return {
            f"{prefix}MODEL": f"{provider}:{'reflector' if reflection else 'scripted'}",
            f"{prefix}BASE_URL": self.url if provider in ("gemini", "anthropic") else f"{self.url}/v1",
            f"{prefix}API_KEY": KEY,
            **({} if write_tests else {"GRIDWEAVE_WRITE_TESTS": "no"}),
        }

    def wait_for_requests(self, count, timeout=30):
        deadline = time.monotonic() + timeout
        while len(self.requests) < count:
            assert time.monotonic() < deadline, f"{len(self.requests)} of {count} requests arrived"
            time.sleep(0.01)

    def answer(self, seen):
        with self._lock:
            self.requests.append(seen)
            if self.replies:
                return self.replies.popleft()
        return self.respond(seen.system, seen.user) if self.respond else Fail(404, "The script has no reply left.")


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        self._begin(self.server.provider.pages.get(self.path, Raw(b"Not found", 404, "text/plain")))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        if page := self.server.provider.pages.get(self.path):
            self._begin(page)
            return
        body = json.loads(body)
        self.seen = Seen(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        reply = self.server.provider.answer(self.seen)
        if isinstance(reply, Fail):
            reply = _failure(reply, self.seen.gemini)
        try:
            if isinstance(reply, Raw):
                self._begin(reply)
            else:
                self._stream(Say(reply) if isinstance(reply, str) else reply)
        except ConnectionError:
            self.seen.hung_up.set()

    def log_message(self, *_):
        pass

    def _begin(self, raw):
        self.send_response(raw.status)
        for name, value in {"content-type": raw.content_type, **raw.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw.body)

    def _stream(self, say):
        self._begin(Raw(b""))
        self._wait(say.delay)
        for event in _EVENTS[self.seen.api](say, self.seen):
            name = f"event: {event['type']}\n" if self.seen.api in ("messages", "responses") else ""
            self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())
            self._wait(say.gap)
            while say.gate and "message_start" not in name and not say.gate.is_set():
                self._wait(0.01)

    def _wait(self, seconds):
        """The client has nothing more to send, so a readable socket means that it left."""
        if seconds and (select.select([self.connection], [], [], seconds)[0] or self.server.provider.closing.is_set()):
            raise ConnectionError


def _text(parts):
    return "".join(part.get("text", "") for part in parts)


def _chunks(text):
    return text if isinstance(text, list) else [text[start : start + 64] for start in range(0, len(text), 64)]


def _usage(say, seen):
    return say.usage or (len(seen.system + seen.user) // 4 + 1, len("".join(say.text) + say.thinking) // 4 + 1)


def _error(status, message="Scripted failure."):
    return {"error": {"code": status, "message": message}}


def _failure(fail, gemini):
    body, headers = _error(fail.status, fail.message), {}
    if fail.retry_after is not None and gemini:
        info = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{fail.retry_after}s"}
        body["error"]["details"] = [info]
    elif fail.retry_after is not None:
        headers["retry-after"] = str(fail.retry_after)
    return Raw(json.dumps(body).encode(), fail.status, "application/json", headers)


def _gemini_events(say, seen):
    for thought, text in ((True, say.thinking), (False, say.text)):
        for chunk in _chunks(text):
            yield {"candidates": [{"content": {"role": "model", "parts": [{"text": chunk, "thought": thought}]}}]}
    if say.error:
        yield _error(say.error)
    elif say.finish:
        reason = {"stop": "STOP", "length": "MAX_TOKENS", "refused": "SAFETY"}.get(say.finish, say.finish)
        usage = dict(zip(("promptTokenCount", "candidatesTokenCount"), _usage(say, seen), strict=True))
        yield {"candidates": [{"finishReason": reason}], "usageMetadata": usage}


def _chat_events(say, seen):
    for name, text in (("reasoning", say.thinking), ("content", say.text)):
        for chunk in _chunks(text):
            yield {"choices": [{"index": 0, "delta": {name: chunk}, "finish_reason": None}]}
    if say.error:
        yield _error(say.error)
    elif say.finish:
        reason = "content_filter" if say.finish == "refused" else say.finish
        yield {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}
        yield {
            "choices": [],
            "usage": dict(zip(("prompt_tokens", "completion_tokens"), _usage(say, seen), strict=True)),
        }
        yield "[DONE]"


def _anthropic_events(say, seen):
    read, written = _usage(say, seen)
    cached = {"input_tokens": read - read // 2, "cache_read_input_tokens": read // 2, "output_tokens": 1}
    yield {"type": "message_start", "message": {"role": "assistant", "content": [], "usage": cached}}
    for index, (name, text) in enumerate((("thinking", say.thinking), ("text", say.text))):
        for chunk in _chunks(text):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": f"{name}_delta", name: chunk}}
    if say.error:
        kind = "rate_limit_error" if say.error == 429 else "overloaded_error"
        yield {"type": "error", "error": {"type": kind, "message": "Scripted failure."}}
    elif say.finish:
        reason = {"stop": "end_turn", "length": "max_tokens", "refused": "refusal"}.get(say.finish, say.finish)
        yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": written}}
        yield {"type": "message_stop"}


def _responses_events(say, seen):
    for name, text in (("reasoning_summary_text", say.thinking), ("output_text", say.text)):
        for chunk in _chunks(text):
            yield {"type": f"response.{name}.delta", "delta": chunk}
    if say.error:
        error = {"code": "rate_limit_exceeded" if say.error == 429 else "server_error", "message": "Scripted failure."}
        yield {"type": "response.failed", "response": {"status": "failed", "error": error}}
    elif say.finish:
        reason = {"length": "max_output_tokens", "refused": "content_filter"}.get(say.finish)
        usage = dict(zip(("input_tokens", "output_tokens"), _usage(say, seen), strict=True))
        status = "incomplete" if reason else "completed"
        response = {"status": status, "incomplete_details": reason and {"reason": reason}, "usage": usage}
        yield {"type": f"response.{status}", "response": response}


_EVENTS = {
    "gemini": _gemini_events,
    "chat": _chat_events,
    "messages": _anthropic_events,
    "responses": _responses_events,
}
