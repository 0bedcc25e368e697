"""Starting up: bad tokens, one platform of two failing, and other processes on the same database."""

import pytest

from bot.errors import SetupError
from tests.scenarios.props import logged, on_discord, on_slack, shown
from tests.servers.platform import until


async def test_run_without_tokens_says_what_is_missing(desk):
    status, out, err = await desk.command("run")
    assert (status, out) == (2, "")
    [sentence] = err.splitlines()
    assert all(name in sentence for name in ("DISCORD_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"))


@on_slack
async def test_half_of_slacks_tokens_names_the_other(stage):
    del stage.env["SLACK_APP_TOKEN"]
    with pytest.raises(SetupError, match="also needs SLACK_APP_TOKEN"):
        await stage.start()


async def test_bad_tokens_end_the_run_and_are_named_but_not_shown(both):
    both.env |= {"DISCORD_BOT_TOKEN": "wrong.hunter2", "SLACK_APP_TOKEN": "xapp-hunter2"}
    status, _, err = await both.command("run")
    assert status == 2
    assert "DISCORD_BOT_TOKEN" in err.splitlines()[-1]
    assert "SLACK_APP_TOKEN" in err.splitlines()[-1]
    assert "hunter2" not in err
    assert "Traceback" not in err


@pytest.mark.parametrize("token", ["DISCORD_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
async def test_one_platforms_bad_token_leaves_the_other_running(both, logs, token):
    [working] = both.platforms = [platform for platform in both.platforms if token not in platform.env]
    both.env[token] = "wrong"
    await both.start()
    [failure] = await until(lambda: logged(logs, "platform_failed"))
    assert token in failure["cause"]
    ann = working.person("Ann")
    assert await both.ask(working.dm(ann), ann, "Hello") == "Re: Hello"


async def test_a_platform_that_is_down_at_the_start_joins_later(both, logs):
    discord, slack = both.platforms
    slack.fail("auth.test", 503)
    both.platforms = [discord]
    await both.start()
    both.platforms = [discord, slack]
    for platform in both.platforms:
        await until(lambda platform=platform: platform.connections)
        ann = platform.person("Ann")
        assert await both.ask(platform.dm(ann), ann, "Hello") == "Re: Hello"
    assert [entry["platform"] for entry in logged(logs, "platform_unavailable")] == ["slack"]


async def test_without_the_message_content_intent_mentions_and_dms_work(both, logs):
    both.platforms[0].content_intent = False
    await both.start()
    for platform in both.platforms:
        room, ann = await platform.channel("general"), platform.person("Ann")
        await platform.say(room, ann, "Just talk", mention=False)
        assert await both.ask(room, ann, "Hello") == "Re: Hello"
        assert await both.ask(platform.dm(ann), ann, "Hello") == "Re: Hello"
    [warning] = logged(logs, "message_content_intent_off")
    assert "message content intent" in warning["fix"].lower()


@on_discord
async def test_without_any_model_both_ways_forward_are_named(stage, monkeypatch):
    monkeypatch.setattr("agent.models.local.is_installed", lambda: False)
    with pytest.raises(SetupError, match=r"OPENAI_API_KEY or model\.base_url.*\[local\]"):
        await stage.start(model={"base_url": None, "name": None})


@on_discord
async def test_a_data_folder_that_cannot_be_made_is_named(stage):
    (stage.folder / "taken").write_text("a file")
    with pytest.raises(SetupError, match=r"Cannot open the database .*taken/bot\.db .*storage\.url"):
        await stage.start(storage={"url": "sqlite:///taken/bot.db"})


@pytest.mark.slow
@on_discord
async def test_a_second_bot_is_refused_but_chat_and_the_operator_are_not(
    stage, platform, room, ann, sqlite_only
):
    await stage.start()
    await stage.ask(room, ann, "I keep bees")

    status, _, err = await stage.command("run")
    assert status == 2
    assert "would answer twice" in err
    assert await stage.command("chat", stdin="Hello\n") == (0, "Re: Hello\n", "")
    status, out, err = await stage.command("threads", "export", room.thread_id)
    assert status == 0, err
    assert "I keep bees" in out

    await stage.ask(room, ann, "Still there?")
    assert shown(platform, room) == ["Re: I keep bees", "Re: Still there?"]
    assert platform.connections == 1
