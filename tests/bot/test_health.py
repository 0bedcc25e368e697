"""What an operator watches: /healthz, /readyz, /metrics and the log."""

import asyncio
import json

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from yarl import URL

from bot.errors import SetupError
from tests.servers.discord import DiscordServer
from tests.servers.model import Fail, Say
from tests.servers.platform import until
from tests.servers.postgres import PostgresServer, free_port, programs
from tests.servers.slack import SlackServer
from tests.stage import Stage


@pytest.fixture
async def stage(tmp_path, model):
    async with DiscordServer() as discord, SlackServer() as slack:
        stage = Stage(tmp_path, model, [discord, slack])
        stage.configure(http={"port": free_port()})
        yield stage
        await stage.close()


async def get(stage, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{stage.settings['http']['port']}{path}") as response:
        return response.status, await response.text()


async def becomes(stage, status, **down):
    """Wait until /readyz gives that status, with the parts in those states and the others up."""
    expected = {"discord": "up", "slack": "up", "database": "up"} | down
    async with asyncio.timeout(30):
        while (answer := await get(stage, "/readyz"))[0] != status or json.loads(answer[1]) != expected:
            await asyncio.sleep(0.05)


async def samples(stage):
    families = text_string_to_metric_families((await get(stage, "/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_a_platform_that_is_down_fails_readiness_and_not_health(stage):
    await stage.start()
    await becomes(stage, 200)
    slack = stage.platforms[1]
    slack.env["SLACK_APP_TOKEN"] = "xapp-regenerated"
    await slack.drop_sockets()
    await becomes(stage, 503, slack="down")
    assert await get(stage, "/healthz") == (200, "ok\n")


async def test_a_damaged_database_fails_readiness_until_it_is_mended(stage):
    await stage.start()
    stage.sql("ALTER TABLE inbox RENAME TO lost")
    await becomes(stage, 503, database="down")
    assert [(await get(stage, path))[0] for path in ("/healthz", "/metrics")] == [200, 200]
    stage.sql("ALTER TABLE lost RENAME TO inbox")
    await becomes(stage, 200)


@pytest.mark.slow
@pytest.mark.skipif(not programs(), reason="PostgreSQL is not installed")
async def test_a_database_server_that_is_down_fails_readiness_until_it_is_back(stage):
    with PostgresServer() as server:
        await stage.start(storage={"url": server.url})
        await becomes(stage, 200)
        await asyncio.to_thread(server.crash)
        await becomes(stage, 503, database="down")
        await asyncio.to_thread(server.start)
        await becomes(stage, 200)
        assert await get(stage, "/healthz") == (200, "ok\n")
        await stage.stop()


async def test_a_port_that_is_taken_is_named(stage, model):
    with pytest.raises(SetupError, match=r"http\.port"):
        await stage.start(http={"port": URL(model.url).port})


@pytest.mark.slow
async def test_metrics_and_json_logs_tell_of_turns_without_their_words(stage, model):
    model.key = stage.env["OPENAI_API_KEY"] = "sk-loopback"
    stage.configure(log={"format": "json", "level": "debug"}, model={"retries": 0})
    process, discord = await stage.spawn(), stage.platform
    room, ann = await discord.channel("moorland"), discord.person("Annabel")

    model.will(Say("A kestrel.", gate=(gate := asyncio.Event()), prompt_tokens=120), Fail(500, "heron"))
    discord.fail("post", 429)
    await discord.say(room, ann, "Is it a heron?")
    await until(lambda: model.requests)
    assert (await samples(stage))["threadkeep_queue_depth",] == 1
    gate.set()
    await stage.ask(room, ann, "Not a heron?")

    found = await samples(stage)
    expected = {
        ("threadkeep_turns_total", "discord", "answered"): 1,
        ("threadkeep_turns_total", "discord", "failed"): 1,
        ("threadkeep_turn_seconds_count",): 2,
        ("threadkeep_queue_depth",): 0,
        ("threadkeep_tokens_total", "input"): 120,
        ("threadkeep_tokens_total", "output"): 2,
        ("threadkeep_errors_total", "model_failed"): 1,
        ("threadkeep_rate_limits_total", "discord"): 1,
    }
    assert {key: found.get(key) for key in expected} == expected
    private = ["heron", "kestrel", "Annabel", "moorland", *stage.env.values()]
    assert not [word for word in (*private, ann.id, room.id) if word in str(list(found))]

    assert await process.stop() == 0
    answered, failed = (e for e in map(json.loads, process.log.splitlines()) if e["event"] == "turn")
    assert (answered["thread"], answered["input_tokens"], answered["output_tokens"]) == (
        room.thread_id,
        120,
        2,
    )
    assert answered["waited"] >= 0
    assert 0 < answered["first_words"] <= answered["seconds"]
    assert "HTTP 500" in failed["cause"]
    assert not [word for word in private if word in process.log]
