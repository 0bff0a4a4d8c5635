"""From `GRIDWEAVE_DATABASE_URL` to connections."""

import os
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from gridweave.errors import InputError, StorageError
from gridweave.settings import Settings
from gridweave.storage.database import is_current, upgrade

VARIABLE = "GRIDWEAVE_DATABASE_URL"

_MIGRATION_LOCK = -1  # the keys of processes are above 0
_DEFAULTS = {"connect_timeout": "10", "application_name": "gridweave", "keepalives_idle": "30"}
# Left alone, libpq offers any server PGPASSWORD, ~/.pgpass, a client certificate and a Kerberos ticket.
_NO_OUTSIDE_CREDENTIALS = {
    "passfile": f"{os.devnull}/none",
    "sslcertmode": "disable",
    "gssencmode": "disable",
    "require_auth": "none,password,md5,scram-sha-256",
}
_OPTIONS_FROM_DOTENV = {"host", "port", "user", "password", "sslmode", "sslrootcert", "channel_binding", *_DEFAULTS}


class DatabaseLostError(StorageError):
    """Postgres cannot be reached, or cannot do its work, as when its disk is full."""


def open_postgres(settings: Settings) -> Engine:
    """Creates or upgrades the tables as needed, one process at a time."""
    engine = new_engine(settings, spare_connections=8)
    place = _place(engine.url)

    def explain(context: ExceptionContext) -> None:
        if isinstance(context.sqlalchemy_exception, OperationalError) and not context.is_pre_ping:
            raise DatabaseLostError(f"Cannot use {place}: {cause_of(context.original_exception)}. See {VARIABLE}.")

    event.listen(engine, "handle_error", explain)
    try:
        with engine.begin() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if not is_current(connection, place):
                upgrade(connection)
    except DBAPIError as error:
        raise InputError(f"Cannot set up {place}: {cause_of(error.orig)}. See {VARIABLE}.") from None
    return engine


def new_engine(settings: Settings, spare_connections: int = 0) -> Engine:
    if not settings.database_url:
        raise InputError(f"Workers and runs meet in Postgres. Set {VARIABLE}, as in postgresql://USER@HOST/DATABASE.")
    if not (find_spec("psycopg") and find_spec("dbos")):
        raise InputError(f"{VARIABLE} needs the workers extra. In Gridweave's checkout, run: pip install '.[workers]'")
    url = _parse(settings.database_url)
    options = {name: value for name, value in _DEFAULTS.items() if name not in url.query} | {"client_encoding": "utf8"}
    if VARIABLE not in settings.trusted:
        if refused := sorted(url.query.keys() - _OPTIONS_FROM_DOTENV):
            raise InputError(f"{VARIABLE} in .env cannot have the option {refused[0]}. Set it in the environment.")
        options |= _NO_OUTSIDE_CREDENTIALS
        if "password" not in url.query:
            options["password"] = url.password or ""
    # Few are kept open, since connections are what a server runs out of first.
    engine = create_engine(url, connect_args=options, pool_size=3, max_overflow=spare_connections, pool_pre_ping=True)
    event.listen(engine, "connect", _replace_nul)
    return engine


def _parse(value: str) -> URL:
    # The value is not quoted back, since it may hold a password.
    invalid = InputError(
        f"{VARIABLE} must have the form postgresql://USER:PASSWORD@HOST:5432/DATABASE, with %40 for an @ in a password."
    )
    try:
        url = make_url(value)
    except (ArgumentError, ValueError):
        raise invalid from None
    if url.get_backend_name() not in ("postgres", "postgresql") or value.count("@") > 1:
        raise invalid
    return url.set(drivername="postgresql+psycopg")


def _place(url: URL) -> str:
    return f"Postgres at {url.host or 'localhost'}:{url.port or 5432}/{url.database or ''}"


def cause_of(error: BaseException | None) -> str:
    return str(error).partition("\n")[0].rstrip(".")


def _replace_nul(connection: Any, _: Any) -> None:
    """Postgres refuses NUL in text. Events, prompts and rollouts keep theirs, since JSON escapes it."""
    from psycopg.abc import Buffer
    from psycopg.types.string import StrDumperUnknown

    class Dumper(StrDumperUnknown):
        def dump(self, obj: str) -> Buffer | None:
            return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))

    connection.adapters.register_dumper(str, Dumper)
