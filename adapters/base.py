"""What crosses the border between a platform and the application. Times are Unix seconds."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Protocol

from adapters.text import storable as storable

MEMBER_SECONDS = 1.5
MEMBERS_A_MINUTE = 50  # half of what Slack allows, as live messages need the same look-up


class PlatformError(Exception):
    """A sentence that names the cause and, where there is one, the fix. It holds no secret."""


class Refused(PlatformError):
    """Trying again will not help: a bad token, a missing permission, a deleted channel."""


class Deleted(Refused):
    """The platform says that a channel or thread no longer exists, not merely that the bot cannot see it."""


class Unavailable(PlatformError):
    """Trying again may help: a 5xx, a timeout, a dropped connection."""


class _Storable:
    def __post_init__(self) -> None:
        for name in ("name", "text", "channel_name", "topic"):
            if (value := getattr(self, name, None)) is not None:
                object.__setattr__(self, name, storable(value))


class Visibility(StrEnum):
    DM = "dm"  # one person and the bot
    OPEN = "open"  # anyone in the server or workspace can read it
    PRIVATE = "private"  # a private channel, private thread or group DM
    SHARED = "shared"  # another organisation can read it
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Place(_Storable):
    """A channel, DM or native thread. A thread has its channel's visibility unless it is private."""

    thread_id: str
    visibility: Visibility
    name: str = ""
    space: str | None = None  # the server or workspace: "discord:<guild>", "slack:<team>", "terminal"
    parent: str | None = None  # a native thread's channel or DM, as a thread id
    private_thread: bool = False
    titled_by: str | None = None  # the key of the person who wrote `name`, as with a forum post
    titled_at: float = 0
    channel_name: str = ""  # for a native thread, the name of its channel
    topic: str = ""  # of the channel
    group_dm: bool = False  # or a thread in one
    forum: bool = False  # a channel that holds only threads
    tags: tuple[str, ...] = ()  # of a forum post, by name

    @property
    def channel(self) -> str:
        return self.parent or self.thread_id


@dataclass(frozen=True)
class Author(_Storable):
    key: str
    name: str
    roles: tuple[str, ...] = ()  # "discord:<role id>", "slack:<team>:<user group id>"
    admin: bool = False  # of the server or workspace that the message is in
    zone: str | None = None  # the IANA time zone in their profile, where the platform has one


@dataclass(frozen=True)
class Attachment(_Storable):
    name: str
    media_type: str
    size: int
    ref: str  # what `Adapter.download` needs: ids, never a URL that expires
    seconds: float | None = None  # the length of a recording, where the platform says


@dataclass(frozen=True)
class Said(_Storable):
    """A message that the bot reads but was not asked to answer."""

    id: str
    author: Author
    text: str
    time: float
    own: bool = False  # the bot wrote it
    opening: bool = False  # a native thread hangs from it
    attachments: tuple[Attachment, ...] = ()


@dataclass(frozen=True)
class Posted:
    """A message with the place that it is in, for the archive. Its text is without the bot's mention."""

    place: Place
    said: Said
    to_bot: bool = False  # it mentions the bot, or replies to it
    edited: bool = False


@dataclass(frozen=True)
class Address:
    """Where a reply goes. It is stored, so any process can reply at any later time."""

    thread_id: str
    time: float  # no part of the reply can be older than this
    message_id: str | None = None  # the message being answered; a slash command or reminder has none
    home: str | None = None  # the channel that holds that message, when the reply opens a native thread
    token: str | None = None  # a slash command's interaction token or response URL
    public: bool = True  # False: only the sender of the slash command sees the reply
    ping: str | None = None  # the one person to notify, by their key, or a role by its `Ping.key`
    clicked: str | None = None  # for a click, what `Adapter.remove_buttons` needs to find the button


@dataclass(frozen=True)
class Ping:
    """A person, role or user group that the settings name, as one place can notify them."""

    key: str | None  # for `Address.ping`; None if there is nobody to mention
    problem: str | None = None  # why they would not be notified, and the fix


@dataclass(frozen=True)
class Button:
    """A click arrives as an `Incoming` from whoever clicked, with `command` as its text."""

    label: str
    command: str  # at most 80 characters
    destructive: bool = False


Buttons = Sequence[Sequence[Button]]
"""At most five rows. A row is one choice."""


