"""Looking up places: from what the gateway has told us, or else over REST."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from adapters import ids
from adapters.base import Place, Refused, Visibility
from adapters.discord.guilds import Guild, GuildChannel, Role, thread_place
from adapters.discord.ids import space_of, time_of
from adapters.discord.rest import Json, Rest


@dataclass(frozen=True)
class Location:
    """A `Place`, with its Discord channel id and its guild."""

    place: Place
    channel: str
    guild: Guild | None = None
    holds_threads: bool = False


class Directory:
    """Looks up guilds, channels and members.

    Only guilds that the gateway keeps up to date are remembered: a stale answer could leak a secret.
    """

    def __init__(self, rest: Rest, me: str, member_role: int | str | None) -> None:
        self._rest = rest
        self._me = me
        self._member_role = member_role
        self._guilds: dict[str, Guild] = {}

    async def location(self, guild_id: str | None, channel_id: str) -> Location:
        if guild_id is None:
            return Location(Place(ids.discord_thread(None, channel_id), Visibility.DM, "DM"), channel_id)
        guild = await self.guild(guild_id)
        return await self.location_of(guild, await self._channel(guild, channel_id))

    async def current_location(self, guild_id: str | None, channel_id: str) -> Location:
        """Fetch the channel even if it is known, and so raise `Refused` if the bot cannot see it."""
        channel = await self._fetch_channel(guild_id, channel_id)
        if guild_id is None:
            return await self.location(None, channel_id)
        guild = await self.guild(guild_id)
        # A copy, so that neither the gateway's events nor a long read of the past changes the other's view.
        return await self.location_of(
            replace(guild, channels=guild.channels | {channel_id: channel}), channel
        )

    def using(self, rest: Rest) -> "Directory":
        """A directory that shares these guilds, and makes further look-ups through another `Rest`."""
        other = Directory(rest, self._me, self._member_role)
        other._guilds = self._guilds
        return other

    async def location_of(self, guild: Guild, channel: GuildChannel) -> Location:
        if channel.parent is None:
            return self.channel_location(guild, channel)
        home = self.channel_location(guild, await self._channel(guild, channel.parent))
        return self.thread_location(guild, home.place, channel)

    def thread_location(self, guild: Guild, home: Place, thread: GuildChannel) -> Location:
        # The bot names its threads after the question, whose words must not outlive their erasure.
        place = thread_place(home, thread.id, private=thread.is_private_thread)
        if thread.owner != self._me:
            author = ids.discord_person(thread.owner) if thread.owner else None
            place = replace(place, name=thread.name, titled_by=author, titled_at=time_of(thread.id))
        if thread.applied_tags and (forum := guild.channels.get(thread.parent or "")):
            tags = tuple(name for tag, name in forum.available_tags if tag in thread.applied_tags)
            place = replace(place, tags=tags)
        return Location(place, thread.id, guild)

    def channel_location(self, guild: Guild, channel: GuildChannel) -> Location:
        thread_id, space = ids.discord_thread(guild.id, channel.id), space_of(guild.id)
        visibility = guild.visibility(channel, self._member_role)
        place = Place(thread_id, visibility, channel.name, space, topic=channel.topic, forum=channel.is_forum)
        return Location(place, channel.id, guild, channel.holds_threads)

    async def guild(self, guild_id: str, *channels: str) -> Guild:
        """Look up a guild, and make sure that it holds these channels or threads, and their parents."""
        guild = self._guilds.get(guild_id) or Guild.parse(await self._rest.guild(guild_id), self._me)
        for channel_id in channels:
            if parent := (await self._channel(guild, channel_id)).parent:
                await self._channel(guild, parent)
        return guild

    async def learn_channels(self, guild: Guild | None, message: Json) -> None:
        """A guild comes over REST without its channels, so fetch them if the message mentions one."""
        if guild is None or guild.lists_channels or "<#" not in str(message):
            return
        guild.lists_channels = True  # even after a refusal, which would only be repeated
        with suppress(Refused):
            listed = await self._rest.channels(guild.id)
            guild.channels |= {raw["id"]: GuildChannel.parse(raw) for raw in listed}
            await self._channel(guild, message["channel_id"])  # the list has no threads

    async def member(self, guild_id: str, user: str) -> Json:
        """Fetch a member. Unlike `current_member`, it gives no roles, not an error, for one who has left."""
        try:
            return await self.current_member(guild_id, user)
        except Refused:
            return {"roles": []}

    async def current_member(self, guild_id: str, user: str) -> Json:
        return await self._rest.member(guild_id, user)

    async def thread_member(self, thread: str, user: str) -> Json:
        """Fetch a thread's member. Someone who is not in the thread raises `Refused`."""
        path = "/channels/{channel_id}/thread-members/{user}"
        return dict(await self._rest.call("GET", path, channel_id=thread, user=user))

    async def _channel(self, guild: Guild, channel_id: str) -> GuildChannel:
        if known := guild.channels.get(channel_id):
            return known
        fetched = await self._fetch_channel(guild.id, channel_id)
        return guild.channels.setdefault(channel_id, fetched)  # an event meanwhile is newer

    async def _fetch_channel(self, guild_id: str | None, channel_id: str) -> GuildChannel:
        raw = await self._rest.call("GET", "/channels/{channel_id}", channel_id=channel_id)
        # Judged by another server's roles, a private channel would seem open.
        if raw.get("guild_id") != guild_id:
            raise Refused("That channel is not where its id or link says. Copy the link from Discord again.")
        return GuildChannel.parse(raw)

    def known(self, guild_id: str | None) -> Guild | None:
        return self._guilds.get(guild_id or "")

    def forget(self, stale: Callable[[str], bool]) -> None:
        self._guilds = {guild_id: guild for guild_id, guild in self._guilds.items() if not stale(guild_id)}

    def apply(self, event: str, raw: Json) -> None:
        """Update the remembered guilds from a gateway event."""
        if event == "GUILD_CREATE" and not raw.get("unavailable"):
            self._guilds[raw["id"]] = Guild.parse(raw, self._me)
        elif event == "GUILD_DELETE":
            self._guilds.pop(raw["id"], None)
        elif guild := self.known(raw.get("guild_id") or raw.get("id")):
            _change(guild, event, raw)


def _change(guild: Guild, event: str, raw: Json) -> None:
    match event:
        case "GUILD_UPDATE":
            updated = Guild.parse(raw)
            guild.owner, guild.roles = updated.owner, updated.roles
        case "GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE":
            guild.roles[raw["role"]["id"]] = Role.parse(raw["role"])
        case "GUILD_ROLE_DELETE":
            guild.roles.pop(raw["role_id"], None)
        case "THREAD_UPDATE" if raw["thread_metadata"]["archived"]:
            guild.channels.pop(raw["id"], None)
        case "CHANNEL_CREATE" | "CHANNEL_UPDATE" | "THREAD_CREATE" | "THREAD_UPDATE":
            guild.channels[raw["id"]] = GuildChannel.parse(raw)
        case "CHANNEL_DELETE" | "THREAD_DELETE":
            guild.channels.pop(raw["id"], None)
