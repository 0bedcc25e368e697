"""Background loops, the signals that wake them, and tasks that live as long as an `async with`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Any
from weakref import WeakSet

import structlog

log = structlog.get_logger()

POLL_SECONDS = 0.02
RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 10


@asynccontextmanager
async def running(*work: Coroutine[Any, Any, object]) -> AsyncIterator[list[asyncio.Task[object]]]:
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Signal:
    """Wakes the loops that listen to it. One that starts after it was sent is woken at once."""

    def __init__(self) -> None:
        self._was_sent = False
        self._listeners: WeakSet[asyncio.Event] = WeakSet()

    def send(self) -> None:
        self._was_sent = True
        for listener in self._listeners:
            listener.set()

    def add_listener(self, listener: asyncio.Event) -> None:
        self._listeners.add(listener)
        if self._was_sent:
            listener.set()


class RetryIn(Exception):
    """Raised by a loop's work that cannot be done yet, to be run again after so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


async def every(seconds: float | None, work: Callable[[], Awaitable[object]], *signals: Signal) -> None:
    """Run `work` at each signal, and whenever it has not run for `seconds`.

    Work that fails is tried again after a growing pause, and a run of failures is logged once.
    """
    woken, pause, failures = asyncio.Event(), seconds, 0
    for signal in signals:
        signal.add_listener(woken)
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(pause):
                await woken.wait()
        woken.clear()
        # A library may swallow a cancellation, or raise something else for it. `gather` passes it on anyway.
        [outcome] = await asyncio.gather(work(), return_exceptions=True)
        if isinstance(outcome, RetryIn):
            pause, failures = outcome.seconds, 0
        elif isinstance(outcome, Exception):
            if not failures:
                log.error("chore_failed", exc_info=outcome)
            failures += 1
            pause = min(failures * RETRY_SECONDS, LONGEST_RETRY_SECONDS, inf if seconds is None else seconds)
        else:
            pause, failures = seconds, 0


async def poll_while(condition: Callable[[], Awaitable[object]]) -> None:
    """Wait for the end of work that another process may be doing, which no signal would announce."""
    while await condition():  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)
