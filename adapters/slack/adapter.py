"""Slack, as the application sees it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import structlog

from adapters import ids
from adapters.base import (
    Address,
    Attachment,
    Author,
    Finding,
    Guard,
    Incoming,
    Ping,
    Place,
    Posted,
    Refused,
    Reply,
    Said,
    Sink,
    Visibility,
)
from adapters.slack import checks, files, history
from adapters.slack.api import connect
from adapters.slack.archive import SlackArchive
from adapters.slack.ids import link, linked, locate, user_of
from adapters.slack.interactions import Clicked
from adapters.slack.listener import Listener
from adapters.slack.reply import CommandOutlet, SlackOutlet, UnstreamedReply
from adapters.slack.settings import SlackSettings
from adapters.slack.tokens import identify, socket_url
from adapters.slack.workspace import Workspace
from adapters.streaming import StreamedReply

log = structlog.get_logger()

_VISIBILITY_SECONDS = 3


class SlackAdapter:
    platform = "slack"

    def __init__(self, settings: SlackSettings, bot_token: str, app_token: str | None) -> None:
        self._api_url = settings.api_url
        self._bot_token = bot_token.strip()
        self._app_token = (app_token or "").strip()
        self._opened: Workspace | None = None
        self._listener: Listener | None = None

    @property
    def ready(self) -> bool:
        return self._listener is not None and self._listener.ready

    @property
    def me(self) -> str:
        return ids.slack_person(self._workspace.me.team, self._workspace.me.user)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with connect(self._api_url, self._bot_token) as api:
            me = await identify(api)
            if self._app_token:
                await self.check_app_token()
            if me.missing_scopes:
                log.warning(
                    "missing_scopes", platform="slack", scopes=me.missing_scopes, fix=checks.SCOPES_FIX
                )
            self._opened = Workspace(api, me)
            try:
                yield
            finally:
                self._opened = None

    async def listen(self, sink: Sink) -> None:
        await identify(self._workspace.api)  # the app may have been removed since `open`
        self._listener = Listener(self._workspace, self._app_token, sink)
        await self._listener.run()

    @asynccontextmanager
    async def reply(self, address: Address, key: str, *, resumed: bool, guard: Guard) -> AsyncIterator[Reply]:
        self._require_ours(address.thread_id)
        outlet = (CommandOutlet if address.token else SlackOutlet)(self._workspace, address, key, guard)
        kind = UnstreamedReply if address.token else StreamedReply
        with outlet.in_use(resumed=resumed):
            async with kind(outlet, resumed=resumed, guard=guard) as reply:
                yield reply

    async def recent(self, message: Incoming, after: str | None, limit: int) -> list[Said]:
        return await history.recent(self._workspace, message, after, limit)

    def missed(
        self, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None = None
    ) -> AsyncIterator[Incoming]:
        return history.missed(self._workspace, place, after, oldest, sink, awaited)

    async def active_places(self, since: float) -> list[Place]:
        return await self._workspace.places.joined(with_dms=True)  # Slack does not say which were active

    async def has_left(self, space: str) -> bool:
        return False  # a removal shows only as a dead token, and so does a mistyped one

    async def channels(self) -> list[Place]:
        return await self._workspace.places.joined()

    async def public_channels(self) -> dict[Place, bool]:
        return await self._workspace.places.public()

    async def lacks_to_join(self) -> str | None:
        me = await identify(self._workspace.api)  # a reinstalled app keeps its token, with the new scopes
        return None if me.can_join else checks.JOIN_FIX

    async def join(self, channel: Place) -> None:
        await self._workspace.api.call("conversations.join", channel=locate(channel.thread_id)[0])

    async def place(self, thread_id: str) -> Place:
        self._require_ours(thread_id)
        return await self._workspace.places.current(*locate(thread_id))

    def threads(
        self, channel: Place, since: float, *, paced: bool, slow: bool = False, any_age: bool = False
    ) -> AsyncIterator[Place]:
        return self._archive(channel, paced, slow).threads(since, any_age=any_age)

    def history(
        self, place: Place, since: float, until: float, *, paced: bool, slow: bool = False
    ) -> AsyncIterator[Posted]:
        return self._archive(place, paced, slow).history(since, until)

    def deleted(
        self, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool = False
    ) -> AsyncIterator[str]:
        return self._archive(place, paced, slow).deleted(post_ids)

    async def roles(self, person: str, space: str) -> tuple[str, ...]:
        self._require_ours(person)
        if space != self._workspace.me.space:
            raise Refused(f"{space} is not the workspace that SLACK_BOT_TOKEN belongs to.")
        return await self._workspace.directory.roles(user_of(person))

    async def members(self, people: Sequence[str], space: str, *, paced: bool) -> dict[str, Author | None]:
        users = [user_of(one) for one in people if self._is_ours(one) and one.startswith(f"{space}:")]
        return await self._workspace.directory.members(users, paced=paced)

    async def speaker(self, person: str, place: Place) -> Author | None:
        self._require_ours(place.thread_id)
        directory, message = self._workspace.directory, {"user": user_of(person)}
        if not await self._workspace.audience.reads(message["user"], locate(place.thread_id)[0]):
            return None
        await directory.wait_for_author(message, _VISIBILITY_SECONDS)
        return await directory.author(message)

    async def find_ping(self, who: str, place: Place) -> Ping:
        return await self._workspace.directory.find_ping(user_of(who), locate(place.thread_id)[0])

    async def can_read_past(self, speaker: Author, place: Place) -> bool:
        return True

    def link(self, thread_id: str, post_id: str) -> str | None:
        return link(self._workspace.me.url, thread_id, post_id) if self._is_ours(thread_id) else None

    def linked(self, url: str) -> tuple[str, str | None] | None:
        return linked(self._workspace.me.url, self._workspace.me.team, url)

    async def visibility(self, thread_id: str) -> Visibility:
        channel, _ = locate(thread_id)
        return await self._workspace.directory.visibility(channel, _VISIBILITY_SECONDS)

    async def can_all_read(self, audience: Place, source: str) -> bool:
        if not (self._is_ours(audience.thread_id) and self._is_ours(source)):
            return False
        here, there = locate(audience.thread_id)[0], locate(source)[0]  # a thread has its channel's readers
        if audience.visibility is Visibility.SHARED:  # its event may be newer than the last look-up
            return here == there
        return await self._workspace.audience.can_all_read(here, there)

    async def can_read(self, person: str, source: str) -> bool:
        if not (self._is_ours(person) and self._is_ours(source)):
            return False
        return await self._workspace.audience.can_read(user_of(person), locate(source)[0])

    async def has_outsiders(self, place: Place) -> bool:
        if not self._is_ours(place.thread_id) or place.visibility is Visibility.SHARED:
            return True
        return await self._workspace.audience.has_outsiders(locate(place.thread_id)[0])

    async def remove_buttons(self, address: Address) -> None:
        if address.clicked:
            self._require_ours(address.thread_id)
            await Clicked.parse(address.clicked).remove(self._workspace.api, *locate(address.thread_id))

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await files.download(self._workspace.api, attachment, limit)

    async def send_file(self, person: str, name: str, content: bytes, note: str) -> None:
        self._require_ours(person)
        await files.send_file(self._workspace.api, user_of(person), name, content, note)

    async def check(self) -> list[Finding]:
        async with connect(self._api_url, self._bot_token) as api:
            return await checks.check_bot(api) + await checks.check_app(api, self._app_token)

    async def check_bot_token(self) -> None:
        async with connect(self._api_url, self._bot_token) as api:
            await identify(api)

    async def check_app_token(self) -> None:
        await socket_url(self._api_url, self._app_token)

    @property
    def _workspace(self) -> Workspace:
        assert self._opened, "the adapter is not open"
        return self._opened

    def _archive(self, place: Place, paced: bool, slow: bool) -> SlackArchive:
        self._require_ours(place.thread_id)
        return SlackArchive(self._workspace, place, paced=paced, slow=slow)

    def _is_ours(self, identifier: str) -> bool:
        return identifier.startswith(f"{self._workspace.me.space}:")

    def _require_ours(self, identifier: str) -> None:
        if not self._is_ours(identifier):
            raise Refused(f"{identifier} is not in the workspace that SLACK_BOT_TOKEN belongs to.")