@dataclass(frozen=True)
class Incoming(_Storable):
    """A message addressed to the bot. `/threadkeep forget` arrives as the text `!forget`."""

    id: str
    place: Place
    author: Author
    text: str  # without the bot's mention; other mentions as @name; forwarded text included
    time: float
    address: Address
    attachments: tuple[Attachment, ...] = ()  # forwarded files included
    replies_to: Said | None = None
    follows: str | None = None  # the last message before it that the bot did not write, if known for sure
    mentions: tuple[str, ...] = ()  # the keys of the people whom its text mentions, without the bot
    unasked: bool = False  # it does not address the bot, and is taken only for `respond: first` or `always`


@dataclass(frozen=True)
class Changed(_Storable):
    """Messages were edited to `text`, or deleted if it is None."""

    channel: str  # thread id of the Slack channel, or of the Discord channel or thread, that holds them
    ids: tuple[str, ...]
    text: str | None
    live: bool = True  # False: no event told of it, so a deleted message is not barred from coming back
    attachments: tuple[Attachment, ...] = ()  # those that an edited message has now


@dataclass(frozen=True)
class Presence(_Storable):
    """The bot was removed from a server or workspace, or a channel was deleted; or the bot is back."""

    where: str  # a space or a thread id
    present: bool
    name: str = field(default="", compare=False)  # of a space that the bot is in


@dataclass(frozen=True)
class Renamed:
    """A channel or thread may have a new name, or a thread new tags."""

    place: Place


THUMBS_UP, THUMBS_DOWN = "👍", "👎"


@dataclass(frozen=True)
class Reacted:
    """A person, never a bot, has put 👍 or 👎 on a message that may be the bot's."""

    channel: str  # as in `Changed`
    post_id: str
    person: Author
    emoji: str  # `THUMBS_UP` or `THUMBS_DOWN`, followed by any skin tone as the platform spells it


@dataclass(frozen=True)
class Unreacted:
    """Reactions were taken off a message."""

    channel: str
    post_id: str
    person: str | None  # None: everyone's
    emoji: str | None  # None: of every kind


Event = Incoming | Posted | Changed | Presence | Renamed | Reacted | Unreacted


@dataclass(frozen=True)
class Manners:
    """How the bot behaves in one place."""

    respond: Literal["mention", "first", "always", "never"] = "mention"
    replies: Literal["channel", "thread"] = "channel"
    follow_threads: bool = True


@dataclass(frozen=True)
class SlashCommand:
    name: str
    help: str
    takes_text: bool
    public: bool  # everyone in the place sees its reply
    grouped: bool = False  # where a platform limits subcommands, it is `/threadkeep more <name>`


@dataclass(frozen=True)
class Finding:
    """One result of checking the set-up."""

    check: str
    status: Literal["ok", "warning", "failure"]
    detail: str
    fix: str = ""


class Sink(Protocol):
    """The application, as an adapter sees it."""

    @property
    def commands(self) -> Sequence[SlashCommand]: ...

    def manners(self, place: Place) -> Manners: ...

    def connected(self, platform: str) -> None:
        """Events may have been missed. Call this before passing on any event of the new connection.

        When a channel is new, or the bot can read it or a space again, that id stands in for the platform.
        """

    async def archives(self, place: Place) -> bool:
        """Whether messages there that are not for the bot are wanted too, as `Posted`."""

    async def receive(self, event: Event) -> None:
        """All but `Posted` is durable on return. Pass on a channel's events in order; repeats are fine."""


class Reply(Protocol):
    """One answer, from the sign of life to its final text."""

    def begin(self) -> None:
        """Show a sign of life, without waiting for it."""

    def update(self, text: str) -> None:
        """Offer the whole answer so far."""

    def status(self, line: str | None) -> None:
        """Show what is going on under the answer so far."""

    async def finish(self, text: str, buttons: Buttons = ()) -> tuple[str, ...]:
        """Leave exactly `text` visible, or nothing if it is empty. Return the ids of its parts.

        `buttons` go under the last part, where the platform has them.
        """


Guard = Callable[[], Awaitable[None]]
"""Awaited before every send; raises if this process no longer owns the reply."""


