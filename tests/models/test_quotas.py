"""Rate limits and quotas. The pacer runs on a clock that jumps whenever it would sleep."""

import asyncio
import json
import threading
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridweave import limits
from gridweave.errors import QuotaError
from gridweave.generate.request import GenerateRequest
from gridweave.models import pacing, quotas
from gridweave.models.protocol import Meter, complete
from gridweave.models.quotas import delay_in, quota_in
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.models.calls import ASK, error_of, pieces_of
from tests.support.components import CRASHING, is_reflection, reply
from tests.support.provider import Fail, Raw
from tests.support.quotas import PER_DAY, PER_MINUTE, DailyQuota, exceeded


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    async def sleep(seconds):
        await asyncio.sleep(0.02)  # for the requests on their way, which take no time on this clock
        clock.now += seconds + 1e-6

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return clock


def five_a_minute(clock, refusal):
    served, lock = [], threading.Lock()

    def respond(*_):
        with lock:
            recent = [at for at in served if at > clock.now - 60]
            if len(recent) >= 5:
                return refusal(recent[0] + 60 - clock.now)
            served.append(clock.now)
        return "ok"

    return respond


@pytest.mark.parametrize(
    ("name", "refusal", "most_requests"),
    [
        ("gemini", lambda wait: exceeded({PER_MINUTE: 5}, f"{int(wait)}s"), 52),
        ("openai", lambda wait: Fail(429, "Reached on requests per min (RPM): Limit 5, Used 5.", round(wait, 3)), 52),
        ("anthropic", lambda wait: Fail(429, "Over the rate limit of 5 requests per minute", round(wait, 3)), 52),
        ("openai", lambda wait: Fail(429, "Slow down.", round(wait, 3)), 80),
    ],
)
async def test_pacing_sets_itself_and_loses_no_call(provider, connect, clock, name, refusal, most_requests):
    provider.respond = five_a_minute(clock, refusal)
    model = connect(provider.env(name))
    replies = await asyncio.gather(*(complete(model, ASK, Meter()) for _ in range(40)))
    assert [each.text for each in replies] == ["ok"] * 40
    assert len(provider.requests) <= most_requests


async def test_the_longest_default_generation_fits_a_free_key(provider, clock, checker, tmp_path):
    within_the_minute = five_a_minute(clock, lambda wait: exceeded({PER_MINUTE: 5}, f"{int(wait)}s"))

    def respond(system, user):
        if (refusal := within_the_minute()) != "ok":
            return refusal
        return "ADD: Take care." if is_reflection(system) else reply(f"{CRASHING}// {len(provider.requests)}\n")

    provider.respond = DailyQuota(respond, 20)
    async with Gridweave(Settings(provider.env("gemini") | {"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        app.checker = checker
        run = await app.runner.wait(await app.jobs.generate(GenerateRequest(task="a counter")))
    assert (run.status, run.generations) == ("failed", limits.DEFAULT_GENERATIONS)
    assert len(provider.requests) <= 2 * limits.DEFAULT_GENERATIONS


async def test_a_limit_on_tokens_is_no_rate_of_requests(provider, connect, clock):
    provider.queue(exceeded({"GenerateContentInputTokensPerModelPerMinute": 2}), "one", "two")
    model = connect(provider.env("gemini"))
    assert "a minute" not in (await pieces_of(model))[0].reason
    await pieces_of(model)
    assert clock.now < 1


async def test_a_daily_quota_is_named_with_its_reset_and_a_model_with_more(provider, connect):
    provider.queue(exceeded({PER_MINUTE: 5, PER_DAY: 20}, "31s"))
    error = await error_of(connect(provider.env("gemini")))
    assert isinstance(error, QuotaError) and len(provider.requests) == 1
    assert all(words in str(error) for words in ("free daily quota of 20 requests", "It resets at", "flash-lite"))
    assert "31s" not in str(error)


async def test_a_model_that_the_plan_lacks_is_not_promised_for_tomorrow(provider, connect):
    provider.queue(exceeded({PER_MINUTE: 0, PER_DAY: 0}))
    error = str(await error_of(connect(provider.env("gemini"))))
    assert "not part of this key's plan" in error and "resets" not in error


async def test_calls_that_wait_are_not_sent_once_the_quota_is_out(provider, connect):
    provider.queue(exceeded({PER_DAY: 20}))
    model = connect(provider.env("gemini"), requests_per_minute=0.01)
    errors = await asyncio.gather(*(error_of(model) for _ in range(4)))
    assert all(isinstance(error, QuotaError) for error in errors) and len(provider.requests) == 1


async def test_a_day_that_slides_is_waited_for_if_that_is_soon(provider, connect):
    message = "Rate limit reached on tokens per day (TPD): Limit 200000, Used 199000."
    provider.queue(Fail(429, message, retry_after=0.01), "ok", Fail(429, message, retry_after=3780))
    model = connect(provider.env())
    assert (await pieces_of(model))[-1].text == "ok"
    error = str(await error_of(model))
    assert "daily quota of 200,000 tokens" in error and "in 1 h 3 min" in error


async def test_openrouter_states_its_limits_in_the_body(provider, connect, clock):
    def refusal(message, **headers):
        error = {"code": 429, "message": message, "metadata": {"headers": headers}}
        return Raw(json.dumps({"error": error}).encode(), 429, "application/json")

    tomorrow = {"X-RateLimit-Limit": "50", "X-RateLimit-Reset": str(int(time.time() + 7200) * 1000)}
    provider.queue(
        refusal("Exceeded: free-models-per-min. Pay for 1000 requests per day", **{"X-RateLimit-Limit": "20"}),
        refusal("Exceeded: free-models-per-day. Pay for 1000 requests per day", **tomorrow),
    )
    error = str(await error_of(connect(provider.env("openrouter"))))
    assert "free daily quota of 50 requests" in error and "in 2 h 0 min" in error


@pytest.mark.parametrize(("now", "reset"), [("01-04T07:59", "01-04T08:00"), ("03-14T09:00", "03-15T07:00")])
def test_geminis_day_ends_at_midnight_in_california(monkeypatch, now, reset):
    now, reset = (datetime.fromisoformat(f"2027-{each}").replace(tzinfo=UTC).timestamp() for each in (now, reset))
    monkeypatch.setattr(quotas, "time", SimpleNamespace(time=lambda: now))
    assert quota_in(json.loads(exceeded({PER_DAY: 20}).body)["error"], {}).resets_at == reset


FIELDS = ["details", "violations", "quotaId", "quotaValue", "retryDelay", "metadata", "headers", "message"]
BODIES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4) | st.sampled_from([PER_DAY, PER_MINUTE, "5s", "per day"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3),
)


@given(st.dictionaries(st.sampled_from(FIELDS), BODIES), st.text(max_size=6))
def test_any_body_is_read_without_a_crash(error, retry_after):
    quota, delay = quota_in(error, {}), delay_in(error, {"retry-after": retry_after})
    assert (delay or 0) >= 0 and (quota is None or (quota.amount or 0) >= 0)
