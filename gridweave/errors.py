"""Errors, sorted by who can fix them. A fault in generated code is never one of these: it is a diagnostic."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import ValidationError

# By pydantic's type of error, where its own words speak of Python.
_PLAIN_WORDS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "string_type": "must be text",
    "string_pattern_mismatch": "is blank, or not in the expected form",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "must be a number"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "must have the form {name: value}"),
}


class GridweaveError(Exception):
    """The job could not be done. The message names the cause and what to do about it.

    `hint` ends the message with advice that only fits a terminal or a file. A form shows the `summary` alone.
    """

    def __init__(self, summary: str, *, hint: str = "") -> None:
        super().__init__(f"{summary} {hint}" if hint else summary)
        self.summary = summary


class InputError(GridweaveError):
    """A setting, argument or file of the user's is wrong."""


class NotFoundError(InputError):
    """An id or name leads to nothing."""


class ConflictError(InputError):
    """The thing exists, but is in no state for what was asked."""


class ProviderError(GridweaveError):
    """A model gave no usable reply. This is never scored, reflected on or remembered.

    `fatal` means that other requests would fail too (a bad key, an unknown model, a dead server).
    With `may_be_task`, that is only likely: the provider may have objected to this one task.
    """

    def __init__(self, message: str, *, fatal: bool = True, may_be_task: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal
        self.may_be_task = may_be_task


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
    told = [(".".join(map(str, each["loc"])), _in_plain_words(each)) for each in findings[:10]]
    line = "; ".join(f"{field}: {message}" if field else message for field, message in told)
    return line.encode(errors="replace").decode()


def _in_plain_words(finding: Mapping[str, Any]) -> str:
    return _PLAIN_WORDS.get(finding["type"]) or re.sub(
        r"^\w+ should ", "must ", finding["msg"].removeprefix("Value error, ")
    )
