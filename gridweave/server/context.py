"""What routes are given."""

from typing import Annotated

from fastapi import Depends, Query, Request

from gridweave.check.checker import Checker
from gridweave.runs.specs import read_spec
from gridweave.wiring import Gridweave


async def _app(request: Request) -> Gridweave:
    app: Gridweave = request.app.state.gridweave
    return app


App = Annotated[Gridweave, Depends(_app)]


AsIn = Annotated[str | None, Query(description="A run, whose project and file the code stands in.")]


async def _checker(app: App, as_in: AsIn = None) -> Checker:
    return app.checker.at(read_spec(app.runs.spec(as_in)).place) if as_in else app.checker


PlacedChecker = Annotated[Checker, Depends(_checker)]
