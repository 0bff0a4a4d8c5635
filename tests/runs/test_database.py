import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import gridweave.memory.tables
import gridweave.storage.tables  # noqa: F401
from gridweave.errors import InputError
from gridweave.storage.database import metadata, open_database


def test_the_migrations_build_the_tables_that_the_code_uses(tmp_path):
    with open_database(tmp_path / "a 100% odd? name").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_home_of_a_newer_version_is_refused_untouched(tmp_path):
    open_database(tmp_path).dispose()
    database = sqlite3.connect(tmp_path / "gridweave.db", isolation_level=None)
    database.execute("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    before = (tmp_path / "gridweave.db").read_bytes()
    with pytest.raises(InputError, match="newer"):
        open_database(tmp_path)
    assert (tmp_path / "gridweave.db").read_bytes() == before


def test_it_is_private_in_a_folder_that_others_can_read(tmp_path):
    tmp_path.chmod(0o755)
    engine = open_database(tmp_path)
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("gridweave.db*")} == {0o600}
    engine.dispose()
