"""A stretch of a channel or thread, for the model to read. Nothing is stored."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from langchain_core.tools import ToolException

from adapters.base import Adapter, Place, PlatformError, Posted, Refused
from adapters.registry import platform_for
from agent.memory.recall import Transcript
from agent.prompt import tokens
from agent.prompt.lines import Line
from bot.archive import keeping
from bot.archive.keeping import DAY, IsCommand
from bot.archive.sweep import with_roles
from bot.config.settings import Settings
from bot.rooms import room_of
from bot.search.audience import Audience
from bot.search.finder import channel_label, named
from bot.storage import archives, history, moderation, people, threads
from bot.storage.database import Database
from bot.threads.lines import line_of

LABEL_TOKENS = 8  # the time and the thread before each line
SHORTEST_LINE = LABEL_TOKENS + 5
MOST_THREADS = 20  # of a channel that is read from the platform
PAGE = 100
AROUND_A_LINK = (-600, 2 * 3600)  # seconds

Found = list[tuple[Line, str]]
"""Each line with the id of its thread."""


@dataclass(frozen=True)
class Stretch:
    room: str
    thread_id: str | None  # None: the whole room
    since: float
    until: float


@dataclass(frozen=True)
class Reader:
    """For one question. This place is read from the platform, and any other from its archive."""

    db: Database
    adapter: Adapter
    settings: Settings
    audience: Audience
    asker: str
    now: float  # by the platform's clock
    is_command: IsCommand

    async def read(self, where: str, since: float | None, until: float | None) -> Transcript | None:
        """None both for what may not be read and for what does not exist."""
        await self.db.read(self.audience.widest)
        try:
            if link := self.adapter.linked(where):
                return await self._read_linked(*link, since, until)
            here = self.audience.here
            rooms = sorted(named(self.audience, where), key=lambda room: room not in self.audience.rooms)
            for room in rooms if where else [room_of(here).id]:
                only = here.thread_id if here.parent and not where else None
                if found := await self._read(Stretch(room, only, since or 0, until or self.now + DAY)):
                    return found
        except PlatformError as error:
            raise ToolException(f"I could not read it. {error}") from None
        return None

    async def _read_linked(
        self, thread_id: str, post_id: str | None, since: float | None, until: float | None
    ) -> Transcript | None:
        """A link to a message stands for its thread, or else for the talk around it."""
        if (room := await self._room_of(thread_id)) is None:
            return None
        whole = Stretch(room, None if thread_id == room else thread_id, since or 0, until or self.now + DAY)
        posts = platform_for(room).posts
        if whole.thread_id or not (post_id and posts):
            return await self._read(whole)
        # A link's ids are anyone's to choose, and on Discord the last may name any channel or DM.
        if await self._room_of(under := posts.thread_under(room, post_id)) == room:
            with suppress(Refused):  # Slack gives an id to a thread that does not exist
                thread = await self._read(replace(whole, thread_id=under))
                if thread and len(thread.lines) > 1:
                    return thread
        sent = posts.time_of(post_id)
        if not (await self.audience.allowed_room(room) and await self._holds(room, post_id, sent)):
            return None
        before, after = (sent + seconds for seconds in AROUND_A_LINK)
        return await self._read(Stretch(room, None, since or before, until or after))

    async def _holds(self, room: str, post_id: str, sent: float) -> bool:
        if await self.db.read(archives.copies, room, [post_id]):
            return True
        around = self.adapter.history(await self.adapter.place(room), sent - 1, sent + 1, paced=False)
        return post_id in [posted.said.id async for posted in around]

    async def _room_of(self, thread_id: str) -> str | None:
        if thread_id == self.audience.here.thread_id:
            return self.audience.rooms[0]
        if thread := await self.db.read(threads.get, thread_id):
            return room_of(thread.place).id
        try:
            return room_of(await self.adapter.place(thread_id)).id
        except PlatformError:  # its words could tell that a hidden place exists
            return None

    async def _read(self, stretch: Stretch) -> Transcript | None:
        if (room := await self.audience.allowed_room(stretch.room)) is None:
            return None
        stretch = replace(
            stretch, room=room, thread_id=stretch.thread_id if room == stretch.room else stretch.room
        )
        if room in self.audience.rooms and not platform_for(room).local:
            found, threads_left_out = await self._from_platform(stretch)
        else:
            found, threads_left_out = await self._from_archive(stretch), False
        channel = await self.db.read(threads.get, room)
        name = channel_label(channel.place) if channel else "this channel"
        is_part = stretch.thread_id not in (None, room)
        kept, cut_at = self._newest(found)
        labels = {} if is_part else _thread_labels(kept, room)
        lines = [(line, labels.get(thread, "")) for line, thread in kept]
        return Transcript(f"a thread of {name}" if is_part else name, lines, cut_at, threads_left_out)

    async def _from_archive(self, stretch: Stretch) -> Found:
        most = self.settings.memory.read_tokens // SHORTEST_LINE + 1
        found: list[history.Message] = []
        until, space = stretch.until, platform_for(stretch.room).place_from_id(stretch.room).space
        while len(found) < most and (
            page := await self.db.read(
                archives.newest, stretch.room, stretch.thread_id, stretch.since, until, most
            )
        ):
            speakers = {one.person for one in page if one.person}
            authors = await self.db.read(people.among, speakers)
            hidden = {key for key, person in authors.items() if person.memory_off and key != self.asker}
            hidden |= await self.db.read(moderation.blocked_among, space, speakers)
            hidden |= await self.audience.denied_among((one.person, one.room) for one in page)
            closed = self.audience.opted_out_among((one.thread_id, one.room) for one in page)
            found += [one for one in page if one.person not in hidden and one.thread_id not in closed]
            until = page[-1].time
        return [(line_of(one), one.thread_id) for one in found]

    async def _from_platform(self, stretch: Stretch) -> tuple[Found, bool]:
        """Also whether the channel had more threads than were read."""
        place = await self.adapter.place(stretch.thread_id or stretch.room)
        found = await self._history(place, stretch.since, stretch.until)
        if place.parent or stretch.thread_id:
            return found, False
        since, count = self._newest(found)[1] or stretch.since, 0
        async for thread in self.adapter.threads(place, since, paced=False):
            if (count := count + 1) > MOST_THREADS:
                break
            found += await self._history(thread, since, stretch.until)
        # An opening message comes twice, and counts as its thread's.
        return list({line.id: (line, thread) for line, thread in found}.values()), count > MOST_THREADS

    async def _history(self, place: Place, since: float, until: float) -> Found:
        """A little more than fits, if there is as much."""
        found: Found = []
        async for page in _pages(self.adapter.history(place, since, until, paced=False)):
            known = (
                [await with_roles(self.adapter, one) for one in page]
                if self.settings.access.deny.roles
                else page
            )
            for posted in await self.db.read(keeping.admissible, self.settings, known, self.is_command):
                message = keeping.message_of(posted)
                line = Line(message.id, message.person, message.author, message.text, message.time)
                found.append((line, place.thread_id))
            if self._newest(found)[1] is not None:
                break
        return found

    def _newest(self, found: Found) -> tuple[Found, float | None]:
        """Those that fit in the budget, in order, and the time before which the rest is left out."""
        room = budget = self.settings.memory.read_tokens
        kept: Found = []
        for line, thread in sorted(found, key=lambda pair: -pair[0].time):
            shown = replace(line, text=tokens.clip(line.text, budget // 4))
            if (room := room - tokens.count(shown.spoken()) - LABEL_TOKENS) < 0:
                return kept[::-1], kept[-1][0].time if kept else line.time
            kept.append((shown, thread))
        return kept[::-1], None


async def _pages(messages: AsyncIterator[Posted]) -> AsyncIterator[Sequence[Posted]]:
    page = []
    async for posted in messages:
        page.append(posted)
        if len(page) == PAGE:
            yield page
            page = []
    yield page


def _thread_labels(found: Found, channel: str) -> dict[str, str]:
    in_order = dict.fromkeys(thread for _, thread in found if thread != channel)
    return {thread: f"(thread {number}) " for number, thread in enumerate(in_order, 1)}
