"""What the loopback Discord and Slack servers have in common, so that one scenario runs on both."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


async def until(condition, timeout=20):
    """Wait until `condition()` gives something true, and return that."""
    pause = 0.004
    async with asyncio.timeout(timeout):
        while not (found := condition()):
            await asyncio.sleep(pause)
            pause = min(pause * 1.25, 0.025)  # a long wait leaves the processor to the other tests
    return found


@dataclass(eq=False)
class Person:
    id: str
    key: str  # as Threadkeep knows them
    name: str  # may be changed, like a nickname
    admin: bool = False
    bot: bool = False
    roles: tuple = ()  # as Threadkeep knows them
    dms_open: bool = True


@dataclass(eq=False)
class Room:
    id: str
    thread_id: str  # as Threadkeep knows it
    name: str
    parent: "Room | None" = None
    private: bool = False
    dm_with: Person | None = None
    posts: list = field(default_factory=list)  # everyone's, oldest first, without deleted ones


@dataclass(eq=False)
class File:
    name: str
    content: bytes
    media_type: str = "text/plain"
    subtype: str | None = None  # on Slack, "slack_audio" marks a voice clip


@dataclass(eq=False)
class Post:
    id: str
    room: Room
    author: Person
    text: str  # as sent over the wire, now
    time: float
    files: tuple = ()
    versions: list = field(default_factory=list)  # every text that it has had
    pinged: set = field(default_factory=set)  # ids, or "everyone", notified by any version
    unfurled: bool = False  # any version would have shown a link preview
    ephemeral: bool = False


class Platform(ABC):
    """A server on 127.0.0.1 for the length of an `async with`. The real SDK connects to it."""

    name: str  # "discord" or "slack"
    space: str  # the server or workspace, as Threadkeep knows it
    me: Person  # the bot
    env: dict  # the tokens, as environment variables
    settings: dict  # this platform's section of config.yaml
    bad_pages: list  # see `spoil_pages`
    calls: list  # the kind of every REST request so far: see `fail`

    def answers(self, room):
        """The bot's visible posts in a room, replies to slash commands included."""
        return [post for post in room.posts if post.author is self.me]

    @abstractmethod
    async def __aenter__(self): ...

    @abstractmethod
    async def __aexit__(self, *error): ...

    @property
    @abstractmethod
    def connections(self):
        """How many sockets are ready for events."""

    @abstractmethod
    def person(self, name, *, admin=False, bot=False, roles=()):
        """Add someone. `roles` are names; a role is made on first use."""

    @abstractmethod
    async def channel(self, name, *, private=False): ...

    @abstractmethod
    def dm(self, person):
        """The same room every time."""

    @abstractmethod
    async def thread(self, post):
        """The native thread that hangs from a post; opened if there is none."""

    @abstractmethod
    async def say(self, room, person, text, *, mention=True, reply_to=None, files=()):
        """Post, and send the events if a socket is up. `mention` puts the bot's first, outside DMs."""

    @abstractmethod
    async def past(self, room, person, text, *, at, mention=True, reply_to=None, files=()):
        """Like `say`, at an earlier time and with no event."""

    @abstractmethod
    async def hide_history(self, channel):
        """Take away the bot's right to read its past."""

    @abstractmethod
    async def leave(self, person):
        """They leave the server or workspace."""

    @abstractmethod
    def mention(self, person):
        """The markup that mentions someone."""

    @abstractmethod
    async def slash(self, room, person, text):
        """Run `/threadkeep <text>`."""

    @abstractmethod
    async def edit(self, post, text): ...

    @abstractmethod
    async def remove_files(self, post):
        """Its author takes its files out, and leaves its words."""

    @abstractmethod
    async def delete(self, post): ...

    @abstractmethod
    async def undelete(self, post):
        """Show it again, with no event, as if the platform had been wrong to deny it."""

    @abstractmethod
    async def react(self, post, person, emoji, *, remove=False):
        """Add a reaction, or take it back. `emoji` is a character, with any skin tone."""

    @abstractmethod
    async def rename(self, room, name): ...

    @abstractmethod
    async def make_private(self, room): ...

    @abstractmethod
    async def delete_channel(self, room): ...

    @abstractmethod
    async def mute_bot(self, room):
        """Take away the bot's right to post there."""

    @abstractmethod
    async def remove_bot(self):
        """Remove it from the server or workspace."""

    @abstractmethod
    async def redeliver(self, post):
        """Send a post's events again."""

    @abstractmethod
    async def drop_sockets(self):
        """Cut every socket. What is said until the client is back gets no event."""

    @abstractmethod
    async def lose_access(self, channel):
        """The bot can no longer see a channel, and gets none of its events."""

    @abstractmethod
    async def regain_access(self, channel): ...

    def spoil_pages(self, *ways):
        """The next pages of history are "short" or "empty", although more follow."""
        self.bad_pages.extend(ways)

    @abstractmethod
    def fail(self, kind, how, times=1):
        """Fail the next requests of a kind: "post", "edit", "delete", "history", "alive" or "download".

        `how` is 429, 500, 503, "drop" (cut before acting) or "drop after" (act, then cut).
        """
