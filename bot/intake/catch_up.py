"""Finding what was addressed to the bot while it was not listening.

A new connection opens a gap in every known place. A place with a gap starts no job until the gap is read,
so missed messages are answered before newer ones, and other places do not wait. Where there is no archive
to sweep, a conversation's window is checked for edits and deletions too, before it is next used.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import structlog
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters.base import Deleted, Incoming, PlatformError, Refused, Sink, Unavailable
from adapters.ids import platform_of
from adapters.registry import platform_for
from bot.archive import planning
from bot.archive.checking import Checker
from bot.background import Signal, every, running
from bot.config.settings import Settings
from bot.intake.unknown_places import UnknownPlaces
from bot.jobs import MessageJob, TaskJob
from bot.queue.process import Process
from bot.storage import Connection, archives, inbox, threads
from bot.storage.database import Database

log = structlog.get_logger()

Admit = Callable[[Incoming, bool], Awaitable[None]]
"""Takes a message, and whether others before it may still be missing."""

QUIET_THREAD_DAYS = 30  # a native thread that is quiet for longer is read when someone next writes there
AT_ONCE, BATCH, TRIES = 3, 300, 9
RETRY_SECONDS = 60  # between reads of a gap that new messages no longer wait for
CHECK_SECONDS = 10  # that a message waits for its window's check; the next message tries again


class CatchUp:
    def __init__(
        self, db: Database, process: Process, settings: Callable[[], Settings], sink: Sink, admit: Admit
    ) -> None:
        self._db = db
        self._process = process
        self._settings = settings
        self._sink = sink
        self._admit = admit
        self._unknown = UnknownPlaces(db, process, settings, sink, admit)
        self.connected: defaultdict[str, Signal] = defaultdict(Signal)  # by platform
        self._reconnected: set[str] = set()
        self._opening = asyncio.Lock()
        self._reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._awaited: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def run(self, platform: str) -> None:
        """Catch up on the known places after each new connection, and beside that search the others."""

        async def search_unknown() -> None:
            await self.open_gaps()
            await self._unknown.search(platform)

        async with running(every(None, search_unknown, self.connected[platform])):
            await every(RETRY_SECONDS, partial(self._read_all, platform), self.connected[platform])

    def note_connection(self, where: str) -> None:
        """Note that the bot can listen again to a platform, or to one space or channel."""
        if not platform_for(where).local:
            self._reconnected.add(where)
            self.connected[platform_of(where)].send()

    async def open_gaps(self) -> None:
        """Record the gaps of new connections. A new message moves its place's mark, so this comes first."""
        if self._reconnected or self._opening.locked():
            async with self._opening:
                for where in list(self._reconnected):
                    await self._db.write(self._record_gaps, where)
                    self._reconnected.discard(where)

    def _record_gaps(self, conn: Connection, where: str) -> None:
        if where == platform_of(where):
            self._unknown.note_gap(conn, where)
        planning.open_gaps(conn, where)
        threads.open_gaps(conn, where, catch_up=self._settings().limits.catch_up_hours > 0)

    async def _read_all(self, platform: str) -> None:
        """Read every gap of a platform, the most recently used places first."""
        await self.open_gaps()
        since = time.time() - QUIET_THREAD_DAYS * 86_400
        while batch := await self._db.read(threads.with_gaps, platform, since, BATCH):
            places = iter(batch)
            await asyncio.gather(*(self._read_each(places) for _ in range(AT_ONCE)))
        for thread in await self._db.read(threads.with_skipped_gaps, platform):
            await self._read_skipped(thread)

    async def read(self, thread_id: str) -> None:
        """Catch up on a place where a message is waiting. A paced read of the same gap stops pausing."""
        awaited = self._awaited.setdefault(thread_id, asyncio.Event())
        awaited.set()
        await self._read(thread_id, awaited)
        await self._check_window(thread_id)

    async def _check_window(self, thread_id: str) -> None:
        thread = await self._db.read(threads.get, thread_id)
        if not (thread and thread.unchecked and await self._db.read(_is_about_to_be_used, thread_id)):
            return
        try:
            if not await self._db.read(_is_swept, thread):
                async with asyncio.timeout(CHECK_SECONDS):
                    await self._checker(thread).check_window(thread)
        except (PlatformError, TimeoutError) as error:
            log.warning("window_unchecked", thread=thread_id, cause=str(error) or "It took too long.")
            if not isinstance(error, Refused):
                return
        await self._db.write(threads.note_checked, thread)

    def _checker(self, thread: threads.Thread) -> Checker:
        return Checker(self._db, self._process.adapter(thread.id), self._sink.receive, paced=False)

    async def _read(self, thread_id: str, awaited: asyncio.Event) -> None:
        async with self._reading.setdefault(thread_id, asyncio.Lock()):
            thread = await self._db.read(threads.get, thread_id)
            if thread is None or thread.gap_id is None:
                return
            retrying = AsyncRetrying(
                retry=retry_if_exception_type(Unavailable),
                wait=wait_exponential(0.5, max=60),
                stop=stop_after_attempt(TRIES),  # new messages must not wait for ever
                reraise=True,
            )
            try:
                await retrying(self._admit_missed, thread, thread.gap_id, awaited)
            except PlatformError as error:
                log.warning("catch_up_failed", thread=thread_id, cause=str(error))
                if isinstance(error, Unavailable):
                    await self._db.write(threads.skip_gap, thread)
            await self._db.write(threads.close_gap, thread)

    async def _read_skipped(self, thread: threads.Thread) -> None:
        """Read a gap that was skipped. Its messages are answered after newer ones, rather than never."""
        with suppress(Unavailable):
            with suppress(Refused):
                await self._admit_missed(thread, str(thread.skipped_gap_id), asyncio.Event())
            await self._db.write(threads.update, thread.id, skipped_gap_id=None)

    async def _read_each(self, places: Iterator[str]) -> None:
        for thread_id in places:
            await self._read(thread_id, self._awaited.setdefault(thread_id, asyncio.Event()))

    async def _admit_missed(self, thread: threads.Thread, after: str, awaited: asyncio.Event) -> None:
        oldest = max(time.time() - self._settings().limits.catch_up_hours * 3600, thread.forgotten_at)
        adapter = self._process.adapter(thread.id)
        try:
            async for message in adapter.missed(thread.place, after, oldest, self._sink, awaited):
                # Reading a channel can turn up a reply in one of its threads, but not all before it there.
                await self._admit(message, message.place.thread_id != thread.id and not message.address.home)
        except Deleted:
            await self._checker(thread).note_deleted(thread)


def _is_about_to_be_used(conn: Connection, lane: str) -> bool:
    return any(isinstance(entry.job, MessageJob | TaskJob) for entry in inbox.in_lane(conn, lane))


def _is_swept(conn: Connection, thread: threads.Thread) -> bool:
    archive = archives.get(conn, thread.place.channel)
    return bool(archive and archive.active and not thread.private_thread)
