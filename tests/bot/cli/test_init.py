import asyncio
import re
import sys

import pytest
import yaml
from dotenv import dotenv_values

from adapters.slack.manifest import create_url
from agent.settings import DEFAULT_NAMES
from bot.cli.wizard import model as wizard
from bot.cli.wizard.draft import SetupDraft
from tests.bot.cli.shell import call_then_answer
from tests.servers.model import Say
from tests.servers.platform import until

NO_TOKENS = dict.fromkeys(("DISCORD_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"), "")


@pytest.fixture
def folder(stage):
    (stage.folder / "config.yaml").unlink()
    return stage.folder


@pytest.fixture
def init(discord, slack):
    """The command, pointed at the loopback platforms."""
    return [
        "init",
        f"--discord-api-url={discord.settings['api_url']}",
        f"--discord-gateway-url={discord.settings['gateway_url']}",
        f"--slack-api-url={slack.settings['api_url']}",
    ]


def settings_in(folder):
    return yaml.safe_load((folder / "config.yaml").read_text())


@pytest.mark.slow
@pytest.mark.fresh_interpreter
async def test_from_an_empty_folder_to_an_answered_mention(stage, folder, init, model, discord, slack):
    model.key = stage.env["OPENAI_API_KEY"] = "sk-loopback"
    model.respond, discord.public = call_then_answer, True
    status, out, err = await stage.command(*init, "--base-url", model.url)
    assert status == 0, err
    assert "Public Bot" in out
    discord.public = False
    assert create_url() in out.splitlines()
    assert re.search(rf"client_id={discord.application_id}.*={discord.guild.bot_role.permissions}", out)
    assert (folder / ".env").stat().st_mode & 0o777 == 0o600
    assert not any(secret in out + err + str(settings_in(folder)) for secret in stage.env.values())

    stage.env = {}  # from here on, only .env has them
    findings = (await stage.json("doctor", "--json"))["findings"]
    assert [found["check"] for found in findings if found["status"] != "ok"] == ["Sources"]
    assert sorted(path.name for path in folder.iterdir()) == [".env", "config.yaml"]

    await stage.spawn()
    for platform in (discord, slack):
        room = await platform.channel("general")
        assert await stage.ask(room, platform.person("Ann"), "hello") == "Re: hello"


async def test_a_person_is_asked_again_until_each_answer_works(threadkeep, folder, init, model, discord):
    model.models = ["large", "small"]
    with threadkeep.terminal(*init, **NO_TOKENS) as terminal:
        await terminal.answer("Connect to Discord?", "y")
        await terminal.answer("Connect to Slack?", "n")
        await terminal.answer("Paste DISCORD_BOT_TOKEN", "the-client-secret")
        await terminal.answer("Paste DISCORD_BOT_TOKEN", f" {discord.token} ")
        await terminal.answer("Which one", "ollama")
        for address, name in ((model.url, ""), ("", "small")):
            await terminal.answer("Which one", "2")
            await terminal.answer("Its address", address)
            await terminal.answer("API key")
            await terminal.answer("Model name", name)
            if not name:
                await terminal.answer("Keep this model anyway?", "n")
        await terminal.answer("Archive every channel?")
        await terminal.answer("Its path or address")
        assert await terminal.status() == 0
        assert "large, small" in terminal.screen
        assert discord.token not in terminal.screen
    assert dotenv_values(folder / ".env") == discord.env
    assert settings_in(folder)["model"] == {"name": "small", "base_url": model.url}


async def test_ctrl_c_leaves_nothing_behind(threadkeep, folder, init, discord):
    with threadkeep.terminal(*init, "--discord", "--slack", **NO_TOKENS) as terminal:
        await terminal.answer("Paste DISCORD_BOT_TOKEN", discord.token)
        await terminal.asked("Paste SLACK_BOT_TOKEN")
        terminal.interrupt()
        assert await terminal.status() != 0
    assert not any(folder.iterdir())


async def test_ctrl_c_during_a_check_leaves_nothing_behind(threadkeep, folder, init, model):
    model.will(Say("OK", gate=asyncio.Event()))
    with threadkeep.terminal(*init, "--no-input", "--base-url", model.url) as terminal:
        await until(lambda: terminal.screen and model.requests)
        terminal.interrupt()
        assert await terminal.status() == 130
    assert not any(folder.iterdir())


