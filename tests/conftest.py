import asyncio
import gc
import os

import pytest
import structlog

from bot.storage.engine import open_engine
from tests.databases import postgres_database, run_bot_once
from tests.parts import PARTS
from tests.servers.discord import DiscordServer
from tests.servers.model import ModelServer
from tests.servers.slack import SlackServer
from tests.stage import Stage

OUTSIDE = (
    "THREADKEEP_",
    "CONSOLE_",
    "OPENAI_",
    "AZURE_OPENAI_",
    "ANTHROPIC_",
    "GOOGLE_",
    "GEMINI_",
    "DISCORD_",
    "SLACK_",
    "TAVILY_",
    "LANGSMITH_",
    "LANGCHAIN_",
)
MOST_WORKERS = 12  # each takes memory, and connections to PostgreSQL


def pytest_configure():
    """Left alone, structlog draws each traceback with all its variables, and holds up the bot for seconds."""
    renderer = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(processors=[structlog.processors.add_log_level, renderer])


def pytest_addoption(parser):
    parser.addoption("--part", choices=PARTS, help="run only these; tests/parts.py says what each holds")


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("--part"):
        wanted = PARTS[part](items)
        config.hook.pytest_deselected(items=list(set(items).difference(wanted)))
        items[:] = wanted


def pytest_collection_finish():
    """Spare the garbage collector all that was imported: a pass over it outlasts the adapters' deadlines."""
    gc.collect()
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """Five for two cores, since a test spends much of its time waiting for the bot's timers."""
    return min(5 * (os.cpu_count() or 1) // 2, MOST_WORKERS)


def hide_real_settings(monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(OUTSIDE) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own tokens never reach a test, nor a process that it starts."""
    hide_real_settings(monkeypatch)


@pytest.fixture(autouse=True, scope="session")
def no_certificates(tmp_path_factory):
    """Every HTTP client would load the system's, which is slow, and no test leaves this machine."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path_factory.mktemp("certificates")))
        yield


@pytest.fixture(autouse=True)
def stage_shortcuts(request, monkeypatch, sqlite_template):
    monkeypatch.setattr(Stage, "forks", not request.node.get_closest_marker("fresh_interpreter"))
    monkeypatch.setattr(Stage, "sqlite_template", sqlite_template)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "threadkeep.db"
    open_engine(f"sqlite:///{file}").dispose()
    return file


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory):
    with postgres_database() as url:
        # With a factory, the runner leaves the event loop of the test that is being set up in place.
        with (
            pytest.MonkeyPatch.context() as monkeypatch,
            asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner,
        ):
            hide_real_settings(monkeypatch)
            runner.run(run_bot_once(tmp_path_factory.mktemp("template"), url))
        yield url


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    with postgres_database() as url:
        yield url


@pytest.fixture
def migrated_postgres_url(postgres_template):
    """A new database with every table in it."""
    with postgres_database(copy_of=postgres_template) as url:
        yield url


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server
    assert not server.invalid, "the model was sent a request that a provider would reject"


@pytest.fixture
def database_url(request):
    """None for SQLite. With TEST_DATABASE=postgres, the same scenarios run on PostgreSQL."""
    on_postgres = os.environ.get("TEST_DATABASE") == "postgres"
    return request.getfixturevalue("migrated_postgres_url") if on_postgres else None


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def slack():
    async with SlackServer() as server:
        yield server


@pytest.fixture(params=[DiscordServer, SlackServer], ids=["discord", "slack"])
async def platform(request):
    async with request.param() as server:
        yield server


@pytest.fixture
async def stage(tmp_path, model, platform, database_url):
    """A bot on one platform, not started yet."""
    stage = Stage(tmp_path, model, [platform], database_url)
    yield stage
    await stage.close()


@pytest.fixture
async def desk(tmp_path, model, database_url):
    """A folder with settings and no platform, for the terminal and the operator's commands."""
    stage = Stage(tmp_path, model, url=database_url)
    yield stage
    await stage.close()
