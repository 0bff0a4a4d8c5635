"""Why a request failed, and what the user can do about it."""

import json
import re
import textwrap
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

from gridweave.errors import ProviderError
from gridweave.models.endpoints import PROVIDERS, Endpoint
from gridweave.models.protocol import Request
from gridweave.models.wire import Call


class Cause(Enum):
    PASSING = auto()
    RATE_LIMIT = auto()
    STALL = auto()
    UNREACHABLE = auto()
    RECITATION = auto()
    OPTION = auto()
    REFUSAL = auto()
    TOO_LONG = auto()
    IMAGE = auto()
    ABORTED = auto()
    KEY = auto()
    QUOTA = auto()
    MODEL = auto()
    ADDRESS = auto()
    INVALID = auto()
    ALL_THINKING = auto()


# What happened, and what to do.
_WORDING = {
    Cause.PASSING: ("had a fault", "Try again later, or choose another model with {prefix}MODEL."),
    Cause.RATE_LIMIT: ("is rate limited", "Wait, lower GRIDWEAVE_CONCURRENCY, or set GRIDWEAVE_REQUESTS_PER_MINUTE."),
    Cause.STALL: ("stalled and timed out", "If it is only slow, raise GRIDWEAVE_STALL_SECONDS."),
    Cause.UNREACHABLE: ("cannot be reached at {url}", "Check that the server is running, and {prefix}BASE_URL."),
    Cause.RECITATION: ("refused to finish a reply that recites its training data", "Reword the task."),
    Cause.OPTION: ("does not take an option", "Choose another model with {prefix}MODEL."),
    Cause.REFUSAL: ("refused the request", "Reword the task, or choose another model with {prefix}MODEL."),
    Cause.TOO_LONG: ("found the prompt too long", "Shorten the task or code, or use a model with a longer context."),
    Cause.IMAGE: ("does not take this image", "Leave it out, or set {prefix}MODEL to a model that reads images."),
    Cause.ABORTED: ("gave up on the request", "Try again, or choose another model with {prefix}MODEL."),
    Cause.KEY: ("did not accept the API key", "{key_advice}"),
    Cause.QUOTA: ("has no quota or credit left", "Check the account's plan, or set {prefix}MODEL to another model."),
    Cause.MODEL: ("was not found at {url}", "{pull}Check the model's id in {prefix}MODEL, and {prefix}BASE_URL."),
    Cause.ADDRESS: ("is not served at {url}", "Set {prefix}BASE_URL to the address of the API itself."),
    Cause.INVALID: ("rejected the request", "Check {prefix}MODEL and GRIDWEAVE_MAX_TOKENS."),
    Cause.ALL_THINKING: ("spent its whole token allowance on thinking", "Raise GRIDWEAVE_MAX_TOKENS."),
}
_FATAL = {Cause.UNREACHABLE, Cause.KEY, Cause.QUOTA, Cause.MODEL, Cause.ADDRESS, Cause.INVALID, Cause.ALL_THINKING}

# Servers disagree on the status of these, so their words decide.
_CLIENT_ERRORS = {
    Cause.KEY: r"api[ _]key",
    Cause.TOO_LONG: r"context[ _](length|size|window)|too long|input token count",
    Cause.REFUSAL: r"content[ _](filter|policy|management)|flagged|moderation",
    Cause.MODEL: r"model_not_found|(invalid|unknown|not a valid) model|model\b.{0,80}(not found|not exist)",
}
_NOT_CURED_BY_WAITING = {
    Cause.QUOTA: r"insufficient_quota|per-?day|credits are depleted",
    Cause.TOO_LONG: r"request too large",
}
# LM Studio answers a wrong path with status 200.
_WITHOUT_STATUS = {Cause.TOO_LONG: _CLIENT_ERRORS[Cause.TOO_LONG], Cause.ADDRESS: r"unexpected endpoint"}
_NO_IMAGES = r"(support|allow|enabl|valid|process)[^\"]*(image|vision)|(image|vision)[^\"]*(support|enabl)|multimodal"
_BY_STATUS = {
    401: Cause.KEY,
    402: Cause.QUOTA,
    403: Cause.KEY,
    404: Cause.MODEL,
    405: Cause.ADDRESS,
    413: Cause.TOO_LONG,
}
_PASSING_STATUSES = (408, 409, 425, 499)


