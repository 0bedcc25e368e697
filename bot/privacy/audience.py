"""Who may have which words.

Words from one place may be used in another only if everyone who can read the answer can read their source
now, and in their own place only if the person who asks can. When in doubt, the answer is no.

A message is judged by where the database or the platform says that it lies, never by what was asked for.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, islice, starmap
from typing import Any, TypeVar

import structlog

from adapters import ids
from adapters.base import Author, Incoming, Place, PlatformError, Refused, Visibility
from adapters.registry import platform_for
from bot.config import access, knowledge
from bot.config.settings import Settings
from bot.privacy.permit import Audience, Personal, Reason, may_use
from bot.privacy.records import Records
from bot.queue.process import Process
from bot.rooms import VERIFIED, knowledge_room, room_of, within_earshot
from bot.storage import Connection, archives, threads, verified
from bot.storage.database import Database
from bot.storage.history import Message

log = structlog.get_logger()

PATIENCE = 10  # seconds for one look-up
_OUTSIDERS = "whether a guest or another organisation listens"


@dataclass(frozen=True)
class Operator(Audience):
    """Whoever runs the bot. They can read its whole database, so only the console hides DMs from them."""

    sees_private: bool

    async def _judge(self, found: Sequence[Message], records: Records) -> list[Reason | None]:
        return [
            None
            if self.sees_private or one.is_document or not records.may_be_dm(one.thread_id)
            else Reason.PRIVATE
            for one in found
        ]


@dataclass(frozen=True)
class Requester(Audience):
    """Someone who asks for their data. The bot's answers can repeat other people, so those need a look-up."""

    person: str

    async def _judge(self, found: Sequence[Message], records: Records) -> list[Reason | None]:
        def is_theirs(one: Message) -> bool:
            quotes_others = one.is_verified and (one.title or one.details.get("rests_on"))
            return one.person == self.person and not (one.is_own or quotes_others)

        rooms = list({one.home for one in found if not is_theirs(one)})
        reasons = dict(
            zip(rooms, await asyncio.gather(*(self._reads(one, records) for one in rooms)), strict=True)
        )
        return [
            None if is_theirs(one) else Reason.GONE if records.is_gone(one.thread_id) else reasons[one.home]
            for one in found
        ]

    async def _reads(self, room: str, records: Records) -> Reason | None:
        if room not in records.threads or not self.process.reaches(room):
            return Reason.UNKNOWN
        adapter, place = self.process.adapter(room), records.threads[room].place
        if place.visibility is Visibility.DM:
            return None

        async def ask() -> Reason | None:
            speaker = await adapter.speaker(self.person, place)
            return None if speaker and await adapter.can_read_past(speaker, place) else Reason.NO_HISTORY

        return await _unless_in_doubt(room, ask)


class AnyReader:
    """Stands in for the asker when there is none: anyone who may read all of the place."""


F = TypeVar("F", bound=Message)
P = TypeVar("P", bound=Personal)


