"""People's roles. The gateway reports changes to them only with a privileged intent, so they are fetched."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from cachetools import TTLCache
from discord import Permissions

from adapters.base import MEMBER_SECONDS, MEMBERS_A_MINUTE, Author, Ping, Place, PlatformError, Refused
from adapters.budget import ReadBudget
from adapters.discord.directory import Directory
from adapters.discord.guilds import Guild, channel_of, locate, user_of
from adapters.discord.messages import MessageParser
from adapters.discord.rest import Json, Rejected

CACHE_SIZE = 5000
CACHE_SECONDS = 55
RECHECK_SECONDS, KEPT_SECONDS = 300, 3600  # an old answer stands in while no new one can be had
AT_ONCE = 5

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013  # Discord's codes for someone who has left, and for a webhook
_NOT_A_MEMBER = {_UNKNOWN_MEMBER, _UNKNOWN_USER}


class Members:
    def __init__(self) -> None:
        self._cache: TTLCache[tuple[str, str], Json] = TTLCache(CACHE_SIZE, CACHE_SECONDS)
        self._authors: TTLCache[tuple[str, str], tuple[float, Author | None]] = TTLCache(
            CACHE_SIZE, KEPT_SECONDS
        )
        self._budget = ReadBudget(MEMBERS_A_MINUTE, 60)

    def known(self, guild: str, user: str) -> Json | None:
        return self._cache.get((guild, user))

    async def roles(self, directory: Directory, person: str, space: str) -> tuple[str, ...]:
        """Someone who has left has none, and neither has a webhook."""
        guild, user = space.removeprefix("discord:"), user_of(person)
        if not (guild.isdecimal() and user.isdecimal()):
            raise Refused("Roles can be looked up only for a Discord user in a Discord server.")
        return _roles(await self._member(directory, guild, user))

    async def authors(
        self, directory: Directory, people: Sequence[str], space: str, *, paced: bool
    ) -> dict[str, Author | None]:
        """See `Adapter.members`."""
        guild_id, slots = space.removeprefix("discord:"), asyncio.Semaphore(AT_ONCE)
        known = {one: found for one in people if paced and (found := self._authors.get((space, one)))}
        recent = {one for one, (checked, _) in known.items() if checked > time.monotonic() - RECHECK_SECONDS}
        due = [one for one in people if one not in recent and user_of(one).isdecimal()]

        async def learn(guild: Guild, person: str) -> None:
            async with slots:
                if not paced or self._budget.try_take():
                    with suppress(PlatformError):
                        author = _author(
                            guild, person, await self._member(directory, guild_id, user_of(person))
                        )
                        known[person] = self._authors[space, person] = time.monotonic(), author

        if due and guild_id.isdecimal():
            with suppress(PlatformError, TimeoutError):
                async with asyncio.timeout(MEMBER_SECONDS):
                    guild = await directory.guild(guild_id)
                    await asyncio.gather(*(learn(guild, one) for one in sorted(due, key=known.__contains__)))
        return {person: author for person, (_, author) in known.items()}

    async def _member(self, directory: Directory, guild: str, user: str) -> Json:
        if (member := self.known(guild, user)) is None:
            try:
                found = await directory.current_member(guild, user)
                member = {"roles": found["roles"], "nick": found.get("nick"), "bot": found["user"].get("bot")}
            except Rejected as error:
                if error.code not in _NOT_A_MEMBER:
                    raise
                member = {"roles": [], "left": error.code == _UNKNOWN_MEMBER}
            self._cache[guild, user] = member
        return member


def _roles(member: Json) -> tuple[str, ...]:
    return tuple(f"discord:{role}" for role in member["roles"])


def _author(guild: Guild, person: str, member: Json) -> Author | None:
    """A bot is no admin, whatever its permissions: many have them all, and repeat what anyone types."""
    if member.get("left"):
        return None
    is_admin = not member.get("bot") and guild.is_admin(user_of(person), member["roles"])
    return Author(person, "", _roles(member), is_admin)


async def speaker(directory: Directory, me: str, person: str, place: Place) -> Author | None:
    (guild_id, channel), user = locate(place.channel), user_of(person)
    if guild_id is None:
        return Author(person, "")
    if (member := await _unless_absent(directory.current_member(guild_id, user))) is None:
        return None
    guild = await directory.guild(guild_id, channel)

    def may(permissions: Permissions) -> bool:
        return guild.lets(user, permissions.value, member["roles"], channel)

    if not may(Permissions(view_channel=True)):
        return None
    needs_membership = place.private_thread and not may(Permissions(manage_threads=True))
    if needs_membership and not await _unless_absent(
        directory.thread_member(channel_of(place.thread_id), user)
    ):
        return None
    return MessageParser(me, guild).author(member["user"], member)


async def find_ping(directory: Directory, me: str, who: str, place: Place) -> Ping:
    """An id does not tell a role from a person, so the server is asked."""
    (guild_id, channel), target = locate(place.channel), user_of(who)
    if guild_id is None or not target.isdecimal() or target == guild_id:  # the last is @everyone
        return Ping(None, f"{who} is not the id of a role or a person.")
    guild = await directory.guild(guild_id, channel)
    if (role := guild.roles.get(target)) is None:
        if await speaker(directory, me, target, place):
            return Ping(f"discord:{target}")
        return Ping(None, f"{who} is neither a role of this server nor someone who can see the channel.")
    problem = None
    if not role.mentionable:
        mine = (await directory.member(guild_id, me))["roles"]
        if not guild.lets(me, Permissions(mention_everyone=True).value, mine, channel):
            problem = (
                f"The role {role.name} is not mentionable. "
                'Turn on "Allow anyone to @mention this role", or let the bot mention all roles there.'
            )
    return Ping(f"discord:&{target}", problem)


async def _unless_absent(member: Awaitable[Json]) -> Json | None:
    try:
        return await member
    except Rejected as error:
        if error.code not in _NOT_A_MEMBER:
            raise
        return None
