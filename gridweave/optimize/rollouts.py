"""One rollout, and many side by side."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from typing import Protocol

from gridweave.errors import ProviderError, QuotaError
from gridweave.experiments.protocol import Judge, JudgeError
from gridweave.models.protocol import Meter, Model, Preparing, Reply, Request, Retrying
from gridweave.optimize.steps import Trial
from gridweave.runs.events import Event, Progress, Retry
from gridweave.runs.job import Events
from gridweave.runs.training_events import Rollout

_LONGEST_QUOTE = 120

Tell = Callable[[Event], None]
Roller = Callable[[Trial, Tell], Awaitable[Rollout]]


class Crew(Protocol):
    """Other processes that call `roll_out` for a run. They may come and go."""

    @property
    def width(self) -> int:
        """How many trials to give it at once; 0 while it has nobody."""

    async def roll(self, meter: Meter, trial: Trial, tell: Tell) -> Rollout | None:
        """None leaves the trial to the caller."""


async def roll_out(model: Model, judge: Judge, meter: Meter, trial: Trial, tell: Tell) -> Rollout:
    """Call the model and judge its reply. `tell` hears of retries and downloads."""
    task = trial.task
    rollout = Rollout(
        candidate=trial.candidate,
        split=trial.split,
        index=trial.index,
        repeat=trial.repeat,
        purpose=trial.purpose,
        task=task.input,
        expected=task.expected,
    )
    try:
        async with aclosing(model.stream(Request(system=trial.system, user=task.input), meter)) as pieces:
            async for piece in pieces:
                match piece:
                    case Retrying(reason, wait_seconds):
                        tell(Retry(reason=reason, wait_seconds=wait_seconds))
                    case Preparing(label, done, total):
                        tell(Progress(label=label, done=done, total=total))
                    case Reply():
                        reply = piece
    except ProviderError as error:
        if error.fatal:
            raise
        return rollout.model_copy(update={"error": str(error)})
    rollout = rollout.model_copy(update={"reply": reply.text, "usage": reply.usage})
    try:
        return rollout.model_copy(update=dict(await judge(task, reply)))
    except JudgeError as error:
        words = " ".join(task.input.split())
        shown = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"
        message = f'On {trial.split} task {trial.index + 1}, "{shown}": {error}'
        return rollout.model_copy(update={"error": message, "judge_failed": True})


async def roll_all(
    roller: Roller, trials: Iterable[Trial], width: Callable[[], int], may_start: Callable[[int], bool]
) -> Events:
    """Rollouts as they end. `may_start` is asked before each one, with the number in flight.

    A slot is refilled only once its rollout has been taken, and so stored: a crash loses at most `width` calls.
    When a quota runs out, the calls in flight are the last that it paid for, so they are taken before that is raised.
    """
    inbox = asyncio.Queue[Event | asyncio.Future[Rollout]]()
    waiting, flying = list(trials)[::-1], set[asyncio.Future[Rollout]]()
    out_of_quota: QuotaError | None = None
    try:
        while True:
            while waiting and len(flying) < width() and may_start(len(flying)):
                future = asyncio.ensure_future(roller(waiting.pop(), inbox.put_nowait))
                future.add_done_callback(inbox.put_nowait)
                flying.add(future)
            if not flying:
                break
            arrived = await inbox.get()
            if isinstance(arrived, Event):
                yield arrived
                continue
            flying.remove(arrived)
            if isinstance(error := arrived.exception(), QuotaError):
                out_of_quota, waiting = error, []
            else:
                yield arrived.result()
        if out_of_quota:
            raise out_of_quota
    finally:
        for unfinished in flying:
            unfinished.cancel()
        await asyncio.gather(*flying, return_exceptions=True)
