"""Gives permitted messages a title, a link and a reference, and finds them again from the reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from adapters.base import Place, Visibility
from adapters.registry import platform_for
from agent.memory.provenance import ChunkRef, FileRef, PostRef, StoredRef, VerifiedRef, digest
from agent.memory.recall import Excerpt
from agent.prompt.lines import Permitted
from bot.privacy.permit import Audience
from bot.queue.process import Process
from bot.rooms import room_of
from bot.storage import Connection, archives, history, shared_files, threads, verified
from bot.storage.database import Database
from bot.storage.history import Message

UNSTORED = 0  # the seq of a message that comes straight from the platform


@dataclass(frozen=True)
class Piece:
    """Messages of one thread or section, in order. `Excerpt` explains the other fields."""

    lines: Sequence[Permitted[Message]]
    best: int = 0
    gaps: Mapping[int, int] = field(default_factory=dict)
    repeats: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Revisited:
    """What is left now of a source that an answer was given."""

    excerpt: Excerpt | None  # None: it is gone, or may not be shown
    has_changed: bool


@dataclass(frozen=True)
class Sources:
    """Makes the excerpts that the model and people read."""

    db: Database
    process: Process

    async def excerpts(self, pieces: Sequence[Piece]) -> list[Excerpt]:
        if not pieces:
            return []
        known = await self.db.read_inline(_places, [piece.lines[0].found for piece in pieces])
        return [self._excerpt(piece, known) for piece in pieces]

    async def revisit(self, audience: Audience, ref: StoredRef) -> Revisited:
        found, has_changed = await self.db.read(stored, ref)
        if not (lines := await audience.permit(found)):
            return Revisited(None, has_changed)
        in_order = sorted(lines, key=attrgetter("time", "found.seq"))
        [excerpt] = await self.excerpts([Piece(in_order, in_order.index(lines[0]))])
        return Revisited(excerpt, has_changed)

    def _excerpt(self, piece: Piece, known: Mapping[str, Place]) -> Excerpt:
        lines, best = piece.lines, piece.best
        found, best_first = lines[best].found, [lines[best], *lines[:best], *lines[best + 1 :]]
        ref: StoredRef
        if found.is_chunk:
            source, link = found.title or "", found.link
            title, texts = digest(source), tuple(digest(line.found.text) for line in best_first)
            ref = ChunkRef(str(found.post_id), title, texts)
            if found.is_file:
                place, file = known[found.thread_id], found.details["file"]
                source, link = f"{source}, shared in {channel_label(known[place.channel])}", self.link(found)
                ref = FileRef(
                    found.thread_id, (lines[best].id,), place.parent, file=file, title=title, texts=texts
                )
        elif found.is_verified:
            label = channel_label(known[room_of(known[found.thread_id]).id])
            source, link = f"Answer verified by {found.author} in {label}", found.link
            ref = verified_ref(found)
        else:
            place = known[found.thread_id]
            source, link = channel_label(known[room_of(place).id]), self.link(found)
            ids = tuple(line.id for line in best_first)
            ref = PostRef(found.thread_id, ids, place.parent, live=found.seq == UNSTORED)
        return Excerpt(source, found.thread_id, link, lines, ref, best, piece.gaps, piece.repeats)

    def link(self, message: Message) -> str | None:
        thread_id, process = message.thread_id, self.process
        linker = process.adapter(thread_id) if process.reaches(thread_id) else platform_for(thread_id).posts
        return linker.link(thread_id, message.post) if linker and message.post else None


def unstored(message: history.NewMessage, place: Place) -> Message:
    """Give a message that comes straight from the platform the shape of a stored one, for the gate."""
    room = room_of(place).id
    return Message(**vars(message), seq=UNSTORED, thread_id=place.thread_id, room=room, hidden_at=None)


def verified_ref(answer: Message) -> VerifiedRef:
    return VerifiedRef(answer.home, answer.details["number"])


def channel_label(place: Place) -> str:
    if place.visibility is Visibility.DM or place.group_dm:
        return "this DM"
    return "this thread" if place.private_thread else f"#{place.name or 'channel'}"


def _places(conn: Connection, messages: Sequence[Message]) -> dict[str, Place]:
    """The messages' threads and channels. A thread that was only read from the platform has no row."""
    places = {
        one.thread_id: Place(
            one.thread_id, Visibility.UNKNOWN, parent=None if one.home == one.thread_id else one.home
        )
        for one in messages
    }
    places |= {one.id: one.place for one in threads.among(conn, places).values()}
    channels = {one.parent: Place(one.parent, Visibility.UNKNOWN) for one in places.values() if one.parent}
    return channels | places | {one.id: one.place for one in threads.among(conn, channels).values()}


def stored(conn: Connection, ref: StoredRef) -> tuple[list[Message], bool]:
    """Return the messages that a reference points to, in its order, and whether any is missing."""
    if isinstance(ref, VerifiedRef):
        found = verified.numbered(conn, ref.number)
        return found, not found
    if isinstance(ref, FileRef):
        chunks = shared_files.chunks_in(
            conn, [one.seq for one in archives.copies(conn, ref.channel, ref.ids)]
        )
        return _chunks([one for one in chunks if one.details["file"] == ref.file], ref)
    if isinstance(ref, PostRef):
        return _posts(conn, ref)
    return _chunks([one for one in history.known_as(conn, "", [ref.document]) if one.is_document], ref)


def _posts(conn: Connection, ref: PostRef) -> tuple[list[Message], bool]:
    known = history.known_as(conn, ref.thread_id, ref.ids)
    # The archive moves an opening message into its thread. An imported id is unique only in its own.
    moved = [one for one in known if one.room == ref.channel and one.kind != "imported"]
    there = [one for one in known if one.thread_id == ref.thread_id]
    by_id = {one.post_id or one.id: one for one in sorted([*moved, *there], key=attrgetter("in_archive"))}
    if ref.live and (posts := platform_for(ref.thread_id).posts):
        thread, first = threads.get(conn, ref.thread_id), ref.ids[0]
        place = thread.place if thread else Place(ref.thread_id, Visibility.UNKNOWN, parent=ref.parent)
        link_only = history.NewMessage(first, "archived", None, "", "", posts.time_of(first), first)
        by_id.setdefault(first, unstored(link_only, place))
    found = [by_id[one] for one in ref.ids if one in by_id]
    return found, len(found) < len(ref.ids) and not ref.live


def _chunks(known: list[Message], ref: ChunkRef | FileRef) -> tuple[list[Message], bool]:
    """Find the chunks that still read the same, or else the start of their section or of the document."""
    known.sort(key=attrgetter("seq"))
    section = [one for one in known if digest(one.title or "") == ref.title]
    by_text = {digest(one.text): one for one in [*known, *section]}
    same = [by_text[text] for text in ref.texts if text in by_text]
    return same or section[:1] or known[:1], len(same) < len(ref.texts)


def is_intact(conn: Connection, ref: PostRef | VerifiedRef) -> bool:
    """Whether none of a source's messages has been deleted or erased."""
    thread = threads.get(conn, ref.thread_id) if isinstance(ref, PostRef) else None
    return not (stored(conn, ref)[1] or (thread and thread.deleted_at))
