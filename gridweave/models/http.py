"""The HTTP client under every provider. It alone holds the key, and decides which headers leave."""

import os
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from gridweave import limits
from gridweave.addresses import is_this_machine
from gridweave.errors import ProviderError
from gridweave.models.endpoints import Address, Key
from gridweave.models.failures import CallError, Cause
from gridweave.models.wire import Call

# The SDKs insist on a key, and look in the environment when given none.
PLACEHOLDER_KEY = "unused"
# Reading has no timeout here: keep-alives would reset it, so stalls are timed by the pieces.
TIMEOUT = httpx2.Timeout(None, connect=4)

_UNPARSED_BYTES = 8 * limits.REPLY_BYTES
_KEPT_HEADERS = ("accept", "anthropic-version", "content-length", "content-type", "user-agent")
_call: ContextVar[Call] = ContextVar("call")


def bearer(key: Key | None) -> dict[str, str]:
    return {"authorization": f"Bearer {key.value}"} if key else {}


def open_client(address: Address, credentials: dict[str, str]) -> httpx2.AsyncClient:
    """Follows no redirect, so that `credentials` reach this address only."""

    async def before_sending(request: httpx2.Request) -> None:
        kept = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
        request.headers = httpx2.Headers({"host": request.url.netloc.decode(), **kept, **credentials})
        if address.api_version:
            request.url = request.url.copy_set_param("api-version", address.api_version)
        if address.login:
            next(httpx2.BasicAuth(*address.login).auth_flow(request))
        request.extensions = {**request.extensions, "timeout": TIMEOUT.as_dict(), "trace": _trace}

    is_secure = address.url.startswith("https")
    authorities = _authorities() if is_secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with _proxies_named():
        return httpx2.AsyncClient(
            event_hooks={"request": [before_sending], "response": [_on_response]},
            # Only TLS makes a connection worth keeping, and llama.cpp closes one after each stream without saying so.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None if is_secure else 0),
            follow_redirects=False,
            verify=authorities,
            # A proxy from the environment could not reach this machine's own ports.
            trust_env=not is_this_machine(urlsplit(address.url).hostname or ""),
        )


def check_network_settings() -> None:
    """For a library with a client of its own, whose error would not name the variable."""
    with _proxies_named():
        httpx2.Client(verify=_authorities()).close()


@contextmanager
def _proxies_named() -> Iterator[None]:
    try:
        yield
    except (ValueError, httpx2.InvalidURL):  # The value is not quoted back, since it may hold a password.
        raise ProviderError(
            "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY must be addresses that begin with http://, https:// or socks5://."
        ) from None


def _authorities() -> ssl.SSLContext:
    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        file = os.environ.get("SSL_CERT_FILE")
        raise ProviderError(f"SSL_CERT_FILE names {file}, from which no certificate can be read: {error}") from None


def is_json(response: httpx2.Response) -> bool:
    content_type: str = response.headers.get("content-type", "")
    return content_type.startswith("application/json")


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
                cause = Cause.PASSING if call.sent else _why_unreachable(link)
                raise CallError(cause, str(link) or type(link).__name__) from None
            link = link.__cause__
        if call.status is None:
            raise
        raise CallError(Cause.PASSING, f"its answer could not be read: {type(error).__name__}") from None


def _why_unreachable(error: httpx2.HTTPError) -> Cause:
    link: BaseException | None = error
    while link:
        if isinstance(link, ssl.SSLCertVerificationError):
            return Cause.CERTIFICATE
        link = link.__cause__ or link.__context__
    url = error.request.url
    has_proxy = getproxies().keys() & {url.scheme, "all"} and not (is_this_machine(url.host) or proxy_bypass(url.host))
    return Cause.PROXY if has_proxy else Cause.UNREACHABLE


async def _trace(event: str, details: dict[str, object]) -> None:
    # A tunnel through a proxy begins with a CONNECT, which the provider does not see.
    if event.endswith("send_request_headers.started") and getattr(details["request"], "method", None) == b"POST":
        _call.get().mark_sent()


async def _on_response(response: httpx2.Response) -> None:
    call = _call.get()
    call.status = response.status_code
    call.headers = response.headers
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
