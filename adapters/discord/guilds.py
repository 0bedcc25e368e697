"""Servers and channels, reduced to what says who can read a place and who runs it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from discord import ChannelType, Permissions

from adapters import ids
from adapters.base import Place, Visibility
from adapters.discord.ids import locate
from adapters.discord.permissions import ADMINISTRATOR, CONNECT, HISTORY, VIEW, Requirement, Rules
from adapters.discord.rest import Json
from adapters.text import storable

MANAGE_SERVER = Permissions(manage_guild=True).value

_THREADS = {ChannelType.public_thread.value, ChannelType.private_thread.value, ChannelType.news_thread.value}
_HOLD_THREADS = {ChannelType.text.value, ChannelType.news.value}
_FORUMS = {ChannelType.forum.value, ChannelType.media.value}
_VOICE = {ChannelType.voice.value, ChannelType.stage_voice.value}
_MASKED = 1 << 17  # the flag of a channel that is hidden from the bot, whose overwrites are made up


class Role(NamedTuple):
    name: str
    permissions: int
    bot: str | None  # the bot whose managed role this is
    mentionable: bool = False  # by anyone

    @classmethod
    def parse(cls, raw: Json) -> "Role":
        bot = raw.get("tags", {}).get("bot_id")
        return cls(raw["name"], int(raw["permissions"]), bot, bool(raw.get("mentionable")))


@dataclass(frozen=True, slots=True)
class GuildChannel:
    id: str
    name: str
    type: int
    parent: str | None  # of a thread only, never a category
    owner: str | None
    overwrites: dict[str, tuple[int, int]] | None  # allowed and denied, by role or member; None if not told
    topic: str = ""  # or a forum's guidelines
    age_restricted: bool = False
    available_tags: tuple[tuple[str, str], ...] = ()  # a forum's, each with its id and name
    applied_tags: tuple[str, ...] = ()  # a forum post's, by id

    @classmethod
    def parse(cls, raw: Json) -> Self:
        rows = None if (raw.get("flags") or 0) & _MASKED else raw.get("permission_overwrites")
        overwrites = None if rows is None else {r["id"]: (int(r["allow"]), int(r["deny"])) for r in rows}
        parent = raw["parent_id"] if raw["type"] in _THREADS else None
        name, topic, owner = raw.get("name") or "", raw.get("topic") or "", raw.get("owner_id")
        available = tuple((tag["id"], storable(tag["name"])) for tag in raw.get("available_tags") or ())
        about = topic, bool(raw.get("nsfw")), available, tuple(raw.get("applied_tags") or ())
        return cls(raw["id"], name, raw["type"], parent, owner, overwrites, *about)

    @property
    def is_private_thread(self) -> bool:
        return self.type == ChannelType.private_thread.value

    @property
    def needed_to_read(self) -> int:
        """The permissions that it takes to read what was said here earlier."""
        return VIEW | HISTORY | (CONNECT if self.type in _VOICE else 0)

    @property
    def holds_threads(self) -> bool:
        return self.type in _HOLD_THREADS

    @property
    def is_forum(self) -> bool:
        return self.type in _FORUMS

    @property
    def holds_talk(self) -> bool:
        """Whether it is a channel with messages or posts, and not a category or a thread."""
        return self.holds_threads or self.is_forum or self.type in _VOICE


@dataclass
class Guild:
    id: str  # also the id of its @everyone role
    owner: str
    roles: dict[str, Role]
    channels: dict[str, GuildChannel] = field(default_factory=dict)
    me: str = ""  # the bot's user id
    lists_channels: bool = False  # otherwise `channels` has only those that were looked up

    @classmethod
    def parse(cls, raw: Json, me: str = "") -> Self:
        channels = map(GuildChannel.parse, (*raw.get("channels", ()), *raw.get("threads", ())))
        roles = {role["id"]: Role.parse(role) for role in raw["roles"]}
        by_id = {channel.id: channel for channel in channels}
        return cls(raw["id"], raw["owner_id"], roles, by_id, me, lists_channels="channels" in raw)

    def find_role(self, id_or_name: int | str | None) -> str | None:
        """A role's id, given its id or its name. A name that two roles share stands for neither."""
        if (wanted := str(id_or_name)) in self.roles:
            return wanted
        named = [role_id for role_id, role in self.roles.items() if role.name == id_or_name]
        return named[0] if len(named) == 1 else None

    def permissions(self, roles: Collection[str]) -> int:
        granted = 0
        for role in (self.id, *roles):
            granted |= self.roles[role].permissions if role in self.roles else 0
        return granted

    def is_admin(self, user: str, roles: Collection[str]) -> bool:
        return user == self.owner or bool(self.permissions(roles) & (MANAGE_SERVER | ADMINISTRATOR))

    def visibility(self, channel: GuildChannel, member_role: int | str | None) -> Visibility:
        if channel.overwrites is None:
            return Visibility.UNKNOWN
        role = self.find_role(member_role) if member_role else None
        view, rules = Requirement(channel.overwrites, VIEW), self._rules()
        seen = rules.admits(view, ()) or (role and rules.admits(view, (role,)))
        return Visibility.OPEN if seen else Visibility.PRIVATE

    def shows_name(self, channel_id: str, here: str) -> bool:
        """Whether everyone who can read the channel or thread `here` is known to see `channel_id`."""
        if channel_id == here:
            return here in self.channels
        return self._all_get_in(here, channel_id, None, history=False)

    def all_can_read(self, here: str, source: str, member_role: int | str | None) -> bool:
        """Whether everyone who can read the channel or thread `here` can read back `source`."""
        role = self.find_role(member_role) if member_role else None
        return self._all_get_in(here, source, role, history=True)

    def can_read(self, user: str, roles: Collection[str], source: str) -> bool:
        """Discord does not tell a bot anyone's age, so an age-restricted source is closed to all."""
        channel = self._source(source)
        if channel is None or channel.overwrites is None or channel.age_restricted:
            return False
        needed = Requirement(channel.overwrites, channel.needed_to_read)
        return user == self.owner or self._rules().admits(needed, roles, user)

    def lets(self, user: str, permission: int, roles: Collection[str], channel_id: str) -> bool:
        """Whether someone, holding these roles, has a permission in a channel or thread."""
        channel = self._governing(channel_id)
        if channel is None or channel.overwrites is None:
            return False
        rules = Rules(self.id, {role_id: role.permissions for role_id, role in self.roles.items()})
        return user == self.owner or rules.admits(Requirement(channel.overwrites, permission), roles, user)

    def _all_get_in(self, here: str, source: str, member_role: str | None, *, history: bool) -> bool:
        audience, channel = self._governing(here), self._source(source)
        if not (audience and channel) or audience.overwrites is None or channel.overwrites is None:
            return False
        if channel.age_restricted and not audience.age_restricted:
            return False
        needed = Requirement(channel.overwrites, channel.needed_to_read if history else VIEW)
        return self._rules().admits_all(audience.overwrites, needed, member_role)

    def _source(self, channel_id: str) -> GuildChannel | None:
        """A private thread has members of its own, so its channel does not speak for it."""
        channel = self.channels.get(channel_id)
        return None if channel and channel.is_private_thread else self._governing(channel_id)

    def _governing(self, channel_id: str) -> GuildChannel | None:
        """The channel whose permissions apply: a thread has none of its own."""
        channel = self.channels.get(channel_id)
        return self.channels.get(channel.parent) if channel and channel.parent else channel

    def _rules(self) -> Rules:
        mine = {role_id for role_id, role in self.roles.items() if self.me and role.bot == self.me}
        roles = {role_id: role.permissions for role_id, role in self.roles.items() if role_id not in mine}
        return Rules(self.id, roles, {self.owner, self.me, *mine})


def thread_place(home: Place, thread: str, *, private: bool = False) -> Place:
    thread_id = ids.discord_thread(locate(home.thread_id)[0], thread)
    visibility = Visibility.PRIVATE if private else home.visibility
    return Place(
        thread_id,
        visibility,
        name=home.name,
        space=home.space,
        parent=home.thread_id,
        private_thread=private,
        channel_name=home.name,
        topic=home.topic,
    )
