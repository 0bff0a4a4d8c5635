"""Errors, sorted by who can fix them. A fault in generated code is never one of these: it is a diagnostic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import ValidationError


class GridweaveError(Exception):
    """The job could not be done. The message names the cause and what to do about it."""


class InputError(GridweaveError):
    """A setting, argument or file of the user's is wrong."""


class NotFoundError(InputError):
    """An id or name leads to nothing."""


class ConflictError(InputError):
    """The thing exists, but is in no state for what was asked."""


class ProviderError(GridweaveError):
    """A model gave no usable reply. This is never scored, reflected on or remembered.

    `fatal` means that other requests would fail too (a bad key, an unknown model, a dead server).
    """

    def __init__(self, message: str, *, fatal: bool = True) -> None:
        super().__init__(message)
        self.fatal = fatal


class QuotaError(ProviderError):
    """The account can pay for no more calls for now. What is under way stops, to be resumed later."""


class ToolchainError(GridweaveError):
    """Node, a package or the browser is missing or dead, so there is no verdict."""


class StorageError(GridweaveError):
    """The database cannot be written, mostly because its disk is full."""


class BusyError(GridweaveError):
    """The service is at its capacity. The same request may succeed soon."""


class RecallError(GridweaveError):
    """The memory's index or its embedding model is out of reach. A run goes on without recall."""


def describe_invalid(error: ValidationError) -> str:
    return describe_findings(error.errors())


def describe_findings(findings: Sequence[Mapping[str, Any]]) -> str:
    """The first of pydantic's findings on one line, each led by its field."""
    told = [(".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, ")) for each in findings[:10]]
    line = "; ".join(f"{field}: {message}" if field else message for field, message in told)
    return line.encode(errors="replace").decode()
