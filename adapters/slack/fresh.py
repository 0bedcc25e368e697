"""A cache for look-ups that decide who may read what."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

import structlog
from cachetools import LRUCache

from adapters.base import PlatformError, Unavailable
from adapters.slack.api import Api
from adapters.slack.cache import CACHE_SIZE

log = structlog.get_logger()

V = TypeVar("V")

FRESH_SECONDS = 60
_RETRY_SECONDS = 5


class Fresh(Generic[V]):
    """Unlike `Cache`, it never falls back on an old value. Concurrent callers share one request."""

    def __init__(self, api: Api, load: Callable[[str], Awaitable[V]]) -> None:
        self._api = api
        self._load = load
        self._entries: LRUCache[str, tuple[float, asyncio.Task[V | None]]] = LRUCache(CACHE_SIZE)

    async def get(self, key: str) -> V:
        """Raise `Unavailable` if the look-up fails. It goes on if the caller gives up, to serve the next."""
        if not self._is_current(key):
            self._entries[key] = (time.monotonic(), self._api.spawn(self._try(key)))
        if (value := await asyncio.shield(self._entries[key][1])) is None:
            raise Unavailable("Slack did not say who can read a channel.")
        return value

    def read_inline(self, key: str) -> V | None:
        """What the last look-up found, however old."""
        entry = self._entries.get(key)
        return entry[1].result() if entry and entry[1].done() else None

    def expire(self, key: str) -> None:
        self._entries.pop(key, None)

    def _is_current(self, key: str) -> bool:
        if key not in self._entries:
            return False
        asked, task = self._entries[key]
        failed = task.done() and task.result() is None
        return time.monotonic() - asked < (_RETRY_SECONDS if failed else FRESH_SECONDS)

    async def _try(self, key: str) -> V | None:
        try:
            async with asyncio.timeout(FRESH_SECONDS):
                return await self._load(key)
        except (PlatformError, TimeoutError) as error:
            log.info("lookup_failed", platform="slack", error=str(error) or "timed out")
            return None
