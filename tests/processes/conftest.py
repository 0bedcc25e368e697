import pytest

from tests.processes.cluster import Cluster


@pytest.fixture
async def cluster(postgres_url, tmp_path, model, discord, slack):
    """An empty database, and no process yet."""
    cluster = Cluster(tmp_path, model, [discord, slack], postgres_url)
    yield cluster
    await cluster.close()
