"""Pareto fronts."""

from collections.abc import Collection, Mapping
from typing import TypeVar

Key = TypeVar("Key")


def dominates(one: Mapping[Key, float], other: Mapping[Key, float]) -> bool:
    """No worse on anything that `other` was measured on, and better on something."""
    if not other.keys() <= one.keys():
        return False
    return all(one[key] >= other[key] for key in other) and any(one[key] > other[key] for key in other)


def undominated(points: Mapping[str, Mapping[Key, float]]) -> list[str]:
    return [name for name, point in points.items() if not any(dominates(rival, point) for rival in points.values())]


def as_gains(objectives: Mapping[str, float], lower_is_better: Collection[str]) -> dict[str, float]:
    return {name: -value if name in lower_is_better else value for name, value in objectives.items()}


def tasks_led(scores: Mapping[str, Mapping[int, float]]) -> dict[str, int]:
    """The front over tasks: those that no rival dominates, each with the tasks on which none is better."""
    best: dict[int, float] = {}
    for each in scores.values():
        for task, score in each.items():
            best[task] = max(score, best.get(task, 0))
    return {name: sum(score == best[task] for task, score in scores[name].items()) for name in undominated(scores)}
