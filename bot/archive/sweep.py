"""The sweep, which keeps each archive true by reading its channel again, newest first.

A row of `sweeps` is a stretch of one channel or thread. It is read from its newest end, and shrinks with
every batch that is stored, so a kill loses one batch at most. A channel's row then adds one for each thread.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import structlog

from adapters.base import Adapter, Deleted, Place, PlatformError, Posted, Refused
from bot.archive import keeping
from bot.archive.checking import Checker
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.keep import DAY, retention_limit
from bot.storage import Connection, archives, history, meta, sweeps, threads
from bot.storage.database import Database
from bot.storage.sweeps import Stretch

log = structlog.get_logger()

EVERY = 7 * DAY
BATCH = 100
ONE_TURN = 1000  # messages of one place, before another gets its turn
LONGEST_PAUSE = 300
MOST_REFUSALS = 6  # of a thread, which is then left to the next sweep; a channel is tried for ever


@dataclass(frozen=True)
class Sweeper:
    """Reads the stretches that are due. A platform has two, so that new ones do not wait for a rereading."""

    db: Database
    adapter: Adapter
    process: str
    settings: Callable[[], Settings]
    checker: Checker

    async def read_all(self) -> None:
        """Read stretches until none is due, or another process has the work."""
        while stretch := await self._next():
            work = f"sweep:{self.adapter.platform}:{self.checker.slow}"
            if self.db.shared and not await self.db.write(meta.take_lease, work, self.process):
                return
            try:
                await self._read_stretch(stretch)
            except PlatformError as error:
                if not stretch.failures:
                    log.warning("backfill_failed", thread=stretch.thread_id, cause=str(error))
                await self.db.write(_put_off, stretch, error)

    async def _next(self) -> Stretch | None:
        platform = self.adapter.platform
        if self.checker.slow:
            return await self.db.read(sweeps.next_due, platform, ["again"], time.time())
        for channel in await self.db.read(sweeps.channels_due, platform, time.time()):
            await self.db.bulk(_begin, self.settings(), channel)
        return await self.db.read(sweeps.next_due, platform, ["gap", "first"], time.time())

    async def _read_stretch(self, stretch: Stretch) -> None:
        thread = await self.db.read(threads.get, stretch.thread_id)
        if thread is None or thread.deleted_at or thread.left_at:
            await self.db.write(
                _finish, stretch, "It was out of my reach." if thread and thread.left_at else None
            )
            return
        try:
            read = self._read_messages if stretch.until > stretch.since else self._list_threads
            await read(stretch, thread.place)
        except Deleted:
            await self.checker.note_deleted(thread)
            await self.db.write(_finish, stretch)

    async def _read_messages(self, stretch: Stretch, place: Place) -> None:
        # The copies are taken first, so that what arrives live during the read is not held against it.
        copies = await self.db.read(
            archives.in_thread, place.thread_id, stretch.since, stretch.until, ONE_TURN
        )
        since = copies[-1].time if len(copies) == ONE_TURN else stretch.since
        unchecked = {copy.post_id or "": copy for copy in copies}
        batch: list[Posted] = []
        read = 0
        async for posted in self.adapter.history(
            place, since, stretch.until, paced=True, slow=self.checker.slow
        ):
            # A batch ends only between two times, since a time is what the next one starts from.
            if len(batch) >= BATCH and (reached := batch[-1].said.time) > posted.said.time + 0.001:
                read += len(batch)
                if not await self._store(stretch, place, batch, reached, unchecked) or read >= ONE_TURN:
                    return
                batch = []
            batch.append(posted)
        await self._store(stretch, place, batch, since, unchecked)

    async def _store(
        self,
        stretch: Stretch,
        place: Place,
        batch: Sequence[Posted],
        reached: float,
        unchecked: dict[str, history.Message],
    ) -> bool:
        """Store what the platform showed from `reached` on. Return False if the sweep was cancelled."""
        shown = {posted.said.id for posted in batch}
        due = [post for post, copy in unchecked.items() if post in shown or copy.time >= reached]
        await self.checker.compare(place, [unchecked.pop(post) for post in due], batch)
        settings = self.settings()
        if settings.access.deny.roles:
            batch = [await with_roles(self.adapter, posted) for posted in batch]
        return await self.db.bulk(self._keep, settings, stretch, batch, reached)

    def _keep(
        self, conn: Connection, settings: Settings, stretch: Stretch, batch: Sequence[Posted], reached: float
    ) -> bool:
        archives.lock(conn, stretch.channel)
        if not sweeps.update(conn, stretch, until=reached, failures=0, problem=None):
            return False
        if reached <= stretch.since and stretch.thread_id != stretch.channel:
            _finish(conn, stretch)
        if archive := archives.get(conn, stretch.channel):
            # Before `archive.since`, an import's messages are checked, and none is added.
            recent = (posted for posted in batch if posted.said.time >= archive.since)
            wanted = [one for one in recent if access.is_archived(one.place, settings, archive.choice)]
            keeping.keep(conn, settings, wanted)
        return True

    async def _list_threads(self, stretch: Stretch, channel: Place) -> None:
        listing = self.adapter.threads(
            channel, stretch.since, paced=True, slow=self.checker.slow, any_age=stretch.kind != "gap"
        )
        settings, choice = self.settings(), await self.db.read(archives.choice, stretch.channel)
        found = {one.thread_id: one async for one in listing if access.is_archived(one, settings, choice)}
        # One that was deleted, or lost its last replies, is no longer listed.
        known = await self.db.read(archives.threads_active_since, stretch.channel, stretch.since)
        ids = list(dict.fromkeys([*found, *known]))
        for start in range(0, len(ids), BATCH):
            await self.db.bulk(
                _add_threads, stretch, {one: found.get(one) for one in ids[start : start + BATCH]}
            )
        await self.db.write(_finish, stretch)


async def with_roles(adapter: Adapter, posted: Posted) -> Posted:
    """Add its author's roles to an old message, which comes without them, since a role may be denied."""
    said = posted.said
    if said.own or not posted.place.space:
        return posted
    roles = await adapter.roles(said.author.key, posted.place.space)
    return replace(posted, said=replace(said, author=replace(said.author, roles=roles)))


