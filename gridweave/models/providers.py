"""The providers: where each is, and which variables hold its key."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from gridweave.errors import InputError
from gridweave.settings import Settings

DEFAULT_GEMINI = "gemini:gemini-3.8-flash"
LITE_GEMINI = "gemini:gemini-flash-lite-latest"
DEFAULT_LOCAL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Provider:
    address: str
    key_variables: tuple[str, ...] = ()
    stall_seconds: float = 300
    """Long for a server on the user's own hardware, where requests queue and a prompt is read slowly."""
    thinks_in_silence: bool = False
    """Its models may send nothing for minutes before the answer."""


PROVIDERS = {
    "gemini": Provider("https://generativelanguage.googleapis.com", ("GEMINI_API_KEY", "GOOGLE_API_KEY"), 60),
    "vertex": Provider("https://aiplatform.googleapis.com/v1", ("GOOGLE_API_KEY",), 60),
    "anthropic": Provider("https://api.anthropic.com", ("ANTHROPIC_API_KEY",), 60, thinks_in_silence=True),
    "openai": Provider("https://api.openai.com/v1", ("OPENAI_API_KEY",), 60, thinks_in_silence=True),
    "openrouter": Provider("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",), 60, thinks_in_silence=True),
    "lmstudio": Provider("http://localhost:1234/v1"),
    "ollama": Provider(f"http://localhost:{OLLAMA_PORT}/v1"),
    "local": Provider(""),
}


def own_address(settings: Settings, provider: str) -> str:
    """Where the provider is, by the variables that its own tools read."""
    if provider == "ollama" and (host := settings.get("OLLAMA_HOST")):
        return _ollama_address(host)
    if provider == "vertex" and settings.get("GOOGLE_CLOUD_PROJECT"):
        return _vertex_address(settings)
    return PROVIDERS[provider].address


def _ollama_address(value: str) -> str:
    """The variable also tells the server where to listen, so it may be `0.0.0.0` or a bare `:port`."""
    try:
        parts = urlsplit(value if "://" in value else f"//{value}")
        port = parts.port or {"http": 80, "https": 443, "": OLLAMA_PORT}[parts.scheme]
        if not re.fullmatch(r"[\w.:\[\]-]*(/[\w./-]*)?", parts.netloc + parts.path):
            raise ValueError
    except (ValueError, KeyError):
        raise InputError(f"OLLAMA_HOST must be a host with an optional port, as in 127.0.0.1:{OLLAMA_PORT}.") from None
    host = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname, parts.hostname or "")
    path = parts.path.rstrip("/").removesuffix("/v1")
    return f"{parts.scheme or 'http'}://{f'[{host}]' if ':' in host else host}:{port}{path}/v1"


def _vertex_address(settings: Settings) -> str:
    project, location = settings.get("GOOGLE_CLOUD_PROJECT") or "", settings.get("GOOGLE_CLOUD_LOCATION") or "global"
    # Both become part of the address that the user's credentials go to.
    if not re.fullmatch(r"[a-z0-9][a-z0-9.:-]*", project):
        raise InputError(f"GOOGLE_CLOUD_PROJECT must be a project's id or number, not {project!r}.")
    if not re.fullmatch(r"[a-z][a-z0-9-]*", location):
        raise InputError(f"GOOGLE_CLOUD_LOCATION must be global or a region such as us-central1, not {location!r}.")
    root = PROVIDERS["vertex"].address
    if location != "global":
        host = f"{location}-aiplatform" if "-" in location else f"aiplatform.{location}.rep"
        root = f"https://{host}.googleapis.com/v1"
    return f"{root}/projects/{project}/locations/{location}"
