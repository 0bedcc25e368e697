"""Finding, importing into and forgetting a thread."""

import time
from collections.abc import Sequence

from adapters.text import storable
from bot.background import poll_while
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.jobs import WipeJob
from bot.search.indexer import adopt_settings
from bot.storage import Connection, history, inbox, removals, threads
from bot.storage.database import Database
from bot.threads import purging, transcripts


def known(conn: Connection, thread_id: str) -> threads.Thread:
    if (thread := threads.get(conn, storable(thread_id))) is None:
        raise SetupError(
            f"There is no thread {thread_id!r}: `threadkeep threads list` shows those there are."
        )
    return thread


async def import_messages(
    db: Database, settings: Settings, thread_id: str, messages: Sequence[history.NewMessage]
) -> int:
    """Add messages to a thread's history, and return how many were new."""
    await db.write(adopt_settings, settings)
    added = 0
    for start in range(0, len(messages) or 1, history.BATCH):
        added += await db.bulk(
            transcripts.store, settings, thread_id, messages[start : start + history.BATCH]
        )
    return added


async def forget(db: Database, thread_id: str) -> None:
    """Erase a thread, and wait until this process or a running bot has finished that."""
    thread = await db.read(known, thread_id)
    job = WipeJob(max(time.time(), thread.heard_at))  # the host's clock may be behind the platform's
    await db.write(inbox.add, thread.id, job)
    db.wakeups.wake([thread.id])  # ahead of other background work, since the operator is waiting
    await poll_while(lambda: db.read(inbox.has_job, job))
    await poll_while(lambda: db.read(_is_being_purged, thread.id))
    db.wakeups.wake([purging.SCRUB_LANE])
    await poll_while(lambda: db.read(inbox.in_lane, purging.SCRUB_LANE))


def _is_being_purged(conn: Connection, thread_id: str) -> bool:
    return thread_id in removals.pending_threads(conn) or bool(
        inbox.in_lane(conn, purging.purge_lane(thread_id))
    )
