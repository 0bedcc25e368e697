"""The migrations make the schema that the code expects, and leave alone what they do not know."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from bot.errors import SetupError
from bot.storage import engine, tables


@pytest.fixture
def file(tmp_path):
    return tmp_path / "threadkeep.db"


@pytest.fixture(params=["sqlite", "memory", "postgres"])
def url(request, file):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{file}" if request.param == "sqlite" else "memory://"


@contextmanager
def opened(url):
    database = engine.open_engine(url)
    try:
        with database.begin() as conn:
            yield conn
    finally:
        database.dispose()


def test_the_code_names_the_newest_migration():
    scripts = ScriptDirectory(Path(engine.__file__).with_name("migrations"))
    assert scripts.get_heads() == [engine.REVISION]


def test_the_migrated_schema_is_the_declared_one(url):
    def is_declared(name, kind, _):
        return not (kind == "table" and name.startswith("search_"))

    with opened(url) as conn:
        context = MigrationContext.configure(conn, opts={"include_name": is_declared})
        assert compare_metadata(context, tables.metadata) == []
        for table in tables.metadata.tables.values():  # Alembic compares neither of these
            found = inspect(conn)
            defaults = {column["name"] for column in found.get_columns(table.name) if column["default"]}
            assert {column.name for column in table.c if column.server_default is not None} <= defaults
            assert found.get_pk_constraint(table.name)["constrained_columns"] == table.primary_key.c.keys()


def test_an_older_database_is_brought_up_to_date_with_its_rows(file, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(engine, "REVISION", "0001")
        with opened(f"sqlite:///{file}") as conn:
            conn.execute(text("INSERT INTO people (key) VALUES ('terminal:ann')"))
    with opened(f"sqlite:///{file}") as conn:
        assert conn.scalar(text("SELECT version_num FROM alembic_version")) == engine.REVISION
        assert conn.scalar(text("SELECT key FROM people")) == "terminal:ann"


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize("version", ["9999", "0a1b2c"])
def test_a_newer_database_is_refused_with_its_bytes_untouched(file, version, journal):
    with opened(f"sqlite:///{file}") as conn:
        conn.execute(text("UPDATE alembic_version SET version_num = :version"), {"version": version})
    with closing(sqlite3.connect(file)) as raw:
        raw.execute(f"PRAGMA journal_mode={journal}")
    before = file.read_bytes()

    with pytest.raises(SetupError, match=f"newer Threadkeep .*{version}.*upgrade"):
        engine.open_engine(f"sqlite:///{file}")
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


def test_a_newer_postgres_database_is_refused(postgres_url):
    with opened(postgres_url) as conn:
        conn.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer Threadkeep"):
        engine.open_engine(postgres_url)


def test_a_file_that_is_no_database_is_named(file):
    file.write_text("My shopping list\n" * 100)
    with pytest.raises(SetupError, match=r"not a database.*storage\.url") as raised:
        engine.open_engine(f"sqlite:///{file}")
    assert "writable" not in str(raised.value)
    assert file.read_text() == "My shopping list\n" * 100


def test_a_new_database_is_for_its_owners_eyes_only(file):
    with opened(f"sqlite:///{file}"):
        assert {path.stat().st_mode & 0o777 for path in file.parent.iterdir()} == {0o600}
