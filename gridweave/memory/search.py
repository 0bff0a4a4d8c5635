"""A user's searches: of failures and of runs."""

from collections import defaultdict

from gridweave.memory.finder import Finder
from gridweave.memory.index import Where
from gridweave.memory.protocol import Failure
from gridweave.memory.store import Store
from gridweave.memory.texts import Kind

_KINDS = (Kind.FAULT, Kind.FAILED_TASK, Kind.LESSON)
_MIN_CANDIDATES = 50
_ROUNDS = 4


def search_failures(store: Store, finder: Finder, query: str, limit: int, scope: str | None) -> list[Failure]:
    """Signatures whose fault, task or lesson matches, each shown by the failure that matches best."""
    candidates = max(_MIN_CANDIDATES, 2 * limit)
    matches: dict[int, dict[Kind, tuple[float, int]]] = defaultdict(dict)
    wheres = [Where(kind, scope) for kind in _KINDS]
    for _ in range(_ROUNDS):
        answers = finder.matching(query, wheres, candidates)
        for kind, scores in zip(_KINDS, answers, strict=False):
            for row in store.examples(kind, scores):
                match = (scores[row.text_id], row.number)
                matches[row.signature_key][kind] = max(match, matches[row.signature_key].get(kind, match))
        # One signature in many wordings can fill the candidates. If so, ask again for faults, without it.
        seen = [signature for signature, kinds in matches.items() if Kind.FAULT in kinds]
        if len(answers[0]) < candidates or len(seen) >= limit:
            break
        wheres = [Where(Kind.FAULT, scope, without_signatures=seen)]

    ranked = {signature: sorted(kinds.values(), reverse=True) for signature, kinds in matches.items()}
    best = sorted(ranked, key=lambda signature: (_score(ranked[signature]), ranked[signature]), reverse=True)[:limit]
    totals = store.totals(best, scope)
    shown = store.failures(
        {ranked[each][0][1] for each in best} | {row.number for row in totals.values() if row.number}
    )
    groups = []
    for signature in best:
        example, total = shown.get(ranked[signature][0][1]), totals.get(signature)
        if example and total:  # Unless it was forgotten a moment ago.
            # The id is that of the lesson shown, which is the one that forgetting it deletes.
            taught = example if example.lesson else shown.get(total.number, example)
            score = round(_score(ranked[signature]), 3)
            lesson = taught.model_dump(include={"id", "lesson", "retired"})
            groups.append(example.model_copy(update={**lesson, "count": total.total, "score": score}))
    return groups


def _score(matches: list[tuple[float, int]]) -> float:
    """The best match decides, and each further one closes a little of the gap to 1."""
    best, *others = (score for score, _ in matches)
    return best + (1 - best) * sum(others) / 4


def search_runs(store: Store, finder: Finder, query: str, limit: int) -> list[str]:
    (scores,) = finder.matching(query, [Where(Kind.RUN_TASK)], max(_MIN_CANDIDATES, limit))
    run_ids: dict[str, None] = {}
    for task_id in sorted(scores, key=scores.__getitem__, reverse=True):
        run_ids |= dict.fromkeys(store.runs_of(task_id, limit))
        if len(run_ids) >= limit:
            break
    return list(run_ids)[:limit]
