"""A change's outcome in a few sentences, the same in a terminal, a page and an agent's context."""

from collections.abc import Sequence

from gridweave.check.changes.result import Change
from gridweave.check.findings import listed

_MOST_NAMED = 5


def headline(change: Change) -> str:
    if not change.files and not change.left_out:
        return "Nothing to judge: no component is changed, or leads to a file that is."
    users = sum(each.role == "user" for each in change.files)
    checked = _counted(
        len(change.files) - users, "changed file"
    ) + f", and {users:,} that lead{'s' * (users == 1)} to the change" * bool(users)
    warnings = f", {_counted(len(change.warnings), 'new warning')}" * bool(change.warnings)
    errors = f"Failed: {_counted(len(change.errors), 'new error')}" if change.errors else "Passed: no new error"
    return f"{errors}{warnings}. Checked {checked}."


def remarks(change: Change) -> list[str]:
    files, ran = change.files, len([each for each in change.files if each.role == "user"])
    lists = {
        "Looks different": [each.name for each in files if each.looks_different],
        "Could not be run": [each.name for each in files if each.verdict.status == "unverified"],
        "Had errors before, which do not count": [each.name for each in files if each.old_errors],
        f"Left out after the nearest {ran}, but for their types": change.left_out,
        "Changed, but not judged": change.unjudged,
    }
    return [f"{what}: {_some(names)}." for what, names in lists.items() if names]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names, "and")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
