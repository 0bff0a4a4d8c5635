"""The user's consent to settings in a folder's `.env`, given once for each value."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from gridweave.errors import InputError

Ask = Callable[[str], bool]
"""Puts a situation to the user, and returns whether they agree."""


class Consents:
    """Each is an empty file named by a hash, since a value may hold a password."""

    def __init__(self, home: Path, folder: Path, ask: Ask | None = None) -> None:
        self.file = folder / ".env"
        self._home = home
        self._granted = home / "consents" / _hash(str(folder))
        self._ask = ask
        self._declined: set[str] = set()

    def require(self, variable: str, value: str, destination: str, risk: str = "lets your code and data go to") -> None:
        if self._record(variable, value).exists():
            return
        situation = f"{self.file} sets {variable}, which {risk} {destination}."
        if not self._ask or variable in self._declined or not self._ask(situation):
            self._declined.add(variable)
            raise InputError(
                f"{situation} Nothing was sent or run. To consent, run `gridweave allow` in that folder, "
                f"or set {variable} in the environment."
            )
        self.grant(variable, value)

    def grant(self, variable: str, value: str) -> None:
        self._home.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._granted.mkdir(parents=True, exist_ok=True)
        self._record(variable, value).touch()

    def revoke_all(self) -> int:
        records = list(self._granted.glob("*"))
        for record in records:
            record.unlink()
        return len(records)

    def _record(self, variable: str, value: str) -> Path:
        return self._granted / _hash(f"{variable}={value}")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()