@pytest.mark.parametrize(
    ("flags", "env", "named"),
    [
        ([], {"DISCORD_BOT_TOKEN": "wrong-token"}, "DISCORD_BOT_TOKEN"),
        ([], {"SLACK_APP_TOKEN": "wrong-token"}, "SLACK_APP_TOKEN"),
        ([], {"SLACK_APP_TOKEN": ""}, "SLACK_APP_TOKEN is not set"),
        (["--discord"], NO_TOKENS, "DISCORD_BOT_TOKEN is not set"),
        ([], {"OPENAI_API_KEY": "wrong-token"}, "refused the key"),
        (["--base-url=localhost"], {}, "model.base_url"),
        (["--base-url=", "--model=llama3"], {}, "--base-url"),
        (["--knowledge=absent"], {}, "folder or file that exists"),
        (["--archive", "--no-check"], NO_TOKENS, "--archive needs a platform"),
    ],
)
async def test_a_script_stops_at_a_mistake_with_nothing_written(
    threadkeep, folder, init, model, flags, env, named
):
    model.key = "sk-loopback"
    result = await threadkeep(*init, "--base-url", model.url, *flags, **env)
    assert named in result.out + result.refusal
    assert "wrong-token" not in result.out + result.err
    assert not any(folder.iterdir())


async def test_nothing_is_overwritten_unasked(threadkeep, stage, folder, init, model):
    old = {"config.yaml": "model: [broken", ".env": "# mine\nTAVILY_API_KEY=kept\nSLACK_BOT_TOKEN=old\n"}
    for name, text in old.items():
        (folder / name).write_text(text)
    command = [*init, "--base-url", model.url]
    assert "--force" in (await threadkeep(*command)).refusal
    with threadkeep.terminal(*command) as terminal:
        await terminal.answer("config.yaml exists", "y")
        await terminal.answer(".env exists", "n")
        assert await terminal.status() == 2
    assert {path.name: path.read_text() for path in folder.iterdir()} == old

    assert (await threadkeep(*command, "--force")).status == 0
    assert dotenv_values(folder / ".env") == {"TAVILY_API_KEY": "kept", **stage.env}
    assert (folder / ".env").stat().st_mode & 0o777 == 0o600
    assert settings_in(folder)["model"] == {"base_url": model.url}


async def test_choosing_the_embedded_model_retires_an_old_key_and_server(threadkeep, folder, model):
    (folder / ".env").write_text(f"OPENAI_API_KEY=sk-old\nOPENAI_BASE_URL={model.url}\n")
    with threadkeep.terminal("init", "--no-discord", "--no-slack", "--no-check", "--force") as terminal:
        await terminal.answer("Which one", "3")
        await terminal.answer("Its path or address")
        assert await terminal.status() == 0
        assert "`threadkeep chat`" in terminal.screen
    assert dotenv_values(folder / ".env") == {"OPENAI_API_KEY": "", "OPENAI_BASE_URL": ""}


async def test_a_key_for_openai_is_not_left_pointing_at_an_old_server(threadkeep, folder, model):
    (folder / ".env").write_text(f"OPENAI_BASE_URL={model.url}\n")
    with threadkeep.terminal("init", "--no-discord", "--no-slack", "--no-check", "--force") as terminal:
        await terminal.answer("Which one", "1")
        await terminal.answer("API key", "sk-new")
        await terminal.answer("Model name", "large")
        await terminal.answer("Its path or address")
        assert await terminal.status() == 0
    assert dotenv_values(folder / ".env") == {"OPENAI_API_KEY": "sk-new", "OPENAI_BASE_URL": ""}
    assert settings_in(folder)["model"] == {"name": "large"}


@pytest.mark.parametrize(
    ("number", "provider", "key"),
    [("4", "anthropic", "ANTHROPIC_API_KEY"), ("5", "google_genai", "GOOGLE_API_KEY")],
)
async def test_a_provider_is_chosen_with_its_own_key_and_default_model(
    threadkeep, folder, number, provider, key
):
    with threadkeep.terminal("init", "--no-discord", "--no-slack", "--no-check") as terminal:
        await terminal.answer("Which one", number)
        await terminal.answer(key, "new-key")
        await terminal.answer("Model name")
        await terminal.answer("Its path or address")
        assert await terminal.status() == 0
    assert dotenv_values(folder / ".env") == {key: "new-key"}
    assert settings_in(folder)["model"] == {"provider": provider, "name": DEFAULT_NAMES[provider]}


