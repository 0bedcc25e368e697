import pytest

from tests.bot.cli.shell import Shell
from tests.stage import Stage


@pytest.fixture
async def stage(tmp_path, model, discord, slack):
    """A bot on both platforms and SQLite, not started yet."""
    stage = Stage(tmp_path, model, [discord, slack])
    yield stage
    await stage.close()


@pytest.fixture
def threadkeep(stage):
    return Shell(stage)
