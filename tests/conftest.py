import os

import pytest
from hypothesis import settings

from gridweave.install.browser import playwright_settings
from tests.support.provider import Provider

pytest_plugins = ["tests.support.checker"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.update(playwright_settings())


@pytest.fixture
def provider():
    with Provider() as scripted:
        yield scripted
