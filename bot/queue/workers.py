"""Sharing lanes out among processes on PostgreSQL.

A procrastinate job says "drain this lane", and its lock is the lane. The inbox still holds the work, its
order and its lease, so a procrastinate job that is lost or runs twice does no harm.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import procrastinate
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Status

from bot.background import every, running
from bot.queue.dispatcher import Dispatcher
from bot.storage.postgres import setting_up
from bot.storage.wakeups import Wakeups

DRAIN = "drain"
SPARE_LANES = 20  # for commands, while turns wait for the model
IDLE_SWEEPS = 4  # a live worker also holds no lease while it reads a gap, or between two jobs


@asynccontextmanager
async def announcing(url: str, wakeups: Wakeups) -> AsyncIterator[procrastinate.App]:
    """Pass this process's wake-ups on to whichever worker is free."""
    app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=url, min_size=1, max_size=4))

    async def announce() -> None:
        lane = await wakeups.lanes.get()
        with suppress(AlreadyEnqueued):
            await app.configure_task(DRAIN, lock=lane, queueing_lock=lane).defer_async(lane=lane)

    async with app.open_async():
        async with setting_up(url):
            # Never migrated: pyproject.toml pins the release of procrastinate that this schema belongs to.
            if not await app.check_connection_async():
                await app.schema_manager.apply_schema_async()
        async with running(every(0, announce)):
            yield app


class Worker:
    def __init__(
        self, app: procrastinate.App, dispatcher: Dispatcher, wakeups: Wakeups, model_calls: int
    ) -> None:
        self._app = app
        self._dispatcher = dispatcher
        self._wakeups = wakeups
        self._concurrency = model_calls * 2 + SPARE_LANES
        self._was_ready: set[str] = set()
        self._idle_sweeps: dict[int | None, int] = {}  # by procrastinate job
        app.task(name=DRAIN)(self._drain)

    async def run(self) -> None:
        async with running(every(1, self._sweep)):
            await every(0.1, self._work)

    async def _drain(self, lane: str) -> None:
        await asyncio.shield(self._dispatcher.drain(lane))  # the dispatcher decides when to cancel

    async def _work(self) -> None:
        """Run procrastinate's worker, which returns when the database goes away."""
        await self._app.run_worker_async(
            concurrency=self._concurrency,
            fetch_job_polling_interval=0.25,
            delete_jobs="always",
            install_signal_handlers=False,
            shutdown_graceful_timeout=0,
        )

    async def _sweep(self) -> None:
        """Announce again the lanes that nobody takes, and free the locks that dead workers hold on them."""
        ready, jobs = set(await self._dispatcher.ready_lanes()), self._app.job_manager
        stuck, self._was_ready = ready & self._was_ready, ready
        idle = (
            [job for job in await jobs.list_jobs_async(status="doing") if job.lock in stuck] if stuck else []
        )
        self._idle_sweeps = {job.id: self._idle_sweeps.get(job.id, 0) + 1 for job in idle}
        for job in idle:
            if self._idle_sweeps[job.id] >= IDLE_SWEEPS:
                with suppress(ConnectorException):  # another worker's sweep was first
                    await jobs.finish_job(job, Status.FAILED, delete_job=True)
        if stuck:
            self._wakeups.wake(stuck - {job.lock for job in await jobs.list_jobs_async(status="todo")})
