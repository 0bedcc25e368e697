"""The people, channels and documents in the released databases, with the same ids each time they are made."""

import itertools
from contextlib import asynccontextmanager
from unittest.mock import patch

from tests.servers.discord import DiscordServer
from tests.servers.embeddings import Embeddings
from tests.servers.model import ModelServer
from tests.servers.slack import SlackServer
from tests.servers.web import Site
from tests.stage import Stage

# Ids follow the order in which people and channels are made, so make new ones after all the others.
CHANNELS = ("garden", "lobby", "shop", "errands", "library", "poems", "chess", "cinema", "news", "attic")
LATER_CHANNELS = ("lab", "annals", "vault", "cellar", "desk", "office", "harbour", "studio")
TERMINAL_CHANNEL = "terminal:garden"

HANDBOOK = "# Holidays\n\nEveryone has thirty days of holidays.\n\n# Parking\n\nBicycles go in the yard.\n"
ANNALS = [f"Harvest {number} was good" for number in range(7)]
SYNONYMS = {"cost": "pricing", "concern": "worry"}
TIDES = "https://tides.example/today"  # in a task's text; a loopback site takes its place before it is read
LONG_AGO, DAY = 1_700_000_000, 86_400


class Cast:
    """One platform's share. Ada is an admin, and `staff` is private."""

    def __init__(self, platform):
        self.platform = platform
        self.ada = platform.person("Ada", admin=True)
        self.ann, self.bob, self.cat = map(platform.person, ("Ann", "Bob", "Cat"))
        self.anns_dm, self.cats_dm = platform.dm(self.ann), platform.dm(self.cat)
        self.old_posts = []  # what was said before the upgrade

    async def open_channels(self):
        self.staff = await self.platform.channel("staff", private=True)
        for name in CHANNELS:
            setattr(self, name, await self.platform.channel(name))
        self.dan, self.eve = map(self.platform.person, ("Dan", "Eve"))
        self.dans_dm = self.platform.dm(self.dan)
        for name in LATER_CHANNELS:
            setattr(self, name, await self.platform.channel(name))

    async def talk_long_ago(self):
        """What the archives read. Each message has a day to itself, and its time decides its id."""
        days = itertools.count(LONG_AGO, DAY)

        def say(room, person, text):
            return self.platform.past(room, person, text, at=next(days), mention=False)

        self.microscope = await say(self.lab, self.ann, "The microscope is in the cupboard")
        root = await say(self.lab, self.bob, "The pricing is our worry")
        await say(await self.platform.thread(root), self.ann, "Ask the treasurer first")
        await say(self.lab, self.dan, "I broke the centrifuge")
        await say(self.lab, self.eve, "Buy my magnets today")
        await say(self.vault, self.bob, "The combination is on the blotter")
        await say(self.cellar, self.bob, "The claret is behind the boiler")
        for text in ANNALS:
            await say(self.annals, self.bob, text)

    def answers(self, room):
        """The bot's posts there, since the upgrade."""
        return [post for post in self.platform.answers(room) if post not in self.old_posts]

    def posts(self, room):
        return [post.text for post in self.answers(room)]


@asynccontextmanager
async def staged(folder, url):
    """A bot on both platforms, not started yet, with their casts as `discord` and `slack`."""
    async with (
        ModelServer() as model,
        DiscordServer() as discord,
        SlackServer() as slack,
        Embeddings(SYNONYMS) as embeddings,
        Site() as site,
    ):
        stage = Stage(folder, model, [discord, slack], url)
        stage.embeddings, stage.site = embeddings, site
        snowflakes = map(str, itertools.count(1 << 60))
        with patch.object(discord, "snowflake", snowflakes.__next__):  # its own come from the clock
            stage.discord = Cast(discord)
            await stage.discord.open_channels()
        stage.slack = Cast(slack)  # its ids are counted from 1
        await stage.slack.open_channels()
        stage.casts = (stage.discord, stage.slack)
        for cast in stage.casts:
            await cast.talk_long_ago()
        _configure(stage)
        try:
            yield stage
        finally:
            await stage.close()
    assert not model.invalid, "the model was sent a request that a provider would reject"


def _configure(stage):
    (stage.folder / "handbook").mkdir()
    (stage.folder / "handbook/staff.md").write_text(HANDBOOK)
    stage.configure(
        tools={
            "own": ["tests.released.florist:order"],
            "read_pages": True,
            "allowed_addresses": ["127.0.0.1"],
        },
        knowledge={"handbook": {"path": "handbook"}},
        search={"embeddings": {"enabled": True, **stage.embeddings.settings}},
        places={cast.lab.thread_id: {"archive": True} for cast in stage.casts},
    )
