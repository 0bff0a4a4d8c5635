"""The SQL database in the home, and the migrations that it shares with Postgres."""

import unicodedata
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, MetaData, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError

from gridweave.errors import InputError
from gridweave.storage.errors import explain
from gridweave.storage.reserve import PAGES_PER_CHECKPOINT, keep_reserve

MIGRATIONS = Path(__file__).parent / "migrations"

metadata = MetaData()


def open_database(home: Path) -> Engine:
    """Creates or upgrades it as needed. One written by a newer version is refused, untouched."""
    path = home / "gridweave.db"
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 30})
    event.listen(engine, "connect", _configure)
    event.listen(engine, "handle_error", explain)
    try:
        home.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            path.touch(0o600)  # The home may be a folder that was there, and that others can read.
        with FileLock(home / "locks" / "database.lock"), engine.connect() as connection:
            if not is_current(connection, str(path)):
                connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")  # for `runs prune`; set on a new file only
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver starts no transaction for a change of schema
                upgrade(connection)
                connection.commit()
    except (OSError, DatabaseError) as error:
        raise InputError(f"Cannot open {path}: {getattr(error, 'orig', error)}. See GRIDWEAVE_HOME.") from error
    keep_reserve(home)
    return engine


def _configure(connection: Any, _: Any) -> None:
    connection.executescript(
        f"PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON; PRAGMA wal_autocheckpoint={PAGES_PER_CHECKPOINT}"
    )
    connection.create_function("lower", 1, _folded, deterministic=True)


def _folded(text: str | None) -> str | None:
    """For searches that ignore case. SQLite's own `lower` knows only ASCII."""
    return text and unicodedata.normalize("NFC", text.casefold())


def is_current(connection: Connection, place: str) -> bool:
    """False if it needs an upgrade. A newer format is refused."""
    # Revisions are read off the file names, since importing Alembic takes longer than most commands do.
    known = sorted(script.name[:4] for script in MIGRATIONS.glob("versions/*.py"))
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in known:
        raise InputError(f"{place} was written by a newer Gridweave (format {found}). Upgrade Gridweave to open it.")
    return found == known[-1]


def upgrade(connection: Connection) -> None:
    """Within the caller's transaction and lock."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
