"""Two caches for API look-ups. In both, concurrent callers share one request."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

import structlog
from cachetools import LRUCache

from adapters.base import PlatformError, Refused, Unavailable
from adapters.slack.api import Api

log = structlog.get_logger()

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

WAIT_SECONDS = 0.9  # an event needs at most three rounds of look-ups, and Slack allows it three seconds
CACHE_SIZE = 5000
_TTL_SECONDS = 300
_FRESH_SECONDS = 60
_RETRY_SECONDS = 5


@dataclass
class _Entry(Generic[V]):
    value: V | None = None
    loading: asyncio.Task[None] | None = None
    asked: float = 0
    expires: float = 0


class Cache(Generic[K, V]):
    """A cache with a short deadline, so that an event is acknowledged in time.

    A slow or failed request gives the last known value, or None.
    """

    def __init__(self, api: Api, load: Callable[[K], Awaitable[V]]) -> None:
        self._api = api
        self._load = load
        self._entries: LRUCache[K, _Entry[V]] = LRUCache(CACHE_SIZE)

    async def get(self, key: K, seconds: float = WAIT_SECONDS) -> V | None:
        entry, now = self._entries.get(key) or _Entry(), time.monotonic()
        if now >= entry.expires:
            entry.asked, entry.expires = now, now + _TTL_SECONDS
            entry.loading = self._api.spawn(self._fill(key, entry))
        self._entries[key] = entry
        if entry.loading and not entry.loading.done():
            await asyncio.wait([entry.loading], timeout=max(0, entry.asked + seconds - now))
        return entry.value

    def last_known(self, key: K) -> V | None:
        """The last known value, with no request."""
        return entry.value if (entry := self._entries.get(key)) else None

    def is_current(self, key: K) -> bool:
        """Whether `get` would make no new request."""
        return key in self._entries and time.monotonic() < self._entries[key].expires

    def expire(self, key: K) -> None:
        if entry := self._entries.get(key):
            self._entries[key] = _Entry(entry.value)

    async def _fill(self, key: K, entry: _Entry[V]) -> None:
        try:
            entry.value = await self._load(key)
        except PlatformError as error:
            log.info("lookup_failed", platform="slack", error=str(error))
            if isinstance(error, Refused):
                entry.value = None
            else:
                entry.expires = time.monotonic() + _RETRY_SECONDS
        finally:
            entry.loading = None  # a finished task is larger than the value


class FreshCache(Generic[V]):
    """A cache for look-ups that decide who may read what, so it never falls back on an old value."""

    def __init__(self, api: Api, load: Callable[[str], Awaitable[V]]) -> None:
        self._api = api
        self._load = load
        self._entries: LRUCache[str, tuple[float, asyncio.Task[V | None]]] = LRUCache(CACHE_SIZE)

    async def get(self, key: str) -> V:
        """Return the value, or raise `Unavailable`. If the caller gives up, the look-up still goes on."""
        if not self._is_current(key):
            self._entries[key] = (time.monotonic(), self._api.spawn(self._try(key)))
        if (value := await asyncio.shield(self._entries[key][1])) is None:
            raise Unavailable("Slack did not say who can read a channel.")
        return value

    def last_known(self, key: str) -> V | None:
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
        return time.monotonic() - asked < (_RETRY_SECONDS if failed else _FRESH_SECONDS)

    async def _try(self, key: str) -> V | None:
        try:
            async with asyncio.timeout(_FRESH_SECONDS):
                return await self._load(key)
        except (PlatformError, TimeoutError) as error:
            log.info("lookup_failed", platform="slack", error=str(error) or "timed out")
            return None
