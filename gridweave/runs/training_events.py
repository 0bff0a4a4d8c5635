"""The events of training, evaluation and audit. Scores and gains are fractions of 1."""

from typing import Literal

from pydantic import Field

from gridweave.experiments.protocol import Budget
from gridweave.faults import Fault
from gridweave.models.protocol import Usage
from gridweave.prompts.rules import Edit, Prompt, Rule
from gridweave.record import Record
from gridweave.runs.events import Event, Interval

PhaseName = Literal["evaluating_population", "reflecting", "evaluating_children", "selecting", "testing"]
Split = Literal["train", "val", "test"]
Purpose = Literal["survey", "target", "control", "guard", "validation", "test", "audit"]
Fate = Literal["seed", "proposed", "kept", "merged", "rejected", "dropped"]
Ending = Literal["rollouts", "tokens", "minutes", "reflections", "no_failures", "no_ideas"]
Worth = Literal["helps", "harms", "no effect", "not enough data"]


class Planned(Event):
    """What the run can spend and what it can show, told before any model call."""

    type: Literal["plan"] = "plan"
    budget: Budget | None
    """None in an evaluation."""
    most_rollouts: int
    """Acting calls at most, the final test included: the length of a progress bar."""
    most_reflections: int = 0
    test_tasks: int
    smallest_gain: float | None = None
    """The least that the test tasks can show, if no task gets worse. None if they are too few to show any."""
    reliable_gain: float | None = None
    """The gain that they show four times in five on a noisy model."""
    lower_is_better: list[str]
    """The objectives that are costs."""
    reflection_model: str | None = None
    message: str


class Phase(Event):
    """A round is the first four phases. `testing` comes once, at the end."""

    type: Literal["phase"] = "phase"
    name: PhaseName
    round: int


class Paused(Event):
    """The last event until the run is stepped or resumed."""

    type: Literal["paused"] = "paused"
    next: PhaseName


class Rollout(Event):
    """One acting call and its judgement."""

    type: Literal["rollout"] = "rollout"
    candidate: str
    split: Split
    index: int
    """The task's place in its split, from 0."""
    repeat: int = 0
    """How often this candidate has met this task before."""
    purpose: Purpose
    """`survey` looks for failures, `target` tries an edit on a task that failed, `control` asks whether that task
    fails again without the edit, and `guard` looks for harm."""
    task: str
    expected: str | None = None
    reply: str = ""
    score: float | None = None
    """None with `error`."""
    objectives: dict[str, float] = Field(default_factory=dict)
    well_formed: bool | None = None
    feedback: str = ""
    faults: list[Fault] = Field(default_factory=list)
    error: str | None = None
    """The provider gave no reply, or the judge no score. This is counted apart, never as a zero."""
    judge_failed: bool = False
    usage: Usage = Usage()


class ReflectionStarted(Event):
    """`recalled`, `thinking` and `reflection` events follow, then `reflected`. Reflections never overlap.

    After a resume the same `number` may start again, and its earlier pieces are void.
    """

    type: Literal["reflection_started"] = "reflection_started"
    number: int
    parent: str
    signature: str
    """What the cluster's failures have in common."""
    failures: int
    """The tasks in the cluster."""


class Reflected(Event):
    type: Literal["reflected"] = "reflected"
    number: int
    text: str
    """The whole reply."""
    edits: list[Edit]
    """As asked for. Each becomes a `candidate` or an `edit_refused`."""
    error: str | None = None


class EditRefused(Event):
    """An edit on which no rollout is spent."""

    type: Literal["edit_refused"] = "edit_refused"
    edit: Edit
    reason: str


class Candidate(Event):
    """A prompt in the evolution tree. It is sent again, whole, when its status changes: the latest for an id stands."""

    type: Literal["candidate"] = "candidate"
    id: str
    """`c0` is the root."""
    parents: list[str]
    """None for the root, several for a merge."""
    round: int
    edits: list[Edit]
    """What leads here from the first parent."""
    signature: str | None = None
    """The failure that the edits are meant to cure."""
    text: str
    prompt: Prompt
    status: Fate
    """`proposed` becomes `kept` or `rejected`. One in the pool is `dropped` if a rule in it proves harmful."""
    reason: str


class Standing(Record):
    """A member of the pool."""

    id: str
    score: float | None
    """An estimate over the training tasks met so far. Where it has not run a task, its ancestors' results stand in."""
    objectives: dict[str, float]
    """Means over the same tasks."""
    rollouts: int
    """Its own."""
    tasks_led: int
    """Training tasks on which no rival is better. Parents are drawn in proportion."""
    validation: float | None = None
    """Only contenders have one, at the end."""


class Spent(Record):
    """What counts against the budget."""

    rollouts: int
    errors: int
    reflections: int
    tokens: int
    minutes: float


class Selected(Event):
    """The pool at the end of a round."""

    type: Literal["selected"] = "selected"
    round: int
    pool: list[Standing]
    task_front: list[str]
    """The Pareto front over tasks, from which parents are drawn."""
    front: list[str]
    """Those that no other member dominates on the objectives, or on the score where the judge names none."""
    best: str
    spent: Spent


class SearchEnded(Event):
    """No more edits are tried. Validation, where there are contenders, and the final test follow."""

    type: Literal["search_ended"] = "search_ended"
    cause: Ending
    message: str


class Evaluated(Event):
    """The summary of one prompt on validation or test tasks."""

    type: Literal["evaluated"] = "evaluated"
    candidate: str
    split: Split
    score: Interval | None
    """With its 95% interval. None if every call was an error."""
    objectives: dict[str, float]
    well_formed: float | None
    """The share of replies."""
    tasks: int
    """Distinct tasks with a score."""
    rollouts: int
    errors: int
    comparable: bool
    """False where there were errors."""
    failures: dict[str, int]
    """The commonest signatures, with their counts."""


class Difference(Record):
    """One prompt less another, paired by task."""

    gain: Interval
    p_value: float
    """Two-sided."""
    tasks: int
    better: int
    worse: int


class Compared(Event):
    """Root against final on the test tasks: the evidence that `promote` shows."""

    type: Literal["compared"] = "compared"
    candidate: str
    """The final one. It is `c0` if the search kept nothing."""
    root: Interval
    final: Interval
    difference: Difference
    root_errors: int
    final_errors: int
    comparable: bool
    improved: bool
    tasks_needed: int | None
    """Without a detectable gain: the test tasks that it would take to tell."""
    message: str
    """The verdict in words."""
    root_text: str
    text: str
    prompt: Prompt


class RuleWorth(Record):
    rule: Rule
    """Its `signature` is the failure that it came from."""
    verdict: Worth
    effect: Interval | None = None
    """The score with the rule less the score without it. None if it was not measured."""
    tasks: int = 0
    signature: str | None = None
    """The failure that a helpful rule prevents, or a harmful one causes, where one stands out."""
    tokens: int
    """Estimated from its length."""


class Audited(Event):
    type: Literal["audited"] = "audited"
    rules: list[RuleWorth]
    pruned: list[str]
    """The ids of the rules that `offered` lacks."""
    check: Difference | None
    """The pruned prompt less the whole one. None if there was nothing to check."""
    offered: Prompt | None
    """The pruned prompt, only if it passed that check."""
    offered_text: str | None
    tokens_saved: int
    errors: int
    message: str


TrainingEvent = (
    Planned
    | Phase
    | Paused
    | Rollout
    | ReflectionStarted
    | Reflected
    | EditRefused
    | Candidate
    | Selected
    | SearchEnded
    | Evaluated
    | Compared
    | Audited
)
