"""Who people are, and what kind of place a channel is."""

import asyncio
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from adapters import ids
from adapters.base import (
    MEMBER_SECONDS,
    MEMBERS_A_MINUTE,
    Author,
    Ping,
    PlatformError,
    Unavailable,
    Visibility,
    suppress_codes,
)
from adapters.budget import ReadBudget
from adapters.slack.api import Api, Json, SlackRefused
from adapters.slack.audience import SlackAudience
from adapters.slack.cache import CACHE_SIZE, WAIT_SECONDS, Cache, FreshCache
from adapters.slack.tokens import Identity

HIDDEN_CHANNEL = "private-channel"
_ROLES_SECONDS = 5
_NO_USER_GROUPS = ("plan_upgrade_required", "paid_teams_only")  # a free workspace has none


@dataclass(frozen=True)
class _Profile:
    name: str
    admin: bool
    zone: str | None
    deactivated: bool


@dataclass(frozen=True)
class Heading:
    """A channel's name and topic."""

    name: str = ""
    topic: str = ""  # in Slack's markup

    @classmethod
    def of(cls, info: Json) -> "Heading":
        return cls(info.get("name", ""), info.get("topic", {}).get("value", ""))


def visibility_of(channel: Json) -> Visibility:
    """A channel's visibility, from its `conversations.info`."""
    if channel.get("is_im"):
        return Visibility.DM
    if channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"):
        return Visibility.SHARED
    if channel.get("is_private") or channel.get("is_mpim"):
        return Visibility.PRIVATE
    return Visibility.OPEN if channel.get("is_private") is False else Visibility.UNKNOWN


def visibility_in(payload: Json) -> Visibility:
    """The visibility that an event states. A channel's id says nothing: private ones start with C too."""
    match payload["event"].get("channel_type"), payload.get("is_ext_shared_channel"):
        case (("im" | "app_home"), _):
            return Visibility.DM
        case _, True:
            return Visibility.SHARED
        case (("group" | "mpim"), _):
            return Visibility.PRIVATE
        case "channel", False:
            return Visibility.OPEN
    return Visibility.UNKNOWN


