import pytest

from tests.support.repositories import Repository


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return Repository(tmp_path_factory.mktemp("outer") / "my shop")


@pytest.fixture
def repository(shop):
    yield shop
    shop.git("reset", "--hard", "first")
    shop.git("clean", "-fd")
