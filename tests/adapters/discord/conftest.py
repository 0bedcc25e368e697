"""The real adapter, connected to the loopback server, with a sink that only records."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from adapters.base import Incoming, Manners, Presence, SlashCommand
from adapters.discord.adapter import DiscordAdapter
from adapters.discord.settings import DiscordSettings
from tests.servers.discord import DiscordServer
from tests.servers.platform import until


class Bot:
    """An adapter and its `Sink`."""

    commands = (
        SlashCommand("forget", "Reset this conversation.", takes_text=True, public=True),
        SlashCommand("status", "Show its size. " * 10, takes_text=False, public=False),
        SlashCommand("verify", "Save an answer.", takes_text=True, public=True, grouped=True),
    )

    def __init__(self, server, **settings):
        self.server = server
        self.adapter = DiscordAdapter(DiscordSettings(**server.settings, **settings), server.token)
        self.behaviour = Manners()
        self.events = []
        self.failures = 0
        self.archived = set()  # channels, by thread id

    def manners(self, place):
        return self.behaviour

    def connected(self, platform):
        self.events.append(platform)

    async def archives(self, place):
        return place.channel in self.archived

    async def receive(self, event):
        if self.failures:
            self.failures -= 1
            raise ConnectionError("the database is down")
        self.events.append(event)

    def got(self, kind=Incoming):
        return [event for event in self.events if isinstance(event, kind)]

    async def hears(self, post):
        return await until(lambda: next((each for each in self.got() if each.id == post.id), None))

    async def heard(self, room):
        """All that was passed on so far. A channel keeps its order, so a last message flushes it."""
        last = await self.hears(await self.server.say(room, self.server.guild.owner, "that is all"))
        self.events.remove(last)
        return [each.text for each in self.got()]

    async def asked(self, room, person, text="a question"):
        return (await self.hears(await self.server.say(room, person, text))).address

    def reply(self, address, key="key", resumed=False):
        return self.adapter.reply(address, key, resumed=resumed, guard=lambda: asyncio.sleep(0))

    async def answer(self, address, text, **options):
        async with self.reply(address, **options) as reply:
            return await reply.finish(text)

    @asynccontextmanager
    async def listening(self):
        self.listener = asyncio.create_task(self.adapter.listen(self))
        try:
            yield
        finally:
            self.listener.cancel()
            await asyncio.wait([self.listener])


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def start(server):
    async with AsyncExitStack() as stack:

        async def start(*, listen=True, wait=True, **settings):
            bot = Bot(server, **settings)
            await stack.enter_async_context(bot.adapter.open())
            if listen:
                await stack.enter_async_context(bot.listening())
            if listen and wait:
                await until(lambda: bot.adapter.ready and bot.got(Presence) and "commands" in server.calls)
            return bot

        yield start


@pytest.fixture
async def bot(start):
    return await start()


@pytest.fixture
async def worker(start):
    """Another process, with no gateway."""
    return await start(listen=False)


@pytest.fixture
async def general(server):
    return await server.channel("general")


@pytest.fixture
def ann(server):
    return server.person("Ann")


@pytest.fixture
def bob(server):
    return server.person("Bob")
