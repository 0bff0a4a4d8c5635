import pytest

from gridweave.memory.memory import Memory
from gridweave.storage.database import open_database


@pytest.fixture
def home(tmp_path):
    return tmp_path / "a home"


@pytest.fixture
async def open_memory(home):
    """Opens memories, on the test's home unless given another, and closes them after it."""
    opened = []

    def open_one(folder=home, qdrant_url=None):
        engine = open_database(folder)
        opened.append((Memory(engine, folder, qdrant_url), engine))
        return opened[-1][0]

    yield open_one
    for memory, engine in opened:
        await memory.close()
        engine.dispose()


@pytest.fixture
def memory(open_memory):
    return open_memory()


@pytest.fixture
def recall(memory):
    return memory.scoped("components")
