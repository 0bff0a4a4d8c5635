"""Reads a provider's error, of any protocol, whether it came as an HTTP status or inside a stream."""

import json
import re
from typing import Any

from gridweave.models.failures import CallError, Cause
from gridweave.models.protocol import Request
from gridweave.models.quotas import Quota, delay_in, quota_in
from gridweave.models.wire import Call

# Servers disagree on the status of these, so their words decide.
_ACCOUNT_ERRORS = {
    Cause.QUOTA: r"insufficient_quota|credits are depleted|spend(ing)?[ _](cap|limit)|credit balance|api usage limits",
    Cause.REGION: r"location is not supported|unsupported_country|not available in your (country|region)",
}
_CLIENT_ERRORS = {
    Cause.KEY: r"api[ _]key",
    Cause.TOO_LONG: r"context[ _](length|size|window)|too long|input token count|request too large",
    Cause.REFUSAL: r"content[ _](filter|policy|management)|flagged|moderation|invalid_prompt",
    Cause.MODEL: r"model_not_found|(invalid|unknown|not a valid) model|model\b.{0,80}(not found|not exist)",
}
# LM Studio answers a wrong path with status 200.
_WITHOUT_STATUS = {
    Cause.TOO_LONG: _CLIENT_ERRORS[Cause.TOO_LONG],
    Cause.REFUSAL: _CLIENT_ERRORS[Cause.REFUSAL],
    Cause.ADDRESS: r"unexpected endpoint",
}
_NO_IMAGES = (
    r"(support|allow|enabl|valid|process)[^\"]*(image|vision)|(image|vision)[^\"]*(support|enabl|exceed)|multimodal"
)
_BY_STATUS = {
    401: Cause.KEY,
    402: Cause.QUOTA,
    403: Cause.KEY,
    404: Cause.MODEL,
    405: Cause.ADDRESS,
    413: Cause.TOO_LONG,
}
_PASSING_STATUSES = (408, 409, 425, 499)


def from_error(status: int | None, body: object, request: Request, call: Call) -> CallError:
    body = body[0] if isinstance(body, list) and body else body  # Google's chat-completions API sends a list
    error = body.get("error", body) if isinstance(body, dict) else body
    fields: dict[str, Any] = error if isinstance(error, dict) else {"message": error}
    stated = [str(each) for each in (status, fields.get("status_code"), fields.get("code"))]
    status = next((int(each) for each in stated if re.fullmatch(r"[3-5]\d\d", each)), None)
    upstream = fields["metadata"].get("raw") if isinstance(fields.get("metadata"), dict) else None
    message = str(fields.get("message") or fields.get("detail") or "")
    # A moderated request is quoted back, and its words say nothing of the cause.
    words = re.sub(r'(?<="flagged_input": )"(\\.|[^"\\])*"?', "", json.dumps(fields)[:20_000].lower())

    delay, quota = delay_in(fields, call.headers), None
    cause = _cause(status, words, request, call)
    if cause is Cause.RATE_LIMIT and (quota := quota_in(fields, call.headers)):
        cause = _cause_of(quota, delay)
    elif status == 402 and (delay is not None or "in_flight" in words):  # credit is reserved for calls in flight
        cause = Cause.RATE_LIMIT
    elif _is_about_allowance(cause, words, call):
        cause = Cause.ALLOWANCE
    detail = ": ".join(str(part) for part in (status and f"HTTP {status}", message, upstream) if part)
    return CallError(cause, detail, delay=delay, quota=quota)


def _cause(status: int | None, words: str, request: Request, call: Call) -> Cause:
    if (status or 400) < 500 and (cause := _named_in(words, _ACCOUNT_ERRORS)):
        return cause
    if status == 429 or (status is None and re.search("rate.limit|quota", words)):
        return Cause.TOO_LONG if "request too large" in words else Cause.RATE_LIMIT
    if status in (401, 402):
        return _BY_STATUS[status]
    if request.images and re.search(_NO_IMAGES, words):  # llama.cpp says so with a 500
        return Cause.IMAGE
    if status is None:
        return _named_in(words, _WITHOUT_STATUS) or Cause.PASSING
    if status >= 500 or status in _PASSING_STATUSES:
        return Cause.PASSING
    if status < 400:
        return Cause.ADDRESS
    if cause := _named_in(words, _CLIENT_ERRORS):
        return cause
    if call.reject_options_named_in(words):
        return Cause.OPTION
    return _BY_STATUS.get(status) or (Cause.ABORTED if call.status == 200 else Cause.INVALID)


def _cause_of(quota: Quota, delay: float | None) -> Cause:
    if quota.amount == 0:
        return Cause.PLAN
    # Gemini states a delay of seconds even then. Where a day's window slides, the delay is true.
    return Cause.DAILY_QUOTA if quota.daily and (quota.resets_at or delay is None) else Cause.RATE_LIMIT


def _is_about_allowance(cause: Cause, words: str, call: Call) -> bool:
    """Whether the limit that Gridweave chose for the reply is more than the host, or the credit, has room for."""
    if not call.allowance_sent or cause not in (Cause.INVALID, Cause.ABORTED, Cause.TOO_LONG, Cause.QUOTA):
        return False
    if re.search(r"max(imum)?[ _]?(new|output|completion)?[ _]?tokens", words):
        return True
    return cause is not Cause.QUOTA and any(int(n) >= call.allowance_sent for n in re.findall(r"\b\d{4,6}\b", words))


def _named_in(words: str, patterns: dict[Cause, str]) -> Cause | None:
    return next((cause for cause, pattern in patterns.items() if re.search(pattern, words)), None)
