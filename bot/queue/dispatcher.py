"""Runs the inbox: one job at a time in each lane, and lanes side by side."""

import asyncio
import contextvars
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Literal

import structlog

from adapters.ids import platform_of
from bot.background import RetryIn, every, running
from bot.config.settings import Settings
from bot.queue.attempt import Attempt
from bot.queue.process import Process
from bot.queue.runner import Runner
from bot.storage import Connection, inbox, threads
from bot.storage.database import Database
from bot.storage.engine import lock
from bot.storage.wakeups import Topic

log = structlog.get_logger()

POLL_SECONDS = 0.5  # for what other processes have added or cancelled, and for pauses that have ended
BACKGROUND_PAGE = 50
BACKGROUND_PATIENCE = 1.0  # seconds after which a background lane no longer holds up the next


class Dispatcher:
    def __init__(
        self,
        db: Database,
        process: Process,
        runner: Runner,
        settings: Callable[[], Settings],
        read_gap: Callable[[str], Awaitable[None]] | None = None,
    ) -> None:
        self._db = db
        self._process = process
        self._runner = runner
        self._settings = settings
        self._read_gap = read_gap
        self._lanes: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._running: dict[int, Attempt] = {}
        self._finished = 0  # jobs
        self._closing = False

    @asynccontextmanager
    async def running(self, grace: float) -> AsyncIterator[None]:
        """Run the dispatcher's loops. At the end, jobs get `grace` seconds."""
        async with running(
            every(inbox.LEASE_SECONDS / 5, self._renew_leases),
            every(POLL_SECONDS, self._notice_cancellations, self._db.wakeups.topics[Topic.CANCELLATION]),
            every(POLL_SECONDS, self._drain_background, self._db.wakeups.topics[Topic.BACKGROUND]),
        ):
            try:
                yield
            finally:
                await self._close(grace)

    async def take_every_lane(self) -> None:
        """Drain each lane that has work. On PostgreSQL, `workers` shares the lanes out instead."""
        async with running(every(POLL_SECONDS, self._sweep)):
            while True:
                self.drain(await self._db.wakeups.lanes.get())

    def drain(self, lane: str) -> asyncio.Task[None]:
        """Run a lane's jobs in this process."""
        self._woken.add(lane)
        if lane not in self._lanes:
            # A new context, so that the caller's fence and log fields are not inherited.
            self._lanes[lane] = asyncio.create_task(self._drain(lane), context=contextvars.Context())
        return self._lanes[lane]

    async def ready_lanes(self) -> list[str]:
        """Lanes that no wake-up announces: after a restart, a pause or another process's death."""
        return await self._db.read(inbox.ready_lanes, self._claimant())

    async def _sweep(self) -> None:
        for lane in await self.ready_lanes():
            self.drain(lane)

    async def _drain_background(self) -> None:
        """Run background lanes one after another, so that thousands cannot crowd out a conversation."""
        lanes = await self._db.read(inbox.ready_background_lanes, self._claimant(), BACKGROUND_PAGE)
        if not lanes:
            return
        finished = self._finished
        for lane in lanes:
            await asyncio.wait([self.drain(lane)], timeout=BACKGROUND_PATIENCE)
        if self._finished > finished:  # more may wait, also from what has just run
            raise RetryIn(0)

    async def _drain(self, lane: str) -> None:
        structlog.contextvars.bind_contextvars(thread=lane)
        found: inbox.Claim | Literal["gap"] | None = None
        try:
            while lane in self._woken and not self._closing:
                self._woken.discard(lane)
                found = await self._db.write_inline(self._claim, lane, just_read_gap=found == "gap")
                if found == "gap":
                    assert self._read_gap
                    await self._read_gap(lane)
                if found == "gap" or (found and await self._run(found)):
                    self._woken.add(lane)
        except Exception as error:  # the sweep comes back to this lane
            log.error("lane_failed", exc_info=error)
        finally:
            del self._lanes[lane]

    def _claim(
        self, conn: Connection, lane: str, *, just_read_gap: bool
    ) -> inbox.Claim | Literal["gap"] | None:
        """Claim a lane's next job, or return "gap" if missed messages must be read first, to keep the order.

        Only one read comes before each job: in a busy channel, new gaps may open faster than they are read.
        """
        lock(conn, lane)
        thread = threads.get(conn, lane)
        has_gap = thread and (thread.gap_id or thread.unchecked)
        if has_gap and not just_read_gap and platform_of(lane) in self._process.provides:
            return "gap"
        return inbox.claim(conn, lane, self._claimant())

    async def _run(self, claim: inbox.Claim) -> bool:
        """Run a claimed job, and return whether its lane can go on at once."""
        attempt = self._running[claim.id] = Attempt(self._db, self._process, claim, self._settings())
        try:
            await self._runner.run(attempt)
        finally:
            del self._running[claim.id]
        self._finished += attempt.finished
        return attempt.lane_has_more

    def _claimant(self) -> inbox.Claimant:
        return inbox.Claimant(self._process.name, self._runner.kinds, frozenset(self._process.provides))

    async def _renew_leases(self) -> None:
        if self._running or self._process.name.startswith(inbox.LOCAL_PROCESS):
            await self._db.write(inbox.renew, self._process.name, list(self._running))

    async def _notice_cancellations(self) -> None:
        if self._running:
            for job_id, reason in (await self._db.read(inbox.cancellations, self._process.name)).items():
                if attempt := self._running.get(job_id):
                    attempt.interrupt(reason)

    async def _close(self, grace: float) -> None:
        self._closing = True
        if tasks := list(self._lanes.values()):
            await asyncio.wait(tasks, timeout=grace)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
