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


@pytest.mark.parametrize("any_server", [False, True])
async def test_a_public_bot_is_told_how_to_become_private(server, any_server):
    server.public = True
    [found] = [one for one in await adapter(server, any_server=any_server).check() if "Public" in one.check]
    assert "Install Link to None" in found.detail + found.fix


async def test_the_intents_review_is_named_from_10000_users_until_it_is_passed(server):
    server.guild.member_count = 9_999
    assert await problems(adapter(server)) == []
    server.add_guild("One more")
    [finding] = await problems(adapter(server))
    assert (finding.status, "about 10,000 members" in finding.detail) == ("warning", True)
    server.intent_approved = True
    assert await problems(adapter(server)) == []


async def test_channels_behind_a_role_bring_up_member_role(server):
    await server.channel("rules")
    await server.channel("mods", private=True, viewers=["Mods"])
    assert await problems(adapter(server)) == []
    await server.channel("help", private=True, viewers=["Verified"], kind=world.FORUM)
    [finding] = await problems(adapter(server))
    assert (finding.status, "2 of 3" in finding.detail) == ("warning", True)
    assert "discord.member_role" in finding.fix
    assert await problems(adapter(server, member_role="Verified")) == []


async def test_so_does_a_server_where_everyone_may_view_nothing(server):
    await server.channel("general")
    server.guild.everyone.permissions = 0
    server.role("Verified", world.VIEW | world.HISTORY)
    [finding] = await problems(adapter(server))
    assert "discord.member_role" in finding.fix
