"""One run of a scenario, and what came of it."""

from dataclasses import dataclass, field

from gridweave.check.browser.problems import Findings
from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.snapshots import Mounted, Observed, PageSnapshot
from gridweave.check.verdict import Diagnostic


@dataclass(eq=False)
class Trial:
    scenario: Scenario
    findings: Findings
    mounted: Mounted = field(default_factory=lambda: Mounted(found=True, candidates=[]))
    observed: Observed = field(default_factory=Observed)
    snapshot: PageSnapshot | None = None
    """Once the page had settled."""
    has_shown: bool = False
    story: list[str] = field(default_factory=list)
    """What the page showed as acceptance steps were followed."""
    sequels: list["Trial"] = field(default_factory=list)
    """How exploring went on, after each crash on a made-up input."""

    @property
    def crash(self) -> Diagnostic | None:
        return next((each for each in self.findings.all if each.severity == "error"), None)

    @property
    def crashed_mounting(self) -> bool:
        return bool(self.crash and self.crash.stage == "render")
