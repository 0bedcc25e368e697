"""Pacing the history reads that nobody is waiting for, so that they leave room for those of live messages."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial

SLOW_SECONDS = 600


class ReadBudget:
    """A sliding-window rate limit: at most `requests` in any stretch of `seconds`."""

    def __init__(self, requests: int, seconds: float) -> None:
        self._requests = requests
        self._seconds = seconds
        self._sent: deque[float] = deque(maxlen=requests)

    async def take(self, awaited: asyncio.Event | None) -> None:
        """Wait until a request may be sent. Once someone waits for its result, it goes at once."""
        while awaited and not awaited.is_set() and (wait := self._wait()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await awaited.wait()
        self._sent.append(time.monotonic())

    def try_take(self) -> bool:
        """Whether a request may be sent right now. If so, it is counted."""
        if self._wait() > 0:
            return False
        self._sent.append(time.monotonic())
        return True

    def turn(self, *, paced: bool, slow: bool) -> Callable[[], Awaitable[None]]:
        """What to await before each request of a read. `Adapter.history` explains the arguments."""
        if slow:
            return self._take_slowly
        return partial(self.take, asyncio.Event() if paced else None)  # never set: nobody comes to wait

    async def _take_slowly(self) -> None:
        for budget in (self._tenth, self):
            await budget.take(asyncio.Event())

    @cached_property
    def _tenth(self) -> "ReadBudget":
        """A tenth of this budget. It is counted over ten minutes, so that a small job is done at once."""
        return ReadBudget(round(self._requests / self._seconds * SLOW_SECONDS / 10), SLOW_SECONDS)

    def _wait(self) -> float:
        spent = len(self._sent) == self._sent.maxlen
        return self._sent[0] + self._seconds - time.monotonic() if spent else 0
