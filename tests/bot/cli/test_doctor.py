import asyncio

import pytest

from agent.models import local
from bot.storage.engine import REVISION
from tests.bot.cli.shell import call_then_answer
from tests.released.databases import KINDS, released_database
from tests.servers.discord import world
from tests.servers.mcp_server import Notes
from tests.servers.model import Fail, Say
from tests.servers.platform import until
from tests.servers.postgres import free_port


@pytest.fixture(autouse=True)
def _sound_set_up(stage, model, tmp_path_factory):
    model.respond, handbook = call_then_answer, tmp_path_factory.mktemp("handbook")
    stage.configure(knowledge={"handbook": {"path": str(handbook)}})


async def problems(threadkeep, *flags, **env):
    """What is not ok, by check. Each has a fix, and a failure sets the exit status."""
    result = await threadkeep("doctor", "--json", *flags, **env)
    found = {each["check"]: each for each in result.json["findings"] if each["status"] != "ok"}
    failed = any(each["status"] == "failure" for each in found.values())
    assert (result.status, result.json["ok"]) == (int(failed), not failed)
    assert all(each["fix"] for each in found.values())
    return {check: "{status}: {detail} {fix}".format(**each) for check, each in found.items()}


async def test_a_sound_set_up_passes_with_one_round_trip_and_no_trace(threadkeep, stage, model):
    result = await threadkeep("doctor")
    assert (result.status, result.err, result.out.splitlines()[-1]) == (0, "", "All is well.")
    first, second = model.requests
    assert (first.results, second.results, model.invalid) == ([], ["4711"], [])
    assert second.size < 1000
    assert second.body["max_tokens"] == 2048
    assert not any("post" in platform.calls for platform in stage.platforms)
    assert [path.name for path in stage.folder.iterdir()] == ["config.yaml"]


@pytest.mark.slow
async def test_having_nothing_to_answer_from_is_a_warning(threadkeep, stage):
    assert (await threadkeep("index")).status == 0  # the handbook turns out to be empty
    assert (await problems(threadkeep))["Sources"].startswith("warning: The bot has nothing to answer from")
    stage.configure(knowledge=None)
    assert list(await problems(threadkeep)) == ["Sources"]
    stage.configure(places={"discord": {"archive": True}})
    assert await problems(threadkeep) == {}


async def test_broken_settings_are_a_finding(threadkeep, stage):
    stage.configure(conversation={"window_token": 5})
    assert "window_tokens?" in (await problems(threadkeep))["Settings"]
    stage.configure(conversation=None, storage={"url": "mysql://"})
    assert (
        "It must be sqlite:///PATH, postgresql://... or memory://" in (await problems(threadkeep))["Settings"]
    )
    result = await threadkeep("doctor", "--config", "missing.yaml")
    assert result.status == 1
    assert "Fix: Check the path given to --config." in result.out


async def test_every_fault_is_found_in_one_go(threadkeep, stage, model, discord):
    model.key, discord.content_intent = "sk-right", False
    (stage.folder / "data").write_text("a file where the folder should be")
    (stage.folder / ".env").write_text("OPENAI_API_KEY=sk-wrong")
    (stage.folder / ".env").chmod(0o644)
    stage.configure(tools={"own": ["absent:tool"], "mcp_servers": {"gone": {"command": "./absent"}}})
    found = await problems(threadkeep, SLACK_APP_TOKEN="")
    expected = {
        "Secrets": "chmod 600",
        "Database": "storage.url",
        "Model": "OPENAI_API_KEY",
        "Discord Message Content intent": "developer portal",
        "Slack app token": "xapp-",
        "Own tools": "absent",
        "MCP server gone": "command",
    }
    assert list(found) == list(expected)
    assert all(words in found[check] for check, words in expected.items()), found
    assert "sk-wrong" not in str(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "check", "words"),
    [
        (Fail(400, "it does not support tools"), "Model tools", "warning: It rejects them"),
        (Fail(400, "unsupported temperature"), "Model", "Change model.temperature"),
        ("I would rather not.", "Model tools", "warning: It did not call"),
        (Say("", finish="length"), "Model tools", "raise model.max_tokens"),
        (Fail(404), "Model", "model.name"),
        (Fail(503), "Model", "failure: The model's provider failed (HTTP 503). The provider said (503)"),
        (Say("O", finish=None), "Model", "failure: The server did not stream"),
    ],
)
async def test_what_the_model_cannot_do_is_named(threadkeep, model, reply, check, words):
    model.will(reply)
    found = await problems(threadkeep)
    assert list(found) == [check]
    assert words in found[check]


@pytest.mark.slow
async def test_a_refused_tool_result_is_a_failure_with_its_reason_and_no_secret(threadkeep, stage, model):
    stage.configure(model={"headers": {"X-Team": "Team hunter2"}})
    words = "signature missing for hunter2 and sk-mine-1234"
    model.will(call_then_answer, Fail(400, words, "no_signature"))
    found = await problems(threadkeep, OPENAI_API_KEY="sk-mine-1234")
    assert found["Model tools"].startswith("failure: It calls a tool, but")
    assert "(400 no_signature)" in found["Model tools"]
    assert "signature missing for [hidden] and [hidden]" in found["Model tools"]