async def test_azure_is_asked_for_its_endpoint_and_deployment(threadkeep, folder, model):
    with threadkeep.terminal("init", "--no-discord", "--no-slack", "--no-check") as terminal:
        await terminal.answer("Which one", "6")
        await terminal.answer("Its endpoint", model.url)
        await terminal.answer("AZURE_OPENAI_API_KEY", "new-key")
        await terminal.answer("Deployment name", "mine")
        await terminal.answer("Its path or address")
        assert await terminal.status() == 0
    assert dotenv_values(folder / ".env") == {"AZURE_OPENAI_API_KEY": "new-key"}
    assert settings_in(folder)["model"] == {"provider": "azure_openai", "name": "mine", "base_url": model.url}


async def test_a_script_names_a_provider_and_takes_nothing_of_openais(threadkeep, folder, model):
    command = ["init", "--no-discord", "--no-slack", "--no-check"]
    assert "model.provider" in (await threadkeep(*command, "--provider=nonesuch")).refusal
    env = {"GOOGLE_API_KEY": "new-key", "OPENAI_API_KEY": "sk-old", "OPENAI_BASE_URL": model.url}
    assert (await threadkeep(*command, "--provider=google", **env)).status == 0
    assert dotenv_values(folder / ".env") == {"GOOGLE_API_KEY": "new-key"}
    assert settings_in(folder)["model"] == {"provider": "google"}


def test_a_missing_extra_is_named_and_stops_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "langchain_anthropic", None)
    values = {"model": {"provider": "anthropic", "name": None, "base_url": None}}
    wizard.set_up_model(SetupDraft(tmp_path / "config.yaml", asking=False, checking=False, values=values))
    assert 'pip install ".[anthropic]"' in capsys.readouterr().out


async def test_overrides_are_honoured_and_not_written(threadkeep, folder, model, slack):
    overrides = {
        "THREADKEEP_SLACK__API_URL": slack.settings["api_url"],
        "THREADKEEP_MODEL__BASE_URL": model.url,
    }
    result = await threadkeep("init", "--no-discord", "--config", "new/config.yaml", **overrides)
    assert "threadkeep run --config new/config.yaml" in result.out
    assert (slack.calls, len(model.requests)) == (["auth.test", "apps.connections.open"], 1)
    assert settings_in(folder / "new") is None
    assert dotenv_values(folder / "new/.env") == slack.env


async def test_no_check_asks_no_server(threadkeep, stage, folder, init, model, discord, slack):
    assert (await threadkeep(*init, "--base-url", model.url, "--no-check")).status == 0
    assert dotenv_values(folder / ".env") == stage.env
    assert discord.calls == slack.calls == model.requests == []


async def test_the_archive_and_knowledge_are_offered(threadkeep, folder, init, model):
    (folder / "handbook").mkdir()
    flags = ["--discord", "--no-slack", "--no-check", "--base-url", model.url]
    with threadkeep.terminal(*init, *flags) as terminal:
        await terminal.answer("Use it?")
        await terminal.answer("API key")
        await terminal.answer("Archive every channel?", "y")
        await terminal.answer("Its path or address", "hanbdook")
        await terminal.answer("Its path or address", "handbook")
        assert await terminal.status() == 0
    assert settings_in(folder)["places"] == {"discord": {"archive": True}}
    assert settings_in(folder)["knowledge"] == {"docs": {"path": str(folder / "handbook")}}


async def test_answers_that_end_after_the_model_are_enough(threadkeep, folder):
    with threadkeep.terminal("init", "--no-discord", "--no-slack", "--no-check") as terminal:
        await terminal.answer("Which one", "3")
        await terminal.answer("Its path or address", "\N{END OF TRANSMISSION}")
        assert await terminal.status() == 0
        assert "nothing to answer from" in terminal.screen
    assert settings_in(folder) is None


async def test_a_script_turns_on_the_archive_and_knowledge(threadkeep, folder, init, model):
    assert (await threadkeep(*init, "--no-check", "--archive", "--knowledge", model.url)).status == 0
    assert settings_in(folder)["places"] == {"discord": {"archive": True}, "slack": {"archive": True}}
    assert settings_in(folder)["knowledge"] == {"docs": {"url": model.url}}
