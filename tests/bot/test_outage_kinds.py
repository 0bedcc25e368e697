"""Which of the drivers' real errors count as an outage, and so are waited out."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine, make_url
from sqlalchemy.exc import DBAPIError

from bot.storage.database import is_outage
from tests.servers.postgres import free_port


def failure(url, *statements):
    engine = create_engine(url)
    with pytest.raises(DBAPIError) as raised, engine.connect() as conn:  # noqa: PT012
        for statement in statements:
            conn.exec_driver_sql(*([statement] if isinstance(statement, str) else statement))
    engine.dispose()
    return raised.value


def with_psycopg(url):
    return make_url(url).set(drivername="postgresql+psycopg")


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        (["SELECT lost"], False),
        (["SELECT * FROM lost"], False),
        (["SELEKT"], False),
        (["SELECT abs(-9223372036854775808)"], False),
        (["CREATE VIRTUAL TABLE words USING fts5(text)", "SELECT * FROM words('AND')"], False),
        (["PRAGMA max_page_count=1", "CREATE TABLE notes (text)"], True),
        (["PRAGMA query_only=ON", "CREATE TABLE notes (text)"], True),
    ],
)
def test_on_sqlite(tmp_path, statements, expected):
    error = failure(f"sqlite:///{tmp_path}/some.db", *statements)
    assert is_outage(error) == is_outage(error.orig) == expected  # LangGraph's errors come unwrapped


def test_a_locked_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "some.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert is_outage(failure(f"sqlite:///{tmp_path}/some.db?timeout=0", "BEGIN IMMEDIATE"))


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        (["SELECT lost"], False),
        (["SELECT " + "1, " * 2000 + "1"], False),
        (["CREATE SEQUENCE numbers", "SELECT currval('numbers')"], False),
        (["SET TRANSACTION READ ONLY", "CREATE TABLE notes ()"], True),
        (["SELECT pg_terminate_backend(pg_backend_pid())"], True),
    ],
)
def test_on_postgres(postgres_url, statements, expected):
    error = failure(with_psycopg(postgres_url), *statements)
    assert is_outage(error) == is_outage(error.orig) == expected


def test_more_parameters_than_postgres_takes(postgres_url):
    statement = f"SELECT 1 IN ({', '.join(['%s'] * 70_000)})", (1,) * 70_000
    assert not is_outage(failure(with_psycopg(postgres_url), statement))


def test_a_server_that_is_down(postgres_url):
    error = failure(with_psycopg(postgres_url).set(host="127.0.0.1", port=free_port(), query={}), "SELECT 1")
    assert is_outage(error)
    assert is_outage(error.orig)