@dataclass(frozen=True)
class InPlace(Audience):
    """Everyone who can read a place, with the person who asks there."""

    settings: Settings
    place: Place
    asker: Author | AnyReader
    refused: dict[str, Reason] = field(default_factory=dict)  # by room or author, as look-ups have shown
    _answers: dict[Hashable, Any] = field(default_factory=dict)
    _archives: dict[str, archives.Archive] = field(default_factory=dict)  # that `candidates` has read

    @cached_property
    def rooms(self) -> tuple[str, ...]:
        """The place's own rooms: in a private thread, that and its channel."""
        return within_earshot(room_of(self.place))

    @cached_property
    def knowledge_rooms(self) -> frozenset[str]:
        """The rooms of the knowledge sources that are worth searching."""
        heard = knowledge.sources_heard(self.place, self.settings, outsiders=False)
        return frozenset(map(knowledge_room, heard))

    def candidates(self, conn: Connection) -> dict[str, archives.Archive]:
        """The archives worth searching, by channel. The platform is asked about one when it has a match."""
        here = self.place
        if here.visibility is Visibility.DM or not here.space:
            known = archives.of_platform(conn, ids.platform_of(here.thread_id))
        else:
            known = archives.of_space(conn, here.space)
        self._archives.update((one.channel, one) for one in known)
        return {
            one.channel: one
            for one in known
            if one.channel not in self.refused
            and (one.channel in self.rooms or one.is_unplaced or self._is_on(one))
        }

    def verified_homes(self, conn: Connection) -> dict[str, threads.Thread]:
        """The rooms whose verified answers are worth searching."""
        here = self.place
        return {
            one.id: one
            for one in verified.homes(conn)
            if one.id in self.rooms
            or (
                one.platform == ids.platform_of(here.thread_id)
                and (here.visibility is Visibility.DM or here.space in (None, one.space))
                and not access.why_never_archived(one.place, self.settings)
            )
        }

    async def refusals(self, found: Sequence[Message]) -> list[Reason | None]:
        """Judge each message. A verified answer or a file's chunk is refused if any of its bases is."""
        groups = [one.with_bases() for one in found]
        return _first_of_each(groups, await super().refusals(list(chain(*groups))))

    def sift(self, conn: Connection, found: Sequence[F]) -> list[F]:
        """Drop what `permit` would refuse without a look-up, so that it displaces nothing in a search."""
        groups = [one.with_bases() for one in found]
        parts = list(chain(*groups))
        reasons = _first_of_each(groups, self._on_record(parts, self._records(conn, parts)))
        return [one for one, reason in zip(found, reasons, strict=True) if not reason]

    async def hears_past(self) -> bool:
        """Whether the asker may have this place's earlier words. Raises `Unavailable` to be tried again."""
        asker, place = self.asker, self.place
        if isinstance(asker, AnyReader) or place.visibility is Visibility.DM:
            return True
        if not self.process.reaches(place.thread_id):
            return False
        adapter = self.process.adapter(place.thread_id)
        try:
            return bool(await self._once("past", lambda: adapter.can_read_past(asker, place)))
        except Refused:
            return False

    async def room_refusal(self, room: str) -> Reason | None:
        """Why nothing from a room may be used here, or None if it may."""
        if room.removeprefix(VERIFIED) in self.rooms:
            reason = None if await self.hears_past() else Reason.NO_HISTORY
        else:
            reason = await self._once(room, lambda: _unless_in_doubt(room, lambda: self._ask_about(room)))
        if reason:
            self.refused[room] = reason
        return reason

    async def personal(self, things: Sequence[P]) -> list[P]:
        """Those of the asker's facts or reminders that may be used here."""
        here, origins = room_of(self.place), {thing.origin.id for thing in things}
        records = await self.db.read_inline(Records.load, origins)
        things = [thing for thing in things if not records.is_deleted(thing.origin.id)]

        def allowed(thing: Personal, is_open_now: bool) -> bool:
            return may_use(thing.origin, here, is_open_now=is_open_now, shared=thing.shared)

        in_doubt = list(
            {thing.origin.id for thing in things if allowed(thing, True) != allowed(thing, False)}
        )
        is_open = dict(zip(in_doubt, await asyncio.gather(*map(self._is_open, in_doubt)), strict=True))
        return [thing for thing in things if allowed(thing, is_open.get(thing.origin.id, False))]

    def _records(self, conn: Connection, found: Sequence[Message], *more_places: str) -> Records:
        return super()._records(conn, found, self.place.thread_id, *more_places)

    async def _judge(self, found: Sequence[Message], records: Records) -> list[Reason | None]:
        """Judge by the records first, and ask the platform only about what they allow."""
        reasons, known = self._on_record(found, records), len(self.refused)
        open_so_far = [one for one, reason in zip(found, reasons, strict=True) if not reason]
        if any(one.is_document and not self._may_hear_document(one, records, True) for one in open_so_far):
            await self._once(_OUTSIDERS, self._has_outsiders)
        said = [one for one in open_so_far if not one.is_document]
        await asyncio.gather(*map(self.room_refusal, {one.room for one in said}))
        authors = {one.person: one.home for one in said if one.person and one.room not in self.refused}
        if self.settings.access.deny.roles:
            denied = await asyncio.gather(*starmap(self._holds_denied_role, authors.items()))
            self.refused.update(dict.fromkeys(compress(authors, denied), Reason.WITHHELD))
        is_news = len(self.refused) > known or self._answers.get(_OUTSIDERS)
        return self._on_record(found, records) if is_news else reasons

    def _on_record(self, found: Sequence[Message], records: Records) -> list[Reason | None]:
        """The refusals that are known without a look-up. Each author is judged once for each room."""
        authors = {(one.person, one.home) for one in found if one.person and not self._is_asker(one.person)}
        withheld = {author for author in authors if self._is_withheld(*author, records)}
        return [
            self._by_place(one, records) or (Reason.WITHHELD if (one.person, one.home) in withheld else None)
            for one in found
        ]

    def _is_withheld(self, person: str, room: str, records: Records) -> bool:
        if records.has_memory_off(person) or access.is_denied(Author(person, ""), self.settings.access):
            return True
        return (
            bool(records.blocks) and (person, platform_for(room).place_from_id(room).space) in records.blocks
        )

    def _by_place(self, one: Message, records: Records) -> Reason | None:
        if one.is_document:
            outsiders = self._answers.get(_OUTSIDERS, False)
            return None if self._may_hear_document(one, records, outsiders) else Reason.NOT_FOR_HERE
        if one.is_file:  # its message is among its bases, and decides the rest
            return None if self.settings.archive.files else Reason.NOT_ARCHIVED
        if records.is_gone(one.thread_id):
            return Reason.GONE
        if known := self.refused.get(one.room) or self.refused.get(one.person or ""):
            return known
        if one.is_verified:
            return Reason.CLOSED if one.details.get("stays") and one.home not in self.rooms else None
        if one.room in self.rooms:
            if self._is_forgotten(one, records):
                return Reason.FORGOTTEN
        elif not one.in_archive or self._has_opted_out(one):
            return Reason.NOT_ARCHIVED
        return None

    def _may_hear_document(self, chunk: Message, records: Records, outsiders: bool) -> bool:
        origin = records.documents.get(str(chunk.post_id))
        return bool(
            origin and knowledge.may_hear(origin, chunk.link, self.place, self.settings, outsiders=outsiders)
        )

    def _is_forgotten(self, one: Message, records: Records) -> bool:
        """Whether a reset hides a message. Neither the archive nor other threads undo a reset."""
        here = records.threads.get(self.place.thread_id)
        if not (here and here.forgotten_at) or one.time >= here.forgotten_at:
            return False
        if not one.in_archive:
            return one.thread_id != here.id
        opens_thread = one.room == here.id and one.post_id == ids.opening_id(one.thread_id)
        return one.kind == "asked" and (one.thread_id == here.id or opens_thread)

    def _has_opted_out(self, one: Message) -> bool:
        """Whether a message is in a thread that the settings keep out of its channel's archive."""
        if one.thread_id == one.room:
            return False
        return not access.is_archived(
            Place(one.thread_id, Visibility.UNKNOWN, parent=one.room), self.settings, True
        )

    def _is_asker(self, person: str) -> bool:
        return isinstance(self.asker, Author) and self.asker.key == person

    def _is_on(self, archive: archives.Archive) -> bool:
        return access.is_archived(archive.place, self.settings, archive.choice)

    async def _ask_about(self, kept_in: str) -> Reason | None:
        room = kept_in.removeprefix(VERIFIED)
        if ids.platform_of(room) != ids.platform_of(self.place.thread_id):
            return Reason.CLOSED
        if not self.process.reaches(room):
            return Reason.UNKNOWN
        if room != kept_in:  # verified answers need no archive, only a place that could have one
            home = await self.db.read_inline(threads.get, room)
            never = not home or access.why_never_archived(home.place, self.settings)
            return Reason.CLOSED if never else await self._unless_all_read(room)
        source = self._archives.get(room) or await self.db.read_inline(archives.get, room)
        if source and source.is_unplaced:  # it was imported under an id, which may be a thread's or a DM's
            place = await self.process.adapter(room).place(room)
            await file_under_channel(self.db, place)
            source = await self.db.read(archives.get, room_of(place).id)
        if source and source.channel in self.rooms:
            return await self.room_refusal(source.channel)
        if not (source and self._is_on(source)):
            return Reason.NOT_ARCHIVED
        return await self._unless_all_read(source.channel)

    async def _unless_all_read(self, channel: str) -> Reason | None:
        adapter = self.process.adapter(channel)
        if self.place.visibility is not Visibility.DM:
            return None if await adapter.can_all_read(self.place, channel) else Reason.CLOSED
        can_read = isinstance(self.asker, Author) and await adapter.can_read(self.asker.key, channel)
        return None if can_read else Reason.CLOSED

    async def _holds_denied_role(self, person: str, room: str) -> bool:
        """Ask the platform whether an author has a denied role, since past messages come without roles."""
        rules, space = self.settings.access, platform_for(room).place_from_id(room).space
        if not space or self._is_asker(person):
            return False

        async def ask() -> Reason | None:
            author = Author(person, "", await self.process.adapter(room).roles(person, space))
            return Reason.WITHHELD if access.is_denied(author, rules) else None

        return not self.process.reaches(room) or bool(
            await self._once((person, space), lambda: _unless_in_doubt(room, ask))
        )

    async def _has_outsiders(self) -> bool:
        here = self.place.thread_id
        return not self.process.reaches(here) or await self.process.adapter(here).has_outsiders(self.place)

    async def _is_open(self, room: str) -> bool:
        """Whether a room is open to its whole community, and to everyone here."""
        if not self.process.reaches(room):
            return False
        adapter = self.process.adapter(room)
        return await adapter.visibility(room) is Visibility.OPEN and await adapter.can_all_read(
            self.place, room
        )

    async def _once(self, question: Hashable, ask: Callable[[], Awaitable[Any]]) -> Any:
        if question not in self._answers:
            self._answers[question] = await ask()
        return self._answers[question]


