"""`serve`."""

from typing import Annotated

import typer

from gridweave.cli.common import Model, ReflectionModel, ask_consent


def serve(
    host: Annotated[str, typer.Option(help="Beyond loopback, GRIDWEAVE_TOKEN must be set.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    model: Model = None,
    reflection_model: ReflectionModel = None,
) -> None:
    """Start the HTTP service and the viewer."""
    from gridweave.server.listen import listen
    from gridweave.settings import Settings

    listen(Settings.load(ask_consent, model=model, reflection_model=reflection_model), host, port)
