"""Archiving messages as they are posted.

They are stored in batches, a moment after they arrive. Those that a crash loses are in the gap that is read
after it.
"""

import asyncio
from collections.abc import Callable, Sequence

import structlog

from adapters.base import Incoming, Posted, Said
from bot.archive import keeping, planning, switch
from bot.config.settings import Settings
from bot.queue.process import Process
from bot.queue.wakeups import Wakeups
from bot.storage import Connection, history
from bot.storage.database import Database, is_outage

log = structlog.get_logger()


class Capture:
    def __init__(
        self, db: Database, process: Process, wakeups: Wakeups, settings: Callable[[], Settings]
    ) -> None:
        self._db = db
        self._process = process
        self._wakeups = wakeups
        self._settings = settings
        self._waiting: list[Posted] = []
        self._flushing = asyncio.Lock()

    async def add(self, posted: Posted) -> None:
        if len(self._waiting) >= history.BATCH:
            await self.flush()
        self._waiting.append(posted)

    async def flush(self) -> None:
        """Return once all that was added before is stored. While the database is down, it goes on waiting."""
        async with self._flushing:
            if batch := list(self._waiting):
                try:
                    self._wakeups.wake(await self._db.write(self._store_and_recheck, batch))
                except Exception as error:
                    if is_outage(error):
                        raise
                    # The batch is dropped, or it would block every later one.
                    log.error("archiving_failed", messages=len(batch), exc_info=error)
                del self._waiting[: len(batch)]

    def _store_and_recheck(self, conn: Connection, batch: Sequence[Posted]) -> list[str]:
        lanes = self.store(conn, batch)
        planning.recheck_late(conn, batch)
        return lanes

    def store(self, conn: Connection, batch: Sequence[Posted]) -> list[str]:
        """Return the lanes that have new work."""
        settings, lanes = self._settings(), []
        places = sorted({one.place for one in batch}, key=lambda place: place.channel)
        archived = [place for place in places if switch.is_on(conn, settings, place)]
        for place in archived:
            archive = switch.activate(conn, settings, place)
            lanes += switch.announce(
                conn, archive, place.thread_id, self._process.needed_for_reply(place.channel)
            )
        keeping.keep(conn, settings, [one for one in batch if one.place in archived])
        return lanes


def as_posted(message: Incoming) -> Posted:
    said = Said(message.id, message.author, message.text, message.time, attachments=message.attachments)
    return Posted(message.place, said, to_bot=True)
