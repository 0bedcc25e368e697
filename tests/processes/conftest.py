import pytest

from tests.processes.cluster import Cluster
from tests.servers.discord import DiscordServer
from tests.servers.slack import SlackServer


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def slack():
    async with SlackServer() as server:
        yield server


@pytest.fixture
async def cluster(postgres_url, tmp_path, model, discord, slack):
    """An empty database, and no process yet."""
    cluster = Cluster(tmp_path, model, [discord, slack], postgres_url)
    yield cluster
    await cluster.close()
