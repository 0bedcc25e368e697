"""Slack's channels, DMs and threads as `Place`s."""

from dataclasses import replace

from adapters.base import Place, Refused, Visibility
from adapters.slack.api import Api, Json
from adapters.slack.directory import Heading, SlackDirectory, visibility_of
from adapters.slack.ids import thread_in
from adapters.slack.messages import SlackParser
from adapters.slack.tokens import Identity

_PAGE, _LARGEST_PAGE = 200, 999
_MAX_WAIT = 10  # seconds of 429s; someone may be waiting


class Places:
    def __init__(self, api: Api, me: Identity, directory: SlackDirectory, parser: SlackParser) -> None:
        self._api = api
        self._me = me
        self._directory = directory
        self._parser = parser

    def unnamed(self, channel: str, visibility: Visibility, root: str | None) -> Place:
        """A place without its name or topic. That needs no look-up, and is enough to find its settings."""
        group_dm = self._directory.is_group_dm(channel)
        place = Place(self._me.thread_id(channel), visibility, space=self._me.space, group_dm=group_dm)
        return thread_in(place, root) if root else place

    def called(self, name: str, channel: str, visibility: Visibility) -> Place:
        """A channel whose name is known, with no look-up."""
        return replace(self.unnamed(channel, visibility, None), name=name)

    async def named(self, channel: str, visibility: Visibility, root: str | None) -> Place:
        """A place with its cached name and topic."""
        heading = await self._directory.heading(channel, visibility)
        return await self._under(heading, channel, visibility, root)

    async def current(self, channel: str, root: str | None) -> Place:
        info = await self._directory.describe(channel, _MAX_WAIT)
        if info.get("is_member") is False:  # Slack describes any public channel, but shows no messages
            raise Refused("The bot is not in that Slack channel: invite it there.")
        return await self._described(info, root)

    async def joined(self, *, with_dms: bool = False) -> list[Place]:
        """The public and private channels that the bot is a member of."""
        types = "public_channel,private_channel" + ",im,mpim" * with_dms
        pages = self._api.pages("users.conversations", types=types, team_id=self._me.team, limit=_PAGE)
        channels = [info async for page in pages for info in page["channels"]]
        for info in channels:
            self._directory.note_kind(info["id"], group_dm=bool(info.get("is_mpim")))
            self._directory.note_name(info["id"], info.get("name", ""))
        return [await self._described(info, None) for info in channels if with_dms or not info.get("is_mpim")]

    async def public(self) -> dict[Place, bool]:
        """Each public channel that is not archived on Slack, with whether the bot is a member."""
        pages = self._api.pages(
            "conversations.list", exclude_archived=True, team_id=self._me.team, limit=_LARGEST_PAGE
        )
        return {
            self.called(info["name"], info["id"], visibility_of(info)): bool(info.get("is_member"))
            async for page in pages
            for info in page["channels"]
        }

    async def _described(self, info: Json, root: str | None) -> Place:
        return await self._under(Heading.of(info), info["id"], visibility_of(info), root)

    async def _under(self, heading: Heading, channel: str, visibility: Visibility, root: str | None) -> Place:
        topic = heading.topic and await self._parser.request(channel, {"text": heading.topic})
        place = replace(self.called(heading.name, channel, visibility), topic=topic)
        return thread_in(place, root) if root else place
