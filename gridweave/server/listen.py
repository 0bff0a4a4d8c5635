"""Serving the app on a socket."""

import gc
import resource
import socket
import sys
from contextlib import suppress

import uvicorn

from gridweave import limits
from gridweave.check.workspace.finding import require_project
from gridweave.errors import InputError
from gridweave.models.endpoints import endpoints
from gridweave.server.app import create_app
from gridweave.server.guard import is_loopback
from gridweave.settings import Settings

_OPEN_FILES = 10_240  # the most that every macOS grants


def listen(settings: Settings, host: str, port: int) -> None:
    if not is_loopback(host) and not settings.token:
        raise InputError(f"--host {host} would let other machines spend your money. Set GRIDWEAVE_TOKEN first.")
    settings.require_consents()
    acting, _ = endpoints(settings)
    if settings.project:
        require_project(settings.project)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from error
    # Accepted sockets inherit this; without it each small reply would wait for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if ":" in host else host
    print(f"Gridweave, on {acting.name}: http://{name}:{listener.getsockname()[1]}/viewer", flush=True)
    config = uvicorn.Config(
        create_app(settings),
        log_level="warning",
        ws="none",
        # httptools takes headers of any size, and answers a long URL with no word on the limit that it is past.
        http="h11",
        h11_max_incomplete_event_size=limits.REQUEST_HEAD_BYTES,
        timeout_graceful_shutdown=1,
    )
    _allow_many_streams()
    _keep_collections_short()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _allow_many_streams() -> None:
    """A macOS shell allows 256 open files, and each run holds a socket to its client and one to its model."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _OPEN_FILES:  # On Linux, no limit is -1.
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES, hard))


def _keep_collections_short() -> None:
    """A full garbage collection stops every request while it walks the libraries' objects, so those are set aside."""
    modules = 0

    def freeze_after_imports(phase: str, info: dict[str, int]) -> None:
        nonlocal modules
        if phase == "stop" and info["generation"] == 2 and len(sys.modules) > modules:
            modules = len(sys.modules)
            gc.freeze()

    gc.set_threshold(50_000)
    gc.callbacks.append(freeze_after_imports)