@dataclass(frozen=True)
class Gate:
    """Makes the audience of a reading."""

    db: Database
    process: Process

    def of_message(self, settings: Settings, message: Incoming) -> InPlace:
        return self.in_place(settings, message.place, message.author)

    def in_place(self, settings: Settings, place: Place, asker: Author | AnyReader) -> InPlace:
        return InPlace(self.db, self.process, settings, place, asker)

    def operator(self, *, sees_private: bool = True) -> Operator:
        return Operator(self.db, self.process, sees_private)

    def requester(self, person: str) -> Requester:
        return Requester(self.db, self.process, person)


async def file_under_channel(db: Database, place: Place) -> None:
    """Record what an imported id has turned out to be. An ordinary thread joins its channel's archive."""
    await db.write(threads.note_place, place)
    while room_of(place).id != place.thread_id and await db.bulk(archives.move_to_channel, place):
        pass


def _first_of_each(
    groups: Sequence[Sequence[Message]], reasons: Sequence[Reason | None]
) -> list[Reason | None]:
    """Each group's first reason. `reasons` has one for every member of every group, in order."""
    rest = iter(reasons)
    return [next(filter(None, list(islice(rest, len(group)))), None) for group in groups]


async def _unless_in_doubt(room: str, ask: Callable[[], Awaitable[Reason | None]]) -> Reason | None:
    try:
        async with asyncio.timeout(PATIENCE):
            return await ask()
    except (PlatformError, TimeoutError) as error:
        log.warning("audience_unknown", source=room, cause=str(error) or "the platform did not answer")
        return Reason.UNKNOWN
