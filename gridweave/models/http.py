"""The HTTP client under every provider. It alone holds the key, and decides which headers leave."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import urlsplit

import httpx2

from gridweave import limits
from gridweave.addresses import is_this_machine
from gridweave.models.endpoints import Address, Key
from gridweave.models.failures import CallError, Cause
from gridweave.models.wire import Call

# The SDKs insist on a key, and look in the environment when given none.
PLACEHOLDER_KEY = "unused"
# Reading has no timeout here: keep-alives would reset it, so stalls are timed by the pieces.
TIMEOUT = httpx2.Timeout(None, connect=4)

_UNPARSED_BYTES = 8 * limits.REPLY_BYTES
_KEPT_HEADERS = ("accept", "content-length", "content-type", "user-agent")
_call: ContextVar[Call] = ContextVar("call")


def bearer(key: Key | None) -> dict[str, str]:
    return {"authorization": f"Bearer {key.value}"} if key else {}


def open_client(address: Address, credentials: dict[str, str]) -> httpx2.AsyncClient:
    """Follows no redirect, so that `credentials` reach this address only."""

    async def before_sending(request: httpx2.Request) -> None:
        kept = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
        request.headers = httpx2.Headers({"host": request.url.netloc.decode(), **kept, **credentials})
        if address.login:
            next(httpx2.BasicAuth(*address.login).auth_flow(request))
        request.extensions = {**request.extensions, "timeout": TIMEOUT.as_dict(), "trace": _trace}

    return httpx2.AsyncClient(
        event_hooks={"request": [before_sending], "response": [_on_response]},
        # Only TLS makes a connection worth keeping, and llama.cpp closes one after each stream without saying so.
        limits=httpx2.Limits(
            max_connections=None, max_keepalive_connections=None if address.url.startswith("https") else 0
        ),
        follow_redirects=False,
        # A proxy from the environment could not reach this machine's own ports.
        trust_env=not is_this_machine(urlsplit(address.url).hostname or ""),
    )


@contextmanager
def exchange(call: Call) -> Iterator[None]:
    """Ties the requests made inside to `call`, and turns faults of transport and parsing into `CallError`."""
    _call.set(call)
    try:
        yield
    except Exception as error:
        link: BaseException | None = error
        while link:  # the SDKs wrap some of these, and not others
            if isinstance(link, CallError):
                raise link from None
            if isinstance(link, httpx2.HTTPError):
                cause = Cause.PASSING if call.sent else Cause.UNREACHABLE
                raise CallError(cause, str(link) or type(link).__name__) from None
            link = link.__cause__
        if call.status is None:
            raise
        raise CallError(Cause.PASSING, f"its answer could not be read: {type(error).__name__}") from None


async def _trace(event: str, details: dict[str, object]) -> None:
    # A tunnel through a proxy begins with a CONNECT, which the provider does not see.
    if event.endswith("send_request_headers.started") and getattr(details["request"], "method", None) == b"POST":
        _call.get().mark_sent()


async def _on_response(response: httpx2.Response) -> None:
    call = _call.get()
    call.status = response.status_code
    call.retry_after = response.headers.get("retry-after")
    if response.is_redirect:
        raise CallError(Cause.ADDRESS, f"HTTP {response.status_code}: a redirect, which is not followed")
    if response.is_success and "html" in response.headers.get("content-type", ""):
        raise CallError(Cause.ADDRESS, "it answered with a web page")
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _Bounded(response.stream, call)


class _Bounded(httpx2.AsyncByteStream):
    """The SDKs would buffer an endless line or error body until memory ran out."""

    def __init__(self, stream: httpx2.AsyncByteStream, call: Call) -> None:
        self._stream = stream
        self._call = call

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._call.bytes_without_text += len(chunk)
            if self._call.bytes_without_text > _UNPARSED_BYTES:
                raise CallError(Cause.ABORTED, f"it sent over {_UNPARSED_BYTES >> 20} MB that held no text")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
