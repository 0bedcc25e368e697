"""What the server knows: guilds, channels, messages and interactions."""

import time
from dataclasses import dataclass, field

from tests.servers.platform import Person, Post, Room

EPOCH = 1_420_070_400_000

# Permissions
ADMINISTRATOR, MANAGE_SERVER, VIEW, SEND, HISTORY = 1 << 3, 1 << 5, 1 << 10, 1 << 11, 1 << 16
ATTACH_FILES, CONNECT, CREATE_THREADS, SEND_IN_THREADS = 1 << 15, 1 << 20, 1 << 35, 1 << 38
MENTION_EVERYONE = 1 << 17
# Intents
GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 0, 1 << 9, 1 << 12, 1 << 15
GUILD_REACTIONS, DIRECT_REACTIONS = 1 << 10, 1 << 13
# Channel types
TEXT, DM, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15
CATEGORY, ANNOUNCEMENT, MEDIA = 4, 5, 16
# Message types
DEFAULT, PIN_NOTICE, REPLY, COMMAND_RESPONSE = 0, 6, 19, 20
# Interaction types
COMMAND, CLICK = 2, 3
# Message flags
SUPPRESS_EMBEDS, EPHEMERAL, LOADING = 1 << 2, 1 << 6, 1 << 7


class ApiError(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


class Snowflakes:
    """Rising ids that hold the time at which they were made."""

    def __init__(self, ahead=0):
        self._ahead, self._last = ahead, 0

    def now(self):
        """Not by `time.time`, which a test may patch to move the host's clock alone."""
        return time.time_ns() / 1e9 + self._ahead

    def __call__(self):
        self._last = max(self._last + 1, (int(self.now() * 1000) - EPOCH) << 22)
        return str(self._last)


@dataclass(eq=False)
class Role:
    id: str
    name: str
    permissions: int = 0
    bot: Person | None = None  # the bot whose managed role this is
    mentionable: bool = True


@dataclass(eq=False)
class Guild:
    id: str
    name: str
    owner: Person
    everyone: Role
    bot_role: Role
    roles: dict = field(default_factory=dict)  # the others, by name
    joined: bool = True
    member_count: int = 1
    available: bool = True
    left: set = field(default_factory=set)  # the people who are no longer members

    @property
    def all_roles(self):
        return [self.everyone, self.bot_role, *self.roles.values()]

    @property
    def bot_permissions(self):
        return self.everyone.permissions | self.bot_role.permissions


@dataclass(eq=False)
class Channel(Room):
    guild: Guild | None = None
    type: int = TEXT
    owner: Person | None = None  # who opened a thread
    viewers: tuple = ()  # the roles that may see it although it is private
    denied: int = 0  # permissions taken from the bot here
    barred: dict = field(default_factory=dict)  # permissions taken from others here, by role
    exceptions: dict = field(default_factory=dict)  # permissions allowed and denied here, by person
    topic: str | None = None
    age_restricted: bool = False
    has_bot: bool = True  # False for a private thread that the bot was not added to
    removed: set = field(default_factory=set)  # from a thread, whose members are its owner and its writers
    archived_at: float | None = None  # of a thread that has gone quiet
    available_tags: dict = field(default_factory=dict)  # a forum's: names by id
    applied_tags: tuple = ()  # a forum post's, by id

    def allows_bot(self, permission):
        if self.guild is None:
            return True
        granted = self.guild.bot_permissions & ~(self.parent or self).denied
        return self.has_bot and bool(granted & permission)

    def shows_bot_history(self):
        return self.allows_bot(HISTORY) and (self.type != VOICE or self.allows_bot(CONNECT))


@dataclass(eq=False)
class Message(Post):
    type: int = DEFAULT
    flags: int = 0
    reply_to: Post | None = None
    forwarded: Post | None = None
    mentions: tuple = ()  # people
    embeds: tuple = ()
    webhook_id: str | None = None
    interaction: "Interaction | None" = None
    edited: float | None = None
    deleted: bool = False
    rows: tuple = ()  # of buttons, as Discord's JSON
    custom_ids: dict = field(default_factory=dict)  # by label, of every button that it has had

    def attachment_id(self, index):
        return f"{self.id[:-2]}{index:02}"


@dataclass(eq=False)
class Interaction:
    id: str
    token: str
    room: Channel
    person: Person
    time: float
    response: Message | None = None
    expired: bool = False
    clicked: Message | None = None  # the message that holds the button
