import pytest

from tests.bot.cli.shell import Shell
from tests.servers.discord import DiscordServer
from tests.servers.slack import SlackServer
from tests.stage import Stage


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def slack():
    async with SlackServer() as server:
        yield server


@pytest.fixture
async def stage(tmp_path, model, discord, slack):
    """A bot on both platforms and SQLite, not started yet."""
    stage = Stage(tmp_path, model, [discord, slack])
    yield stage
    await stage.close()


@pytest.fixture
def threadkeep(stage):
    return Shell(stage)
