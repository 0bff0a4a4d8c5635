"""The database's troubles that a user can fix, in a user's words."""

from sqlalchemy.engine import ExceptionContext

from gridweave.errors import StorageError

_FREE_SPACE = "What was stored before is safe. Free some space (`gridweave runs prune` may help), then try again."


def explain(context: ExceptionContext) -> StorageError | None:
    """For SQLAlchemy's `handle_error`, which raises what this returns."""
    error = context.original_exception
    name = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    database = context.engine.url.database if context.engine else "the database"
    if name in ("SQLITE_FULL", "53100"):
        return StorageError(f"The disk that holds {database} is full. {_FREE_SPACE}")
    if name.startswith("SQLITE_IOERR"):  # which is how a quota or a limit on file size shows
        return StorageError(f"The disk that holds {database} is full or failing. {_FREE_SPACE}")
    if name == "SQLITE_BUSY":
        return StorageError(f"Another program keeps {database} locked. Close it, then try again.")
    return None
