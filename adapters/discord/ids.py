"""Discord's ids: taken apart, read as times, and written as web addresses. No SDK is imported."""

import re
from collections.abc import Iterable

from adapters import ids

DISCORD_EPOCH = 1_420_070_400_000  # a snowflake id counts milliseconds from the start of 2015

_ID = r"[0-9]{1,20}"
_MESSAGE = re.compile(rf"discord:(dm|{_ID}):({_ID})/({_ID})")
_LINK = re.compile(
    r"https?://(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com"
    rf"/channels/(?:@me|({_ID}))/({_ID})(?:/({_ID}))?/?(?:[?#]\S*)?",
    re.IGNORECASE | re.ASCII,
)


def space_of(guild: str) -> str:
    return f"discord:{guild}"


def locate(thread_id: str) -> tuple[str | None, str]:
    """Split a thread id into its guild, which is None for a DM, and its channel."""
    _, guild, channel = thread_id.split(":")
    return None if guild == "dm" else guild, channel


def channel_of(thread_id: str) -> str:
    return locate(thread_id)[1]


def user_of(person_key: str) -> str:
    return person_key.removeprefix("discord:")


def guild_of(space: str) -> str:
    return space.removeprefix("discord:")


def role_keys(role_ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"discord:{role}" for role in role_ids)


def time_of(snowflake: str) -> float:
    """The time of an id. Its counter is added as a fraction of a millisecond, so times sort like ids."""
    number = int(snowflake)
    return ((number >> 22) + DISCORD_EPOCH) / 1000 + (number & 0xFFF) / 4_096_000


def snowflake_at(time: float) -> int:
    """A number that is lower than any id made at that time or later."""
    return max(0, int(time * 1000) - DISCORD_EPOCH - 1) << 22


def position(message_id: str | None) -> int:
    """The id as a number for ordering, or 0 if there is none or it is an imported, non-Discord id."""
    return int(message_id) if message_id and message_id.isdecimal() else 0


def link(thread_id: str, post_id: str) -> str | None:
    if not (found := _MESSAGE.fullmatch(f"{thread_id}/{post_id}")):
        return None
    guild, channel, message = found.groups()
    return f"https://discord.com/channels/{'@me' if guild == 'dm' else guild}/{channel}/{message}"


def linked(url: str) -> tuple[str, str | None] | None:
    """Read a link as `Adapter.linked` does. People put one in angle brackets to hide its preview."""
    found = _LINK.fullmatch(url.strip().removeprefix("<").removesuffix(">"))
    return (ids.discord_thread(found[1], found[2]), found[3]) if found else None
