"""The rolling summary: written in the background, then applied as a job in the thread's own lane."""

import asyncio
import contextvars
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import structlog

from agent.conversation import Conversations
from agent.graph import State
from agent.models.call import Usage
from agent.models.faults import ModelFault
from agent.models.model import Model
from agent.prompt import tokens
from agent.prompt.summary import summarise
from bot.config.settings import Settings
from bot.jobs import SummaryJob
from bot.queue.attempt import Attempt
from bot.storage import Connection, history, inbox, threads
from bot.storage.checkpoints import Prune
from bot.storage.database import Database
from bot.threads.context import ThreadSetup, line_of, thread_setup
from bot.usage import costs, limits

log = structlog.get_logger()

BATCH_MESSAGES, BATCH_TOKENS = 500, 12_000

StartSummary = Callable[[str, Settings, str], None]
"""Starts a summary, given its thread, the settings, and the person whose budget it counts against."""


@dataclass(frozen=True)
class Summariser:
    """Writes summaries. After a failure the messages stay in the history, and the next turn tries again."""

    db: Database
    conversations: Conversations
    prune: Prune
    models: Mapping[str, Model]
    _writing: dict[str, asyncio.Task[None]] = field(default_factory=dict)  # by thread

    def start(self, thread_id: str, settings: Settings, payer: str) -> None:
        if thread_id not in self._writing:
            task = asyncio.create_task(
                self._try(thread_id, settings, payer), name="summary", context=contextvars.Context()
            )
            self._writing[thread_id] = task
            task.add_done_callback(lambda _: self._writing.pop(thread_id))

    async def wait(self, seconds: float) -> None:
        if self._writing:
            await asyncio.wait(self._writing.values(), timeout=seconds)

    async def close(self) -> None:
        for task in self._writing.values():
            task.cancel()
        await asyncio.gather(*self._writing.values(), return_exceptions=True)

    async def apply(self, attempt: Attempt, job: SummaryJob) -> None:
        thread_id, settings = attempt.thread_id, attempt.settings
        thread = await self.db.read(threads.get, thread_id)
        state = await self.conversations.state(thread_id)
        if thread and thread.epoch == job.epoch and state.get("summarised", 0) == job.after:
            behind = bool(await self.db.read(_backlog, thread_id, state, job.upto, 1))
            await self.conversations.set_summary(thread_id, job.text, job.upto, behind=behind)
            await attempt.finish(self.prune, thread_id, settings.conversation.keep_checkpoints)
            if behind:
                self.start(thread_id, settings, job.payer)

    async def _try(self, thread_id: str, settings: Settings, payer: str) -> None:
        try:
            await self._write(thread_id, settings, payer)
        except ModelFault as fault:
            log.warning("summary_failed", thread=thread_id, cause=str(fault))
        except Exception as error:
            log.error("summary_failed", thread=thread_id, exc_info=error)

    async def _write(self, thread_id: str, settings: Settings, payer: str) -> None:
        # The epoch is read first, so that any later change to the history raises it.
        if (setup := await self.db.read(_setup_unless_waiting, thread_id, settings)) is None:
            return
        if await self.db.read(limits.spent_budget, payer, setup.thread.space, settings.limits):
            log.info("summary_put_off", thread=thread_id)
            return
        state = await self.conversations.state(thread_id)
        text, after = state.get("summary", ""), state.get("summarised", 0)
        backlog = await self.db.read(_backlog, thread_id, state, after, BATCH_MESSAGES)
        calls: list[Usage] = []
        try:
            if batch := _first_batch(backlog):
                text = await summarise(self.models[setup.model], text, list(map(line_of, batch)), calls)
        except ModelFault:
            await self.db.write(costs.record, payer, setup.thread.place, calls)
            raise
        job = SummaryJob(text, after, batch[-1].seq if batch else after, setup.thread.epoch, payer)
        await self.db.write(_queue, setup.thread, job, calls)


def void_summaries(conn: Connection, thread_id: str) -> None:
    """Discard the summaries that are being written or wait in the inbox: they may hold changed text."""
    threads.next_epoch(conn, thread_id)
    for entry in _waiting(conn, thread_id):
        inbox.withdraw(conn, entry)


def _waiting(conn: Connection, thread_id: str) -> list[inbox.Entry]:
    return [entry for entry in inbox.in_lane(conn, thread_id) if isinstance(entry.job, SummaryJob)]


def _setup_unless_waiting(conn: Connection, thread_id: str, settings: Settings) -> ThreadSetup | None:
    thread = threads.get(conn, thread_id)
    return thread_setup(conn, settings, thread.place) if thread and not _waiting(conn, thread_id) else None


def _backlog(conn: Connection, thread_id: str, state: State, after: int, limit: int) -> list[history.Message]:
    """The messages that have left the window and are not in the summary."""
    in_window = [str(message.id) for message in state.get("messages", ())]
    return history.spoken_between(conn, thread_id, after, in_window, limit)


def _first_batch(backlog: Sequence[history.Message]) -> Sequence[history.Message]:
    size = 0
    for index, message in enumerate(backlog):
        size += tokens.count(message.text)
        if index and size > BATCH_TOKENS:
            return backlog[:index]
    return backlog


def _queue(conn: Connection, thread: threads.Thread, job: SummaryJob, calls: Sequence[Usage]) -> None:
    if threads.lock_epoch(conn, thread.id) == job.epoch:
        inbox.add(conn, thread.id, job, rank=inbox.FRONT)
    costs.record(conn, job.payer, thread.place, calls)
