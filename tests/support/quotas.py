"""Gemini's refusals for a quota, and a key that has so many requests a day."""

import json
import threading

from tests.support.provider import Raw

PER_MINUTE = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"
PER_DAY = "GenerateRequestsPerDayPerProjectPerModel-FreeTier"


def exceeded(quotas, delay="0.01s"):
    """`quotas` maps each id to its size."""
    violations = [{"quotaId": name} | ({"quotaValue": str(size)} if size else {}) for name, size in quotas.items()]
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": violations},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    error = {
        "code": 429,
        "message": f"Over quota, limit: {min(quotas.values())}. Retry in {delay}.",
        "details": details,
    }
    return Raw(json.dumps({"error": error}).encode(), 429, "application/json")


class DailyQuota:
    """Stands for `respond`, until the day's requests are spent."""

    def __init__(self, respond, size):
        self.respond, self.size, self.left = respond, size, size
        self.answered = []
        self._lock = threading.Lock()

    def next_day(self):
        self.left = self.size

    def __call__(self, system, user):
        with self._lock:
            if not self.left:
                return exceeded({PER_DAY: self.size}, "31s")
            self.left -= 1
            self.answered.append((system, user))
        return self.respond(system, user)
