"""Tasks that live as long as an `async with`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import structlog

log = structlog.get_logger()


@asynccontextmanager
async def running(*work: Coroutine[Any, Any, object]) -> AsyncIterator[list[asyncio.Task[object]]]:
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
    """Repeat a chore whatever becomes of one round. A run of failures is logged once."""
    failing = False
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
            failing = False
        except Exception as error:
            if not failing:
                log.error("chore_failed", exc_info=error)
            failing = True
