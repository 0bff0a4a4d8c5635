"""What the tools tell an agent, in few words."""

from collections.abc import Iterator, Sequence

from gridweave.check.changes.result import Change
from gridweave.check.changes.summary import headline, remarks
from gridweave.check.feedback import describe, in_scenario
from gridweave.check.verdict import Verdict
from gridweave.memory.protocol import Failure
from gridweave.runs.events import Judged, RunFinished

# Enough to fix several faults in one edit. Past this, most are consequences.
_DIAGNOSTICS_TOLD = 12
# Code and paths take a token for about every three bytes, so this stays under 1,500.
_CHANGE_BYTES = 3800
_BYTES_OF_A_LINE = 600


def verdict_report(verdict: Verdict, code: str) -> str:
    """The outcome, then a line for each diagnostic with its source and its hint, errors first."""
    diagnostics = [*verdict.errors, *verdict.warnings]
    lines = [f"Unverified. {verdict.reason}" if verdict.status == "unverified" else f"{verdict.status.capitalize()}."]
    lines += [
        f"{each.severity} {each.fault.family}: {describe(each, code)}{in_scenario(each)}"
        for each in diagnostics[:_DIAGNOSTICS_TOLD]
    ]
    if len(diagnostics) > _DIAGNOSTICS_TOLD:
        lines.append(f"… and {len(diagnostics) - _DIAGNOSTICS_TOLD} more.")
    if skipped := [stage.name for stage in verdict.stages if stage.status == "skipped"]:
        lines.append(f"Stages not run: {', '.join(skipped)}.")
    return "\n".join(lines)


def changes_report(changes: Sequence[Change]) -> tuple[str, bytes | None]:
    """The outcome, the new diagnostics from the worst down for as far as there is room, and what was not seen."""
    worst_first = sorted(changes, key=lambda each: each.ok)
    caption, screenshot = next(_pictures(worst_first), ("", None))
    caption = _cut(caption and f"\nThe screenshot is of {caption}.", _BYTES_OF_A_LINE // 2)
    room = _CHANGE_BYTES // max(len(changes), 1)
    told = [_change_report(each, room, is_one_of_many=len(changes) > 1) for each in worst_first]
    text = _cut("\n\n".join(told), _CHANGE_BYTES) or "Nothing to judge: no file of a React project has changed."
    return text + caption, screenshot


def _pictures(changes: Sequence[Change]) -> Iterator[tuple[str, bytes]]:
    """The failing scenario's, or else that of what looks different or is new."""
    for change in changes:
        if (failing := change.failing) and failing.screenshot:
            yield f"{failing.file}, in the failing scenario ({failing.scenario})", failing.screenshot
        for file in change.files:
            if file.screenshot and (file.looks_different or file.role == "new"):
                yield file.name, file.screenshot


def _change_report(change: Change, room: int, *, is_one_of_many: bool) -> str:
    lines = [f"{change.root}: " * is_one_of_many + headline(change)]
    ending = [_cut(each, max(room // 16, 80)) for each in remarks(change)]
    for count, each in enumerate(diagnostics := change.diagnostics):
        said = describe(each.model_copy(update={"imported": False}), change.code_of(each))
        line = _cut(f"{each.severity} {each.fault.family} in {each.file}: {said}", _BYTES_OF_A_LINE) + in_scenario(each)
        more = f"… and {len(diagnostics) - count} more."
        if count == _DIAGNOSTICS_TOLD or len("\n".join([*lines, line, more, *ending]).encode()) > room:
            lines.append(more)
            break
        lines.append(line)
    return "\n".join([*lines, *ending])


def _cut(text: str, size: int) -> str:
    encoded = text.encode(errors="replace")
    return text if len(encoded) <= size else f"{encoded[: size - 3].decode(errors='ignore')}…"


def result_of(finished: RunFinished, verdicts: Sequence[Judged]) -> Judged:
    """The verdict on the code that a loop ended with, which need not be its last."""
    return next(each for each in reversed(verdicts) if each.code == finished.code)


def generation_report(finished: RunFinished, result: Judged) -> str:
    listed = "".join(f"- {each.status}: {each.text} ({each.note})\n" for each in finished.requirements)
    return f"{finished.message}\n{listed}{verdict_report(result, result.code)}\n\n{result.code}".strip()


def failures_report(failures: Sequence[Failure]) -> str:
    lines = [
        f"{each.stage}/{each.code}, seen {each.count}x: {each.message}"
        + (f"\n  What cured it: {each.lesson}" if each.lesson else "")
        for each in failures
    ]
    return "\n".join(lines) or "No failure like that is remembered."
