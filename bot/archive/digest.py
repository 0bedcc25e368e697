"""A range of time in every archived channel that may be heard, for "what did I miss?". Nothing is stored."""

import asyncio
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from adapters.base import Adapter, Author, PlatformError, Visibility
from agent.memory.recall import Digest, Transcript
from agent.prompt import tokens
from agent.prompt.lines import Permitted
from bot.archive.reading import Lines, Span, archived_lines, discussions_of
from bot.privacy.audience import InPlace
from bot.privacy.keep import DAY
from bot.rooms import room_of
from bot.search.discussions import PAUSE
from bot.search.sources import Piece, Sources, channel_label
from bot.storage import archives, threads
from bot.storage.database import Database
from bot.storage.history import Message

DEFAULT_DAYS = 14
MOST_CHANNELS = 40  # each takes a look-up, of which Slack allows 50 a minute
LOOK_UPS_AT_ONCE = 8
LOOK_UP_SECONDS = 4  # less than an adapter waits, so that a rate limit is not taken for a refusal
MOST_MENTIONS = 1000
FIRST_PAGE = 50

# The tokens that a result takes besides messages and channels' names.
NOTES_TOKENS = 130
CUT_TOKENS = 8  # after a channel's name, the time of its cut
HEADING_TOKENS = 10
TIME_TOKENS = 5
SHORTEST_CLIP = 20


@dataclass
class Share:
    """The messages that are chosen for one part of a digest. They are offered newest first."""

    name: str
    lines: dict[int, Permitted[Message]] = field(default_factory=dict)  # by seq
    earliest: dict[str, float] = field(default_factory=dict)  # the time of the last one taken, by thread
    spent: int = 0
    cut_at: float | None = None


@dataclass
class Budget:
    """The tokens that are left for the messages of a digest."""

    left: int
    longest: int  # one message is clipped to this
    heading: int  # what each thread or sitting takes

    def take(self, share: Share, line: Permitted[Message], opening: Lines, *, sparing: int = 0) -> bool:
        """Add a message and its thread's opening to a share, or cut the share there if they do not fit."""
        thread_id, later = line.found.thread_id, share.earliest.get(line.found.thread_id)
        is_new = later is None or (thread_id == line.found.room and later > line.time + PAUSE)
        shown = {
            one.found.seq: replace(one, text=tokens.clip(one.text, self.longest)) for one in [*opening, line]
        }
        cost = self.heading * is_new + sum(
            TIME_TOKENS + tokens.count(one.spoken()) + len(one.text.splitlines()) // 2
            for one in shown.values()
        )
        if cost > self.left - sparing:
            share.cut_at = min(share.earliest.values(), default=line.time)
            return False
        share.lines |= shown
        share.earliest[thread_id] = line.time
        share.spent += cost
        self.left -= cost
        return True