@pytest.mark.slow
async def test_parameters_that_the_bot_can_do_without_are_no_problem(threadkeep, model):
    model.will(Fail(422, "stream_options is not permitted"), Fail(400, "max_tokens is not supported"))
    assert await problems(threadkeep) == {}
    assert not {"stream_options", "max_tokens"} & set(model.requests[-1].body)


@pytest.mark.slow
async def test_a_fallback_neither_hides_a_failure_nor_goes_unchecked(threadkeep, stage, model):
    down = f"http://127.0.0.1:{free_port()}/v1"
    stage.configure(
        model={"base_url": down, "fallback": {"base_url": model.url}}, models={"fast": {"name": "x"}}
    )
    found = await problems(threadkeep)
    assert list(found) == ["Model", "Model in models.fast"]
    assert "models.fast.base_url" in found["Model in models.fast"]
    assert len(model.requests) == 2


@pytest.mark.slow
async def test_a_check_that_hangs_is_given_up(threadkeep, model):
    model.will(Say("OK", gate=asyncio.Event()))
    assert "no answer within 1 s" in (await problems(threadkeep, "--timeout=1"))["Model"]


@pytest.mark.slow
async def test_the_embedded_model_is_not_downloaded(threadkeep, stage):
    stage.configure(model={"base_url": None, "name": None})
    cache = stage.folder / "cache"
    result = await threadkeep("doctor", XDG_CACHE_HOME=str(cache), HF_HUB_OFFLINE="1")
    assert "downloads 3.4 GB" in result.out
    assert not cache.exists()

    (cache / "threadkeep").mkdir(parents=True)
    (cache / "threadkeep" / local.default_file().name).touch()
    result = await threadkeep("doctor", XDG_CACHE_HOME=str(cache), HF_HUB_OFFLINE="1")
    assert ("embedded" in result.out, "downloads" in result.out) == (True, False)


async def test_without_a_platform_it_only_warns(threadkeep, stage):
    stage.env = {}
    assert (await problems(threadkeep))["Platforms"].startswith("warning")


@pytest.mark.slow
async def test_an_mcp_server_is_connected_to(threadkeep, stage):
    stage.configure(tools={"mcp_servers": {"notes": Notes(stage.folder).over_stdio()}})
    assert "ok       MCP server notes" in (await threadkeep("doctor")).out


@pytest.mark.parametrize("kind", KINDS)
async def test_it_says_when_it_has_migrated_the_database(threadkeep, stage, tmp_path, kind):
    with released_database("a6225f5", kind, tmp_path) as url:
        stage.configure(storage={"url": url})
        first, second = [" ".join((await threadkeep("doctor")).out.split()) for _ in range(2)]
    assert f"migrated from schema 0002 to {REVISION}" in first
    assert "migrated from" not in second


async def test_a_database_that_is_down_is_named_without_its_password(threadkeep, stage):
    stage.configure(storage={"url": f"postgresql://bot:hunter2@127.0.0.1:{free_port()}/bot"})
    found = await problems(threadkeep)
    assert list(found) == ["Database"]
    assert "hunter2" not in found["Database"]


@pytest.mark.slow
async def test_a_missing_scope_and_a_stray_connection_are_named_by_doctor_and_at_start(
    threadkeep, stage, slack
):
    slack.scopes.remove("files:read")
    await stage.start()  # the older process
    found = await problems(threadkeep)
    assert found["Slack scopes"].startswith("failure: Missing: files:read.")
    assert found["Slack connections"].startswith("warning")
    assert "takes a share of the events" in found["Slack connections"]

    with threadkeep.terminal("run", THREADKEEP_STORAGE__URL="memory://") as newer:
        await until(lambda: "files:read" in newer.screen and "share of the events" in newer.screen)


@pytest.mark.slow
async def test_a_public_bot_is_a_warning_only_if_it_serves_any_server(threadkeep, stage, discord):
    discord.public = True
    assert await problems(threadkeep) == {}
    stage.configure(discord={"any_server": True})
    assert "anyone who adds the bot" in (await problems(threadkeep))["Discord Public Bot"]


@pytest.mark.slow
async def test_a_strangers_server_is_named_until_servers_are_listed(threadkeep, stage, discord):
    discord.public, den = True, discord.add_guild("Den")
    den.left.add(discord.guild.owner)
    assert f"is there: discord:{den.id}." in (await problems(threadkeep))["Discord servers"]
    stage.configure(access={"allow": {"servers": [discord.guild.id]}})
    assert await problems(threadkeep) == {}


@pytest.mark.slow
async def test_it_says_where_escalate_would_notify_nobody(threadkeep, stage, discord, slack):
    places = {}
    for platform, unknown in ((discord, "123456789012345678"), (slack, "S0123456789")):
        hal = platform.person("Hal", roles=["Helpers"])
        for kind, who in (("role", hal.roles[0]), ("person", hal.id), ("unknown", unknown)):
            room = await platform.channel(f"{platform.name}-{kind}")
            places[room.id] = {"respond": "first", "escalate": who}
    discord.role("Helpers").mentionable = False
    stage.configure(places=places)
    found = await problems(threadkeep)
    assert "Allow anyone to @mention this role" in found.pop("Escalation in #discord-role")
    assert list(found) == ["Escalation in #discord-unknown", "Escalation in #slack-unknown"]

    discord.guild.bot_role.permissions |= world.MENTION_EVERYONE
    assert list(await problems(threadkeep)) == list(found)