class Adapter(Protocol):
    """One platform. Only `listen` uses its socket; the rest work over REST, in any process."""

    @property
    def platform(self) -> str: ...

    @property
    def ready(self) -> bool:
        """Whether `listen` has a live connection."""

    @property
    def me(self) -> str:
        """The bot's own key, once the adapter is open."""

    def open(self) -> AbstractAsyncContextManager[None]:
        """Check the tokens and hold the REST session."""

    async def listen(self, sink: Sink) -> None:
        """Pass on events until cancelled, reconnecting as needed. Raise `Refused` if that is hopeless."""

    def reply(
        self, address: Address, key: str, *, resumed: bool, guard: Guard
    ) -> AbstractAsyncContextManager[Reply]:
        """A `resumed` reply takes over the parts that were already posted under the same `key`."""

    async def recent(self, message: Incoming, after: str | None, limit: int) -> list[Said]:
        """The last `limit` messages between `after` and `message`, where it was written, oldest first.

        In a native thread with no `after`, the opening message comes first, whatever the limit.
        """

    def missed(
        self, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None = None
    ) -> AsyncIterator[Incoming]:
        """What was addressed to the bot in `place` after that message and that time, oldest first.

        Given `awaited`, nobody is waiting until that is set, and each request is paced by a `ReadBudget`.
        Raises `Deleted` for a place that no longer exists.
        """

    async def active_places(self, since: float) -> list[Place]:
        """Where `missed` may find something since then, as far as the platform lists such places."""

    async def has_left(self, space: str) -> bool:
        """Whether the platform says that the bot is no longer in it."""

    async def channels(self) -> list[Place]:
        """Every channel that the bot is in, forums included, and no DM of any kind."""

    async def place(self, thread_id: str) -> Place:
        """A channel, DM or thread as it is now. Raises `Refused` if the bot cannot see it."""

    def threads(
        self, channel: Place, since: float, *, paced: bool, slow: bool = False, any_age: bool = False
    ) -> AsyncIterator[Place]:
        """A channel's ordinary threads that were active since then, roughly the latest first.

        Without `any_age`, a platform that has no list of them may skip those that began long before.
        """

    def history(
        self, place: Place, since: float, until: float, *, paced: bool, slow: bool = False
    ) -> AsyncIterator[Posted]:
        """Every message of one channel or thread with `since <= time < until`, the newest first.

        A thread has its opening message, and a channel has none of its threads' replies. A missing intent,
        scope or permission must raise `Refused`, and be named. With `paced`, nobody is waiting, and each
        request takes its turn in the `ReadBudget`; with `slow` too, in a tenth of it.
        """

    def deleted(
        self, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool = False
    ) -> AsyncIterator[str]:
        """Those of a place's messages that the platform, asked for each by its id, says do not exist.

        One that may only be hidden from the bot is never among them.
        """

    async def roles(self, person: str, space: str) -> tuple[str, ...]:
        """Those that someone holds now. Raises `PlatformError` if that is not known."""

    async def members(self, people: Sequence[str], space: str, *, paced: bool) -> dict[str, Author | None]:
        """People as they stand in a space, by key; None for one who has left it. Names may be empty.

        It takes `MEMBER_SECONDS` at most, and leaves out anyone whom the platform has not described by then.
        With `paced`, answers may be minutes old, and only `MEMBERS_A_MINUTE` are fetched, the first first.
        """

    async def speaker(self, person: str, place: Place) -> Author | None:
        """Someone as they would be if they wrote there now; None if they can no longer see the place.

        Their name may be empty. Raises `PlatformError` if the platform does not say.
        """

    async def find_ping(self, who: str, place: Place) -> Ping:
        """`who` is the id of a person, role or user group: whole, or as the platform shows it."""

    async def can_read_past(self, speaker: Author, place: Place) -> bool:
        """Whether someone who can see a place may also read what was said there earlier.

        Raises `PlatformError` if the platform does not say.
        """

    def link(self, thread_id: str, post_id: str) -> str | None:
        """The web address of a message. None if it has none, as when its id is not the platform's."""

    def linked(self, url: str) -> tuple[str, str | None] | None:
        """The thread id that a link points to, and the message's id if it names one. Makes no request."""

    async def visibility(self, thread_id: str) -> Visibility:
        """Who can read a channel now: UNKNOWN if it is gone or the platform does not say."""

    async def can_all_read(self, audience: Place, source: str) -> bool:
        """Whether everyone who can read `audience` can now read the channel or thread `source`.

        The answer is at most a minute old. It is False when in doubt, and never raises `PlatformError`.
        """

    async def can_read(self, person: str, source: str) -> bool:
        """The same for one person."""

    async def has_outsiders(self, place: Place) -> bool:
        """Whether a guest, or someone of another organisation, can now read a channel, thread or DM.

        The answer is at most a minute old. It is True when in doubt, and never raises `PlatformError`.
        """

    async def remove_buttons(self, address: Address) -> None:
        """Remove the row that holds the button which was clicked. One that is gone already is no error."""

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Fetch a file of at most `limit` bytes."""

    async def send_file(self, person: str, name: str, content: bytes, note: str) -> None:
        """Give a person a file in private, or raise."""

    async def check(self) -> list[Finding]:
        """Check the set-up without `open`, and without posting anything."""
