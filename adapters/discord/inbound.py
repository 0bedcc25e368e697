"""Turns a message into an `Incoming` if it is for the bot, and otherwise into a `Posted` for the archive."""

from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache

from adapters import addressing
from adapters.addressing import Cues
from adapters.base import Address, Incoming, Manners, Place, Posted, Refused, Sink
from adapters.discord import history
from adapters.discord.directory import Directory, Location
from adapters.discord.guilds import thread_place
from adapters.discord.ids import channel_of, time_of
from adapters.discord.lanes import until_done
from adapters.discord.messages import (
    DiscordParser,
    attachments_of,
    is_chat_message,
    is_from_person,
    may_be_withheld,
    replied_id,
)
from adapters.discord.rest import BotAccount, Json, Rest

CACHE_SIZE = 2000


class DiscordInbound:
    """Finds the messages that are for the bot, both live and during catch-up.

    It caches what it learns from each, so it must read all of a channel's, in order. If messages may have
    been missed, replace it with a new one.
    """

    def __init__(self, rest: Rest, directory: Directory, me: str, sink: Sink) -> None:
        self._rest = rest
        self._directory = directory
        self._me = me
        self._sink = sink
        # By channel: the last message that the bot did not write.
        self._latest: LRUCache[str, str] = LRUCache(CACHE_SIZE)
        self._speakers: LRUCache[str, set[str]] = LRUCache(CACHE_SIZE)  # by thread

    async def read(self, raw: Json, location: Location | None = None) -> Incoming | None:
        """Translate a message if it is for the bot. It is safe to retry: only a success is recorded."""
        if not is_chat_message(raw):
            return None
        incoming = None
        if is_from_person(raw):
            location = location or await self._directory.location(raw.get("guild_id"), raw["channel_id"])
            incoming = await self._addressed(raw, location)
        self._record(raw["channel_id"], raw["id"], raw["author"]["id"])
        return incoming

    def forget_speakers(self, thread: str) -> None:
        """Drop the cache after a deletion, which may have removed someone's only message there."""
        self._speakers.pop(thread, None)

    async def _addressed(self, raw: Json, location: Location) -> Incoming | None:
        parser, replied = DiscordParser(self._me, location.guild), await self._replied(raw)
        await self._directory.learn_channels(location.guild, raw | {"referenced_message": replied})
        text, attachments = parser.text(raw), attachments_of(raw)
        cues = parser.cues(raw, replied)
        # Most messages show nothing to a bot without the Message Content intent.
        if location.guild and not (text or attachments or cues.calls_bot):
            return None
        manners = self._sink.manners(location.place)
        if unasked := not await self._is_for_bot(raw, cues, location.place, manners):
            opens = manners.respond == "first" and await self._opens(raw, location.place)
            if not addressing.answers_unasked(replace(cues, opens=opens), manners):
                return None
        place, address = self._destination(raw["id"], text, location)
        return Incoming(
            id=raw["id"],
            place=place,
            author=parser.author(raw["author"], await self._member(raw, location)),
            text=text,
            time=address.time,
            address=address,
            attachments=attachments,
            replies_to=parser.said(replied) if replied else None,
            follows=self._before(raw["channel_id"], raw["id"]),
            mentions=parser.mentions(raw),
            unasked=unasked,
        )

    async def _is_for_bot(self, raw: Json, cues: Cues, place: Place, manners: Manners) -> bool:
        if addressing.is_addressed(cues, place, manners):
            return True
        if not addressing.may_follow(cues, place, manners):
            return False
        speakers = await self._speakers_before(raw["id"], place)
        return addressing.is_dialogue(speakers, self._me, raw["author"]["id"])

    async def _opens(self, raw: Json, place: Place) -> bool:
        """A forum post's starter has the id of its thread. Another thread may begin with no message."""
        if place.parent is None:
            return replied_id(raw) is None
        return raw["id"] == raw["channel_id"] or not await self._speakers_before(raw["id"], place)

    def _destination(self, message_id: str, text: str, location: Location) -> tuple[Place, Address]:
        place, home = location.place, None
        if location.holds_threads and addressing.opens_thread(text, place, self._sink):
            place, home = thread_place(place, message_id), place.thread_id
        return place, Address(place.thread_id, time_of(message_id), message_id, home)

    async def _replied(self, raw: Json) -> Json | None:
        """The message replied to. `referenced_message` is null if deleted, and absent if not fetched."""
        if "referenced_message" not in raw and (target := replied_id(raw)):
            with suppress(Refused):
                return await self._rest.message(raw["channel_id"], target)
        return raw.get("referenced_message")

    async def _member(self, raw: Json, location: Location) -> Json | None:
        if location.guild and "member" not in raw:  # as in any message read over REST
            return await self._directory.member(location.guild.id, raw["author"]["id"])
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


def posted(parser: DiscordParser, place: Place, raw: Json) -> Posted:
    said = parser.said(raw, opening=place.thread_id.endswith(f":{raw['id']}") and place.parent is not None)
    cues = parser.cues(raw, raw.get("referenced_message"))
    # By the default manners, so that `respond: never` does not hide whom a message was meant for.
    to_bot = not said.own and addressing.is_addressed(cues, place, Manners())
    return Posted(place, said, to_bot, edited=bool(raw.get("edited_timestamp")))


class LivePosts:
    """Translates the gateway's messages for the archive, with no request for each."""

    def __init__(self, account: BotAccount, directory: Directory, sink: Sink) -> None:
        self._account = account
        self._directory = directory
        self._sink = sink
        # A bot that is "thinking" has posted an empty message, which it fills in later.
        self._placeholders: LRUCache[str, bool] = LRUCache(CACHE_SIZE)

    async def read(self, raw: Json) -> Posted | None:
        """Translate a message if its place is archived, and it is someone else's and shows something."""
        if raw["author"]["id"] == self._account.me or not is_chat_message(raw):
            return None
        if may_be_withheld(raw) and not self._account.reads_content:
            return None
        location = await self._directory.location(raw.get("guild_id"), raw["channel_id"])
        if not await until_done(self._sink.archives, location.place):
            return None
        post = posted(DiscordParser(self._account.me, location.guild), location.place, raw)
        if post.said.text or post.said.attachments:
            return post
        if not is_from_person(raw):
            self._placeholders[raw["id"]] = True
        return None

    async def filled_in(self, raw: Json) -> Posted | None:
        """The updated message, if it was too empty to pass on until now."""
        if raw["id"] not in self._placeholders or not (post := await self.read(raw)):
            return None
        self._placeholders.pop(raw["id"], None)
        return post
