"""A process that fills orders, with the same rollout code as a run on one machine."""

import asyncio
import logging
import os
import socket
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import lru_cache

from sqlalchemy import Engine

from gridweave.check.protocol import Checks
from gridweave.errors import GridweaveError, InputError, QuotaError
from gridweave.experiments.judges import make_judge
from gridweave.experiments.protocol import Judge
from gridweave.models.protocol import Meter, Model
from gridweave.optimize.rollouts import roll_out
from gridweave.runs.events import Event, Retry
from gridweave.storage.tables import workers
from gridweave.workers.orders import JudgeSource, Order, Outcome
from gridweave.workers.postgres import DatabaseLostError
from gridweave.workers.presence import Presence
from gridweave.workers.queue import Queue, start_taking, stop_taking
from gridweave.workers.roster import Member

_WATCH_SECONDS = 0.5
_JUDGES_KEPT = 16

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self, queue_engine: Engine, presence: Presence, setup: str, model: Model, checks: Checks) -> None:
        self._engine, self._presence, self._model, self._checks = queue_engine, presence, model, checks
        self._member = Member(presence.me, setup, model.concurrency)
        self._name = f"{socket.gethostname()} (pid {os.getpid()})"
        self._queue = Queue(queue_engine)
        self._loop = asyncio.get_running_loop()
        self._filling: dict[str, Future[Outcome]] = {}
        self._stopping = False
        self._judge = lru_cache(_JUDGES_KEPT)(self._load_judge)

    async def serve(self, say: Callable[[str], None]) -> None:
        """Until cancelled. The orders in hand then go to other workers."""
        # Off the loop, or DBOS would adopt the loop and replace its thread pool.
        starting = asyncio.ensure_future(asyncio.to_thread(self._start))
        try:
            await asyncio.shield(starting)
            say(f"Ready for rollouts of {self._member.setup}, {self._member.slots} at a time.")
            while True:
                await asyncio.sleep(_WATCH_SECONDS)
                with suppress(DatabaseLostError):
                    await asyncio.to_thread(self._drop_unwanted)
        finally:
            self._stopping = True
            self._presence.close()
            for filling in list(self._filling.values()):
                filling.cancel()
            await asyncio.gather(starting, return_exceptions=True)
            await asyncio.to_thread(stop_taking)
            self._engine.dispose()

    def _start(self) -> None:
        start_taking(self._engine, self._member, self._take)
        self._presence.announce(workers, setup=self._member.setup, slots=self._member.slots)
        self._queue.remove_orphans(self._presence)

    def _take(self, ticket: str, order: Order) -> Outcome:
        """On one of DBOS's threads."""
        with suppress(CancelledError, DatabaseLostError):
            if not self._presence.is_alive(order.owner):
                self._queue.remove(ticket)
            elif not self._stopping:
                self._filling[ticket] = asyncio.run_coroutine_threadsafe(self._fill(order), self._loop)
                try:
                    return self._filling[ticket].result()
                finally:
                    del self._filling[ticket]
        return Outcome()

    async def _fill(self, order: Order) -> Outcome:
        try:
            judge = self._judge(order.owner, order.judge)
        except InputError as error:
            return Outcome(refusal=f"The worker on {self._name} cannot judge this run. {error}")
        meter, told = Meter(), list[Event]()
        try:
            outcome = Outcome(rollout=await roll_out(self._model, judge, meter, order.trial, told.append))
        except DatabaseLostError:
            outcome = Outcome()
        except GridweaveError as error:
            outcome = Outcome(
                error=f"On the worker on {self._name}: {error}", is_out_of_quota=isinstance(error, QuotaError)
            )
        except Exception as error:
            # Its words are not stored, since nothing has cleared them of keys.
            logger.exception("A rollout hit a bug")
            outcome = Outcome(error=f"The worker on {self._name} hit a bug ({type(error).__name__}); its log has more.")
        retries = tuple(event for event in told if isinstance(event, Retry))
        return outcome.model_copy(update={"usage": meter.usage, "retries": retries})

    def _load_judge(self, _owner: str, source: JudgeSource) -> Judge:
        """Anew for each process that orders, as it would be on one machine."""
        if JudgeSource.read(source.name, source.folder) != source:
            raise InputError(f"Its file of the judge {source.name} in {source.folder} is missing or differs.")
        return make_judge(source.as_experiment(), self._checks)

    def _drop_unwanted(self) -> None:
        """Stops the calls of runs that were cancelled or killed."""
        if filling := dict(self._filling):
            self._queue.remove_orphans(self._presence, filling)
            for ticket in self._queue.withdrawn(filling):
                filling[ticket].cancel()
