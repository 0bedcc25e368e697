"""Who can read a channel: its members, and if it is public, every full member of the workspace.

A private channel's words are used only there, and in its members' DMs.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from adapters.base import PlatformError
from adapters.slack.api import Api, Json
from adapters.slack.cache import FreshCache
from adapters.slack.tokens import Identity

_SECONDS = 5
_PAGE = 1000
_FEW = 15  # more people than this are looked up in the workspace's list, not one by one


class _Standing(Enum):
    FULL = auto()
    GUEST = auto()  # or someone from another workspace
    DELETED = auto()


@dataclass(frozen=True)
class _Channel:
    name: str
    public: bool
    shared: bool  # with another workspace
    dm_with: str | None

    @classmethod
    def of(cls, info: Json) -> "_Channel":
        return cls(
            name=info.get("name", ""),
            public=info.get("is_private") is False and not (info.get("is_im") or info.get("is_mpim")),
            shared=any(map(info.get, ("is_ext_shared", "is_pending_ext_shared", "is_org_shared"))),
            dm_with=info.get("user") if info.get("is_im") else None,
        )


class SlackAudience:
    """Who reads a channel, by Slack's own ids. An answer is at most a minute old, and no if in doubt."""

    def __init__(self, api: Api, me: Identity) -> None:
        self._api = api
        self._me = me
        self._channels = FreshCache(api, self._load_channel)
        self._members = FreshCache(api, self._load_members)
        self._people = FreshCache(api, self._load_person)
        self._workspace = FreshCache(api, self._load_workspace)

    async def can_all_read(self, audience: str, source: str) -> bool:
        return audience == source or await _unless_in_doubt(self._all_read(audience, source))

    async def can_read(self, user: str, source: str) -> bool:
        return await _unless_in_doubt(self.reads(user, source))

    async def has_outsiders(self, channel: str) -> bool:
        return not await _unless_in_doubt(self._only_full_members(channel))

    async def visible_name(self, channel: str, within: str, seconds: float) -> str | None:
        """A channel's name, if it may be shown in the channel `within`."""
        with suppress(PlatformError, TimeoutError):
            async with asyncio.timeout(seconds):
                found = await self._channels.get(channel)
                if channel == within or (found.public and await self._all_read(within, channel)):
                    return found.name
        return None

    def described(self, channel: str, info: Json) -> None:
        """Take note of a `conversations.info` that was fetched for another purpose."""
        if self._channels.last_known(channel) != _Channel.of(info):
            self._channels.expire(channel)

    def spoke(self, channel: str, user: str) -> None:
        if user not in (self._members.last_known(channel) or {user}):
            self._members.expire(channel)

    def channel_changed(self, channel: str) -> None:
        self._channels.expire(channel)
        self._members.expire(channel)

    def person_changed(self, user: Json) -> None:
        self._people.expire(user["id"])
        # Most changes are to a status or a picture, and the list is costly to fetch again.
        if (self._workspace.last_known(self._me.team) or {}).get(user["id"]) is not self._standing(user):
            self._workspace.expire(self._me.team)

    async def _all_read(self, audience: str, source: str) -> bool:
        here, there = await asyncio.gather(self._channels.get(audience), self._channels.get(source))
        if here.dm_with:
            return await self.reads(here.dm_with, source)
        return there.public and await self._only_full_members(audience)

    async def _only_full_members(self, channel: str) -> bool:
        here = await self._channels.get(channel)
        if here.shared:
            return False
        readers = frozenset([here.dm_with]) if here.dm_with else await self._members.get(channel)
        return _Standing.GUEST not in (await self._standings(readers - {self._me.user})).values()

    async def reads(self, user: str, source: str) -> bool:
        """Whether a user can read a channel. Unlike `can_read`, it raises when in doubt."""
        standing, there = await asyncio.gather(self._people.get(user), self._channels.get(source))
        if standing is _Standing.DELETED:
            return False
        return (there.public and standing is _Standing.FULL) or user in await self._members.get(source)

    async def _standings(self, users: frozenset[str]) -> dict[str, _Standing]:
        if len(users) <= _FEW:
            return dict(zip(users, await asyncio.gather(*map(self._people.get, users)), strict=True))
        listed = await self._workspace.get(self._me.team)
        return {user: listed.get(user, _Standing.GUEST) for user in users}

    def _standing(self, user: Json) -> _Standing:
        if user.get("deleted"):
            return _Standing.DELETED
        teams = (user.get("team_id"), *(user.get("enterprise_user") or {}).get("teams", ()))
        limited = any(map(user.get, ("is_restricted", "is_ultra_restricted", "is_stranger")))
        return _Standing.FULL if self._me.team in teams and not limited else _Standing.GUEST

    async def _load_channel(self, channel: str) -> _Channel:
        return _Channel.of((await self._api.call("conversations.info", channel=channel))["channel"])

    async def _load_members(self, channel: str) -> frozenset[str]:
        pages = self._api.pages("conversations.members", channel=channel, limit=_PAGE)
        return frozenset([user async for page in pages for user in page["members"]])

    async def _load_person(self, user: str) -> _Standing:
        return self._standing((await self._api.call("users.info", user=user))["user"])

    async def _load_workspace(self, team: str) -> dict[str, _Standing]:
        pages = self._api.pages("users.list", team_id=team, limit=_PAGE)
        return {user["id"]: self._standing(user) async for page in pages for user in page["members"]}


async def _unless_in_doubt(question: Awaitable[bool]) -> bool:
    try:
        async with asyncio.timeout(_SECONDS):
            return await question
    except (PlatformError, TimeoutError):
        return False
