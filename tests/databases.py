"""Databases for tests. Copying one that has its tables is much quicker than migrating a new one."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import make_url

from tests.servers.model import ModelServer
from tests.servers.slack import SlackServer
from tests.stage import Stage


@contextmanager
def postgres_database(copy_of=None):
    """The URL of a new database on the server that TEST_POSTGRES_URL names: empty, or a copy of another."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("PostgreSQL is not installed, or TEST_POSTGRES_URL is not set")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    template = make_url(copy_of).database if copy_of else "DEFAULT"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


async def run_bot_once(folder, url):
    """That makes LangGraph's and procrastinate's tables as well as ours."""
    async with ModelServer() as model, SlackServer() as slack:
        stage = Stage(folder, model, [slack], url)
        stage.forks = True
        try:
            process = await stage.spawn()
            assert await process.stop() == 0, process.log
            stage.forget_connections()
        finally:
            await stage.close()
