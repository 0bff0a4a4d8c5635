"""What the page's detectors report. The other side of these shapes is `esbuild/runtime/behaviour/report.ts`."""

from typing import Any, Literal

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from gridweave.check.browser.positions import Frame
from gridweave.record import Record


class Placed(Record):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)

    site: Frame | None = None
    """An element, in the source."""
    frames: list[Frame] = []
    """A stack, in the compiled modules."""


class Symptom(Placed):
    code: str
    is_harmful: bool
    """A person was seen to be hurt."""
    details: list[str] = []
    made_up: bool = False
    guessed: bool = False


class Suspicion(Placed):
    """Something that only another run can show to be a fault."""

    experiment: Literal["strict", "west", "east", "rows", "timers", "replay"]
    trail: list[dict[str, Any]]
    """What that run must do."""


class Report(Record):
    symptoms: list[Symptom] = []
    suspicions: list[Suspicion] = []


class Replayed(Record):
    texts: list[str]
    """Of the page, after each wait."""
    randomness: int
    """The same for two runs that drew as many random numbers from one seed."""
    symptoms: list[Symptom]
