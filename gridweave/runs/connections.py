"""Whom a run talks to, read off the settings."""

from gridweave.addresses import destination, without_login
from gridweave.models.endpoints import endpoints
from gridweave.runs.events import Connection
from gridweave.settings import Settings


def connections(settings: Settings) -> list[Connection]:
    """Each model, and the memory and the database where they are not the user's own home."""
    acting, reflecting = endpoints(settings)
    found = [
        Connection(
            role=role,
            address=endpoint.address.url or "this machine",
            key_variable=endpoint.key and endpoint.key.variable,
            key_source=endpoint.key and endpoint.key.source,
        )
        for role, endpoint in (("model", acting), ("reflection model", reflecting))
        if role == "model" or reflecting is not acting
    ]
    if url := settings.qdrant_url:
        found.append(Connection(role="memory", address=without_login(url)))
    if url := settings.database_url:
        found.append(Connection(role="database", address=destination("GRIDWEAVE_DATABASE_URL", url) or "this machine"))
    elif "GRIDWEAVE_HOME" in settings.dotenv.keys() - settings.trusted.keys():
        found.append(Connection(role="database", address=f"{settings.home}, as .env says"))
    return found
