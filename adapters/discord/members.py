"""Who is in which server, and with which roles.

The gateway reports changes to members only with a privileged intent, so they are fetched.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from cachetools import TTLCache

from adapters.base import MEMBER_SECONDS, MEMBERS_A_MINUTE, Author, PlatformError, Refused, suppress_codes
from adapters.budget import ReadBudget
from adapters.discord.directory import Directory
from adapters.discord.guilds import Guild
from adapters.discord.ids import guild_of, role_keys, space_of, user_of
from adapters.discord.rest import (
    UNKNOWN_GUILD,
    UNKNOWN_MEMBER,
    UNKNOWN_USER,
    DiscordRefused,
    Json,
    Rest,
)

CACHE_SIZE = 5000
INSTALLS_CACHE_SIZE = 20_000
CACHE_SECONDS = 55
RECHECK_SECONDS, KEPT_SECONDS = 300, 3600  # an old answer stands in while no new one can be had
AT_ONCE = 5

_ACCEPTED = 2  # a team member's `membership_state`; someone who is only invited has 1


class Members:
    """A cache of people's roles and nicknames."""

    def __init__(self) -> None:
        self._cache: TTLCache[tuple[str, str], Json] = TTLCache(CACHE_SIZE, CACHE_SECONDS)
        self._authors: TTLCache[tuple[str, str], tuple[float, Author | None]] = TTLCache(
            CACHE_SIZE, KEPT_SECONDS
        )
        self._budget = ReadBudget(MEMBERS_A_MINUTE, 60)

    def known(self, guild: str, user: str) -> Json | None:
        return self._cache.get((guild, user))

    async def roles(self, directory: Directory, person: str, space: str) -> tuple[str, ...]:
        """A person's roles. Someone who has left has none, and neither has a webhook."""
        guild, user = guild_of(space), user_of(person)
        if not (guild.isdecimal() and user.isdecimal()):
            raise Refused("Roles can be looked up only for a Discord user in a Discord server.")
        return role_keys((await self._member(directory, guild, user))["roles"])

    async def authors(
        self, directory: Directory, people: Sequence[str], space: str, *, paced: bool
    ) -> dict[str, Author | None]:
        """Look people up as `Adapter.members` describes."""
        guild_id = guild_of(space)
        known = {one: found for one in people if paced and (found := self._authors.get((space, one)))}
        recent = {one for one, (checked, _) in known.items() if checked > time.monotonic() - RECHECK_SECONDS}
        due = [one for one in people if one not in recent and user_of(one).isdecimal()]
        waiting = iter(sorted(due, key=known.__contains__))  # the unknown first

        async def learn(guild: Guild) -> None:
            while (person := next(waiting, None)) and (not paced or self._budget.try_take()):
                with suppress(PlatformError):
                    member = await self._member(directory, guild_id, user_of(person))
                    author = _author(guild, person, member)
                    known[person] = self._authors[space, person] = time.monotonic(), author

        if due and guild_id.isdecimal():
            with suppress(PlatformError, TimeoutError):
                async with asyncio.timeout(MEMBER_SECONDS):
                    guild = await directory.guild(guild_id)
                    await asyncio.gather(*(learn(guild) for _ in due[:AT_ONCE]))
        return {person: author for person, (_, author) in known.items()}

    async def _member(self, directory: Directory, guild: str, user: str) -> Json:
        if (member := self.known(guild, user)) is None:
            try:
                found = await directory.current_member(guild, user)
                member = {"roles": found["roles"], "nick": found.get("nick"), "bot": found["user"].get("bot")}
            except DiscordRefused as error:
                if error.code not in (UNKNOWN_MEMBER, UNKNOWN_USER):
                    raise
                member = {"roles": [], "left": error.code == UNKNOWN_MEMBER}
            self._cache[guild, user] = member
        return member


def _author(guild: Guild, person: str, member: Json) -> Author | None:
    """A bot is no admin, whatever its permissions: many have them all, and repeat what anyone types."""
    if member.get("left"):
        return None
    is_admin = not member.get("bot") and guild.is_admin(user_of(person), member["roles"])
    return Author(person, "", role_keys(member["roles"]), is_admin)


def _owners_of(application: Json) -> list[str]:
    """The user ids of an app's owners. The `owner` of a team's app is a placeholder, in no server."""
    if team := application.get("team"):
        return [one["user"]["id"] for one in team["members"] if one["membership_state"] == _ACCEPTED]
    return [application["owner"]["id"]]


class DiscordInstalls:
    """Which servers the bot is in, who is in them, and whether the app's owners are."""

    def __init__(self, rest: Rest, *, any_server: bool) -> None:
        self._rest = rest
        self._any_server = any_server
        self._spaces: TTLCache[None, list[str]] = TTLCache(1, CACHE_SECONDS)
        self._members: TTLCache[tuple[str, str], bool] = TTLCache(INSTALLS_CACHE_SIZE, CACHE_SECONDS)
        self._approved: TTLCache[str, bool] = TTLCache(INSTALLS_CACHE_SIZE, CACHE_SECONDS)

    async def spaces(self) -> list[str]:
        if (spaces := self._spaces.get(None)) is None:
            spaces = self._spaces[None] = [space_of(guild["id"]) for guild in await self._rest.guilds()]
        return spaces

    async def is_member(self, person: str, space: str) -> bool:
        key = guild_of(space), user_of(person)
        if (found := self._members.get(key)) is None:
            found = self._members[key] = await self._fetch_membership(*key)
        return found

    async def is_approved(self, space: str) -> bool:
        if (approved := self._approved.get(space)) is None:
            approved = self._approved[space] = self._any_server or await self._fetch_approval(space)
        return approved

    async def _fetch_approval(self, space: str) -> bool:
        # Fetched for each server: Public Bot may have been turned on a moment ago, and no event says so.
        application = await self._rest.application()
        if not application["bot_public"]:
            return True  # only its owners can add it
        for owner in _owners_of(application):
            if await self.is_member(owner, space):
                return True
        return False

    async def _fetch_membership(self, guild: str, user: str) -> bool:
        with suppress_codes(UNKNOWN_GUILD, UNKNOWN_MEMBER, UNKNOWN_USER):
            await self._rest.member(guild, user)
            return True
        return False
