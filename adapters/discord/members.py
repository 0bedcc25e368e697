"""People's roles. The gateway reports changes to them only with a privileged intent, so they are fetched."""

from collections.abc import Awaitable

from cachetools import TTLCache
from discord import Permissions

from adapters.base import Author, Ping, Place, Refused
from adapters.discord.directory import Directory
from adapters.discord.guilds import channel_of, locate, user_of
from adapters.discord.messages import Reader
from adapters.discord.rest import Json, Rejected

CACHE_SIZE = 5000
CACHE_SECONDS = 55

_NOT_A_MEMBER = {10007, 10013}  # Discord's codes for an unknown member and an unknown user


class Members:
    def __init__(self) -> None:
        self._cache: TTLCache[tuple[str, str], Json] = TTLCache(CACHE_SIZE, CACHE_SECONDS)

    def known(self, guild: str, user: str) -> Json | None:
        return self._cache.get((guild, user))

    async def roles(self, directory: Directory, person: str, space: str) -> tuple[str, ...]:
        """Someone who has left has none, and neither has a webhook."""
        guild, user = space.removeprefix("discord:"), user_of(person)
        if not (guild.isdecimal() and user.isdecimal()):
            raise Refused("Roles can be looked up only for a Discord user in a Discord server.")
        member = self.known(guild, user)
        if member is None:
            found = await _unless_absent(directory.current_member(guild, user)) or {"roles": []}
            member = self._cache[guild, user] = {"roles": found["roles"], "nick": found.get("nick")}
        return tuple(f"discord:{role}" for role in member["roles"])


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
    return Reader(me, guild).author(member["user"], member)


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