class SlackDirectory:
    def __init__(self, api: Api, me: Identity, audience: SlackAudience) -> None:
        self._api = api
        self._me = me
        self._profiles = Cache(api, self._load_profile)
        self._roles = Cache(api, self._load_roles)
        self._current_roles = FreshCache(api, self._load_roles)
        self._headings = Cache(api, self._load_heading)
        self._group_dms: LRUCache[str, bool] = LRUCache(CACHE_SIZE)
        self._budget = ReadBudget(MEMBERS_A_MINUTE, 60)
        self._audience = audience

    async def author(self, message: Json) -> Author:
        team = self._me.team
        if not (user := message.get("user")):  # a webhook or an older kind of bot
            name = message.get("username") or (message.get("bot_profile") or {}).get("name") or "bot"
            return Author(ids.slack_person(team, message.get("bot_id") or "unknown"), name)
        profile, roles = await asyncio.gather(self._profiles.get(user), self._roles.get(team))
        alias = message.get("bot_id") and message.get("username")  # an app may name each of its posts
        return Author(
            key=ids.slack_person(team, user),
            name=alias or (profile.name if profile else user),
            roles=tuple(roles.get(user, ())) if roles else (),
            admin=bool(profile and profile.admin),
            zone=profile.zone if profile else None,
        )

    async def wait_for_author(self, message: Json, seconds: float) -> None:
        """Give the look-ups behind `author` longer than a live event could."""
        if user := message.get("user"):
            await self._profiles.get(user, seconds)
            await self._roles.get(self._me.team, seconds)

    async def members(self, users: Sequence[str], *, paced: bool) -> dict[str, Author | None]:
        """Look people up by Slack's own ids, as `Adapter.members` describes."""
        team, profiles = self._me.team, self._profiles
        users = [user for user in users if user.startswith(("U", "W"))]  # an app has no profile
        by_need = sorted(users, key=lambda user: profiles.last_known(user) is not None)  # the unknown first
        asked = [one for one in by_need if not paced or profiles.is_current(one) or self._budget.try_take()]
        await asyncio.gather(
            self._roles.get(team, MEMBER_SECONDS), *(profiles.get(user, MEMBER_SECONDS) for user in asked)
        )
        roles, found = self._roles.last_known(team), dict[str, Author | None]()
        for user in users:
            if (profile := profiles.last_known(user)) and (paced or roles is not None):
                key, held = ids.slack_person(team, user), tuple((roles or {}).get(user, ()))
                found[key] = None if profile.deactivated else Author(key, profile.name, held, profile.admin)
        return found

    async def roles(self, user: str) -> tuple[str, ...]:
        """A person's user groups. Unlike an author's, they are at most a minute old, or this raises."""
        try:
            async with asyncio.timeout(_ROLES_SECONDS):
                return tuple((await self._current_roles.get(self._me.team)).get(user, ()))
        except (PlatformError, TimeoutError):
            problem = "Slack did not list its user groups: check the usergroups:read scope."
            raise Unavailable(problem) from None

    async def find_ping(self, target: str, channel: str) -> Ping:
        """An id tells a user group from a person, so a look-up that fails does not stop the mention."""
        if not re.fullmatch(r"[SUW][A-Z0-9]+", target):
            return Ping(None, f"{target} is not the id of a user group or a person.")
        key = ids.slack_person(self._me.team, target)
        try:
            if target.startswith("S"):
                found = any(key in held for held in (await self._current_roles.get(self._me.team)).values())
            else:
                found = await self._audience.reads(target, channel)
        except PlatformError as error:
            is_unknown = isinstance(error, SlackRefused) and error.code == "user_not_found"
            if not is_unknown:
                return Ping(key, f"{target} could not be looked up. {error}")
            found = False
        problem = f"{target} is neither a user group with members nor someone who can see the channel."
        return Ping(key) if found else Ping(None, problem)

    async def name(self, user_or_channel: str, within: str) -> str:
        """A channel is named only if it is public and all who read the channel `within` can see it."""
        if user_or_channel.startswith(("U", "W")):
            profile = await self._profiles.get(user_or_channel)
            return profile.name if profile else user_or_channel
        return await self._audience.visible_name(user_or_channel, within, WAIT_SECONDS) or HIDDEN_CHANNEL

    async def heading(self, channel: str, visibility: Visibility) -> Heading:
        if visibility is Visibility.DM:
            return Heading()
        return await self._headings.get(channel) or Heading(channel)

    async def visibility(self, channel: str, seconds: float = WAIT_SECONDS) -> Visibility:
        """Ask who can read a channel. It is never cached, so that one made private counts at once."""
        try:
            async with asyncio.timeout(seconds):
                return visibility_of(await self.describe(channel, seconds))
        except (PlatformError, TimeoutError):
            return Visibility.UNKNOWN

    async def describe(self, channel: str, max_wait: float = math.inf) -> Json:
        """A channel's `conversations.info`, never cached."""
        answer = await self._api.call("conversations.info", channel=channel, max_wait=max_wait)
        info: Json = answer["channel"]
        self._audience.described(channel, info)
        self.note_kind(channel, group_dm=bool(info.get("is_mpim")))
        return info

    def note_kind(self, channel: str, *, group_dm: bool) -> None:
        self._group_dms[channel] = group_dm

    def note_name(self, channel: str, name: str) -> None:
        """Expire a cached name that differs, as a rename during a lost connection has had no event."""
        if (cached := self._headings.last_known(channel)) and cached.name != name:
            self._headings.expire(channel)

    def is_group_dm(self, channel: str) -> bool:
        """Whether it is a group DM, by the event or the look-up that last gave its visibility."""
        return self._group_dms.get(channel, False)

    def profile_changed(self, user: Json) -> None:
        self._profiles.expire(user["id"])
        self._audience.person_changed(user)

    def channel_changed(self, channel: str) -> None:
        self._headings.expire(channel)
        self._audience.channel_changed(channel)

    def roles_changed(self) -> None:
        self._roles.expire(self._me.team)
        self._current_roles.expire(self._me.team)

    async def _load_profile(self, user_id: str) -> _Profile:
        user = (await self._api.call("users.info", user=user_id))["user"]
        profile = user.get("profile", {})
        name = profile.get("display_name") or profile.get("real_name") or user.get("name") or user_id
        # In a shared channel, `is_admin` may be about the person's own workspace.
        at_home = user.get("team_id") == self._me.team and not user.get("is_stranger")
        is_admin = at_home and bool(user.get("is_admin") or user.get("is_owner"))
        return _Profile(name, is_admin, user.get("tz") or None, bool(user.get("deleted")))

    async def _load_roles(self, team: str) -> dict[str, list[str]]:
        groups = []
        with suppress_codes(*_NO_USER_GROUPS):
            groups = (await self._api.call("usergroups.list", include_users=True))["usergroups"]
        roles = defaultdict(list)
        for group in groups:
            for user in group.get("users", ()):
                roles[user].append(f"slack:{team}:{group['id']}")
        return roles

    async def _load_heading(self, channel: str) -> Heading:
        return Heading.of((await self._api.call("conversations.info", channel=channel))["channel"])
