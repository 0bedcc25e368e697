import os

import pytest
import pytest_asyncio

from tests.conftest import OUTSIDE
from tests.released.upgrade import started_on


@pytest.fixture(scope="module", autouse=True)
def no_real_settings():
    """Replaces the suite's fixture, which would come too late for a bot that serves a whole module."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith(OUTSIDE) or name.upper().endswith("_PROXY"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="module", autouse=True)
def unpaced_reads():
    """Together, a module's tests read more of Slack's history than the bot allows itself in a minute."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("adapters.slack.workspace._BACKGROUND_READS_A_MINUTE", 10_000)
        yield


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def stage(request, tmp_path_factory):
    """Today's bot on a database like "a07c1a9-sqlite". A module's tests share it, each in its channels."""
    async with started_on(*request.param.split("-"), tmp_path_factory.mktemp("stage")) as stage:
        yield stage


@pytest.fixture(params=["discord", "slack"])
def cast(request, stage):
    return getattr(stage, request.param)


@pytest.fixture
def model(stage):
    return stage.model


@pytest.fixture
def discord(stage):
    return stage.discord


@pytest.fixture
def slack(stage):
    return stage.slack
