"""What has been seen of one scenario's behaviour. It is kept apart from crashes, as it ends no run."""

from dataclasses import dataclass, field

from gridweave.check.browser.behaviour.reports import Suspicion, Symptom
from gridweave.check.browser.behaviour.wording import hint_for, message_for
from gridweave.check.browser.page import Page
from gridweave.check.browser.snapshots import PageSnapshot
from gridweave.check.verdict import Diagnostic, Stage

_OF_TYPING = ("focus-lost", "typing-garbled")


@dataclass
class Behaviour:
    found: list[tuple[Symptom, Diagnostic]] = field(default_factory=list)
    suspicions: list[tuple[Suspicion, str]] = field(default_factory=list)
    """Each with the end of a message, which tells the steps that led to it."""
    stored: str = "{}"
    """The most that was ever in storage."""

    def take(self, page: Page, snapshot: PageSnapshot, stage: Stage, steps: str) -> None:
        for symptom in snapshot.behaviour.symptoms:
            # Acceptance steps say for themselves what must be seen.
            if stage != "accept" or symptom.code in _OF_TYPING:
                self.add(page, symptom, stage, steps)
        self.suspicions += [(each, steps) for each in snapshot.behaviour.suspicions]
        self.stored = max(self.stored, snapshot.stored, key=len)

    def add(self, page: Page, symptom: Symptom, stage: Stage, steps: str) -> None:
        at = page.positions.first(symptom.frames) or (symptom.site and page.positions.element(symptom.site, None))
        line, column, file = at or (None, None, None)
        diagnostic = Diagnostic(
            stage=stage,
            code=symptom.code,
            severity="error" if symptom.is_harmful else "warning",
            line=line,
            column=column,
            file=file,
            imported=file is not None,
            message=f"{message_for(symptom)}{steps}.",
            hint=hint_for(symptom),
            subject=symptom.details[0] if symptom.code == "odd-text" else "",
        )
        self.found.append((symptom, diagnostic))
