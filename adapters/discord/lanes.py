"""Delivers events to the application: in order within a channel, and concurrently across channels."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_exponential

from adapters.base import Event, Refused, Sink, Unavailable

log = structlog.get_logger()

A = TypeVar("A")
R = TypeVar("R")
Build = Callable[[], Awaitable[Event | None]]

_BACKOFF = wait_exponential(multiplier=0.1, max=5)


class Lanes:
    """One queue for each channel. An item is an event, or a function that makes look-ups to build one."""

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
                await until_done(self._sink.receive, event)
        del self._waiting[lane]


async def until_done(call: Callable[[A], Awaitable[R]], argument: A) -> R:
    """Call the sink until it works: Discord will not send the event again, so an outage is waited out."""
    async for attempt in AsyncRetrying(wait=_BACKOFF, before_sleep=_log_not_stored):
        with attempt:
            result = await call(argument)
    return result


async def _build(build: Build) -> Event | None:
    """Retry while Discord is unavailable. Any other failure drops the event."""
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(Unavailable), wait=_BACKOFF, before_sleep=_log_failed_look_up
    )
    try:
        async for attempt in retrying:
            with attempt:
                return await build()
    except Refused as error:
        log.warning("event_dropped", platform="discord", reason=str(error))
    except Exception:
        log.exception("event_unreadable", platform="discord")
    return None


def _log_not_stored(state: RetryCallState) -> None:
    assert state.outcome
    log.warning("event_not_stored", platform="discord", error=type(state.outcome.exception()).__name__)


def _log_failed_look_up(state: RetryCallState) -> None:
    assert state.outcome
    reason = str(state.outcome.exception())
    log.warning("look_up_failed", platform="discord", reason=reason, retry_in=state.upcoming_sleep)
