"""What a gap hides beyond the known places: a first message in a new one, and the bot's removal."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import structlog

from adapters.base import Adapter, Incoming, PlatformError, Presence, Refused, Sink
from bot.archive import planning
from bot.background import RetryIn
from bot.config import access
from bot.config.settings import Settings
from bot.queue.process import Process
from bot.storage import Connection, meta, threads
from bot.storage.database import Database

log = structlog.get_logger()

RETRY_SECONDS = 10


@dataclass(frozen=True)
class _Search:
    since: float
    known: set[str]  # the places that have gaps of their own


class UnknownPlaces:
    """Looks for messages to the bot in the places where it had never been addressed. It stores no others."""

    def __init__(
        self,
        db: Database,
        process: Process,
        settings: Callable[[], Settings],
        sink: Sink,
        admit: Callable[[Incoming, bool], Awaitable[None]],
    ) -> None:
        self._db = db
        self._process = process
        self._settings = settings
        self._sink = sink
        self._admit = admit
        self._searches: dict[str, _Search] = {}  # by platform

    def note_gap(self, conn: Connection, platform: str) -> None:
        """Store a gap's start, so that a restart before the search ends does not shorten it."""
        if since := meta.get(conn, f"unsearched:{platform}") or planning.listened_at(conn, platform):
            meta.put(conn, f"unsearched:{platform}", str(since))
            known, earlier = threads.heard_in(conn, platform), self._searches.get(platform)
            self._searches[platform] = _Search(float(since), known & earlier.known if earlier else known)

    async def search(self, platform: str) -> None:
        if (search := self._searches.get(platform)) is None:
            return
        try:
            await self._search(self._process.adapter(platform), search)
        except PlatformError as error:
            log.warning("catch_up_failed", platform=platform, cause=str(error))
            if not isinstance(error, Refused):
                raise RetryIn(RETRY_SECONDS) from None
        await self._db.write(self._finish, platform, search)

    async def _search(self, adapter: Adapter, search: _Search) -> None:
        for space in await self._db.read(threads.spaces_served, adapter.platform):
            if await adapter.has_left(space):
                await self._sink.receive(Presence(space, present=False))
        settings = self._settings()
        if not (hours := settings.limits.catch_up_hours):
            return
        since = max(search.since, time.time() - hours * 3600)
        for place in await adapter.active_places(since):
            if not (place.thread_id in search.known or access.is_denied_place(place, settings)):
                with suppress(Refused):
                    async for message in adapter.missed(place, "0", since, self._sink, asyncio.Event()):
                        await self._admit(message, False)

    def _finish(self, conn: Connection, platform: str, search: _Search) -> None:
        """Close the gap, unless another has opened meanwhile."""
        if self._searches.get(platform) is search:
            meta.put(conn, f"unsearched:{platform}", "")
            del self._searches[platform]
