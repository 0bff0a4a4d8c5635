"""With a token, the viewer logs in to a cookie, since `EventSource` can send no header."""

import hashlib
import secrets
from urllib.parse import parse_qs, quote

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.requests import HTTPConnection

from gridweave.server.context import App

LOGIN_PATH = "/login"
# It stands alone, since the viewer's own files want the token too.
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Log in · Gridweave</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<style>
  form {{ display: grid; gap: 10px; max-width: 300px; margin: 24vh auto 0; font: 14px system-ui, sans-serif }}
  input, button {{ padding: 8px; font: inherit; border: 1px solid #888; border-radius: 6px }}
  button {{ color: #fff; background: #4f55d9; border: 0 }}
</style>
<main><form method="post" action="/login?to={to}"><h1>Gridweave</h1><label for="token">{ask}</label>
<input id="token" name="token" type="password" required autofocus><button>Log in</button></form></main>"""

router = APIRouter(include_in_schema=False)


def login_page(to: str, ask: str = "Token (this server's GRIDWEAVE_TOKEN)") -> Response:
    page = _PAGE.format(to=quote(to), ask=ask)
    return HTMLResponse(page, 401, {"Content-Security-Policy": "frame-ancestors 'none'"})


def is_authorised(request: HTTPConnection, token: str, *, by_cookie: bool) -> bool:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    by_header = scheme.lower() == "bearer" and _same(bearer, token)
    return by_header or (by_cookie and _same(request.cookies.get(_cookie_name(request), ""), _cookie_value(token)))


@router.post(LOGIN_PATH)
async def log_in(request: Request, app: App, to: str = "") -> Response:
    """Leads on to the viewer's address that was asked for."""
    token = app.settings.token
    given = parse_qs((await request.body()).decode(errors="replace")).get("token", [""])[0]
    if not token or not _same(given.strip(), token):
        return login_page(to, "That is not this server's token. Try again")
    response = await back_to_viewer(to)
    # A proxy that ends TLS need not say so, but the browser does.
    is_tls = request.headers.get("origin", request.url.scheme).startswith("https")
    response.set_cookie(_cookie_name(request), _cookie_value(token), httponly=True, samesite="strict", secure=is_tls)
    return response


@router.get(LOGIN_PATH)
async def back_to_viewer(to: str = "") -> Response:
    """A wrong token leaves the browser at this address."""
    return RedirectResponse(to if to.startswith(("/viewer/", "/viewer?")) else "/viewer", 303)


@router.post("/logout")
async def log_out(request: Request) -> Response:
    response = await back_to_viewer()
    response.delete_cookie(_cookie_name(request), httponly=True, samesite="strict")
    return response


def _cookie_name(request: HTTPConnection) -> str:
    """All ports of a host share their cookies, so each server names its own."""
    return f"gridweave-{hashlib.sha256(request.headers.get('host', '').lower().encode()).hexdigest()[:8]}"


def _cookie_value(token: str) -> str:
    return hashlib.sha256(f"cookie:{token}".encode()).hexdigest()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
