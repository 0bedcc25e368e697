"""Reading a channel's past for the archive: its messages and its threads, the latest first."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime

from adapters.base import Place, Posted, suppress_codes
from adapters.discord import channels
from adapters.discord.directory import Directory, Location
from adapters.discord.guilds import Guild, GuildChannel
from adapters.discord.ids import channel_of, snowflake_at, time_of
from adapters.discord.inbound import posted
from adapters.discord.members import Members
from adapters.discord.messages import DiscordParser, is_chat_message, last_active, may_be_withheld
from adapters.discord.rest import PAGE, UNKNOWN_MESSAGE, BotAccount, DiscordRefused, Json

_FAR_FUTURE = 3e9  # an id of a much later time would not fit in 64 bits


class DiscordArchive:
    """Reads one place's past. The account and the directory share a `Rest` that is paced or not, as asked."""

    def __init__(self, account: BotAccount, directory: Directory, location: Location) -> None:
        self._account = account
        self._rest = account.rest
        self._directory = directory
        self._location = location

    async def history(self, since: float, until: float, members: Members) -> AsyncIterator[Posted]:
        guild = self._location.guild
        if guild and not self._account.reads_content:
            raise channels.lacks_intent()
        parser, intent_checked = DiscordParser(self._account.me, guild), guild is None
        async with self._naming_refusals():
            async for raw in self._messages(max(since, 0), min(until, _FAR_FUTURE)):
                if not (is_chat_message(raw) and since <= time_of(raw["id"]) < until):
                    continue
                if not intent_checked and may_be_withheld(raw):
                    await channels.require_intent(self._rest)
                    intent_checked = True
                await self._directory.learn_channels(guild, raw)
                member = members.known(guild.id, raw["author"]["id"]) if guild else None
                yield posted(parser, self._location.place, raw | {"member": member})

    async def threads(self, since: float) -> AsyncIterator[Place]:
        guild = self._location.guild
        if guild is None or not (self._location.holds_threads or self._location.place.forum):
            return
        seen: set[str] = set()
        async with self._naming_refusals():
            async for raw in self._threads(guild, since):
                thread = GuildChannel.parse(raw)
                if not (thread.id in seen or thread.is_private_thread) and last_active(raw) >= since:
                    seen.add(thread.id)
                    yield self._directory.thread_location(guild, self._location.place, thread).place

    async def deleted(self, post_ids: Sequence[str]) -> AsyncIterator[str]:
        async with self._naming_refusals():
            for post_id in post_ids:
                if await self._message(post_id) is None:
                    yield post_id

    async def _messages(self, since: float, until: float) -> AsyncIterator[Json]:
        """Yield a little more than the range, as an id's time is only roughly in step with its order."""
        location, count, lowest = self._location, 0, snowflake_at(since)
        if not location.place.forum:
            async for raw in self._rest.messages_before(location.channel, snowflake_at(until + 0.003)):
                if int(raw["id"]) < lowest:
                    return
                count += 1
                yield raw
                if raw["id"] == location.channel:  # a forum post's starter message
                    return
        if count % PAGE == 0:  # the last page was empty, as it also is without Read Message History
            await self._require_permissions()
        has_opening = self._home and since <= time_of(location.channel) < until
        if has_opening and (opening := await self._message(location.channel)):
            yield opening

    @property
    def _home(self) -> str | None:
        """The channel that holds this thread's starter message. A forum post holds its own."""
        parent, guild = self._location.place.parent, self._location.guild
        is_there = parent and guild and guild.channels[channel_of(parent)].holds_threads
        return channel_of(parent) if parent and is_there else None

    async def _message(self, post_id: str) -> Json | None:
        """Fetch a message, or None if it is deleted. One no newer than a thread is in the thread's parent."""
        channel = self._location.channel
        with suppress_codes(UNKNOWN_MESSAGE):
            return await self._rest.message((int(post_id) <= int(channel) and self._home) or channel, post_id)
        return None

    async def _threads(self, guild: Guild, since: float) -> AsyncIterator[Json]:
        for raw in await self._active(guild):
            yield raw
        has_archived = False
        async for raw in self._archived(since):
            has_archived = True
            yield raw
        if has_archived:  # one that was revived while the caller worked has moved to the first list
            for raw in await self._active(guild):
                yield raw

    async def _active(self, guild: Guild) -> list[Json]:
        listed = await self._rest.active_threads(guild.id)
        here = [raw for raw in listed if raw["parent_id"] == self._location.channel]
        return sorted(here, key=last_active, reverse=True)

    async def _archived(self, since: float) -> AsyncIterator[Json]:
        """Discord lists archived threads by the time of archiving, which never precedes a last message."""
        path = "/channels/{channel_id}/threads/archived/public"
        query: Json = {"limit": PAGE}
        while True:
            page = await self._rest.call("GET", path, query, channel_id=self._location.channel)
            for raw in page["threads"]:
                query["before"] = raw["thread_metadata"]["archive_timestamp"]
                if datetime.fromisoformat(query["before"]).timestamp() < since:
                    return
                yield raw
            if not (page["has_more"] and page["threads"]):
                return

    @asynccontextmanager
    async def _naming_refusals(self) -> AsyncIterator[None]:
        """Discord's own refusal does not say which permission is missing."""
        try:
            yield
        except DiscordRefused as error:
            if error.code in channels.FORBIDDEN:
                await self._require_permissions()
            raise

    async def _require_permissions(self) -> None:
        if self._location.guild:
            await channels.require_permissions(self._account, self._location.guild.id, self._location.channel)