@dataclass(frozen=True)
class DigestReader:
    """Reads all channels for one question. Whatever it names, counts or cuts at has passed the gate."""

    db: Database
    adapter: Adapter
    sources: Sources
    audience: InPlace
    now: float  # the question's time, by the platform's clock

    async def read(self, since: float | None, until: float | None) -> Digest:
        until = until or self.now + DAY
        since = since or min(until, self.now) - DEFAULT_DAYS * DAY
        handles = await self._handles()
        known = await self._candidates()
        active = await self.db.read(archives.busiest, known, since, until, handles)
        quiet = [room for room in known if room not in active]  # looked up only so that they can be named
        heard, unchecked = await self._heard(active + quiet[: max(0, MOST_CHANNELS - len(active))])
        shares = await self._shares(heard)
        busy = {room: share for room, share in shares.items() if room in active}

        names = [tokens.count(share.name) + 1 for share in shares.values()]
        left = self.audience.settings.memory.read_tokens - NOTES_TOKENS - sum(names) - CUT_TOKENS * len(busy)
        longest = max(SHORTEST_CLIP, left // max(4, 2 * len(busy)))
        budget = Budget(left, longest, HEADING_TOKENS + max(names, default=0))
        mentions = Share("Messages that mention the writer of the new message")
        for line in await self._mentions(list(busy), since, until, handles):
            if not budget.take(mentions, line, await self._opening(mentions, line), sparing=left // 2):
                break
        await self._share_out(budget, busy, since, until, mentions)

        channels = [
            await self._transcript(share) for share in sorted(shares.values(), key=attrgetter("name"))
        ]
        is_partial = not set(unchecked).isdisjoint(active)
        return Digest(since, await self._transcript(mentions, links_to_last=True), channels, is_partial)

    async def _candidates(self) -> list[str]:
        """The archives that are worth a look-up, open channels first. Outsiders hear no other channel."""
        here = self.audience.place
        known = await self.db.read(self.audience.candidates)
        if here.visibility is not Visibility.DM and await self.adapter.has_outsiders(here):
            return [room for room in known if room in self.audience.rooms]
        return sorted(known, key=lambda room: (known[room].visibility != Visibility.OPEN, known[room].name))

    async def _heard(self, rooms: Sequence[str]) -> tuple[list[str], list[str]]:
        """The first of the rooms that may be heard, and those that were passed over without a refusal.

        A refused room does not count toward the limit, so that it displaces none and leaves no sign.
        """
        settings, rest = self.audience.settings, list(rooms)
        # The channels' names must leave room for their talk.
        most = min(MOST_CHANNELS, settings.memory.read_tokens // (3 * CUT_TOKENS))
        heard, deadline = list[str](), time.monotonic() + settings.tools.timeout / 2
        while rest and len(heard) <= most and time.monotonic() < deadline:
            batch = rest[: min(LOOK_UPS_AT_ONCE, most + 1 - len(heard))]
            answers = dict(zip(batch, await asyncio.gather(*map(self._hears, batch)), strict=True))
            heard += (room for room in batch if answers[room])
            rest = [room for room in rest if answers.get(room) is None]
            if None in answers.values():
                break
        return heard[:most], heard[most:] + rest

    async def _hears(self, room: str) -> bool | None:
        """Whether the audience may hear a room. None if the platform does not say in time."""
        try:
            async with asyncio.timeout(LOOK_UP_SECONDS):
                return await self.audience.room_refusal(room) is None
        except (PlatformError, TimeoutError):
            return None

    async def _shares(self, rooms: Sequence[str]) -> dict[str, Share]:
        """Make an empty share for each room, except for an import that has turned out to be a thread."""
        known = await self.db.read(threads.among, rooms)
        places = {room: known[room].place for room in rooms if room in known}
        return {room: Share(channel_label(one)) for room, one in places.items() if room_of(one).id == room}

    async def _handles(self) -> set[str]:
        """How a mention of the asker reads in stored text: by a name that they had then, or by their id."""
        if not isinstance(asker := self.audience.asker, Author):
            return set()
        names = [asker.name, asker.key.rpartition(":")[2], *await self.db.read(archives.names_of, asker.key)]
        return {f"@{name}" for name in names if name}

    async def _mentions(self, rooms: Sequence[str], since: float, until: float, handles: set[str]) -> Lines:
        whole = re.compile(
            rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, handles))})(?![.-]?\w)", re.IGNORECASE
        )
        found = await self.db.read(archives.containing, rooms, since, until, handles, MOST_MENTIONS)
        return await self.audience.permit(
            [one for one in found if whole.search(one.text) and not self._is_askers(one)]
        )

    async def _share_out(
        self, budget: Budget, shares: dict[str, Share], since: float, until: float, mentions: Share
    ) -> None:
        """Fill the shares in turns, the smallest first, so that a busy channel gets only what is left."""
        unread = {
            room: archived_lines(self.db, self.audience, Span(room, None, since, until), FIRST_PAGE)
            for room in shares
        }
        while unread:
            room = min(unread, key=lambda room: shares[room].spent)
            share, line = shares[room], await anext(unread[room], None)
            if line and (line.found.seq in mentions.lines or line.found.seq in share.lines):
                continue
            if line and line.time == self.now and self._is_askers(line.found):  # the question itself
                continue
            if not (line and budget.take(share, line, await self._opening(share, line))):
                del unread[room]

    async def _opening(self, share: Share, line: Permitted[Message]) -> Lines:
        """The opening message of a reply's thread, however old, unless the share has that thread already."""
        if line.found.thread_id in (line.found.room, *share.earliest):
            return []
        return await self.audience.permit(await self.db.read(archives.opening, line.found.thread_id))

    async def _transcript(self, share: Share, *, links_to_last: bool = False) -> Transcript:
        discussions = discussions_of(sorted(share.lines.values(), key=attrgetter("time", "found.seq")))
        pieces = [Piece(one, len(one) - 1 if links_to_last else 0) for one in discussions]
        return Transcript(share.name, await self.sources.excerpts(pieces), share.cut_at)

    def _is_askers(self, message: Message) -> bool:
        return isinstance(self.audience.asker, Author) and message.person == self.audience.asker.key
