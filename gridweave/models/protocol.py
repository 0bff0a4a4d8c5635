"""What the rest of Gridweave needs from a model."""

import base64
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import Protocol

from pydantic import Field

from gridweave.record import Record


class Usage(Record):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included."""
    cost: float | None = None
    """None unless the user stated a price."""
    estimated_tokens: int = Field(default=0, exclude_if=lambda tokens: not tokens)
    """Those of the input and output tokens that the server did not report. Left out when there are none."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        costs = [each.cost for each in (self, other) if each.cost is not None]
        return Usage(
            requests=self.requests + other.requests,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=sum(costs) if costs else None,
            estimated_tokens=self.estimated_tokens + other.estimated_tokens,
        )


class Meter:
    """A running total, which also counts requests that failed or were cancelled."""

    def __init__(self, usage: Usage | None = None) -> None:
        self.usage = usage or Usage()

    def add(self, usage: Usage) -> None:
        self.usage += usage


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    image: Image | None = None
    """Sent before `user`, since a repair changes only the text, and providers cache what a request begins with."""
    temperature: float | None = None
    """None leaves it to the model."""
    max_tokens: int | None = None
    wants_few_lines: bool = False
    """A slow model may then be stopped sooner than it would be over code."""
    grammar: str | None = None
    """The form of the reply, in GBNF. Only a local model is held to it."""
    screenshot: Image | None = None

    @property
    def images(self) -> list[Image]:
        return [each for each in (self.image, self.screenshot) if each]


@dataclass(frozen=True)
class Thought:
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Retrying:
    """The call failed and will be made again. The pieces so far are void."""

    reason: str
    wait_seconds: float


@dataclass(frozen=True)
class Preparing:
    """Progress of a download or conversion that must come before the first reply."""

    label: str
    done: int
    total: int
    """In bytes, like `done`."""


Report = Callable[[str, int, int], None]
"""Told the fields of `Preparing`, by work that runs in a thread."""


@dataclass(frozen=True)
class Reply:
    text: str
    thinking: str
    cut_off: bool
    usage: Usage


Piece = Thought | Text | Retrying | Preparing | Reply


class Model(Protocol):
    @property
    def name(self) -> str:
        """As the user writes it: `provider:id`."""

    @property
    def concurrency(self) -> int:
        """Calls in flight at most. Further calls wait their turn."""

    def stream(self, request: Request, meter: Meter) -> AsyncGenerator[Piece, None]:
        """Pieces as they arrive, the last being the `Reply`; or `ProviderError`. Every request sent is metered."""

    async def close(self) -> None: ...


async def complete(model: Model, request: Request, meter: Meter) -> Reply:
    """The reply alone, for callers that show no pieces."""
    [reply] = [piece async for piece in model.stream(request, meter) if isinstance(piece, Reply)]
    return reply
