"""Why a request failed, and what the user can do about it."""

import textwrap
import time
from enum import Enum, auto

from gridweave.errors import ProviderError, QuotaError
from gridweave.models.endpoints import GOOGLE_LOGIN, Endpoint
from gridweave.models.providers import LITE_GEMINI, PROVIDERS
from gridweave.models.quotas import Quota, moment_in_words


class Cause(Enum):
    PASSING = auto()
    RATE_LIMIT = auto()
    STALL = auto()
    SILENCE = auto()
    EMPTY = auto()
    UNREACHABLE = auto()
    PROXY = auto()
    CERTIFICATE = auto()
    RECITATION = auto()
    OPTION = auto()
    ALLOWANCE = auto()
    REFUSAL = auto()
    TOO_LONG = auto()
    IMAGE = auto()
    ABORTED = auto()
    KEY = auto()
    LOGIN = auto()
    REGION = auto()
    QUOTA = auto()
    DAILY_QUOTA = auto()
    PLAN = auto()
    MODEL = auto()
    ADDRESS = auto()
    INVALID = auto()
    ALL_THINKING = auto()


# What happened, and what to do.
_WORDING = {
    Cause.PASSING: ("had a fault", "Try again later, or choose another model with {prefix}MODEL."),
    Cause.RATE_LIMIT: ("is rate limited", "Wait, lower GRIDWEAVE_CONCURRENCY, or set GRIDWEAVE_REQUESTS_PER_MINUTE."),
    Cause.STALL: ("stalled and timed out", "If it is only slow, raise GRIDWEAVE_STALL_SECONDS."),
    Cause.SILENCE: ("stalled before its answer", "Lower GRIDWEAVE_REASONING_EFFORT, or raise GRIDWEAVE_STALL_SECONDS."),
    Cause.EMPTY: ("sent an empty reply", "Try again, or choose another model with {prefix}MODEL."),
    Cause.PROXY: ("cannot be reached at {url} through the proxy", "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY."),
    Cause.CERTIFICATE: (
        "has a certificate at {url} that is not trusted",
        "If a proxy or your own authority signs it, set SSL_CERT_FILE to that authority's certificate.",
    ),
    Cause.UNREACHABLE: ("cannot be reached at {url}", "Check that the server is running, and {prefix}BASE_URL."),
    Cause.RECITATION: ("refused to finish a reply that recites its training data", "Reword the task."),
    Cause.OPTION: ("does not take an option", "Choose another model with {prefix}MODEL."),
    Cause.ALLOWANCE: ("has no room for so long a reply", "Set GRIDWEAVE_MAX_TOKENS."),
    Cause.REFUSAL: ("refused the request", "Reword the task, or choose another model with {prefix}MODEL."),
    Cause.TOO_LONG: ("found the prompt too long", "Shorten the task or code, or use a model with a longer context."),
    Cause.IMAGE: ("does not take this image", "Leave it out, or set {prefix}MODEL to a model that reads images."),
    Cause.ABORTED: ("gave up on the request", "Try again, or choose another model with {prefix}MODEL."),
    Cause.KEY: ("did not accept the API key", "{key_advice}"),
    Cause.QUOTA: ("has no quota or credit left", "Check the account's plan, or set {prefix}MODEL to another model."),
    Cause.DAILY_QUOTA: ("has used up its {quota}", "{resets}{more_quota}"),
    Cause.PLAN: ("is not part of this key's plan", "{more_quota}"),
    Cause.LOGIN: (
        "has no Google Cloud login",
        "Run `gcloud auth application-default login`, or check GOOGLE_APPLICATION_CREDENTIALS.",
    ),
    Cause.REGION: ("is not offered where you are", "Set {prefix}MODEL to another provider's model."),
    Cause.MODEL: ("was not found at {url}", "{pull}Check the model's id in {prefix}MODEL, and {prefix}BASE_URL."),
    Cause.ADDRESS: ("is not served at {url}", "Set {prefix}BASE_URL to the address of the API itself."),
    Cause.INVALID: ("rejected the request", "Check {prefix}MODEL and GRIDWEAVE_MAX_TOKENS."),
    Cause.ALL_THINKING: (
        "spent its whole token allowance on thinking",
        "Raise GRIDWEAVE_MAX_TOKENS, or lower GRIDWEAVE_REASONING_EFFORT.",
    ),
}
_OUT_OF_QUOTA = {Cause.QUOTA, Cause.DAILY_QUOTA, Cause.PLAN}
NO_CONNECTION = {Cause.UNREACHABLE, Cause.PROXY, Cause.CERTIFICATE}
_FATAL = NO_CONNECTION | {Cause.KEY, Cause.LOGIN, Cause.REGION, Cause.MODEL, Cause.ADDRESS, Cause.INVALID}


