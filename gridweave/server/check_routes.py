"""Verdicts and previews."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from gridweave.check.browser import PACKAGE_HEADERS
from gridweave.check.browser.preview import preview_headers
from gridweave.check.steps import Steps
from gridweave.check.verdict import Language, Stage, Verdict
from gridweave.errors import NotFoundError
from gridweave.generate.request import CodeText
from gridweave.record import Input
from gridweave.server.capacity import IN_LINE, unless_abandoned
from gridweave.server.context import App, PlacedChecker

router = APIRouter(prefix="/gepa", tags=["check"])


class RenderRequest(Input):
    code: CodeText
    through: Stage | None = None
    accept: Steps | None = None
    language: Language | None = None


@router.post("/render", dependencies=IN_LINE)
async def render(checker: PlacedChecker, request: Request, source: RenderRequest) -> Verdict:
    """Judge code as it is given. The status is 200 whether or not the code works."""
    checking = checker.check(
        source.code, language=source.language or "tsx", through=source.through or "accept", accept=source.accept or ()
    )
    return (await unless_abandoned(request, checking)).verdict


@router.get("/preview/{preview_id}", response_class=HTMLResponse, dependencies=IN_LINE)
async def preview(app: App, request: Request, preview_id: str) -> Response:
    """The component as a sandboxed page of its own."""
    stored = app.previews.get(preview_id)
    page = await app.checker.at(stored.place).preview_page(stored.code, stored.language)
    return HTMLResponse(page, headers=preview_headers(str(request.base_url).rstrip("/")))


@router.get(
    "/preview/{preview_id}/screenshot", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
async def screenshot(app: App, preview_id: str) -> Response:
    image = app.previews.get(preview_id).screenshot
    if image is None:
        raise NotFoundError("This code was not mounted, so it has no screenshot.")
    return Response(image, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@router.get("/packages/{file}", include_in_schema=False)
async def package(app: App, file: str) -> Response:
    script = await app.checker.package_file(file)
    if script is None:
        raise NotFoundError(f"There is no package file {file!r}.")
    return Response(script, headers=PACKAGE_HEADERS)
