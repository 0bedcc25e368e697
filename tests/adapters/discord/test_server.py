"""The loopback server against a plain discord.py bot, whose models read every payload in full."""

import asyncio

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.servers.platform import File, until


@pytest.fixture
async def client(server, general, monkeypatch):
    monkeypatch.setattr(Route, "BASE", server.settings["api_url"])
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(server.settings["gateway_url"]))
    intents = discord.Intents.default() | discord.Intents(message_content=True)
    async with discord.Client(intents=intents, guild_ready_timeout=0.01) as client:
        await client.login(server.token)
        connection = asyncio.create_task(client.connect())
        await until(lambda: client.get_channel(int(general.id)))
        yield client
    await connection


async def test_the_sdk_reads_what_people_do(server, client, general, ann):
    post = await server.say(await server.channel("later"), ann, "hi", files=[File("a.txt", b"abc")])
    await server.say(await server.thread(post), ann, "in a thread")
    await server.forward(server.dm(ann), ann, post)
    await until(lambda: len(client.cached_messages) == 3)
    mention, threaded, forward = client.cached_messages
    assert (mention.channel.name, mention.author.display_name) == ("later", "Ann")
    assert mention.mentions == [client.user]
    assert await mention.attachments[0].read() == b"abc"
    assert threaded.channel.parent == mention.channel
    assert forward.message_snapshots[0].content == post.text


async def test_the_sdk_can_answer_a_slash_command(server, client, general, ann):
    @client.event
    async def on_interaction(interaction):
        await interaction.response.defer(ephemeral=True, thinking=True)
        await interaction.followup.send(f"Hello, {interaction.user.display_name}")

    await server.slash(general, ann, "help")
    [post] = await until(lambda: general.posts)
    assert (post.text, post.ephemeral) == ("Hello, Ann", True)


async def test_a_careless_edit_pings_and_unfurls(client, general):
    text, quiet = "@everyone https://example.org", discord.AllowedMentions.none()
    sent = await client.get_channel(int(general.id)).send(text, allowed_mentions=quiet, suppress_embeds=True)
    [post] = general.posts
    assert (post.pinged, post.unfurled) == (set(), False)
    await sent.edit(content=text)
    assert (post.pinged, post.unfurled) == ({"everyone"}, True)


@pytest.mark.parametrize(("text", "code"), [("x" * 2001, 50035), (" ", 50006)], ids=["long", "blank"])
async def test_the_limits_are_enforced(client, general, text, code):
    with pytest.raises(discord.HTTPException) as refusal:
        await client.get_channel(int(general.id)).send(text)
    assert refusal.value.code == code
