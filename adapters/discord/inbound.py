"""Turns the messages that are addressed to the bot into `Incoming`, both live and during catch-up."""

from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache

from adapters import addressing
from adapters.addressing import Cues
from adapters.base import Address, Incoming, Manners, Place, Refused, Sink
from adapters.discord import history
from adapters.discord.directory import Directory, Site
from adapters.discord.guilds import channel_of, thread_place
from adapters.discord.messages import (
    MessageParser,
    attachments_of,
    is_chat_message,
    is_from_person,
    replied_id,
    time_of,
)
from adapters.discord.rest import Json, Rest

CACHE_SIZE = 2000


class Inbound:
    """Caches what it learns from each message, so it must read all of a channel's, in order.

    If messages may have been missed, replace it with a new one.
    """

    def __init__(self, rest: Rest, directory: Directory, me: str, sink: Sink) -> None:
        self._rest = rest
        self._directory = directory
        self._me = me
        self._sink = sink
        # By channel: the last message that the bot did not write.
        self._latest: LRUCache[str, str] = LRUCache(CACHE_SIZE)
        self._speakers: LRUCache[str, set[str]] = LRUCache(CACHE_SIZE)  # by thread

    async def read(self, raw: Json, site: Site | None = None) -> Incoming | None:
        """None unless the message is for the bot. It is safe to retry: only a success is recorded."""
        if not is_chat_message(raw):
            return None
        incoming = None
        if is_from_person(raw):
            site = site or await self._directory.site(raw.get("guild_id"), raw["channel_id"])
            incoming = await self._addressed(raw, site)
        self._record(raw["channel_id"], raw["id"], raw["author"]["id"])
        return incoming

    def forget_speakers(self, thread: str) -> None:
        """Call after a deletion, which may have removed someone's only message in the thread."""
        self._speakers.pop(thread, None)

    async def _addressed(self, raw: Json, site: Site) -> Incoming | None:
        reader, replied = MessageParser(self._me, site.guild), await self._replied(raw)
        await self._directory.learn_channels(site.guild, raw | {"referenced_message": replied})
        text, attachments = reader.text(raw), attachments_of(raw)
        cues = reader.cues(raw, replied)
        # Most messages show nothing to a bot without the Message Content intent.
        blank = site.guild and not (text or attachments or cues.calls_bot)
        if blank:
            return None
        manners = self._sink.manners(site.place)
        if unasked := not await self._is_for_bot(raw, cues, site.place, manners):
            opens = manners.respond == "first" and await self._opens(raw, site.place)
            if not addressing.answers_unasked(replace(cues, opens=opens), manners):
                return None
        place, address = self._destination(raw["id"], text, site)
        return Incoming(
            id=raw["id"],
            place=place,
            author=reader.author(raw["author"], await self._member(raw, site)),
            text=text,
            time=address.time,
            address=address,
            attachments=attachments,
            replies_to=reader.said(replied) if replied else None,
            follows=self._before(raw["channel_id"], raw["id"]),
            mentions=reader.mentions(raw),
            unasked=unasked,
        )

    async def _is_for_bot(self, raw: Json, cues: Cues, place: Place, manners: Manners) -> bool:
        if addressing.is_addressed(cues, place, manners):
            return True
        if not addressing.may_follow(cues, place, manners):
            return False
        return addressing.is_dialogue(
            await self._speakers_before(raw["id"], place), self._me, raw["author"]["id"]
        )

    async def _opens(self, raw: Json, place: Place) -> bool:
        """A forum post's starter has the id of its thread. Another thread may begin with no message."""
        if place.parent is None:
            return replied_id(raw) is None
        return raw["id"] == raw["channel_id"] or not await self._speakers_before(raw["id"], place)

    def _destination(self, message_id: str, text: str, site: Site) -> tuple[Place, Address]:
        place, home = site.place, None
        if site.holds_threads and addressing.opens_thread(text, place, self._sink):
            place, home = thread_place(place, message_id), place.thread_id
        return place, Address(place.thread_id, time_of(message_id), message_id, home)

    async def _replied(self, raw: Json) -> Json | None:
        """The message replied to. `referenced_message` is null if deleted, and absent if not fetched."""
        if "referenced_message" not in raw and (target := replied_id(raw)):
            with suppress(Refused):
                return await self._rest.message(raw["channel_id"], target)
        return raw.get("referenced_message")

    async def _member(self, raw: Json, site: Site) -> Json | None:
        if site.guild and "member" not in raw:  # as in any message read over REST
            return await self._directory.member(site.guild.id, raw["author"]["id"])
        return raw.get("member")

    async def _speakers_before(self, message_id: str, place: Place) -> set[str]:
        thread = channel_of(place.thread_id)
        if thread not in self._speakers:
            self._speakers[thread] = await history.speakers(self._rest, place.channel, thread, message_id)
        return self._speakers[thread]

    def _before(self, channel: str, message_id: str) -> str | None:
        latest = self._latest.get(channel)
        return latest if latest and int(latest) < int(message_id) else None

    def _record(self, channel: str, message_id: str, author: str) -> None:
        if (speakers := self._speakers.get(channel)) is not None and len(speakers) <= 2:
            speakers.add(author)
        if author != self._me:
            self._latest[channel] = max(message_id, self._latest.get(channel, "0"), key=int)