class CallError(Exception):
    """One attempt's failure. `detail` is the provider's own text, so it may hold a key until it is worded."""

    def __init__(
        self, cause: Cause, detail: str = "", *, delay: float | None = None, quota: Quota | None = None
    ) -> None:
        super().__init__(cause.name)
        self.cause = cause
        self.detail = detail
        self.delay = delay
        self.quota = quota

    @classmethod
    def unfinished(cls, finish_reason: str | None) -> "CallError":
        return cls(Cause.PASSING, f"the reply ended with {finish_reason}" if finish_reason else "the reply broke off")

    @property
    def requests_per_minute(self) -> int | None:
        return self.quota.requests_per_minute if self.quota else None

    def reason(self, endpoint: Endpoint) -> str:
        what = _WORDING[self.cause][0].format(url=endpoint.address.url, quota=self.quota)
        if self.cause is Cause.RATE_LIMIT and self.requests_per_minute:
            return f"{endpoint.name} {what} to {self.requests_per_minute} requests a minute"
        # Gemini's own words would say to retry in a few seconds.
        if self.cause is Cause.DAILY_QUOTA and self.quota and self.quota.resets_at:
            return f"{endpoint.name} {what}"
        printable = "".join(each if each.isprintable() else " " for each in endpoint.redact(self.detail, 4)[:2000])
        detail = textwrap.shorten(printable, 400, placeholder="…").rstrip(".")
        return f"{endpoint.name} {what}" + (f" ({detail})" if detail else "")

    def to_error(self, endpoint: Endpoint, attempts: int = 1, *, has_answered: bool = False) -> ProviderError:
        """A model that has answered other requests with the same settings rejects this one for what it holds."""
        resets_at = (self.quota and self.quota.resets_at) or (self.delay and time.time() + self.delay)
        advice = _WORDING[self.cause][1].format(
            prefix=endpoint.prefix,
            key_advice=_key_advice(endpoint),
            pull=f"`ollama pull {endpoint.model}` fetches it. " if endpoint.provider == "ollama" else "",
            resets=f"It resets {moment_in_words(resets_at)}. " if resets_at else "",
            more_quota=_more_quota(endpoint, self.quota),
        )
        message = f"{self.reason(endpoint)}{f', after {attempts} attempts' if attempts > 1 else ''}. {advice}"
        if self.cause in _OUT_OF_QUOTA:
            return QuotaError(message)
        fatal = self.cause in _FATAL and not (has_answered and self.cause is Cause.INVALID)
        return ProviderError(message, fatal=fatal, may_be_task=self.cause in (Cause.INVALID, Cause.ALL_THINKING))


def _more_quota(endpoint: Endpoint, quota: Quota | None) -> str:
    if endpoint.provider == "gemini" and quota and quota.is_free and "lite" not in endpoint.model:
        return f"A paid plan has more, and so has {endpoint.prefix}MODEL={LITE_GEMINI} on a free key."
    return f"A higher plan has more, or set {endpoint.prefix}MODEL to another model."


def _key_advice(endpoint: Endpoint) -> str:
    if endpoint.key is GOOGLE_LOGIN:
        return "Check that your Google Cloud login may use Vertex AI in GOOGLE_CLOUD_PROJECT."
    if endpoint.key:
        return f"Check {endpoint.key.variable}, and that it may use this model."
    if endpoint.address.from_dotenv:
        return f"None was sent: an address from .env gets only a key from .env. Set {endpoint.prefix}API_KEY there."
    if variables := PROVIDERS[endpoint.provider].key_variables:
        return f"None was sent: {variables[0]} goes only to its own provider. Set {endpoint.prefix}API_KEY."
    return f"None was sent. Set {endpoint.prefix}API_KEY."
