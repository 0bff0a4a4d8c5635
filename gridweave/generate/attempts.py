"""Where one component's run stands. It is read off the run's events, so a resumed run needs nothing else."""

from dataclasses import dataclass, field

from gridweave.check.feedback import advice
from gridweave.check.verdict import STAGES, Diagnostic
from gridweave.faults import Fault
from gridweave.memory.protocol import Failure
from gridweave.prompts.rules import Edit, Prompt
from gridweave.runs.events import Event, Fixed, GenerationStarted, Judged, PromptMutated, Recalled, Replied

# A rule is written against the first few errors alone, and so is remembered as the cure of no others.
_REFLECTED_ON = 3


@dataclass
class Attempt:
    reply: Replied
    verdicts: list[Judged] = field(default_factory=list)
    """That of the code as written, then that of the fixed code, if there was a fix."""
    fixed: bool = False
    judged: bool = False
    """Whether the fixes that need no model have been tried too."""
    reflection: Replied | None = None
    reflected: bool = False
    """Whether the reflection's edits have been made."""
    new_rules: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Judged:
        return self.verdicts[-1]

    @property
    def first_errors(self) -> list[Diagnostic]:
        return self.verdict.errors[:_REFLECTED_ON]

    @property
    def faults(self) -> list[Fault]:
        return [error.fault for error in self.first_errors]

    @property
    def all_faults(self) -> dict[str, Fault]:
        """By signature, those that a fix removed included."""
        return {error.fault.signature: error.fault for verdict in self.verdicts for error in verdict.errors}

    @property
    def merit(self) -> tuple[int, int]:
        """How far through the stages it came, and with how few errors."""
        errors = self.verdict.errors
        return min((STAGES.index(error.stage) for error in errors), default=len(STAGES)), -len(errors)


class Attempts(list[Attempt]):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self.prompt = prompt
        self.offered: list[Failure] = []

    def note(self, event: Event) -> None:
        match event:
            case Recalled(failures=failures) if not self:
                self.offered = failures
                self.prompt, _ = self.prompt.apply(Edit(op="add", text=each.lesson) for each in failures)
            case Recalled():
                self[-1].judged = True
            case GenerationStarted() if self:
                self[-1].judged = self[-1].reflected = True
            case Fixed():
                self[-1].fixed = True
            case Replied(role="code"):
                self.append(Attempt(event))
            case Judged():
                self[-1].verdicts.append(event)
                self[-1].judged = event.ok or self[-1].fixed
            case Replied(role="reflection"):
                self[-1].reflection, self[-1].judged = event, True
            case PromptMutated(edits=edits):
                self.prompt, _ = self.prompt.apply(edits, self[-1].faults[0].signature)
                self[-1].new_rules = [edit.text for edit in edits if edit.text]
                self[-1].reflected = True

    @property
    def best(self) -> Attempt:
        return max(reversed(self), key=lambda attempt: attempt.merit)

    @property
    def repeated(self) -> bool:
        """Whether the last reply brought back code that had failed before."""
        written = ["".join((each.verdicts[0].code or each.reply.text).split()) for each in self]
        return bool(self) and written[-1] in written[:-1]

    @property
    def stuck(self) -> bool:
        """Whether the last two attempts failed in the same way."""
        return len(self) > 1 and self[-1].faults[0].signature == self[-2].faults[0].signature

    def lessons(self) -> list[tuple[Fault, str]]:
        """Each fault with what cured it: the last rules written against it, or else the advice that was followed."""
        cures: dict[str, tuple[Fault, str]] = {}
        for attempt in self:
            left = {error.fault.signature for error in attempt.verdict.errors}
            for error in attempt.verdicts[0].errors:
                # Advice on an import or a class holds in any file; that of later stages is about this one.
                if error.fault.signature not in left or error.stage in ("bundle", "styles"):
                    cures.setdefault(error.fault.signature, (error.fault, advice(error)))
            if attempt.new_rules:
                cures.update({fault.signature: (fault, " ".join(attempt.new_rules)) for fault in attempt.faults})
        return list(cures.values())
