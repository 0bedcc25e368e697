"""Which channels the bot can see now, and what it lacks to read one.

Discord is asked each time: the gateway also tells of hidden channels, and a read that lacks a permission
often gives blanks, not an error.
"""

from contextlib import suppress

from adapters import ids
from adapters.base import Deleted, Place, Refused
from adapters.discord.directory import Directory, Location
from adapters.discord.guilds import GuildChannel
from adapters.discord.ids import locate
from adapters.discord.messages import last_active
from adapters.discord.permissions import CONNECT, HISTORY, VIEW
from adapters.discord.rest import (
    INTENT_FIX,
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
    BotAccount,
    DiscordRefused,
    Rest,
    has_content_intent,
)

DELETED = "That channel or thread has been deleted."

FORBIDDEN = {50001, 50013}  # Discord's codes for missing access and for missing permissions

_NAMES = {VIEW: "View Channel", HISTORY: "Read Message History", CONNECT: "Connect"}


async def visible(
    account: BotAccount, directory: Directory, active_since: float | None = None
) -> list[Place]:
    """List the channels that the bot can see, or the channels and threads with a message since a time.

    `directory` must be a new one, as its channels are replaced.
    """
    places: list[Place] = []
    for guild in await account.rest.guilds():
        with suppress(DiscordRefused):  # the bot was removed from that server a moment ago
            places += await _visible_in(guild["id"], account, directory, active_since)
    return places


async def _visible_in(
    guild_id: str, account: BotAccount, directory: Directory, active_since: float | None
) -> list[Place]:
    guild = await directory.guild(guild_id)
    listed = await account.rest.channels(guild_id)
    guild.channels = {raw["id"]: GuildChannel.parse(raw) for raw in listed}
    roles = (await directory.current_member(guild_id, account.me))["roles"]
    places = {
        channel.id: directory.channel_location(guild, channel).place
        for channel in guild.channels.values()
        if channel.holds_talk and guild.lets(guild.me, VIEW, roles, channel.id)
    }
    if active_since is None:
        return list(places.values())
    active = await account.rest.active_threads(guild_id)
    for raw in active:
        if home := places.get(raw["parent_id"]):
            places[raw["id"]] = directory.thread_location(guild, home, GuildChannel.parse(raw)).place
    recent = (places.get(raw["id"]) for raw in listed + active if last_active(raw) >= active_since)
    return [place for place in recent if place and not place.forum]


async def has_left(directory: Directory, guild_id: str) -> bool:
    try:
        await directory.guild(guild_id)
    except DiscordRefused as error:
        return error.code == UNKNOWN_GUILD
    return False


async def current_location(directory: Directory, thread_id: str) -> Location:
    """Fetch a place. Its id may come from a pasted link, so nothing that the id claims is trusted."""
    if not (thread_id.startswith("discord:") and ids.is_thread_id(thread_id)):
        raise Refused("That is not the id of a Discord channel or thread.")
    try:
        return await directory.current_location(*locate(thread_id))
    except DiscordRefused as error:
        if error.code == UNKNOWN_CHANNEL:
            raise Deleted(DELETED) from None
        raise (lacks(VIEW) if error.code in FORBIDDEN else error) from None


def lacks(permission: int) -> Refused:
    return Refused(
        f"The bot lacks the {_NAMES[permission]} permission there: "
        "allow it for the bot's role under Edit Channel > Permissions."
    )


def lacks_intent() -> Refused:
    return Refused(f"Without the Message Content intent, the bot cannot read past messages. {INTENT_FIX}")


async def require_intent(rest: Rest) -> None:
    """Raise unless the Message Content intent is still on: it can be turned off while the bot runs."""
    if not has_content_intent(await rest.application()):
        raise lacks_intent()


async def require_permissions(account: BotAccount, guild_id: str, channel_id: str) -> None:
    """Raise for a missing permission to read. It asks afresh, as the gateway may be behind."""
    directory = Directory(account.rest, account.me, None)
    try:
        guild = await directory.guild(guild_id, channel_id)
    except DiscordRefused as error:
        raise (lacks(VIEW) if error.code in FORBIDDEN else error) from None
    roles = (await directory.current_member(guild_id, account.me))["roles"]
    for permission in _NAMES:
        needed = permission & guild.channels[channel_id].needed_to_read
        if needed and not guild.lets(guild.me, permission, roles, channel_id):
            raise lacks(permission)
