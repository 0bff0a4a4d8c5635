"""What the version before a change says of a crash on made-up inputs, or of a component that does not mount."""

from collections.abc import Callable
from dataclasses import replace

from gridweave.check.browser.build import Seen
from gridweave.check.findings import listed
from gridweave.check.verdict import Diagnostic, Status


def is_in_doubt(seen: Seen | None) -> bool:
    """Whether the version before could turn what was seen into an error."""
    return bool(seen and (seen.unverified or any(_is_on_made_up_inputs(each) for each in seen.diagnostics)))


def status_before(scenario: str | None, now: Seen, before: Seen | None) -> Status | None:
    """None if there was no such scenario. Its name starts with its component's only in a file that has several."""

    def in_full(name: str, seen: Seen) -> str:
        return f"{next(iter(seen.components))}: {name}" if len(seen.components) == 1 else name

    for each in before.scenarios if before and scenario else ():
        if each.name == scenario or (before and in_full(each.name, before) == in_full(scenario or "", now)):
            return each.status
    return None


def graded(found: Diagnostic, now: Seen, before: Seen | None, *, is_in_new_code: bool) -> Diagnostic:
    """Of a crash that the version before did not have. `before` is None if nothing was run."""
    had, is_guessed = status_before(found.scenario, now, before), found.scenario in now.guessed
    if found.severity == "error":
        # An earlier crash may have hidden it.
        is_error = is_in_new_code or had not in ("failed", "unverified")
    elif is_in_new_code:
        # Its types are its contract. Without them, what it newly reads is made up anew, and never worked before.
        is_error = not is_guessed
    else:
        was_sound = bool(before and before.has_mounted and not any(each.is_crash for each in before.diagnostics))
        is_error = had == "passed" or (had is None and was_sound and not is_guessed)
    return found.model_copy(update={"severity": "error" if is_error else "warning"})


def lost_mount(now: Seen, before: Seen | None) -> Diagnostic | None:
    if not (before and now.unverified and now.scenarios):
        return None
    lost = [name for name, is_verified in now.components.items() if not is_verified and before.components.get(name)]
    if not lost and (now.components or before.unverified or not before.has_mounted):
        return None
    who = listed([each for each in lost if each], "and") or "It"
    return Diagnostic(
        stage="render",
        code="no-longer-mounts",
        message=f"{who} mounted before this change, and does not now. {now.unverified.split('. ')[0]}.",
        hint="Keep it working with the inputs and providers that it had.",
    )


def in_the_light_of(before: Seen | None, now: Seen, is_in_new_code: Callable[[Diagnostic], bool]) -> Seen:
    """For the verdict on one file, which keeps the faults that it had."""
    known = {(each.code, each.subject) for each in before.diagnostics} if before else set()
    diagnostics = [
        graded(each, now, before, is_in_new_code=is_in_new_code(each))
        if _is_on_made_up_inputs(each) and (each.code, each.subject) not in known
        else each
        for each in now.diagnostics
    ]
    if not any(each.severity == "error" for each in diagnostics) and (lost := lost_mount(now, before)):
        diagnostics.append(lost)
    return replace(now, diagnostics=diagnostics)


def _is_on_made_up_inputs(found: Diagnostic) -> bool:
    return found.is_crash and found.severity == "warning"
