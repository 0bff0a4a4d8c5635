import pytest

from gridweave.experiments.loading import load_experiment
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.prompts import shop


class Desk:
    """The app on a home in a folder of experiments."""

    def __init__(self, app, folder):
        self.app, self.folder = app, folder

    def open(self, file):
        return self.app.experiments.open(load_experiment(self.folder / file))

    def active(self, file):
        return self.app.prompts.active(self.open(file))

    def rules(self, file):
        """Each rule's words, with a star if it is pinned."""
        return [rule.text + "*" * rule.pinned for rule in self.active(file).prompt.rules]

    def edit(self, file, old, new):
        path = self.folder / file
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    async def train(self, experiment, root=None):
        experiment = load_experiment(self.folder / experiment) if isinstance(experiment, str) else experiment
        run = await self.app.runner.wait(await self.app.jobs.train(experiment, root))
        assert run.status == "finished", run.message
        return run.id

    def promote(self, run_id):
        offer = self.app.results.offer(run_id)
        self.app.results.promote(offer)
        return offer


@pytest.fixture
async def desk(tmp_path, provider):
    provider.respond = shop.respond
    shop.write(tmp_path)
    async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        yield Desk(app, tmp_path)
