"""The FastAPI app."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from gridweave.errors import BusyError, ConflictError, GridweaveError, InputError, NotFoundError, describe_findings
from gridweave.record import Record
from gridweave.server import (
    agent_routes,
    check_routes,
    component_routes,
    export_routes,
    login,
    memory_routes,
    page_routes,
    prompt_routes,
    run_routes,
    status_routes,
    training_routes,
    viewer_routes,
)
from gridweave.server.guard import Guard
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

_STATUS = {NotFoundError: 404, ConflictError: 409, InputError: 422, BusyError: 429, GridweaveError: 503}

logger = logging.getLogger(__name__)


class Problem(Record):
    detail: str
    summary: str | None = None
    """Where `detail` ends with advice for a terminal or a file: all but that."""


def create_app(settings: Settings) -> FastAPI:
    settings.require_consents()

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        async with Gridweave(settings) as app:
            api.state.gridweave = app
            api.state.warming = warming = asyncio.create_task(app.checker.start())
            warming.add_done_callback(_log_failure)
            await app.memory.start()
            yield
            warming.cancel()

    api = FastAPI(
        title="Gridweave",
        version=version("gridweave"),
        lifespan=lifespan,
        redoc_url=None,
        responses={"4XX": {"model": Problem}},
        generate_unique_id_function=lambda route: route.name,
    )
    api.state.checks = 0
    api.add_middleware(Guard, settings=settings)
    api.exception_handler(GridweaveError)(_refused)
    api.exception_handler(RequestValidationError)(_invalid)
    api.exception_handler(Exception)(_broken)
    api.mount("/viewer/assets", StaticFiles(directory=page_routes.VIEWER / "assets", check_dir=False))
    for routes in (
        check_routes,
        component_routes,
        export_routes,
        agent_routes,
        training_routes,
        prompt_routes,
        run_routes,
        memory_routes,
        viewer_routes,
        status_routes,
        page_routes,
        login,
    ):
        api.include_router(routes.router)
    return api


async def _refused(_: Request, error: GridweaveError) -> Response:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    told = {"detail": str(error)} | ({} if error.summary == str(error) else {"summary": error.summary})
    body = {name: text.encode(errors="replace").decode() for name, text in told.items()}
    return JSONResponse(body, status, {"Retry-After": "5"} if isinstance(error, BusyError) else None)


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        detail = f"The body is not valid JSON at character {first['loc'][1]}: {first['ctx']['error']}."
    elif isinstance(error.body, bytes):
        detail = "Send the body as JSON, with the header `Content-Type: application/json`."
    else:
        # The first part of a place is "body" or "query", which says nothing once a field follows.
        detail = describe_findings([each | {"loc": each["loc"][1:] or each["loc"]} for each in error.errors()])
    return JSONResponse({"detail": detail}, 422)


async def _broken(_: Request, error: Exception) -> Response:
    return JSONResponse({"detail": f"Gridweave hit a bug ({type(error).__name__}); its log has more."}, 500)


def _log_failure(warming: asyncio.Task[None]) -> None:
    if not warming.cancelled() and (error := warming.exception()):
        logger.error("Checks cannot run: %s", error)
