"""The one place where the parts are put together. Each is made, and its libraries imported, on first use."""

from __future__ import annotations

import sys
from contextlib import AsyncExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from gridweave.errors import GridweaveError
from gridweave.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from gridweave.check.checker import Checker
    from gridweave.generate.originals import Originals
    from gridweave.jobs import Jobs
    from gridweave.memory.memory import Memory
    from gridweave.models.protocol import Model
    from gridweave.optimize.rollouts import Crew
    from gridweave.prompts.active import ActivePrompts
    from gridweave.runs.catalog import Catalog
    from gridweave.runs.results import Results
    from gridweave.runs.runner import Runner
    from gridweave.runs.specs import ExperimentSpec
    from gridweave.runs.store import RunStore
    from gridweave.storage.previews import PreviewStore
    from gridweave.workers.dispatcher import Dispatcher
    from gridweave.workers.presence import Presence
    from gridweave.workers.worker import Worker

_CHANGES = "changes"


class Gridweave:
    """Use as `async with Gridweave(settings) as app`. Leaving stops what is running, and every child process."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._parts = AsyncExitStack()

    async def __aenter__(self) -> Self:
        if any((self.settings.home / _CHANGES).glob("*.journal")):
            try:
                self.originals.recover()
            except GridweaveError as error:  # It is tried again next time, and must not stop every command.
                print(f"warning: A change that was cut short could not be taken back. {error}", file=sys.stderr)
        return self

    async def __aexit__(self, *_: object) -> None:
        # Runs stop first, since they use all the rest.
        if "runner" in vars(self):
            await self.runner.close()
        await self._parts.aclose()

    def release_reserve(self) -> None:
        """For a command that deletes, and before it opens the database, so that it works on a full disk."""
        from gridweave.storage.reserve import reserve_released

        if not self.settings.database_url:
            self._parts.enter_context(reserve_released(self.settings.home))

    @cached_property
    def database(self) -> Engine:
        if self.settings.database_url:
            from gridweave.workers.postgres import open_postgres

            engine = open_postgres(self.settings)
        else:
            from gridweave.storage.database import open_database

            engine = open_database(self.settings.home)
        self._parts.callback(engine.dispose)
        return engine

    @cached_property
    def runs(self) -> RunStore:
        from gridweave.runs.owners import Owners
        from gridweave.runs.store import RunStore

        if self.settings.database_url:
            return RunStore(self.database, self.presence)
        database, owners = self.database, Owners(self.settings.home)
        self._parts.callback(owners.close)
        return RunStore(database, owners)

    @cached_property
    def runner(self) -> Runner:
        from gridweave.models.notices import download_notices
        from gridweave.runs.connections import connections
        from gridweave.runs.runner import Runner

        return Runner(self.runs, partial(connections, self.settings), partial(download_notices, self.settings))

    @cached_property
    def jobs(self) -> Jobs:
        from gridweave.jobs import Jobs

        return Jobs(self)

    @cached_property
    def previews(self) -> PreviewStore:
        from gridweave.storage.previews import PreviewStore

        return PreviewStore(self.database)

    @cached_property
    def originals(self) -> Originals:
        from gridweave.generate.originals import Originals

        return Originals(self.database, self.settings.home / _CHANGES)

    @cached_property
    def prompts(self) -> ActivePrompts:
        from gridweave.models.endpoints import acting_model
        from gridweave.models.sizes import is_small
        from gridweave.prompts.active import ActivePrompts
        from gridweave.storage.versions import VersionStore

        return ActivePrompts(VersionStore(self.database), small=is_small(acting_model(self.settings)))

    @cached_property
    def experiments(self) -> Catalog:
        from gridweave.runs.catalog import Catalog
        from gridweave.storage.experiments import ExperimentStore
        from gridweave.storage.versions import VersionStore

        return Catalog(ExperimentStore(self.database), VersionStore(self.database), self.runs)

    @cached_property
    def results(self) -> Results:
        from gridweave.runs.results import Results

        return Results(self.runs, self.prompts, self.experiments)

    @cached_property
    def checker(self) -> Checker:
        return self.new_checker(self.previews)

    def new_checker(self, previews: PreviewStore | None) -> Checker:
        """Without previews it needs no database, and so starts sooner."""
        from gridweave.check.checker import Checker
        from gridweave.check.workspace.finding import require_project

        project = require_project(self.settings.project) if self.settings.project else None
        checker = Checker(self.settings.browser, previews, project)
        self._parts.push_async_callback(checker.close)
        return checker

    @cached_property
    def memory(self) -> Memory:
        from gridweave.memory.memory import Memory

        memory = Memory(self.database, self.settings.home, self.settings.qdrant_url)
        self._parts.push_async_callback(memory.close)
        return memory

    @cached_property
    def models(self) -> tuple[Model, Model]:
        """The acting model and the reflecting one."""
        from gridweave.models.connect import open_models

        if self.settings.database_url:
            from gridweave.workers.shared_pacer import pacer_for

            models = open_models(self.settings, partial(pacer_for, self.settings, self.database, self.presence))
        else:
            models = open_models(self.settings)
        for model in models:
            self._parts.push_async_callback(model.close)
        return models

    @cached_property
    def presence(self) -> Presence:
        """This part and those below need `GRIDWEAVE_DATABASE_URL`."""
        from gridweave.workers.presence import Presence

        presence = Presence(self.database)
        self._parts.callback(presence.close)
        return presence

    @cached_property
    def dispatcher(self) -> Dispatcher:
        from gridweave.workers.dispatcher import Dispatcher
        from gridweave.workers.postgres import new_engine

        dispatcher = Dispatcher(self.database, new_engine(self.settings), self.presence)
        self._parts.push_async_callback(dispatcher.close)
        return dispatcher

    def crew(self, spec: ExperimentSpec) -> Crew:
        from gridweave.workers.crew import WorkerCrew
        from gridweave.workers.orders import setup_of

        return WorkerCrew(self.dispatcher, setup_of(self.settings), spec)

    @cached_property
    def worker(self) -> Worker:
        from gridweave.workers.postgres import new_engine

        engine = new_engine(self.settings)  # first, since it names a missing setting or package
        from gridweave.workers.orders import setup_of
        from gridweave.workers.worker import Worker

        return Worker(engine, self.presence, setup_of(self.settings), self.models[0], self.checker.at(None))
