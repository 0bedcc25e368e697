"""A span of a channel or thread, for the model to read. Nothing is stored."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter

from langchain_core.tools import ToolException

from adapters.base import Adapter, Place, PlatformError, Posted, Refused
from adapters.registry import platform_for
from agent.memory.recall import Transcript
from agent.prompt import tokens
from agent.prompt.lines import Permitted
from bot.archive import keeping
from bot.privacy.audience import InPlace
from bot.privacy.keep import DAY, ForArchive, keepable
from bot.rooms import room_of
from bot.search.discussions import PAUSE
from bot.search.scope import named
from bot.search.sources import Piece, Sources, channel_label, unstored
from bot.storage import archives, threads
from bot.storage.database import Database
from bot.storage.history import Message

LABEL_TOKENS = 8  # the time before each line, and its share of a heading
SHORTEST_LINE = LABEL_TOKENS + 5
MOST_THREADS = 20  # of a channel that is read from the platform
PAGE, LARGEST_PAGE = 100, 1000
AROUND_A_LINK = (-600, 2 * 3600)  # seconds

Lines = list[Permitted[Message]]


@dataclass(frozen=True)
class Span:
    room: str
    thread_id: str | None  # None: the whole room
    since: float
    until: float


@dataclass(frozen=True)
class ChannelReader:
    """Reads a channel for one question: this place from the platform, and any other from its archive."""

    db: Database
    adapter: Adapter
    sources: Sources
    audience: InPlace
    now: float  # by the platform's clock

    async def read(self, where: str, since: float | None, until: float | None) -> Transcript | None:
        """The transcript of a span. None both for what may not be read and for what does not exist."""
        here, own = self.audience.place, self.audience.rooms
        try:
            if link := self.adapter.linked(where):
                return await self._read_linked(*link, since, until)
            known = await self.db.read(self.audience.candidates)
            rooms = sorted(named(self.audience, known, where), key=lambda room: room not in own)
            for room in rooms if where else own[:1]:
                only = here.thread_id if here.parent and not where else None
                if found := await self._read(Span(room, only, since or 0, until or self.now + DAY)):
                    return found
        except PlatformError as error:
            raise ToolException(f"I could not read it. {error}") from None
        return None

    async def _read_linked(
        self, thread_id: str, post_id: str | None, since: float | None, until: float | None
    ) -> Transcript | None:
        """A link to a message stands for its thread, or else for the talk around it."""
        if (room := await self._room_of(thread_id)) is None or await self.audience.room_refusal(room):
            return None
        whole = Span(room, None if thread_id == room else thread_id, since or 0, until or self.now + DAY)
        posts = platform_for(room).posts
        if whole.thread_id or not (post_id and posts):
            return await self._read(whole)
        # A link's ids are anyone's to choose, and on Discord the last may name any channel or DM.
        if await self._room_of(under := posts.thread_under(room, post_id)) == room:
            with suppress(Refused):  # Slack gives an id to a thread that does not exist
                thread = await self._read(replace(whole, thread_id=under))
                if thread and sum(len(one.lines) for one in thread.excerpts) > 1:
                    return thread
        sent = posts.time_of(post_id)
        if not await self._holds(room, post_id, sent):
            return None
        before, after = (sent + seconds for seconds in AROUND_A_LINK)
        return await self._read(Span(room, None, since or before, until or after))

    async def _holds(self, room: str, post_id: str, sent: float) -> bool:
        if await self.db.read(archives.copies, room, [post_id]):
            return True
        around = self.adapter.history(await self.adapter.place(room), sent - 1, sent + 1, paced=False)
        return post_id in [posted.said.id async for posted in around]

    async def _room_of(self, thread_id: str) -> str | None:
        if thread_id == self.audience.place.thread_id:
            return self.audience.rooms[0]
        if thread := await self.db.read(threads.get, thread_id):
            return None if thread.deleted_at else room_of(thread.place).id
        try:
            return room_of(await self.adapter.place(thread_id)).id
        except PlatformError:  # its words could tell that a hidden place exists
            return None

    async def _read(self, span: Span) -> Transcript | None:
        if await self.audience.room_refusal(span.room):
            return None
        if (room := await self._room_of(span.room)) and room != span.room:
            span = replace(span, room=room, thread_id=span.room)  # an import turned out to be a thread
        if span.room in self.audience.rooms and not platform_for(span.room).local:
            lines, threads_left_out = await self._from_platform(span)
        else:
            lines, threads_left_out = await self._from_archive(span), False
        channel = await self.db.read(threads.get, span.room)
        name = channel_label(channel.place) if channel else "this channel"
        kept, cut_at = self._newest(lines)
        excerpts = await self.sources.excerpts([Piece(discussion) for discussion in discussions_of(kept)])
        is_part = span.thread_id not in (None, span.room)
        return Transcript(f"a thread of {name}" if is_part else name, excerpts, cut_at, threads_left_out)

    async def _from_archive(self, span: Span) -> Lines:
        most = self.audience.settings.memory.read_tokens // SHORTEST_LINE + 1
        lines = Lines()
        async for line in archived_lines(self.db, self.audience, span, most):
            lines.append(line)
            if len(lines) == most:
                break
        return lines

    async def _from_platform(self, span: Span) -> tuple[Lines, bool]:
        """A span as the platform shows it, and whether the channel had more threads than were read."""
        place = await self.adapter.place(span.thread_id or span.room)
        lines = await self._history(place, span.since, span.until)
        if place.parent or span.thread_id:
            return lines, False
        since, count = self._newest(lines)[1] or span.since, 0
        async for thread in self.adapter.threads(place, since, paced=False):
            if (count := count + 1) > MOST_THREADS:
                break
            lines += await self._history(thread, since, span.until)
        # An opening message comes twice, and counts as its thread's.
        return list({line.id: line for line in lines}.values()), count > MOST_THREADS

    async def _history(self, place: Place, since: float, until: float) -> Lines:
        """Read a little more history than fits the budget, without what an archive would leave out."""
        lines = Lines()
        async for page in _pages(self.adapter.history(place, since, until, paced=False)):
            kept = await self.db.read(keepable, self.audience.settings, page, ForArchive())
            lines += await self.audience.permit(
                [
                    unstored(keeping.message_of(one), one.place)
                    for one in kept
                    if one.said.text or one.said.attachments
                ]
            )
            if self._newest(lines)[1] is not None:
                break
        return lines

    def _newest(self, lines: Lines) -> tuple[Lines, float | None]:
        """The newest lines that fit the budget, in order, and the time before which the rest is left out."""
        room = budget = self.audience.settings.memory.read_tokens
        kept = Lines()
        for line in sorted(lines, key=attrgetter("time"), reverse=True):
            shown = replace(line, text=tokens.clip(line.text, budget // 4))
            if (room := room - tokens.count(shown.spoken()) - LABEL_TOKENS) < 0:
                return kept[::-1], kept[-1].time if kept else line.time
            kept.append(shown)
        return kept[::-1], None


async def archived_lines(
    db: Database, audience: InPlace, span: Span, size: int
) -> AsyncIterator[Permitted[Message]]:
    """What the audience may have of an archive, the newest first. `size` is that of the first page."""
    where, last = (span.room, span.thread_id, span.since, span.until), None
    while page := await db.read(archives.newest, *where, size, last):
        for line in await audience.permit(page):
            yield line
        size, last = min(size * 2, LARGEST_PAGE), page[-1]


async def _pages(messages: AsyncIterator[Posted]) -> AsyncIterator[Sequence[Posted]]:
    page = []
    async for posted in messages:
        page.append(posted)
        if len(page) == PAGE:
            yield page
            page = []
    yield page


def discussions_of(lines: Lines) -> list[Lines]:
    """Each thread, and each sitting of the channel, in the order in which they began."""
    discussions: list[Lines] = []
    latest: dict[str, Lines] = {}
    for line in lines:
        thread_id, is_in_channel = line.found.thread_id, line.found.thread_id == line.found.room
        if thread_id not in latest or (is_in_channel and line.time > latest[thread_id][-1].time + PAUSE):
            discussions.append([])
            latest[thread_id] = discussions[-1]
        latest[thread_id].append(line)
    return discussions
