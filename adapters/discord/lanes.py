"""Handing events to the application: in order within a channel, and channels side by side."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator

import structlog

from adapters.base import Changed, Incoming, Presence, Refused, Sink, Unavailable

log = structlog.get_logger()

Event = Incoming | Changed | Presence
Build = Callable[[], Awaitable[Event | None]]


class Lanes:
    def __init__(self, sink: Sink, tasks: asyncio.TaskGroup) -> None:
        self._sink = sink
        self._tasks = tasks
        self._waiting: dict[str, deque[Event | Build]] = {}

    def add(self, lane: str, item: Event | Build) -> None:
        if lane not in self._waiting:
            self._waiting[lane] = deque()
            self._tasks.create_task(self._drain(lane))
        self._waiting[lane].append(item)

    async def _drain(self, lane: str) -> None:
        while self._waiting[lane]:
            item = self._waiting[lane].popleft()
            if event := (await _build(item) if callable(item) else item):
                await self._deliver(event)
        del self._waiting[lane]

    async def _deliver(self, event: Event) -> None:
        """Discord will not send it again, so a database that is down is waited for."""
        for delay in _backoff():
            try:
                await self._sink.receive(event)
                break
            except Exception as error:
                log.warning("event_not_stored", platform="discord", error=type(error).__name__)
            await asyncio.sleep(delay)


async def _build(build: Build) -> Event | None:
    for delay in _backoff():
        try:
            return await build()
        except Unavailable as error:
            log.warning("look_up_failed", platform="discord", reason=str(error), retry_in=delay)
        except Refused as error:
            log.warning("event_dropped", platform="discord", reason=str(error))
            break
        except Exception:
            log.exception("event_unreadable", platform="discord")
            break
        await asyncio.sleep(delay)
    return None


def _backoff() -> Iterator[float]:
    delay = 0.1
    while True:
        yield delay
        delay = min(delay * 2, 5.0)
