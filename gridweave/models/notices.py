"""What a user should hear before the local model is downloaded."""

from gridweave.models.endpoints import endpoints, unused_keys
from gridweave.models.local.store import is_fetched
from gridweave.settings import Settings


def download_notices(settings: Settings) -> list[str]:
    """A key that is set may be some other program's, so it is named and never spent."""
    keys = unused_keys(settings)
    if not keys or is_fetched(endpoints(settings)[0].model):
        return []
    choices = ", or ".join(f"GRIDWEAVE_MODEL={provider}:ID to use your {key}" for provider, key in keys.items())
    return [
        "No model is set, so the local one runs, and its first use downloads gigabytes. "
        f"For a hosted model instead, set {choices}."
    ]
