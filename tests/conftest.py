import os
import shutil

import pytest
from hypothesis import settings

from tests.support.provider import Provider

pytest_plugins = ["tests.support.checker"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The Node that Playwright brings needs libatomic, which a slim Linux lacks.
os.environ.setdefault("PLAYWRIGHT_NODEJS_PATH", shutil.which("node") or "")


@pytest.fixture
def provider():
    with Provider() as scripted:
        yield scripted
