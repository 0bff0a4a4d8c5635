"""The events of every run, and those of the loop for one component."""

from typing import Any, Literal

from pydantic import Field

from gridweave.check.location import FileChange
from gridweave.check.steps import AcceptanceTest
from gridweave.check.verdict import Language, Verdict
from gridweave.memory.protocol import Failure
from gridweave.models.protocol import Usage
from gridweave.prompts.rules import Edit
from gridweave.record import Record

Kind = Literal["generate", "train", "eval", "audit", "batch", "agent", "program"]
Outcome = Literal["passed", "failed", "finished", "error", "cancelled", "interrupted"]
Status = Outcome | Literal["running", "paused"]


class Event(Record):
    """`run_id`, `seq` and `at` are set when the event is stored."""

    type: str
    run_id: str = ""
    seq: int = 0
    at: float = 0
    """Seconds since the epoch."""


class Connection(Record):
    """Where a run sends data. It holds no key and no password."""

    role: str
    address: str
    key_variable: str | None = None
    key_source: str | None = None

    def __str__(self) -> str:
        key = f", with {self.key_variable} from {self.key_source}" if self.key_variable else ""
        return f"{self.role} at {self.address}{key}"


class RunStarted(Event):
    type: Literal["run_started"] = "run_started"
    kind: Kind
    task: str
    """The task, or the experiment's name."""
    prompt: str
    model: str
    connections: list[Connection] = Field(default_factory=list)
    """Set by the runner."""


class RunResumed(Event):
    type: Literal["run_resumed"] = "run_resumed"
    connections: list[Connection] = Field(default_factory=list)


class Notice(Event):
    """Something that the user should know, and that does not stop the run."""

    type: Literal["notice"] = "notice"
    message: str


class Progress(Event):
    """A model's download or conversion, in bytes."""

    type: Literal["progress"] = "progress"
    label: str
    done: int
    total: int


class Recalled(Event):
    type: Literal["recalled"] = "recalled"
    failures: list[Failure]


class TestsWritten(Event):
    """The tests from the task, which the code must pass."""

    type: Literal["tests_written"] = "tests_written"
    tests: list[AcceptanceTest]
    kept: int = 0
    """How many of the first are from an earlier run, or were saved."""


class TestDropped(Event):
    type: Literal["test_dropped"] = "test_dropped"
    id: str
    name: str
    reason: str


class GenerationStarted(Event):
    type: Literal["generation_started"] = "generation_started"
    generation: int


class Delta(Event):
    """The next piece of a model's reply."""

    type: Literal["thinking", "code", "reflection"]
    text: str


class Retry(Event):
    """The pieces of the call that failed are void."""

    type: Literal["retry"] = "retry"
    reason: str
    wait_seconds: float


class Replied(Event):
    """A call ended, and this is its whole text. A resumed run does not make it again."""

    type: Literal["replied"] = "replied"
    role: Literal["code", "reflection"]
    text: str
    cut_off: bool


class Judged(Event, Verdict):
    type: Literal["verdict"] = "verdict"
    generation: int
    code: str
    language: Language = "tsx"
    files: list[FileChange] = []
    """The project's other files that it changes."""


class Fixed(Event):
    type: Literal["fixed"] = "fixed"
    changes: list[str]
    code: str


class PromptMutated(Event):
    type: Literal["prompt_mutated"] = "prompt_mutated"
    prompt: str
    edits: list[Edit]


class AgentStep(Event):
    """One tool call of the ReAct agent. Its answer is a call of `submit`."""

    type: Literal["agent_step"] = "agent_step"
    thought: str
    tool: str
    args: dict[str, Any]
    result: str


class Interval(Record):
    score: float
    low: float
    high: float


class Requirement(Record):
    """One thing that the task asks."""

    text: str
    status: Literal["shown", "failed", "not tested"]
    note: str | None = None
    """The test that showed it, how that failed, or why nothing showed it."""


class RunFinished(Event):
    """The last event, unless the run is resumed. The runner fills in the three usages."""

    type: Literal["run_finished"] = "run_finished"
    status: Outcome
    message: str | None = None
    """The outcome in words."""
    fatal: bool = False
    """An error that other runs would meet too, such as a bad key or a full disk."""
    usage: Usage = Usage()
    acting_usage: Usage = Usage()
    reflection_usage: Usage = Usage()

    code: str | None = None
    files: list[FileChange] = []
    """The project's other files that `code` needs changed."""
    preview_id: str | None = None
    generations: int | None = None
    requirements: list[Requirement] = []
    tests: list[AcceptanceTest] = []
    """Those from the task, and the earlier ones, that were not dropped."""

    prompt: str | None = None
    improved: bool | None = None
    root: Interval | None = None
    final: Interval | None = None


class SummaryRow(Record):
    run_id: str
    task: str
    status: Status
    generations: int | None
    is_unverified: bool = False
    """It passed on code that could not be run."""


class Summary(Event):
    """The one event of a batch, after those of its runs."""

    type: Literal["summary"] = "summary"
    runs: list[SummaryRow]
