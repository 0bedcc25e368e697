"""Getting removed text out of the database: purging its rows, and then scrubbing the files."""

import asyncio

import structlog
from tenacity import AsyncRetrying, retry_if_result, wait_exponential

from bot.jobs import PurgeJob, ScrubJob
from bot.queue.attempt import Attempt
from bot.storage import Connection, inbox, removals
from bot.storage.database import Database

log = structlog.get_logger()

SCRUB_LANE = "scrub"
SCRUB_PATIENCE = 1.0  # seconds that a thread waits for a scrub, before it is left to a job
_TRIES_BEFORE_WARNING = 10


def purge_lane(thread_id: str) -> str:
    """The lane for a thread's purges, apart from its own, so that the conversation goes on meanwhile."""
    return f"purge:{thread_id}"


def request_purge(conn: Connection, thread_id: str) -> None:
    inbox.add_unless_waiting(conn, purge_lane(thread_id), PurgeJob(thread_id))


def request_scrub(conn: Connection) -> None:
    inbox.add_unless_waiting(conn, SCRUB_LANE, ScrubJob())


async def start_purge(db: Database, thread_id: str) -> None:
    """Carry out a small removal now, and leave a large one to a job."""
    if batch := await db.read(removals.next_batch, thread_id):
        await db.write(_apply_first_batch, thread_id, batch)


def _apply_first_batch(conn: Connection, thread_id: str, batch: removals.Batch) -> None:
    removals.apply(conn, batch)
    if thread_id in removals.pending_threads(conn):
        request_purge(conn, thread_id)


async def purge(db: Database, attempt: Attempt, job: PurgeJob) -> None:
    while batch := await db.read(removals.next_batch, job.thread_id):
        await db.bulk(removals.apply, batch)
    await attempt.finish(request_scrub)


async def scrub(db: Database) -> None:
    """Wait until all that was deleted before has left SQLite's write-ahead log."""
    retrying = AsyncRetrying(
        retry=retry_if_result(lambda emptied: not emptied),
        wait=wait_exponential(0.02, max=1),
        before_sleep=lambda state: _note_blocked(state.attempt_number),
    )
    await retrying(db.empty_log)


async def start_scrub(db: Database) -> None:
    """Scrub now if that is quick, and otherwise leave it to a job."""
    try:
        async with asyncio.timeout(SCRUB_PATIENCE):
            await scrub(db)
    except TimeoutError:
        await db.write(request_scrub)


def _note_blocked(tries: int) -> None:
    if tries == _TRIES_BEFORE_WARNING:
        log.warning("log_not_truncated", cause="another process keeps reading the database; waiting for it")
