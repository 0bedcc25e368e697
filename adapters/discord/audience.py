"""Who can read a place, and whom it can notify: the look-ups behind `Guild`'s decisions."""

from collections.abc import Awaitable

from discord import Permissions

from adapters.base import Author, Ping, Place, PlatformError, suppress_codes
from adapters.discord.directory import Directory
from adapters.discord.ids import channel_of, locate, user_of
from adapters.discord.messages import DiscordParser
from adapters.discord.permissions import VIEW
from adapters.discord.rest import UNKNOWN_MEMBER, UNKNOWN_USER, Json


async def can_all_read(
    directory: Directory, audience: Place, source: str, member_role: int | str | None
) -> bool:
    if source == audience.thread_id:
        return True
    if not source.startswith("discord:"):
        return False
    # A thread's readers are among its channel's, and a thread that a reply will open does not exist yet.
    (home, here), (guild_id, there) = locate(audience.channel), locate(source)
    if guild_id is None or guild_id != home:
        return False
    try:
        return (await directory.guild(guild_id, here, there)).all_can_read(here, there, member_role)
    except PlatformError:
        return False


async def can_read(directory: Directory, person: str, source: str) -> bool:
    """The member is fetched every time, as the gateway reports role changes only with a privileged intent."""
    if not (person.startswith("discord:") and source.startswith("discord:")):
        return False
    guild_id, there = locate(source)
    if guild_id is None:
        return False
    try:
        member = await directory.current_member(guild_id, user_of(person))
        return (await directory.guild(guild_id, there)).can_read(user_of(person), member["roles"], there)
    except PlatformError:
        return False


async def can_read_past(directory: Directory, speaker: Author, place: Place) -> bool:
    """Judge by the roles that came with the message, which costs no request while the gateway is up."""
    guild_id, channel = locate(place.channel)
    if guild_id is None:
        return True
    guild = await directory.guild(guild_id, channel)
    roles = [role.removeprefix("discord:") for role in speaker.roles]
    return guild.lets(user_of(speaker.key), guild.channels[channel].needed_to_read & ~VIEW, roles, channel)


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
    thread = channel_of(place.thread_id)
    if needs_membership and not await _unless_absent(directory.thread_member(thread, user)):
        return None
    return DiscordParser(me, guild).author(member["user"], member)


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
    with suppress_codes(UNKNOWN_MEMBER, UNKNOWN_USER):
        return await member
    return None
