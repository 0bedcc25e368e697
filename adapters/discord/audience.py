"""Whether words from one place may be shown in another: the look-ups behind `Guild`'s decisions."""

from adapters.base import Author, Place, PlatformError
from adapters.discord.directory import Directory
from adapters.discord.guilds import locate, user_of
from adapters.discord.permissions import VIEW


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
    """By the roles that came with their message, so it costs no request while the gateway is connected."""
    guild_id, channel = locate(place.channel)
    if guild_id is None:
        return True
    guild = await directory.guild(guild_id, channel)
    roles = [role.removeprefix("discord:") for role in speaker.roles]
    return guild.lets(user_of(speaker.key), guild.channels[channel].needed_to_read & ~VIEW, roles, channel)
