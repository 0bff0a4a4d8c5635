"""What a refusal with status 429 says of the limit that was reached, and of when to come back."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any
from zoneinfo import ZoneInfo

_GOOGLES_CLOCK = "America/Los_Angeles"


@dataclass(frozen=True)
class Quota:
    daily: bool
    amount: int | None = None
    counts_requests: bool = True
    """Or else tokens."""
    is_free: bool = False
    resets_at: float | None = None
    """Seconds since the epoch, where the whole quota comes back at one moment."""

    @property
    def requests_per_minute(self) -> int | None:
        return self.amount if self.counts_requests and not self.daily else None

    def __str__(self) -> str:
        size = f" of {self.amount:,} {'requests' if self.counts_requests else 'tokens'}" if self.amount else ""
        return f"{'free ' if self.is_free else ''}daily quota{size}"


def quota_in(error: Mapping[str, Any], headers: Mapping[str, str]) -> Quota | None:
    """Of several that were reached, the one that lasts longest."""
    message = str(error.get("message"))[:2000].lower()
    violations = [each for detail in _objects(error.get("details")) for each in _objects(detail.get("violations"))]
    if found := [quota for each in violations if (quota := _googles(each, message))]:
        return max(found, key=lambda quota: (quota.amount == 0, quota.daily, quota.counts_requests))
    # OpenAI, Groq and Anthropic name the limit in words, and OpenRouter gives its size in headers.
    named = re.search(r"(?:([\d,]+) (?:\w+ )?)?(\w+)[ -]per[ -](min|day)(?:\w* \(\w+\): limit (\d+))?", message)
    if not named:
        return None
    stated = _headers(error, headers)
    daily, reset = named[3] == "day", _whole(stated.get("x-ratelimit-reset"))
    return Quota(
        daily=daily,
        amount=_whole(named[4] or named[1] or stated.get("x-ratelimit-limit")),
        counts_requests=named[2] != "tokens",
        is_free="free" in message,
        resets_at=reset / 1000 if daily and reset and 0 < reset / 1000 - time.time() < 2 * 86_400 else None,
    )


def delay_in(error: Mapping[str, Any], headers: Mapping[str, str]) -> float | None:
    """Gemini states it in the body; others in a header, as seconds or as a date."""
    for detail in _objects(error.get("details")):
        if stated := re.fullmatch(r"(\d{1,9})(\.\d+)?s", str(detail.get("retryDelay"))):
            return float(stated[0][:-1]) if stated[2] else int(stated[1]) + 1  # whole seconds are rounded down
    retry_after = _headers(error, headers).get("retry-after", "")
    if re.fullmatch(r"\d{0,9}\.?\d{1,9}", retry_after):
        return float(retry_after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def moment_in_words(moment: float) -> str:
    hours, minutes = divmod(max(1, round((moment - time.time()) / 60)), 60)
    return f"at {time.strftime('%H:%M %Z', time.localtime(moment))}, in {f'{hours} h ' if hours else ''}{minutes} min"


def _googles(violation: Mapping[str, Any], message: str) -> Quota | None:
    name = str(violation.get("quotaId"))
    daily = "PerDay" in name
    if not daily and "PerMinute" not in name:
        return None
    # A limit of 0, which is a model that the plan lacks, is stated in the message alone.
    amount = _whole(violation.get("quotaValue", 0 if re.search(r"limit: 0\b", message) else None))
    return Quota(daily, amount, "Token" not in name, "FreeTier" in name, _googles_midnight() if daily else None)


def _googles_midnight() -> float:
    today = datetime.fromtimestamp(time.time(), UTC).astimezone(ZoneInfo(_GOOGLES_CLOCK))
    return (today.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)).timestamp()


def _headers(error: Mapping[str, Any], headers: Mapping[str, str]) -> dict[str, str]:
    """OpenRouter may give them in the body alone."""
    inner = [each for metadata in _objects(error.get("metadata")) for each in _objects(metadata.get("headers"))]
    return {name.lower(): str(value) for each in (*inner, headers) for name, value in each.items()}


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _whole(value: object) -> int | None:
    digits = str(value).replace(",", "")
    return int(digits) if re.fullmatch(r"[0-9]{1,15}", digits) else None
