"""Runs jobs in tasks of their own, stores their events, and lets any number of readers follow them."""

import asyncio
import errno
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import NamedTuple

from gridweave import limits
from gridweave.errors import (
    BusyError,
    ConflictError,
    GridweaveError,
    InputError,
    ProviderError,
    QuotaError,
    StorageError,
)
from gridweave.runs.any_event import read_event
from gridweave.runs.events import Connection, Delta, Event, Kind, Notice, RunFinished, RunResumed, RunStarted
from gridweave.runs.job import Job, RunContext
from gridweave.runs.store import INTERRUPTED, Run, RunStore, Stored
from gridweave.runs.writer import Log, Writer, to_the_end

POLL_SECONDS = 0.2  # how soon what another process did is noticed
_EVENTS_PER_READ = 200
_ESTIMATING = Notice(message="A reply came without token counts. Those that are missing are estimated from the text.")

logger = logging.getLogger(__name__)


class _Live(NamedTuple):
    task: asyncio.Task[None]
    log: Log


class Runner:
    def __init__(
        self,
        store: RunStore,
        connections: Callable[[], list[Connection]] = list,
        notices: Callable[[], list[str]] = list,
    ) -> None:
        """`connections` and `notices` are told at the start of each run."""
        self._store = store
        self._connections = connections
        self._notices = notices
        self._writer = Writer(store)
        self._live: dict[str, _Live] = {}
        self._starting = 0
        self._watcher: asyncio.Task[None] | None = None
        self._closing = False

    async def start(
        self, job: Job, kind: Kind, task: str, spec: str, *, single_step: bool = False, batch_id: str | None = None
    ) -> str:
        def create() -> Run:
            return self._store.get(self._store.create(kind, task, spec, batch_id))

        return (await self._launch(job, create, single_step, batch_id)).id

    async def resume(self, job: Job, run_id: str, *, single_step: bool = False) -> Run:
        """The run as it was claimed: its new events are those after `last_seq`."""
        return await self._launch(job, lambda: self._store.claim(run_id), single_step, self._store.get(run_id).batch_id)

    async def cancel(self, run_id: str) -> Run:
        """Returns once the run has stopped, or after a few seconds if its process does not answer."""
        if run_id in self._live:
            self.stop(run_id)
        else:
            await self._writer.do(self._store.request_cancel, run_id)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.wait(run_id), 5)
        return self._store.get(run_id)

    def stop(self, run_id: str) -> None:
        """Cancel a run of this process, without waiting for it."""
        if (live := self._live.get(run_id)) and not live.task.cancelling():
            live.task.cancel()

    async def wait(self, run_id: str) -> Run:
        while True:
            if live := self._live.get(run_id):
                await asyncio.wait([live.task])
            if (run := self._store.get(run_id)).status != "running":
                return run
            await asyncio.sleep(POLL_SECONDS)

    def history(self, run_id: str) -> list[Event]:
        return [read_event(stored.data) for stored in self._store.events(run_id)]

    async def follow(self, run_id: str, after: int = 0) -> AsyncGenerator[Stored, None]:
        """The stored events, then the live ones, until the run stops. A slow reader catches up from SQL."""
        while True:
            live = self._live.get(run_id)
            # Asked first: a run that has stopped by now has all its events stored.
            running = bool(live) or self._store.get(run_id).status == "running"
            batch = live.log.since(after) if live else None
            if batch is None:
                batch = self._store.events(run_id, after, _EVENTS_PER_READ)
            if batch:
                for stored in batch:
                    yield stored
                    await asyncio.sleep(0)  # A backlog must not keep other requests waiting.
                after = batch[-1].seq
            elif running:
                await (live.log.news() if live else asyncio.sleep(POLL_SECONDS))
            else:
                return

    async def close(self) -> None:
        """Runs in progress end as interrupted."""
        self._closing = True
        while self._live:
            for run_id in self._live:
                self.stop(run_id)
            await asyncio.wait([live.task for live in self._live.values()])
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        with suppress(StorageError):
            await self._writer.do(self._store.release_held)
        await self._writer.close()

    async def _launch(self, job: Job, take: Callable[[], Run], single_step: bool, batch_id: str | None) -> Run:
        # A batch's runs take turns in the place that it was given.
        if not batch_id and len(self._live) + self._starting >= limits.ACTIVE_RUNS:
            raise BusyError(f"{limits.ACTIVE_RUNS} runs are in progress. Try again soon.")
        self._starting += 1
        try:
            run = await self._writer.do(take)
        finally:
            self._starting -= 1
        log = Log(run, self._writer)
        self._live[run.id] = _Live(asyncio.create_task(self._execute(job, run, log, single_step)), log)
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        # A task cancelled before its first step would never store its last event.
        await asyncio.sleep(0)
        return run

    async def _execute(self, job: Job, run: Run, log: Log, single_step: bool) -> None:
        try:
            await to_the_end(self._finish(log, await self._last_event(job, run, log, single_step)))
        finally:
            if (live := self._live.get(run.id)) and live.log is log:  # It may have been resumed already.
                del self._live[run.id]
            log.announce()

    async def _last_event(self, job: Job, run: Run, log: Log, single_step: bool) -> Event:
        """Stores all other events. The last is stored once the job has cleaned up, and all its requests are counted."""
        try:
            history = await asyncio.to_thread(self.history, run.id) if run.last_seq else []
            if any(event.type == "run_started" for event in history):
                await log.add(RunResumed(connections=self._connections()))
            else:
                history = []
            told = _has_estimates(log)
            async with aclosing(job(RunContext(run.id, history, single_step, log.acting, log.reflecting))) as events:
                async for event in events:
                    if event.type in ("run_finished", "paused", "summary"):
                        return event
                    if isinstance(event, RunStarted):
                        event = event.model_copy(update={"connections": self._connections()})
                    await log.add(event)
                    for message in self._notices() if isinstance(event, RunStarted) else ():
                        await log.add(Notice(message=message))
                    if not told and not isinstance(event, Delta) and _has_estimates(log):
                        await log.add(_ESTIMATING)
                        told = True
            raise RuntimeError("the job ended without a last event")
        except asyncio.CancelledError:
            return INTERRUPTED if self._closing else RunFinished(status="cancelled")
        except QuotaError as error:
            advice = f"`gridweave runs resume {run.batch_id or run.id}` goes on from here once there is quota."
            return _ended_by(QuotaError(f"{error} {advice}"), run.id)
        except Exception as error:
            return _ended_by(error, run.id)

    async def _finish(self, log: Log, last: Event) -> None:
        try:
            await log.add(last)
        except ConflictError:
            logger.warning("Run %s was marked as interrupted while this process was out of reach.", log.run_id)
        except Exception as error:
            self._store.hold(log.addition(_ended_by(error, log.run_id)))

    async def _watch(self) -> None:
        """For cancellations from other processes, and for room on a disk that was full."""
        while self._live or self._store.is_holding:
            await asyncio.sleep(POLL_SECONDS)
            try:
                for run_id in self._store.cancellations():
                    self.stop(run_id)
                if self._store.is_holding:
                    await self._writer.do(self._store.release_held)
            except Exception:  # The runs report the database's trouble, and the next round tries again.
                logger.debug("The database is out of reach.", exc_info=True)


def _has_estimates(log: Log) -> bool:
    return bool(log.acting.usage.estimated_tokens or log.reflecting.usage.estimated_tokens)


def _ended_by(error: Exception, run_id: str) -> RunFinished:
    if isinstance(error, GridweaveError):
        return RunFinished(status="error", message=str(error), fatal=_is_fatal(error))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        message = f"The disk is full ({error}). Free some space, then resume the run."
        return RunFinished(status="error", message=message, fatal=True)
    logger.error("Run %s hit a bug", run_id, exc_info=error)
    return RunFinished(status="error", message=f"Gridweave hit a bug ({type(error).__name__}); its log has more.")


def _is_fatal(error: GridweaveError) -> bool:
    if isinstance(error, ProviderError):
        return error.fatal and not error.may_be_task
    return not isinstance(error, InputError)
