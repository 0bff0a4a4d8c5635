"""Settings, from flags, then the environment, then `.env` in the working folder."""

import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from gridweave.addresses import destination, printable
from gridweave.consent import Ask, Consents
from gridweave.errors import InputError

# `.env` may be a stranger's. The first would run their program; the others are their app's key and servers, not ours.
_NEVER_FROM_FILE = (
    "GRIDWEAVE_BROWSER",
    "GOOGLE_API_KEY",
    "GOOGLE_CLOUD_PROJECT",
    "GOOGLE_CLOUD_LOCATION",
    "OLLAMA_HOST",
)
REFLECTION_MODEL = "GRIDWEAVE_REFLECTION_MODEL"
_PROJECT = "GRIDWEAVE_PROJECT"


class Settings:
    """Looks variables up by name, and knows which of them came from `.env`.

    From that file, a project or an address off this machine is given out only with the user's consent.
    """

    def __init__(
        self, trusted: Mapping[str, str], dotenv: Mapping[str, str] | None = None, ask: Ask | None = None
    ) -> None:
        self.trusted = _filled(trusted)
        self.dotenv = {name: value for name, value in _filled(dotenv or {}).items() if name not in _NEVER_FROM_FILE}
        # Never in a home that `.env` names, which could come with its consents ready made.
        self.consents = Consents(_home(self.trusted.get("GRIDWEAVE_HOME")), Path.cwd(), ask)

    @classmethod
    def load(cls, ask: Ask | None = None, /, **flags: str | None) -> "Settings":
        """`flags` are variables without their prefix: `load(model="ollama:qwen3")`."""
        given = {f"GRIDWEAVE_{name.upper()}": value for name, value in flags.items() if value}
        try:
            # Interpolation would let the file copy a key out of the environment.
            dotenv = dotenv_values(".env", interpolate=False, encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise InputError(f"Cannot read .env as UTF-8 text: {error}") from error
        return cls(os.environ | given, {name: value for name, value in dotenv.items() if value}, ask)

    def get(self, name: str) -> str | None:
        if name in self.trusted:
            return self.trusted[name]
        value = self.dotenv.get(name)
        if value and name == _PROJECT:
            self.consents.require(name, value, printable(value), "lets a check run code from the project")
        elif value and (elsewhere := destination(name, value)):
            self.consents.require(name, value, elsewhere)
        return value

    def destinations(self) -> dict[str, str]:
        """The variables of `.env` that may need consent, with where each leads."""
        found = {name: where for name, value in self.dotenv.items() if (where := destination(name, value))}
        others = [name for name in (REFLECTION_MODEL, _PROJECT) if name in self.dotenv]
        return found | {name: printable(self.dotenv[name]) for name in others}

    def require_consents(self) -> None:
        """For a service, which cannot ask once it is running."""
        for name in self.dotenv:
            self.get(name)

    def positive_int(self, name: str) -> int | None:
        value = self.get(name)
        if value is not None and not (value.isdecimal() and int(value) > 0):
            raise InputError(f"{name} must be a whole number above 0, not {value!r}.")
        return int(value) if value else None

    @property
    def home(self) -> Path:
        return _home(self.get("GRIDWEAVE_HOME"))

    @property
    def browser(self) -> str | None:
        return self.get("GRIDWEAVE_BROWSER")

    @property
    def project(self) -> Path | None:
        return Path(folder) if (folder := self.get(_PROJECT)) else None

    @property
    def database_url(self) -> str | None:
        return self.get("GRIDWEAVE_DATABASE_URL")

    @property
    def qdrant_url(self) -> str | None:
        return self.get("GRIDWEAVE_QDRANT_URL")

    @property
    def write_tests(self) -> bool:
        value = self.get("GRIDWEAVE_WRITE_TESTS") or "yes"
        if value.lower() not in ("yes", "no"):
            raise InputError(f"GRIDWEAVE_WRITE_TESTS must be yes or no, not {value!r}.")
        return value.lower() == "yes"

    @property
    def token(self) -> str | None:
        return self.get("GRIDWEAVE_TOKEN")


def _home(folder: str | None) -> Path:
    return Path(folder or platformdirs.user_data_path("gridweave")).expanduser().absolute()


def _filled(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: value.strip() for name, value in variables.items() if value.strip()}
