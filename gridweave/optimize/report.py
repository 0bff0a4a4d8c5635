"""A run's `report.md`. Whatever a user or a model wrote is escaped or set as code, and so stays text."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from gridweave.optimize.wording import gain_in_words, score_in_words
from gridweave.runs.events import Event, RunFinished, RunStarted
from gridweave.runs.training_events import Audited, Candidate, Evaluated, Planned, SearchEnded, Selected

_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!$@]|:(?=//)|(?<=www)\.")

Wanted = TypeVar("Wanted", bound=Event)


def write_report(events: Sequence[Event], settings: Mapping[str, object]) -> str:
    return "\n\n".join(_blocks(events, settings)) + "\n"


def _blocks(events: Sequence[Event], settings: Mapping[str, object]) -> Iterator[str]:
    started, finished = _last(events, RunStarted), events[-1] if events else None
    yield f"# {started.kind.capitalize()}: {_text(started.task)}" if started else "# A run"
    if isinstance(finished, RunFinished):
        yield f"Status: {finished.status}. {_text(finished.message or '')}".strip()
    else:
        yield "This run has not ended."

    if evaluations := [event for event in events if isinstance(event, Evaluated)]:
        yield "## Evaluations"
        yield _table(
            ["Candidate", "Split", "Score (95% interval)", "Tasks", "Errors", "Objectives"],
            (
                [
                    *(each.candidate, each.split, each.score and score_in_words(each.score), each.tasks),
                    each.errors if each.comparable else f"{each.errors}, so not comparable",
                    ", ".join(f"{name} {value:.4g}" for name, value in each.objectives.items()),
                ]
                for each in evaluations
            ),
        )
    if audited := _last(events, Audited):
        yield "## Rules"
        yield _table(
            ["Rule", "Verdict", "Effect (95% interval)", "On failure", "Tokens", "Came from", "Text"],
            (
                [
                    *(each.rule.id, each.verdict, each.effect and gain_in_words(each.effect), each.signature),
                    *(each.tokens, each.rule.signature or each.rule.origin, each.rule.text),
                ]
                for each in audited.rules
            ),
        )
    if started and isinstance(finished, RunFinished) and finished.prompt is not None:
        lines = difflib.unified_diff(
            started.prompt.splitlines(), finished.prompt.splitlines(), "root", "final", lineterm=""
        )
        if diff := "\n".join(lines):
            yield from ("## Against the root", _code(diff))
    yield from _search(events)
    yield from _spending(_last(events, Planned), _last(events, RunFinished))
    if isinstance(finished, RunFinished) and finished.prompt is not None:
        yield from ("## Final prompt", _code(finished.prompt))
    yield from ("## Settings", _table(["Setting", "Value"], settings.items()))


def _search(events: Sequence[Event]) -> Iterator[str]:
    if not (candidates := {event.id: event for event in events if isinstance(event, Candidate)}):
        return
    selected, ended = _last(events, Selected), _last(events, SearchEnded)
    scores = {each.id: f"{each.score:.0%}" for each in selected.pool if each.score is not None} if selected else {}
    yield "## Candidates"
    yield f"{ended.message if ended else ''} Training scores are estimates, and prove nothing.".strip()
    yield _table(
        ["Id", "Parents", "Status", "Training score", "Edits", "Why"],
        (
            [name, ", ".join(each.parents), each.status, scores.get(name), " ".join(map(str, each.edits)), each.reason]
            for name, each in candidates.items()
        ),
    )


def _spending(plan: Planned | None, finished: RunFinished | None) -> Iterator[str]:
    if plan or finished:
        yield "## Spending"
    if plan:
        yield _text(plan.message)
    if finished:
        width = 4 if finished.usage.cost is None else 5
        usages = {"acting": finished.acting_usage, "reflecting": finished.reflection_usage}
        yield _table(
            ["Model", "Requests", "Input tokens", "Output tokens", "Cost"][:width],
            (
                [role, used.requests, used.input_tokens, used.output_tokens, used.cost and f"{used.cost:.4f}"][:width]
                for role, used in usages.items()
            ),
        )


def _last(events: Sequence[Event], kind: type[Wanted]) -> Wanted | None:
    return next((event for event in reversed(events) if isinstance(event, kind)), None)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [headings, ["---"] * len(headings), *(["" if v is None else _text(str(v)) for v in row] for row in rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _code(text: str) -> str:
    return textwrap.indent(text, "    ")


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
