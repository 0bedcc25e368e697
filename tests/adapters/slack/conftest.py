import pytest

from tests.adapters.slack.harness import Recorder, adapter_for, listening
from tests.servers.slack import SlackServer


@pytest.fixture
async def slack():
    async with SlackServer() as server:
        yield server


@pytest.fixture
def sink():
    return Recorder()


@pytest.fixture
async def adapter(slack):
    """Open, but not listening."""
    adapter = adapter_for(slack)
    async with adapter.open():
        yield adapter


@pytest.fixture
async def bot(adapter, sink):
    async with listening(adapter, sink):
        yield adapter


@pytest.fixture
async def general(slack):
    return await slack.channel("general")


@pytest.fixture
def ann(slack):
    return slack.person("Ann")


@pytest.fixture
def bob(slack):
    return slack.person("Bob")
