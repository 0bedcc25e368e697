"""The errors, values and events that pass between a platform and the application. Times are Unix seconds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from adapters.text import storable


class PlatformError(Exception):
    """A platform's failure. Its text is a sentence that names the cause and any fix, and holds no secret."""


class Refused(PlatformError):
    """Trying again will not help: a bad token, a missing permission, a deleted channel."""

    code: int | str | None = None  # the platform's own error code, if it gave one


class Deleted(Refused):
    """The platform says that a channel or thread no longer exists, not merely that the bot cannot see it."""


class Unavailable(PlatformError):
    """Trying again may help: a 5xx, a timeout, a dropped connection."""


@contextmanager
def suppress_codes(*codes: int | str) -> Iterator[None]:
    """Ignore a refusal that has one of these error codes."""
    try:
        yield
    except Refused as refusal:
        if refusal.code not in codes:
            raise


class _Storable:
    """Cleans a dataclass's text fields of what databases reject."""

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
    group_dm: bool = False  # it is a group DM, or a thread in one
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
    """A button. A click arrives as an `Incoming` from whoever clicked, with `command` as its text."""

    label: str
    command: str  # at most 80 characters
    destructive: bool = False


Buttons = Sequence[Sequence[Button]]
"""The buttons under a reply, in at most five rows. A row is one choice."""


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
