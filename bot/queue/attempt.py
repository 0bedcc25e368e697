"""One attempt at one job: what its handler is given."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from adapters.base import Buttons, PlatformError, Reply
from bot.config.settings import Settings
from bot.jobs import MessageJob, ReplyingJob
from bot.queue.process import Process
from bot.storage import Connection, inbox
from bot.storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class Interrupted(Exception):
    """The job was cut short by `!stop`, or withdrawn."""

    def __init__(self, reason: inbox.Cancellation) -> None:
        self.stopped = reason == "stop"


class Attempt:
    def __init__(self, db: Database, process: Process, claim: inbox.Claim, settings: Settings) -> None:
        self.claim = claim
        self.settings = settings  # as they were when the attempt began
        self.thread_id = claim.lane
        self.is_replay = claim.attempt > 1
        self.finished = False
        self.lane_has_more = False
        self._db = db
        self._process = process
        self._cancellation = claim.cancel
        self._between_sends = False
        self._interruptible: asyncio.Task[Any] | None = None

    def reply(self) -> AbstractAsyncContextManager[Reply]:
        """The job's one reply. A replay takes over what an earlier attempt has posted."""
        job = self.claim.job
        assert isinstance(job, ReplyingJob)
        assert job.address
        adapter = self._process.adapter(job.address.thread_id)
        return adapter.reply(job.address, job.key, resumed=self.is_replay, guard=self._guard)

    async def say(self, text: str, buttons: Buttons = ()) -> tuple[str, ...]:
        """Reply with a fixed text, and return the ids of its posts."""
        async with self.reply() as reply:
            return await reply.finish(text, buttons)

    async def remove_clicked_buttons(self) -> None:
        """Remove the buttons whose click made this job. A failure is ignored, as leftovers do no harm."""
        job = self.claim.job
        if isinstance(job, MessageJob) and job.address.clicked:
            with suppress(PlatformError):
                await self._process.adapter(job.address.thread_id).remove_buttons(job.address)

    async def _guard(self) -> None:
        await self._db.guard()
        if self._between_sends and self._cancellation:
            raise Interrupted(self._cancellation)

    @contextmanager
    def interruptible_between_sends(self) -> Iterator[None]:
        """Let `!stop` act only between sends: one that is cut half way could still appear."""
        self._between_sends = True
        try:
            yield
        finally:
            self._between_sends = False

    def interrupt(self, reason: inbox.Cancellation) -> None:
        if self._cancellation is None and self._interruptible:
            self._interruptible.cancel()
        self._cancellation = reason

    async def interruptible(self, work: Coroutine[Any, Any, T]) -> T:
        """Run the part of a job that `!stop` and `!forget` may cut short."""
        if self._cancellation:
            work.close()
            raise Interrupted(self._cancellation)
        self._interruptible = asyncio.create_task(work)
        try:
            return cast("T", await self._interruptible)
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if self._cancellation and task and not task.cancelling():
                raise Interrupted(self._cancellation) from None
            raise

    async def once(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A transaction that a replay must not repeat. Its result, plain JSON, is stored with the job."""
        if self.claim.memo is not None:
            return cast("T", json.loads(self.claim.memo))

        def change_and_remember(conn: Connection) -> T:
            result = change(conn, *args, **kwargs)
            inbox.set_memo(conn, self.claim, json.dumps(result))
            return result

        return await self._db.write(change_and_remember)

    async def finish(
        self, last_change: Callable[Concatenate[Connection, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Mark the job done, in one transaction with a last small change. A handler need not call it."""

        def change_and_finish(conn: Connection) -> bool:
            last_change(conn, *args, **kwargs)
            return inbox.finish(conn, self.claim)

        self.lane_has_more = await self._db.despite_outage(partial(self._db.write_inline, change_and_finish))
        self.finished = True
