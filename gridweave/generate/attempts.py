"""The attempts of one run, and what can be read off them."""

from dataclasses import dataclass, field
from itertools import zip_longest

from gridweave.check.feedback import advice
from gridweave.check.verdict import STAGES, Diagnostic
from gridweave.faults import Fault
from gridweave.generate.removals import CONTENT_REMOVED
from gridweave.runs.events import Judged, Replied

# A rule is written against the first few errors alone, and so is remembered as the fix of no others.
_REFLECTED_ON = 3
NOT_APPLIED = "not-applied"


@dataclass
class Attempt:
    reply: Replied
    verdicts: list[Judged]
    """That of the code as written, then that of the fixed code, if there was a fix."""
    new_rules: list[str] = field(default_factory=list)
    """Those that the reflection on it wrote."""

    @property
    def verdict(self) -> Judged:
        return self.verdicts[-1]

    @property
    def first_errors(self) -> list[Diagnostic]:
        return (self.verdict.certain_errors or self.verdict.errors)[:_REFLECTED_ON]

    @property
    def faults(self) -> list[Fault]:
        return [error.fault for error in self.first_errors]

    @property
    def all_faults(self) -> list[Fault]:
        """Those that a fix removed included."""
        return [error.fault for verdict in self.verdicts for error in verdict.certain_errors]

    @property
    def failed_only_tests(self) -> bool:
        """Those that may themselves be wrong."""
        return not (self.verdict.ok or self.verdict.certain_errors)

    @property
    def refusals(self) -> list[Diagnostic]:
        """The errors for which its code is not built on."""
        return [error for error in self.verdict.errors if error.code in (CONTENT_REMOVED, NOT_APPLIED)]

    @property
    def was_applied(self) -> bool:
        return all(error.code != NOT_APPLIED for error in self.verdict.errors)

    @property
    def was_too_long(self) -> bool:
        return any(error.stage == "reply" and error.code in ("cut-off", "too-long") for error in self.verdict.errors)

    @property
    def merit(self) -> tuple[int, int]:
        """How far through the stages it came, and with how few errors."""
        errors = self.verdict.errors
        return min((STAGES.index(error.stage) for error in errors), default=len(STAGES)), -len(errors)


class Attempts(list[Attempt]):
    @property
    def best(self) -> Attempt:
        return max(reversed(self), key=lambda attempt: attempt.merit)

    @property
    def to_repair(self) -> Attempt | None:
        """The last that still had the whole component."""
        return next((attempt for attempt in reversed(self) if not attempt.refusals), None)

    def last_version(self, *, is_edit: bool) -> Judged | None:
        """What the model is shown, and its next edits are made to.

        A model that copies its failing code does better when it cannot see it. And an edit must not go on from a
        fragment, which has lost part of the file.
        """
        verdict = self.to_repair.verdict if self.to_repair else None
        if not verdict or verdict.ok:
            return verdict
        is_fragment = is_edit and verdict.errors[0].stage == "reply"
        return None if self.repeated or is_fragment or not verdict.code else verdict

    @property
    def repeated(self) -> bool:
        """Whether the last reply brought back code that had failed before."""
        texts = (
            [each.verdicts[0].code or each.reply.text, *(file.after for file in each.verdict.files)] for each in self
        )
        written = ["".join("".join(each).split()) for each in texts]
        return bool(self) and written[-1] in written[:-1]

    @property
    def stalled(self) -> bool:
        """Whether even the fresh start after a repeat brought nothing new."""
        return self.repeated and Attempts(self[:-1]).repeated

    @property
    def stuck(self) -> bool:
        """Whether the last two attempts failed in the same way."""
        return len(self) > 1 and self[-1].faults[0].signature == self[-2].faults[0].signature

    def lessons(self) -> list[tuple[Fault, str]]:
        """Each fault with what fixed it: the last rules written against it, or else the advice that was followed."""
        fixes: dict[str, tuple[Fault, str]] = {}
        # Once a test is dropped, the attempt that passes may be an earlier one.
        leading = self[: self.best.verdict.generation]
        for attempt, following in zip_longest(leading, leading[1:]):
            left = {error.fault.signature for error in attempt.verdict.errors}
            for error in attempt.verdicts[0].certain_errors:
                # Advice on an import or a class holds in any file; that of later stages is about this one.
                if error.fault.signature not in left or error.stage in ("bundle", "styles"):
                    fixes.setdefault(error.fault.signature, (error.fault, advice(error)))
            # A fault that went with the rest of the component was not fixed.
            if attempt.new_rules and following and not following.refusals:
                fixes.update({fault.signature: (fault, " ".join(attempt.new_rules)) for fault in attempt.faults})
        return list(fixes.values())
