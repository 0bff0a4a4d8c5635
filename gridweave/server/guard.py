"""Who may talk to the service. It spends money on a GET, so this stands before every route."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridweave import limits
from gridweave.server.login import LOGIN_PATH, is_authorised, login_page
from gridweave.settings import Settings

# A preview's origin is opaque and sends no credentials. Its unguessable id, or a content hash, is its permission.
_PUBLIC = re.compile(r"/gepa/(preview/[^/]+(/screenshot)?|packages/[^/]+)")
_SPENDING_GETS = ("/gepa/stream-evolution", "/gepa/run-all")
_TOO_LARGE = f"The request is larger than the limit of {limits.REQUEST_BYTES // 1024**2} MB."


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._token = settings.token
        self._names = {name.strip().lower() for name in (settings.get("GRIDWEAVE_HOSTS") or "").split(",")} - {""}
        if self._token:
            self._names.add(socket.gethostname().lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif refusal := self._refusal(HTTPConnection(scope)):
            await refusal(scope, receive, send)
        else:
            await self._app(scope, _bounded(receive), send)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        host, path = request.headers.get("host", ""), request.scope["path"]
        peer = _address(request.client.host) if request.client else None
        if peer and not peer.is_loopback and not self._token:
            return _error(403, "Set GRIDWEAVE_TOKEN to serve other machines.")
        if not self._knows(host):
            return _error(403, f"Unknown Host {host!r}. If that is this server's name, add it to GRIDWEAVE_HOSTS.")
        if "\0" in path or b"%00" in request.scope["query_string"]:
            return _error(422, "The address holds a NUL character.")
        if _PUBLIC.fullmatch(path) and request.scope.get("method") == "GET":
            return None
        opens_viewer = request.scope.get("method") == "GET" and (path == "/" or path.startswith("/viewer"))
        followed_link = opens_viewer and request.headers.get("sec-fetch-dest") == "document"
        if _is_cross_site(request, host) and not followed_link:
            return _error(403, "Cross-site requests are refused.")
        # A page on another port of this host is sent the cookie too, and over plain HTTP it can hide where it is.
        untraceable = path in _SPENDING_GETS and not any(
            name in request.headers for name in ("sec-fetch-site", "referer")
        )
        if self._token and path != LOGIN_PATH and not is_authorised(request, self._token, by_cookie=not untraceable):
            if opens_viewer:
                return login_page(f"{path}?{request.url.query}".removesuffix("?"))
            return _error(
                401, "Send the header `Authorization: Bearer` with GRIDWEAVE_TOKEN.", {"WWW-Authenticate": "Bearer"}
            )
        length = request.headers.get("content-length", "")
        return _error(413, _TOO_LARGE) if length.isdecimal() and int(length) > limits.REQUEST_BYTES else None

    def _knows(self, host: str) -> bool:
        name = _hostname(f"//{host}")
        # An address cannot be rebound to this machine as a name can.
        return name in self._names or is_loopback(name) or bool(self._token and _address(name))


def _bounded(receive: Receive) -> Receive:
    """For a body that does not state its length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limits.REQUEST_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counted


def _is_cross_site(request: HTTPConnection, host: str) -> bool:
    # Another port of this machine is "same-site", and as foreign as any other.
    if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        return True
    # Over plain HTTP beyond loopback, browsers send no Sec-Fetch headers, and on a GET no Origin either.
    source = request.headers.get("origin") or request.headers.get("referer")
    return source is not None and source.lower().split("/")[2:3] != [host.lower()]


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _error(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail}, status, headers)
