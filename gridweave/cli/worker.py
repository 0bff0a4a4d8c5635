"""`worker`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridweave.cli.common import Model, run

if TYPE_CHECKING:
    from gridweave.wiring import Gridweave


def worker(model: Model = None) -> None:
    """Do the rollouts of the runs on GRIDWEAVE_DATABASE_URL, until stopped."""
    run(_serve, model=model)


async def _serve(app: Gridweave) -> None:
    import asyncio
    import signal
    from contextlib import suppress

    from gridweave.cli.output import err, plain
    from gridweave.models.connect import import_wire
    from gridweave.models.endpoints import endpoints
    from gridweave.runs.connections import connections

    ready = app.worker
    err.print(plain(str(connections(app.settings)[0]), "dim"))
    import_wire(endpoints(app.settings)[0])  # so that its first orders do not wait for this
    serving = asyncio.create_task(ready.serve(lambda message: err.print(plain(message))))
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, lambda: serving.cancelling() or serving.cancel())
    with suppress(asyncio.CancelledError):
        await serving
