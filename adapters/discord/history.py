"""Reading back what was said before a message."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from adapters.base import Incoming, Refused, Said
from adapters.discord.directory import Directory
from adapters.discord.ids import channel_of, locate, position, snowflake_at
from adapters.discord.messages import DiscordParser, is_chat_message
from adapters.discord.rest import BotAccount, Json, Rest

MAX_SCANNED = 500  # messages of history read for one question

Read = Callable[[Json], Awaitable[Said]]


async def recent(
    account: BotAccount, directory: Directory, message: Incoming, after: str | None, limit: int
) -> list[Said]:
    rest, (guild, _) = account.rest, locate(message.place.thread_id)
    parser = DiscordParser(account.me, await directory.guild(guild) if guild else None)

    async def read(raw: Json) -> Said:
        await directory.learn_channels(parser.guild, raw)
        return parser.said(raw)

    place, home = message.place, message.address.home
    channel = channel_of(home or place.thread_id)
    before = int(message.id) if message.id.isdecimal() else snowflake_at(message.time)
    talk = await _last(rest, read, channel, range(position(after) + 1, before), limit) if limit else []
    if home or after or not place.parent or message.id == channel:
        return talk
    first = await _opening(rest, place.parent, channel)
    others = [said for said in talk if said.id != channel]
    return [replace(await read(first), opening=True), *others] if first else others


async def _opening(rest: Rest, parent: str, thread: str) -> Json | None:
    """A thread's starter message. It has the thread's id, and is in the parent or, in a forum, the thread."""
    for channel in (channel_of(parent), thread):
        with suppress(Refused):
            raw = await rest.message(channel, thread)
            return raw if is_chat_message(raw) else None
    return None


async def speakers(rest: Rest, parent: str, thread: str, before: str) -> set[str]:
    """Who spoke in a thread before a message. Stops at three, which already rules out a dialogue."""
    found: set[str] = set()
    async for raw in _messages_before(rest, thread, int(before), MAX_SCANNED):
        found.add(raw["author"]["id"])
        if len(found) > 2:
            return found
    first = await _opening(rest, parent, thread)
    return found | {first["author"]["id"]} if first else found


async def _last(rest: Rest, read: Read, channel: str, between: range, limit: int) -> list[Said]:
    talk: list[Said] = []
    async for raw in _messages_before(rest, channel, between.stop, limit):
        if int(raw["id"]) < between.start:
            break
        said = await read(raw)
        if said.text or said.attachments:
            talk.append(said)
        if len(talk) == limit:
            break
    return talk[::-1]


async def _messages_before(rest: Rest, channel: str, before: int, wanted: int) -> AsyncIterator[Json]:
    left = max(wanted, MAX_SCANNED)
    async for raw in rest.messages_before(channel, before, wanted):
        if is_chat_message(raw):
            yield raw
        if not (left := left - 1):
            return