class CallError(Exception):
    """One attempt's failure. `detail` is the provider's own text, so it may hold a key until it is worded."""

    def __init__(self, cause: Cause, detail: str = "", *, delay: float | None = None) -> None:
        super().__init__(cause.name)
        self.cause = cause
        self.detail = detail
        self.delay = delay

    @classmethod
    def unfinished(cls, finish_reason: str | None) -> "CallError":
        return cls(Cause.PASSING, f"the reply ended with {finish_reason}" if finish_reason else "the reply broke off")

    def reason(self, endpoint: Endpoint) -> str:
        what = _WORDING[self.cause][0].format(url=endpoint.address.url)
        printable = "".join(each if each.isprintable() else " " for each in endpoint.redact(self.detail, 4)[:2000])
        detail = textwrap.shorten(printable, 400, placeholder="…").rstrip(".")
        return f"{endpoint.name} {what}" + (f" ({detail})" if detail else "")

    def to_error(self, endpoint: Endpoint, attempts: int = 1) -> ProviderError:
        pull = f"`ollama pull {endpoint.model}` fetches it. " if endpoint.provider == "ollama" else ""
        advice = _WORDING[self.cause][1].format(prefix=endpoint.prefix, key_advice=_key_advice(endpoint), pull=pull)
        tried = f", after {attempts} attempts" if attempts > 1 else ""
        return ProviderError(f"{self.reason(endpoint)}{tried}. {advice}", fatal=self.cause in _FATAL)


def from_error(status: int | None, body: object, request: Request, call: Call) -> CallError:
    """Reads an error of any protocol, whether it came as an HTTP status or inside a stream."""
    error = body.get("error", body) if isinstance(body, dict) else body
    fields: dict[str, Any] = error if isinstance(error, dict) else {"message": error}
    stated = [str(each) for each in (status, fields.get("status_code"), fields.get("code"))]
    status = next((int(each) for each in stated if re.fullmatch(r"[3-5]\d\d", each)), None)
    upstream = fields["metadata"].get("raw") if isinstance(fields.get("metadata"), dict) else None
    message = str(fields.get("message") or fields.get("detail") or "")
    words = json.dumps(fields)[:20_000].lower()
    return CallError(
        _cause(status, words, request, call),
        ": ".join(str(part) for part in (status and f"HTTP {status}", message, upstream) if part),
        delay=_delay(words, call.retry_after),
    )


def _cause(status: int | None, words: str, request: Request, call: Call) -> Cause:
    if status == 429 or (status is None and re.search("rate.limit|quota", words)):
        return _named_in(words, _NOT_CURED_BY_WAITING) or Cause.RATE_LIMIT
    if status in (401, 402):
        return _BY_STATUS[status]
    if request.image and re.search(_NO_IMAGES, words):  # llama.cpp says so with a 500
        return Cause.IMAGE
    if status is None:
        return _named_in(words, _WITHOUT_STATUS) or Cause.PASSING
    if status >= 500 or status in _PASSING_STATUSES:
        return Cause.PASSING
    if status < 400:
        return Cause.ADDRESS
    if cause := _named_in(words, _CLIENT_ERRORS) or _BY_STATUS.get(status):
        return cause
    if call.reject_options_named_in(words):
        return Cause.OPTION
    return Cause.ABORTED if call.status == 200 else Cause.INVALID


def _named_in(words: str, patterns: dict[Cause, str]) -> Cause | None:
    return next((cause for cause, pattern in patterns.items() if re.search(pattern, words)), None)


def _delay(words: str, retry_after: str | None) -> float | None:
    """Gemini states it in the body; others in a header, as seconds or as a date."""
    if stated := re.search(r'"retrydelay": "(\d+(?:\.\d+)?)s"', words) or re.fullmatch(
        r"(\d*\.?\d+)", retry_after or ""
    ):
        return float(stated[1])
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    return None


def _key_advice(endpoint: Endpoint) -> str:
    if endpoint.key:
        return f"Check {endpoint.key.variable}, and that it may use this model."
    if endpoint.address.from_dotenv:
        return f"None was sent: an address from .env gets only a key from .env. Set {endpoint.prefix}API_KEY there."
    if variables := PROVIDERS[endpoint.provider].key_variables:
        return f"None was sent: {variables[0]} goes only to its own provider. Set {endpoint.prefix}API_KEY."
    return f"None was sent. Set {endpoint.prefix}API_KEY."
