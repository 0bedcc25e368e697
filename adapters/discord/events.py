"""Translates gateway events into the application's events."""

import asyncio
from functools import partial

from adapters import ids
from adapters.base import (
    THUMBS_DOWN,
    THUMBS_UP,
    Author,
    Changed,
    Incoming,
    Posted,
    Presence,
    Reacted,
    Renamed,
    Sink,
    Unreacted,
)
from adapters.discord.directory import Directory
from adapters.discord.guilds import GuildChannel
from adapters.discord.ids import role_keys, space_of
from adapters.discord.inbound import DiscordInbound, LivePosts
from adapters.discord.interactions import Interactions
from adapters.discord.lanes import Lanes
from adapters.discord.messages import DiscordParser, attachments_of, is_chat_message
from adapters.discord.permissions import ADMINISTRATOR, CONNECT, HISTORY, VIEW
from adapters.discord.rest import BotAccount, Json

_TO_READ = VIEW | HISTORY | CONNECT


class GatewayEvents:
    def __init__(
        self, account: BotAccount, directory: Directory, sink: Sink, tasks: asyncio.TaskGroup
    ) -> None:
        self._me = account.me
        self._directory = directory
        self._sink = sink
        self._tasks = tasks
        self._lanes = Lanes(sink, tasks)
        self._interactions = Interactions(account, directory, sink)
        self._posts = LivePosts(account, directory, sink)
        self._new_inbound = partial(DiscordInbound, account.rest, directory, account.me, sink)
        self._inbound = self._new_inbound()
        self._unavailable: set[str] = set()  # guilds in an outage

    def handle(self, event: str, raw: Json) -> None:
        """Take one event. The task that reads the socket calls this, so slow work is queued."""
        if self._may_follow_gap(event, raw):
            self._inbound = self._new_inbound()
        match event:
            case "MESSAGE_CREATE":
                self._lanes.add(raw["channel_id"], partial(self._created, self._inbound, raw))
            case "MESSAGE_UPDATE":
                self._lanes.add(raw["channel_id"], partial(self._updated, raw))
            case "MESSAGE_DELETE" | "MESSAGE_DELETE_BULK":
                self._lanes.add(raw["channel_id"], partial(self._deleted, raw))
            case _ if event.startswith("MESSAGE_REACTION_"):
                if reaction := self._reaction(event, raw):
                    self._lanes.add(raw["channel_id"], reaction)
            case "INTERACTION_CREATE" if self._interactions.is_ours(raw):
                deferred = self._tasks.create_task(self._interactions.defer(raw))
                self._lanes.add(raw["channel"]["id"], partial(self._interactions.read, raw, deferred))
            case "READY":
                shard, count = raw["shard"]
                self._directory.forget(lambda guild: (int(guild) >> 22) % count == shard)
                self._sink.connected("discord")
            case _:
                self._follow_server(event, raw)

    def _follow_server(self, event: str, raw: Json) -> None:
        """Take in a change to a server, or to its channels, threads or roles."""
        if where := self._may_regain(event, raw):
            self._sink.connected(where)
        if self._is_renamed(event, raw):
            # The message that a new thread hangs from may still be waiting in its channel's lane.
            lane = raw["parent_id"] if event == "THREAD_CREATE" else raw["id"]
            self._lanes.add(lane, partial(self._renamed, raw))
        self._directory.apply(event, raw)
        if presence := _presence(event, raw):
            self._lanes.add(raw["id"], presence)

    def _may_follow_gap(self, event: str, raw: Json) -> bool:
        """Whether messages may have been missed before this event: a new session, or newly gained access."""
        if event == "CHANNEL_UPDATE":
            guild = self._directory.known(raw.get("guild_id"))
            before = guild.channels.get(raw["id"]) if guild else None
            return before is None or before.overwrites != GuildChannel.parse(raw).overwrites
        if event == "THREAD_CREATE":
            return not raw.get("newly_created")  # it was added to a private thread
        return event in {"READY", "GUILD_CREATE", "GUILD_MEMBER_UPDATE", "GUILD_ROLE_UPDATE"}

    def _may_regain(self, event: str, raw: Json) -> str | None:
        """The server or channel that the bot may have been unable to read until this event."""
        guild = self._directory.known(raw.get("guild_id"))
        match event:
            case "GUILD_DELETE" if raw.get("unavailable"):
                self._unavailable.add(raw["id"])
            case "GUILD_CREATE" if raw["id"] in self._unavailable and not raw.get("unavailable"):
                self._unavailable.remove(raw["id"])
                return space_of(raw["id"])
            case "GUILD_MEMBER_UPDATE" if raw["user"]["id"] == self._me:
                return space_of(raw["guild_id"])
            case "GUILD_ROLE_UPDATE" if guild and (role := guild.roles.get(raw["role"]["id"])):
                if int(raw["role"]["permissions"]) & ~role.permissions & (_TO_READ | ADMINISTRATOR):
                    return space_of(guild.id)
            case "CHANNEL_UPDATE" if guild:
                before = guild.channels.get(raw["id"])
                after = GuildChannel.parse(raw)
                # No event tells of the posts whose tag was renamed or removed, so they are read again too.
                lost_tags = before and {*before.available_tags} - {*after.available_tags}
                if not before or _opens_up(before, after) or lost_tags:
                    return ids.discord_thread(guild.id, raw["id"])
        return None

    def _is_renamed(self, event: str, raw: Json) -> bool:
        guild = self._directory.known(raw.get("guild_id"))
        if not guild or event not in {"CHANNEL_UPDATE", "THREAD_CREATE", "THREAD_UPDATE"}:
            return False
        before, after = guild.channels.get(raw["id"]), GuildChannel.parse(raw)
        if after.is_private_thread or (after.parent is None and after.overwrites is None):
            return False  # a channel that is hidden from the bot has a made-up name
        return before is None or (before.name, before.applied_tags) != (after.name, after.applied_tags)

    async def _renamed(self, raw: Json) -> Renamed:
        """Use the newest name that is known. A closed thread is known only from its own event."""
        guild = await self._directory.guild(raw["guild_id"])
        channel = guild.channels.get(raw["id"]) or GuildChannel.parse(raw)
        return Renamed((await self._directory.location_of(guild, channel)).place)

    async def _created(self, inbound: DiscordInbound, raw: Json) -> Incoming | Posted | None:
        return await inbound.read(raw) or await self._posts.read(raw)

    async def _updated(self, raw: Json) -> Changed | Posted | None:
        if "author" not in raw or raw["author"]["id"] == self._me or not is_chat_message(raw):
            return None
        if post := await self._posts.filled_in(raw):
            return post
        # A late embed or a pin is an update with no `edited_timestamp`, which only the archive follows.
        if not (raw.get("edited_timestamp") or await self._posts.read(raw)):
            return None
        text = DiscordParser(self._me, self._directory.known(raw.get("guild_id"))).text(raw)
        return Changed(_thread_id(raw), (raw["id"],), text, attachments=attachments_of(raw))

    def _reaction(self, event: str, raw: Json) -> Reacted | Unreacted | None:
        """A moderator's REMOVE_EMOJI names no user, and their REMOVE_ALL no emoji either."""
        where, user = (_thread_id(raw), raw["message_id"]), raw.get("user_id")
        if event == "MESSAGE_REACTION_REMOVE_ALL":
            return Unreacted(*where, None, None)
        emoji = raw["emoji"].get("name") or ""  # a deleted custom emoji has none
        if not emoji.startswith((THUMBS_UP, THUMBS_DOWN)):
            return None
        if event != "MESSAGE_REACTION_ADD":
            return Unreacted(*where, user and ids.discord_person(user), emoji)
        member = raw.get("member") or {}  # none in a DM
        is_bot = user == self._me or member.get("user", {}).get("bot")
        if is_bot or raw.get("message_author_id", self._me) != self._me:
            return None
        roles = role_keys(member.get("roles", ()))
        return Reacted(*where, Author(ids.discord_person(raw["user_id"]), "", roles), emoji)

    async def _deleted(self, raw: Json) -> Changed:
        self._inbound.forget_speakers(raw["channel_id"])
        return Changed(_thread_id(raw), tuple(raw["ids"]) if "ids" in raw else (raw["id"],), None)


def _opens_up(before: GuildChannel, after: GuildChannel) -> bool:
    """Whether a permission to read is newly allowed, or no longer denied, to anyone."""
    if before.overwrites is None or after.overwrites is None:
        return after.overwrites is not None
    for who in before.overwrites | after.overwrites:
        was_allowed, was_denied = before.overwrites.get(who, (0, 0))
        allowed, denied = after.overwrites.get(who, (0, 0))
        if (allowed & ~was_allowed | was_denied & ~denied) & _TO_READ:
            return True
    return False


def _presence(event: str, raw: Json) -> Presence | None:
    match event:
        case "GUILD_CREATE" | "GUILD_DELETE" if not raw.get("unavailable"):  # an outage is not a removal
            return Presence(space_of(raw["id"]), present=event == "GUILD_CREATE", name=raw.get("name", ""))
        case "CHANNEL_DELETE" | "THREAD_DELETE" if "guild_id" in raw:
            return Presence(ids.discord_thread(raw["guild_id"], raw["id"]), present=False)
    return None


def _thread_id(raw: Json) -> str:
    return ids.discord_thread(raw.get("guild_id"), raw["channel_id"])
