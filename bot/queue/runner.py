"""Running one claimed job, and deciding what its failure means."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Any

import structlog

from adapters.base import Refused, Unavailable
from bot.errors import LostOwnership
from bot.jobs import is_turn, name_of
from bot.queue.attempt import Attempt
from bot.storage import activity, inbox
from bot.storage.database import Database, fence, is_outage

log = structlog.get_logger()

Handler = Callable[[Attempt, Any], Awaitable[None]]
"""Takes the attempt and its job."""

CRASHES_BEFORE_ALONE, MOST_FAILURES = 2, 3
MOST_ATTEMPTS = 300  # about a day of a platform that keeps failing
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 300.0


class Runner:
    def __init__(
        self, db: Database, handlers: Mapping[str, Handler], set_aside: Mapping[str, Handler]
    ) -> None:
        """Both tables are by kind of job. `set_aside` tells the author of a job that keeps failing."""
        self.kinds = frozenset(handlers)
        self._db = db
        self._handlers = handlers
        self._set_aside = set_aside
        self._isolation = _Isolation()

    async def run(self, attempt: Attempt) -> None:
        """Run a job, and either finish it or hand it back to the inbox."""
        claim = attempt.claim
        try:
            await self._run_fenced(attempt)
        except LostOwnership:
            log.warning("job_taken_over", job=claim.id)
        except asyncio.CancelledError:
            await self._db.write(inbox.release, claim, claim.failures)
            raise
        except Exception as error:
            transient = isinstance(error, Unavailable) or is_outage(error)
            report = log.warning if transient else log.error
            report("job_failed", job=claim.id, attempt=claim.attempt, exc_info=error)
            # The pause is stored, not slept, so that it outlasts the process.
            pause = min(FIRST_PAUSE * 2 ** min(claim.attempt - 1, 20), LONGEST_PAUSE)
            failures = claim.failures + (not transient)
            if not (is_outage(error) or (transient and claim.attempt > 1)):
                cause = str(error) if transient else f"It raised {type(error).__name__}; the log says where."
                sentence = f"A {name_of(claim.job.kind)} job failed. {cause}"
                await self._db.despite_outage(
                    partial(self._db.write_inline, activity.add_failure, claim.lane, sentence)
                )
            await self._db.despite_outage(
                partial(self._db.write_inline, inbox.release, claim, failures, pause)
            )

    async def _run_fenced(self, attempt: Attempt) -> None:
        claim = attempt.claim
        token = fence.set(partial(inbox.check, mine=claim) if self._db.shared else None)
        try:
            try:
                hopeless = claim.failures >= MOST_FAILURES or claim.attempt > MOST_ATTEMPTS
                await (self._give_up(attempt) if hopeless else self._handle(attempt))
            except Refused as refusal:
                log.warning("send_refused", cause=str(refusal))
            if not attempt.finished:
                await attempt.finish(lambda _: None)
        finally:
            fence.reset(token)

    async def _handle(self, attempt: Attempt) -> None:
        claim = attempt.claim
        suspect = claim.crashes >= CRASHES_BEFORE_ALONE
        async with self._isolation.enter(alone=suspect) if is_turn(claim.job) else nullcontext():
            if suspect:  # counted in advance, since a crash could not count it afterwards
                await self._db.write(inbox.set_failures, claim, claim.failures + 1)
            await self._handlers[claim.job.kind](attempt, claim.job)

    async def _give_up(self, attempt: Attempt) -> None:
        claim = attempt.claim
        log.error("job_set_aside", job=claim.id, kind=claim.job.kind)
        try:
            if tell := self._set_aside.get(claim.job.kind):
                await tell(attempt, claim.job)
        except Exception as error:  # the lane must go on, even if nobody can be told
            log.error("job_failed", job=claim.id, exc_info=error)


class _Isolation:
    """Runs a suspected poison message alone, so that a crash can be blamed on it."""

    def __init__(self) -> None:
        self._entry = asyncio.Lock()
        self._running = 0
        self._one_left = asyncio.Event()

    @asynccontextmanager
    async def enter(self, *, alone: bool) -> AsyncIterator[None]:
        async with self._entry:
            if alone:
                while self._running:
                    self._one_left.clear()
                    await self._one_left.wait()
                yield
                return
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            self._one_left.set()
