import pytest
from structlog.testing import capture_logs

from tests.servers.discord import DiscordServer
from tests.servers.slack import SlackServer
from tests.servers.web import Site
from tests.stage import Stage


@pytest.fixture
def ann(platform):
    return platform.person("Ann")


@pytest.fixture
def bob(platform):
    return platform.person("Bob")


@pytest.fixture
async def room(platform):
    return await platform.channel("general")


@pytest.fixture
def general(room):
    """The same channel, for a test that has several."""
    return room


@pytest.fixture
async def both(tmp_path, model, database_url):
    """A bot on Discord and Slack at once, not started yet."""
    async with DiscordServer() as discord, SlackServer() as slack:
        stage = Stage(tmp_path, model, [discord, slack], database_url)
        yield stage
        await stage.close()


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


@pytest.fixture
def logs():
    """The log of a bot that runs in this process."""
    with capture_logs() as entries:
        yield entries


@pytest.fixture
def sqlite_only(database_url):
    if database_url:
        pytest.skip("this is about SQLite")


@pytest.fixture
def short_pauses(monkeypatch):
    """Between tries at the model, and at a send."""
    monkeypatch.setattr("agent.models.model.FIRST_WAIT", 0.001)
    monkeypatch.setattr("adapters.streaming.BACKOFF", (0.001,) * 5)


@pytest.fixture
def boss(platform):
    return platform.person("Boss", admin=True)


@pytest.fixture
async def lounge(platform):
    """Another open channel."""
    return await platform.channel("lounge")
