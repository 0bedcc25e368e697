"""Archiving messages as they are posted.

They are stored in batches, a moment after they arrive. Those that a crash loses are in the gap that is read
after it.
"""

import asyncio
from collections.abc import Callable, Sequence

import structlog

from adapters.base import Incoming, Posted, Said
from bot.archive import keeping, planning, switch
from bot.background import Signal, every
from bot.config.settings import Settings
from bot.queue.process import Process
from bot.storage import Connection, history
from bot.storage.database import Database, is_outage

log = structlog.get_logger()

BATCH_SECONDS = 0.1


class Capture:
    def __init__(self, db: Database, process: Process, settings: Callable[[], Settings]) -> None:
        self._db = db
        self._process = process
        self._settings = settings
        self._waiting: list[Posted] = []
        self._flushing = asyncio.Lock()
        self._added = Signal()

    async def run(self) -> None:
        """Store messages as they arrive, with a rest after each batch in which the next one gathers."""

        async def store_batch() -> None:
            await self.flush()
            await asyncio.sleep(BATCH_SECONDS)

        await every(None, store_batch, self._added)

    async def add(self, posted: Posted) -> None:
        if len(self._waiting) >= history.BATCH:
            await self.flush()
        self._waiting.append(posted)
        self._added.send()

    async def flush(self) -> None:
        """Return once all that was added before is stored. While the database is down, it goes on waiting."""
        async with self._flushing:
            if batch := list(self._waiting):
                try:
                    await self._db.write(self._store_and_recheck, batch)
                except Exception as error:
                    if is_outage(error):
                        raise
                    # The batch is dropped, or it would block every later one.
                    log.error("archiving_failed", messages=len(batch), exc_info=error)
                del self._waiting[: len(batch)]

    def _store_and_recheck(self, conn: Connection, batch: Sequence[Posted]) -> None:
        self.store(conn, batch)
        planning.recheck_late(conn, batch)

    def store(self, conn: Connection, batch: Sequence[Posted]) -> None:
        """Keep the messages that are in an archived place."""
        settings = self._settings()
        places = sorted({one.place for one in batch}, key=lambda place: place.channel)
        archived = [place for place in places if switch.is_on(conn, settings, place)]
        for place in archived:
            archive = switch.activate(conn, settings, place)
            switch.announce(conn, archive, place.thread_id, self._process.needed_for_reply(place.channel))
        keeping.keep(conn, settings, [one for one in batch if one.place in archived])


def as_posted(message: Incoming) -> Posted:
    said = Said(message.id, message.author, message.text, message.time, attachments=message.attachments)
    return Posted(message.place, said, to_bot=True)
