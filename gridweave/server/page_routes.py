"""The viewer's page. Its own router tells the addresses under /viewer apart."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, RedirectResponse

from gridweave.errors import NotFoundError
from gridweave.install.paths import ASSETS

VIEWER = ASSETS / "viewer" / "dist"
_POLICY = (
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "frame-src 'self'",  # which also keeps a preview from navigating its frame to another host
    "frame-ancestors 'none'",
    "base-uri 'none'",
)

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home() -> Response:
    return RedirectResponse("/viewer")


@router.get("/viewer")
@router.get("/viewer/{_:path}")
async def viewer() -> Response:
    if not (VIEWER / "index.html").exists():
        raise NotFoundError("The viewer is not built. `scripts/start` builds it.")
    headers = {"Content-Security-Policy": "; ".join(_POLICY), "Cache-Control": "no-cache"}
    return FileResponse(VIEWER / "index.html", headers=headers)
