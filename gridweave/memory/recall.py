"""What a run is reminded of: lessons before it starts, and like failures when it fails."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Row

from gridweave.faults import Fault
from gridweave.memory import likeness
from gridweave.memory.finder import Finder
from gridweave.memory.index import Where
from gridweave.memory.protocol import Failure
from gridweave.memory.store import Relative, Store, family_key, fault_text, signature_key, task_key
from gridweave.memory.texts import Kind

LESSONS = 3
SIMILAR_GROUPS = 5
_CANDIDATES = 50
# Only an attempt's first few faults recall more than their own signature: their family, and faults worded much alike.
_LEADING_FAULTS = 3
_MIN_FAULT_COSINE = 0.7
_SAME_SIGNATURE, _SAME_FAMILY, _LIKE_WORDS = range(3)


def lessons_for(store: Store, finder: Finder, scope: str, task: str) -> list[Failure]:
    cosines = finder.near(task, Where(Kind.CURED_TASK, scope), _CANDIDATES, likeness.MIN_COSINE)
    rows = store.lessons(cosines)
    fixes: dict[int, int] = defaultdict(int)
    for row in rows:
        fixes[row.lesson_key] += row.fixes
    # Among tasks that are about as near, the lesson that fixed more runs comes first.
    rows.sort(key=lambda row: (round(cosines[row.cured_task_id], 1), fixes[row.lesson_key], row.number), reverse=True)
    firsts: dict[int, Row[Any]] = {}
    for row in rows:
        if len(firsts) < LESSONS and row.lesson_key not in firsts and finder.is_alike(task, row.cured_task_id):
            firsts[row.lesson_key] = row
    chosen = {row.number: cosines[row.cured_task_id] for row in firsts.values()}
    shown = store.failures(chosen)
    totals = store.totals({signature_key(failure) for failure in shown.values()}, scope)
    return [
        shown[number].model_copy(update={"count": total.total, "score": round(cosine, 3)})
        for number, cosine in chosen.items()
        if number in shown and (total := totals.get(signature_key(shown[number])))
    ]


def similar(
    store: Store,
    finder: Finder,
    scope: str,
    task: str,
    faults: Sequence[Fault],
    run_id: str,
    hidden_tasks: Collection[str],
) -> list[Failure]:
    leading = faults[:_LEADING_FAULTS]
    signatures, families = set(map(signature_key, faults)), set(map(family_key, leading))
    alike: set[int] = set()
    for fault in leading:
        alike.update(finder.near(fault_text(fault), Where(Kind.FAULT, scope), _CANDIDATES, _MIN_FAULT_COSINE))
    worded_alike = {row.signature_key for row in store.examples(Kind.FAULT, alike)}
    rows = store.relatives(scope, run_id, families, signatures | worded_alike)
    task_cosines = finder.near(task, Where(Kind.FAILED_TASK, scope), _CANDIDATES, 0) if rows else {}

    hidden = _task_keys(frozenset(hidden_tasks))
    groups: dict[tuple[int, int], list[Relative]] = defaultdict(list)
    # A run's lesson covers all of its failures with that signature, so it may have been written for a hidden task.
    tainted = set()
    for row in rows:
        if row.task_key in hidden:
            tainted.add((row.run_id, row.signature_key))
        elif row.signature_key in signatures:
            groups[_SAME_SIGNATURE, row.signature_key].append(row)
        else:
            groups[_SAME_FAMILY if row.family_key in families else _LIKE_WORDS, row.family_key].append(row)

    def teaches(row: Relative) -> bool:
        return row.has_lesson and (row.run_id, row.signature_key) not in tainted

    examples = {
        name: max(members, key=lambda row: (teaches(row), task_cosines.get(row.task_id, 0), row.number))
        for name, members in groups.items()
    }
    order = sorted(
        groups, key=lambda name: (name[0] == _LIKE_WORDS, not teaches(examples[name]), name[0], -len(groups[name]))
    )[:SIMILAR_GROUPS]
    shown = store.failures([examples[name].number for name in order])
    recalled = []
    for name in order:
        example, members = examples[name], groups[name]
        if failure := shown.get(example.number):
            varies = any(row.signature_key != example.signature_key for row in members)
            subject, lesson = "" if varies else failure.subject, failure.lesson if teaches(example) else None
            recalled.append(failure.model_copy(update={"count": len(members), "subject": subject, "lesson": lesson}))
    return recalled


@lru_cache(maxsize=2)
def _task_keys(tasks: frozenset[str]) -> frozenset[int]:
    """A training run hides the same tasks, which may be 100,000, at every reflection."""
    return frozenset(map(task_key, tasks))
