import subprocess
import sys

import pytest
from pydantic import ValidationError

from adapters.base import Refused
from adapters.discord.adapter import DiscordAdapter
from adapters.discord.settings import DiscordSettings
from tests.servers.discord import world


def adapter(server, token=None, **settings):
    return DiscordAdapter(DiscordSettings(**server.settings, **settings), token or server.token)


async def problems(adapter):
    return [finding for finding in await adapter.check() if finding.status != "ok"]


async def test_a_sound_set_up_passes_and_posts_nothing(server):
    server.role("Member")
    findings = await adapter(server, member_role="Member", replies="thread").check()
    assert [finding.status for finding in findings] == ["ok"] * 6
    assert ("post" in server.calls, server.gateway.identifies) == (False, 0)


async def test_each_problem_comes_with_its_fix(server):
    server.content_intent, server.interactions_endpoint_url = False, "https://example.org"
    stingy = server.add_guild("Stingy")
    stingy.everyone.permissions, stingy.bot_role.permissions = world.VIEW, world.SEND | world.SEND_IN_THREADS
    intent, endpoint, permissions, role = await problems(
        adapter(server, replies="thread", member_role="Typo")
    )
    assert "Message Content Intent" in intent.fix
    assert "Interactions Endpoint URL" in endpoint.fix
    assert permissions.check == "Discord permissions in Stingy"
    assert permissions.detail == "The bot lacks Read Message History, Create Public Threads."
    assert "member_role" in role.fix


async def test_a_bot_in_no_server_gets_the_invite(server):
    await server.remove_bot()
    invite = await adapter(server).invite_url()
    assert f"client_id={server.application_id}" in invite
    assert "scope=bot+applications.commands" in invite
    assert f"permissions={server.guild.bot_role.permissions}" in invite
    assert [finding.fix for finding in await problems(adapter(server))] == [f"Invite it: {invite}"]


@pytest.mark.parametrize("token", ["not-the-token", "two\nlines", "“quoted”"])
async def test_a_bad_token_is_named_and_not_shown(server, token):
    with pytest.raises(Refused, match="DISCORD_BOT_TOKEN"):
        await adapter(server, token).invite_url()
    with pytest.raises(Refused, match="DISCORD_BOT_TOKEN"):
        await adapter(server, token).open().__aenter__()
    [finding] = await problems(adapter(server, token))
    assert finding.status == "failure"
    assert token not in finding.detail


async def test_an_outage_is_not_blamed_on_the_token(server):
    server.fail("login", 503)
    assert [finding.check for finding in await problems(adapter(server))] == ["Discord connection"]


@pytest.mark.parametrize(
    "settings",
    [{"shard_ids": [0]}, {"shard_count": 2, "shard_ids": [2]}, {"api_url": "localhost"}, {"typo": 1}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValidationError):
        DiscordSettings(**settings)


def test_the_settings_do_not_import_the_sdk():
    code = "import sys, adapters.discord.settings; print('discord' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
