import os
import uuid

import pytest
from sqlalchemy import make_url

OUTSIDE = ("THREADKEEP_", "OPENAI_", "DISCORD_", "SLACK_", "TAVILY_", "LANGSMITH_", "LANGCHAIN_")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own tokens never reach a test, nor a process that it starts."""
    for name in list(os.environ):
        if name.upper().startswith(OUTSIDE) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("PostgreSQL is not installed, or TEST_POSTGRES_URL is not set")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
