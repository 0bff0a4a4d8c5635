"""The verdict as a function and as a DSPy metric, for optimising a program of one's own."""

import threading
from functools import cache
from typing import Any

import dspy

from gridweave.agent.reports import verdict_report
from gridweave.api import Accept, Client
from gridweave.check.verdict import Language, Stage, Verdict
from gridweave.errors import InputError

_opening = threading.Lock()
_shared_client = cache(Client)


class Score(dspy.Prediction):  # type: ignore[misc]
    """`score` and `feedback`. It adds and compares like its score, and is false at 0, which bootstrapping tests."""

    def __bool__(self) -> bool:
        return bool(self.score)


def verdict(code: str, *, language: Language = "tsx", through: Stage = "accept", accept: Accept = ()) -> Verdict:
    """`Client.check` on a client that all threads share. It starts at the first call, and closes at exit."""
    with _opening:
        client = _shared_client()
    return client.check(code, language=language, through=through, accept=accept)


def verdict_metric(
    example: Any, prediction: Any, trace: Any = None, pred_name: str | None = None, pred_trace: Any = None
) -> Score:
    """1 if `prediction.code` passes the check and any steps in `example.accept`, else 0. Feedback is its errors."""
    if "code" not in prediction:
        raise InputError(f"The metric judges the output field `code`, and the program has {list(prediction.keys())}.")
    code = prediction.code.code if isinstance(prediction.code, dspy.Code) else str(prediction.code or "")
    found = verdict(code, accept=example.get("accept") or ())
    return Score(score=float(found.ok), feedback=verdict_report(found, code))
