"""Discord as an `Adapter`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from adapters import ids
from adapters.base import (
    Address,
    Attachment,
    Author,
    Deleted,
    Finding,
    Guard,
    Incoming,
    Ping,
    Place,
    PlatformError,
    Posted,
    Said,
    Sink,
    Visibility,
)
from adapters.budget import ReadBudget
from adapters.discord import audience as audiences
from adapters.discord import channels, checks, files, history
from adapters.discord.archive import DiscordArchive
from adapters.discord.directory import Directory
from adapters.discord.events import GatewayEvents
from adapters.discord.gateway import Gateway
from adapters.discord.ids import guild_of, link, linked, locate, position, snowflake_at, user_of
from adapters.discord.inbound import DiscordInbound
from adapters.discord.interaction_reply import ClickOutlet, SlashOutlet, remove_buttons
from adapters.discord.interactions import register_commands
from adapters.discord.members import DiscordInstalls, Members
from adapters.discord.reply import ChannelOutlet, NewThreadOutlet
from adapters.discord.rest import UNKNOWN_CHANNEL, BotAccount, DiscordRefused, sign_in
from adapters.discord.settings import DiscordSettings
from adapters.streaming import StreamedReply

READS_PER_SECOND = 10  # of history that nobody is waiting for; Discord allows 50 requests of all kinds


class DiscordAdapter:
    platform = "discord"

    _account: BotAccount  # set by `open`
    _installs: DiscordInstalls  # likewise

    def __init__(self, settings: DiscordSettings, token: str) -> None:
        self._settings = settings
        self._token = token.strip()
        self._gateway = Gateway(settings, self._token)
        self._live: Directory | None = None
        self._reads = ReadBudget(READS_PER_SECOND, 1)
        self._members = Members()

    @property
    def ready(self) -> bool:
        return self._gateway.ready

    @property
    def me(self) -> str:
        return ids.discord_person(self._account.me)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with sign_in(self._settings, self._token) as self._account:
            self._installs = DiscordInstalls(self._account.rest, any_server=self._settings.any_server)
            yield

    def installs(self) -> DiscordInstalls:
        return self._installs

    async def listen(self, sink: Sink) -> None:
        self._live = self._new_directory()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(register_commands(self._account, sink.commands))
                events = GatewayEvents(self._account, self._live, sink, tasks)
                await self._gateway.run(self._account, events.handle)
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def reply(self, address: Address, key: str, *, resumed: bool, guard: Guard) -> StreamedReply:
        return StreamedReply(_outlet_for(address)(self._account, address, key), resumed=resumed, guard=guard)

    async def recent(self, message: Incoming, after: str | None, limit: int) -> list[Said]:
        return await history.recent(self._account, self._directory(), message, after, limit)

    async def missed(
        self, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None = None
    ) -> AsyncIterator[Incoming]:
        rest, directory = self._account.rest.paced(partial(self._reads.take, awaited)), self._directory()
        guild, channel = locate(place.thread_id)
        inbound, location = DiscordInbound(rest, directory, self._account.me, sink), None
        try:
            async for raw in rest.messages_after(channel, max(position(after), snowflake_at(oldest))):
                location = location or await directory.location(guild, channel)
                if incoming := await inbound.read(raw, location):
                    yield incoming
        except DiscordRefused as error:  # for any other cause, the bot can no longer read it
            if error.code == UNKNOWN_CHANNEL:
                raise Deleted(channels.DELETED) from None

    async def active_places(self, since: float) -> list[Place]:
        return await channels.visible(self._account, self._new_directory(), since)

    async def has_left(self, space: str) -> bool:
        return await channels.has_left(self._directory(), guild_of(space))

    async def channels(self) -> list[Place]:
        return await channels.visible(self._account, self._new_directory())

    async def place(self, thread_id: str) -> Place:
        return (await channels.current_location(self._directory(), thread_id)).place

    async def threads(
        self, channel: Place, since: float, *, paced: bool, slow: bool = False, any_age: bool = False
    ) -> AsyncIterator[Place]:
        async for thread in (await self._archive(channel, paced, slow)).threads(since):
            yield thread

    async def history(
        self, place: Place, since: float, until: float, *, paced: bool, slow: bool = False
    ) -> AsyncIterator[Posted]:
        async for post in (await self._archive(place, paced, slow)).history(since, until, self._members):
            yield post

    async def deleted(
        self, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool = False
    ) -> AsyncIterator[str]:
        async for post_id in (await self._archive(place, paced, slow)).deleted(post_ids):
            yield post_id

    async def roles(self, person: str, space: str) -> tuple[str, ...]:
        return await self._members.roles(self._directory(), person, space)

    async def members(self, people: Sequence[str], space: str, *, paced: bool) -> dict[str, Author | None]:
        return await self._members.authors(self._directory(), people, space, paced=paced)

    async def speaker(self, person: str, place: Place) -> Author | None:
        return await audiences.speaker(self._directory(), self._account.me, person, place)

    async def find_ping(self, who: str, place: Place) -> Ping:
        return await audiences.find_ping(self._directory(), self._account.me, who, place)

    async def can_read_past(self, speaker: Author, place: Place) -> bool:
        return await audiences.can_read_past(self._directory(), speaker, place)

    def link(self, thread_id: str, post_id: str) -> str | None:
        return link(thread_id, post_id)

    def linked(self, url: str) -> tuple[str, str | None] | None:
        return linked(url)

    async def visibility(self, thread_id: str) -> Visibility:
        try:
            return (await self._directory().location(*locate(thread_id))).place.visibility
        except PlatformError:
            return Visibility.UNKNOWN

    async def can_all_read(self, audience: Place, source: str) -> bool:
        return await audiences.can_all_read(self._directory(), audience, source, self._settings.member_role)

    async def can_read(self, person: str, source: str) -> bool:
        return await audiences.can_read(self._directory(), person, source)

    async def has_outsiders(self, place: Place) -> bool:
        return False  # a server is shared with no other, and its roles make no one a guest

    async def remove_buttons(self, address: Address) -> None:
        await remove_buttons(self._account, address)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await files.download(self._account.rest, attachment, limit)

    async def send_file(self, person: str, name: str, content: bytes, note: str) -> None:
        await files.send(self._account.rest, user_of(person), name, content, note)

    async def check(self) -> list[Finding]:
        return await checks.check(self._settings, self._token)

    async def invite_url(self) -> str:
        """Check the token, and give the link that adds the bot to a server. Needs no `open`."""
        async with sign_in(self._settings, self._token) as account:
            return checks.invite_url(account)

    async def _archive(self, place: Place, paced: bool, slow: bool) -> DiscordArchive:
        rest = self._account.rest.paced(self._reads.turn(paced=paced, slow=slow))
        directory = self._directory().using(rest)
        location = await channels.current_location(directory, place.thread_id)
        return DiscordArchive(replace(self._account, rest=rest), directory, location)

    def _directory(self) -> Directory:
        """The gateway's directory while it is connected. Otherwise that may be stale, so a new one."""
        return self._live if self._live and self.ready else self._new_directory()

    def _new_directory(self) -> Directory:
        return Directory(self._account.rest, self._account.me, self._settings.member_role)


def _outlet_for(address: Address) -> type[SlashOutlet | ChannelOutlet]:
    if address.token:
        return ClickOutlet if address.clicked else SlashOutlet
    return NewThreadOutlet if address.home else ChannelOutlet
