"""Loading a released dump with the database's own driver, so that today's code has not touched it."""

import os
import sqlite3
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

RELEASES = ("a6225f5", "a07c1a9")
NEWEST = RELEASES[-1]
KINDS = ("sqlite", "postgres")


def pinned(release):
    return Path(__file__).with_name(release)


@contextmanager
def connected(url):
    """One transaction, with no migration. The schema is the release's until the bot has started."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection, connection:
            yield connection
    else:
        import psycopg

        with psycopg.connect(url) as connection:
            yield connection


@contextmanager
def released_database(release, kind, folder):
    """Gives its URL."""
    dump = (pinned(release) / f"{kind}.sql").read_text(encoding="utf-8")
    if kind == "sqlite":
        with connected(url := f"sqlite:///{folder}/released.db") as connection:
            connection.executescript(dump)
        yield url
    else:
        with _new_postgres() as url:
            with connected(url) as connection:
                connection.execute(dump)
            yield url


@contextmanager
def _new_postgres():
    """A new database on the server that TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL is not installed, or TEST_POSTGRES_URL is not set")
    import psycopg

    name = f"released_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
