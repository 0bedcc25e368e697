"""Changing a thread's past: first the history, and then `rebuild` makes the graph's state agree with it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agent.conversation import Conversations
from agent.prompt import tokens
from bot.jobs import ChangeJob, RetractJob, WipeJob
from bot.queue.attempt import Attempt
from bot.storage import (
    Connection,
    answer_sources,
    approvals,
    archives,
    history,
    reminders,
    removals,
    seen,
    threads,
)
from bot.storage.checkpoints import Prune
from bot.storage.database import Database
from bot.storage.removals import Selection
from bot.storage.usage import NOBODY
from bot.threads import attachments, purging
from bot.threads.context import line_of
from bot.threads.retraction import change_questions, retract
from bot.threads.summaries import StartSummary, void_summaries

TAIL_WINDOWS, TAIL_MESSAGES = 4, 2000  # how much history a lost summary is written again from
EVERYTHING = 0  # as the position from which a history has changed


@dataclass(frozen=True)
class Rewriter:
    db: Database
    conversations: Conversations
    prune: Prune
    start_summary: StartSummary | None  # a process without models leaves that to the thread's next turn

    async def rebuild(self, attempt: Attempt, changed_from: int | None, payer: str | None = None) -> None:
        """Make the window and summary afresh from a bounded tail of the history, and drop older checkpoints.

        The summary stays if it ends before the position `changed_from`, or if nothing changed. A new one
        counts against the budget of `payer`, or else of the job's person.
        """
        thread_id, window = attempt.thread_id, attempt.settings.conversation.window_tokens
        state = await self.conversations.state(thread_id)
        summary, summarised = state.get("summary", ""), state.get("summarised", 0)
        if changed_from is not None and changed_from <= summarised:
            summary, summarised = "", 0
        newest = await self.db.read(history.newest_spoken, thread_id, summarised, TAIL_MESSAGES)
        tail = _within(newest, TAIL_WINDOWS * max(window, 2000))[::-1]
        if tail and not summarised:
            summarised = tail[0].seq - 1
        keep = 1 if tail or summary else 0
        lines = [line_of(message) for message in tail]
        behind = keep and await self.conversations.rewrite(thread_id, lines, summary, summarised, window)
        await self.db.write(self._drop_old_state, thread_id, keep)
        if behind and self.start_summary:
            self.start_summary(thread_id, attempt.settings, payer or attempt.claim.person or NOBODY)

    async def remove(self, attempt: Attempt, selection: Selection) -> None:
        """Delete any number of the thread's messages. The caller sees to it that they are not read back."""
        first = await self.db.read(removals.first_position, selection)
        changed_from = await attempt.once(_begin_removal, selection, first)
        await purging.start_purge(self.db, attempt.thread_id)
        await self.rebuild(attempt, changed_from)

    def reset(self, conn: Connection, thread_id: str, moment: float, *, restorable: bool) -> None:
        """Start a thread anew, in the transaction that hides or deletes its history."""
        self._drop_old_state(conn, thread_id, 0)
        threads.update(conn, thread_id, forgotten_at=moment)
        if not restorable:
            threads.update(conn, thread_id, erased_at=moment)
        approvals.delete_in_thread(conn, thread_id)
        threads.clear_title(conn, thread_id)

    async def apply_change(self, attempt: Attempt, job: ChangeJob) -> None:
        copies = await self.db.read(history.posted_in, attempt.thread_id, job.ids)
        if (changed_from := await attempt.once(_change, attempt.thread_id, job)) is not None:
            await self.rebuild(attempt, changed_from, copies[0].person if copies else None)

    async def retract(self, attempt: Attempt, job: RetractJob) -> None:
        for start in range(0, len(job.seqs), history.BATCH):
            answers = await self.db.read(history.with_seqs, job.seqs[start : start + history.BATCH])
            await self.db.write(delete, attempt.thread_id, answers)
        await self.rebuild(attempt, min(job.seqs))

    async def wipe(self, attempt: Attempt, job: WipeJob) -> None:
        await attempt.once(self._wipe, attempt.thread_id, job)
        await purging.start_purge(self.db, attempt.thread_id)
        await attempt.finish(purging.request_scrub)

    def _wipe(self, conn: Connection, thread_id: str, job: WipeJob) -> None:
        if threads.get(conn, thread_id):
            removals.add(conn, Selection(thread_id))
            erase_archive(conn, thread_id, job.time)
            self.reset(conn, thread_id, job.time, restorable=False)
            if job.wholly:
                threads.delete(conn, thread_id)

    def _drop_old_state(self, conn: Connection, thread_id: str, keep: int) -> None:
        void_summaries(conn, thread_id)
        self.prune(conn, thread_id, keep)


def erase_archive(conn: Connection, thread_id: str, moment: float) -> None:
    """Erase an archive, with its threads if it is a channel's. Nothing before `moment` is archived again."""
    archives.lock(conn, thread_id)
    threads.update(conn, thread_id, archive_erased_at=moment)
    if archives.exists(conn, thread_id):
        removals.add(conn, Selection(thread_id, part="archive"))


def delete(
    conn: Connection, thread_id: str, messages: Sequence[history.Message], *, bar: bool = True
) -> int | None:
    """Delete a few messages, and return the position of the earliest, for `rebuild`.

    With `bar`, they are never read back from the platform.
    """
    thread = threads.get(conn, thread_id)
    if not (messages and thread):
        return None
    posts = [message.post_id for message in messages if message.post_id]
    asked = [copy for copy in archives.copies(conn, thread.place.channel, posts) if copy.kind == "asked"]
    history.delete(conn, [message.seq for message in (*messages, *asked)])
    retract(conn, answer_sources.citing_posts(conn, thread.place.channel, posts))
    change_questions(conn, [thread_id, thread.place.channel], posts, None)
    void_summaries(conn, thread_id)
    if bar:
        seen.erase(conn, thread.place.channel, posts, max(message.time for message in messages))
    return min(message.seq for message in messages)


def undo_effects(conn: Connection, thread_id: str, questions: Collection[str]) -> None:
    """Drop the reminders and the requests for approval that these questions led to."""
    reminders.delete_set_by(conn, thread_id, questions)
    approvals.delete_asked_by(conn, thread_id, questions)


def _begin_removal(conn: Connection, selection: Selection, first: int | None) -> int | None:
    if first is not None and selection.thread_id:
        removals.add(conn, selection)
        void_summaries(conn, selection.thread_id)
    return first


def _change(conn: Connection, thread_id: str, job: ChangeJob) -> int | None:
    copies = [copy for copy in history.posted_in(conn, thread_id, job.ids) if copy.thread_id == thread_id]
    if job.text is None:
        return delete(conn, thread_id, copies, bar=job.live)
    for copy in copies:
        extra = (
            copy.details
            if job.files is None or not copy.is_spoken
            else attachments.with_only(copy.extra, job.files)
        )
        text = attachments.text_with(job.text, attachments.from_extra(extra), attachments.findings_in(extra))
        if copy.kind != "answer" and text != copy.text:
            history.set_extra(conn, copy.seq, extra)
            history.edit(conn, copy.seq, text)
            void_summaries(conn, thread_id)
            return copy.seq
    return None


def _within(messages: Sequence[history.Message], room: int) -> Sequence[history.Message]:
    for index, message in enumerate(messages):
        if room <= 0:
            return messages[:index]
        room -= tokens.count(message.text)
    return messages