def _begin(conn: Connection, settings: Settings, channel: str) -> None:
    archives.lock(conn, channel)
    archive, now = archives.get(conn, channel), time.time()
    if archive and archive.active and not sweeps.any_left(conn, channel, ["first", "again"]):
        oldest = (archives.size(conn, channel).oldest or now) if archive.since else 0
        since = max(min(archive.since, oldest), retention_limit(settings))
        kind: sweeps.Kind = "again" if archives.sweep_state(conn, channel).swept_at else "first"
        # Up to tomorrow, in case this machine's clock is behind the platform's.
        sweeps.add(conn, channel, [channel], since, now + DAY, kind)
        archives.update(conn, channel, sweep_due=now + EVERY, sweep_problem=None)


def _add_threads(conn: Connection, stretch: Stretch, places: dict[str, Place | None]) -> None:
    """Add a stretch for each thread. `places` maps its id to its place, if the platform listed it."""
    archives.lock(conn, stretch.channel)
    if sweeps.update(conn, stretch, failures=0, problem=None):
        for place in filter(None, places.values()):
            threads.note_place(conn, keeping.unnamed(place))
        sweeps.add(conn, stretch.channel, places, stretch.since, time.time() + DAY, stretch.kind)


def _finish(conn: Connection, stretch: Stretch, problem: str | None = None) -> None:
    """End a stretch. With a `problem`, it is left unread, and its sweep does not count as finished."""
    channel = stretch.channel
    archives.lock(conn, channel)
    if not sweeps.remove(conn, stretch) or stretch.kind == "gap":
        return
    if problem:
        archives.update(conn, channel, sweep_problem=problem)
    elif not (sweeps.any_left(conn, channel, [stretch.kind]) or archives.sweep_state(conn, channel).problem):
        archives.update(conn, channel, swept_at=time.time())


def _put_off(conn: Connection, stretch: Stretch, error: PlatformError) -> None:
    failures = stretch.failures + 1
    if isinstance(error, Refused) and stretch.thread_id != stretch.channel and failures >= MOST_REFUSALS:
        _finish(conn, stretch, str(error))
    else:
        later = time.time() + min(2 ** min(failures - 1, 20), LONGEST_PAUSE)
        sweeps.update(conn, stretch, failures=failures, not_before=later, problem=str(error))
