"""A preview's code, as a download."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from gridweave.check.code.source import Source
from gridweave.export.formats import Folder, Format
from gridweave.server.capacity import IN_LINE
from gridweave.server.context import App

router = APIRouter(prefix="/gepa", tags=["export"])

# Never text/html, so that not even a copy made with `URL.createObjectURL` runs on the service's origin.
_BYTES = "application/octet-stream"
_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Each export has Node processes of its own.
_turns = asyncio.Semaphore(2)


@router.get(
    "/preview/{preview_id}/export",
    response_class=Response,
    responses={200: {"content": {_BYTES: {}}}},
    dependencies=IN_LINE,
)
async def export_preview(app: App, preview_id: str, form: Annotated[Format, Query(alias="format")]) -> Response:
    """One HTML page, a Vite project as a zip, or a shadcn registry item."""
    from gridweave.export.exporting import export

    stored = app.previews.get(preview_id)
    async with _turns:
        made = await export(Source(stored.code, stored.language, stored.place), form, browser=app.settings.browser)
    name, body = (f"{made.name}.zip", made.zipped()) if isinstance(made, Folder) else (made.name, made.text.encode())
    headers = _HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, media_type=_BYTES, headers=headers)
