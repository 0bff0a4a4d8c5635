"""The union of all events, to read them back and to describe them in the API's schema."""

from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from gridweave.runs import events
from gridweave.runs.training_events import TrainingEvent

AnyEvent = Annotated[
    events.RunStarted
    | events.RunResumed
    | events.Notice
    | events.Progress
    | events.Recalled
    | events.TestsWritten
    | events.TestDropped
    | events.GenerationStarted
    | events.Delta
    | events.Retry
    | events.Replied
    | events.Judged
    | events.Fixed
    | events.PromptMutated
    | events.AgentStep
    | events.RunFinished
    | events.Summary
    | TrainingEvent,
    Field(discriminator="type"),
]


def read_event(data: str) -> events.Event:
    return _adapter().validate_json(data)


@cache
def _adapter() -> TypeAdapter[AnyEvent]:
    return TypeAdapter(AnyEvent)
