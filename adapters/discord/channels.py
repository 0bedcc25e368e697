"""Which channels the bot can see now. Discord is asked, as the gateway also tells of hidden ones."""

from adapters import ids
from adapters.base import Deleted, Place, Refused
from adapters.discord import access
from adapters.discord.account import Account
from adapters.discord.directory import Directory, Site
from adapters.discord.guilds import Channel, locate
from adapters.discord.messages import last_active
from adapters.discord.permissions import VIEW
from adapters.discord.rest import Rejected

UNKNOWN_CHANNEL, _UNKNOWN_GUILD = 10003, 10004
DELETED = "That channel or thread has been deleted."


async def visible(account: Account, directory: Directory, active_since: float | None = None) -> list[Place]:
    """`directory` must be a new one. With `active_since`: the channels and threads with a later message."""
    places: list[Place] = []
    for guild in await account.rest.guilds():
        try:
            places += await _visible_in(guild["id"], account, directory, active_since)
        except Rejected:  # the bot was removed from that server a moment ago
            continue
    return places


async def _visible_in(
    guild_id: str, account: Account, directory: Directory, active_since: float | None
) -> list[Place]:
    guild = await directory.guild(guild_id)
    listed = await account.rest.call("GET", "/guilds/{guild_id}/channels", guild_id=guild_id)
    guild.channels = {raw["id"]: Channel.parse(raw) for raw in listed}
    roles = (await directory.current_member(guild_id, account.me))["roles"]
    places = {
        channel.id: directory.channel_site(guild, channel).place
        for channel in guild.channels.values()
        if channel.holds_talk and guild.lets(guild.me, VIEW, roles, channel.id)
    }
    if active_since is None:
        return list(places.values())
    active = await account.rest.call("GET", "/guilds/{guild_id}/threads/active", guild_id=guild_id)
    for raw in active["threads"]:
        if home := places.get(raw["parent_id"]):
            places[raw["id"]] = directory.thread_site(guild, home, Channel.parse(raw)).place
    recent = (places.get(raw["id"]) for raw in listed + active["threads"] if last_active(raw) >= active_since)
    return [place for place in recent if place and not place.forum]


async def has_left(directory: Directory, guild_id: str) -> bool:
    try:
        await directory.guild(guild_id)
    except Rejected as error:
        return error.code == _UNKNOWN_GUILD
    return False


async def current_site(directory: Directory, thread_id: str) -> Site:
    """The id may come from a pasted link, so nothing that it claims is taken on trust."""
    if not (thread_id.startswith("discord:") and ids.is_thread_id(thread_id)):
        raise Refused("That is not the id of a Discord channel or thread.")
    try:
        return await directory.current_site(*locate(thread_id))
    except Rejected as error:
        if error.code == UNKNOWN_CHANNEL:
            raise Deleted(DELETED) from None
        raise (access.lacks(VIEW) if error.code in access.FORBIDDEN else error) from None
