"""Erasing a person everywhere.

`begin` masks their messages and queues an `EraseJob` in each of their threads. A `FinishErasureJob` waits for
those and for the scrub, and only then confirms.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from adapters.ids import platform_of
from agent.memory.facts import Facts
from bot.background import poll_while
from bot.jobs import EraseJob, FinishErasureJob, MessageJob, RetractJob
from bot.privacy.keep import untitled
from bot.queue.attempt import Attempt
from bot.queue.process import Process
from bot.storage import (
    Connection,
    answer_sources,
    approvals,
    archives,
    history,
    inbox,
    people,
    reminders,
    removals,
    resets,
    threads,
    usage,
    verified,
    votes,
)
from bot.storage.database import Database
from bot.storage.removals import Selection
from bot.threads import purging, titles
from bot.threads.retraction import retract
from bot.threads.rewrite import Rewriter

ERASED = "Done. I have erased your facts, messages, reminders and tasks, and my answers to you, everywhere."
INCOMPLETE = (
    "I could not erase everything. Please try `!forget me confirm` again, or tell this bot's operator."
)


def erasure_lane(person: str) -> str:
    return f"erasure:{person}"


@dataclass(frozen=True)
class Eraser:
    db: Database
    facts: Facts
    rewriter: Rewriter
    process: Process
    remove_typed_lines: Callable[[str], None]

    async def latest_trace(self, person: str) -> float:
        """When a person last wrote something that is held, by the platform's clock, which may be ahead."""
        learned = [fact.time for fact in await self.facts.of(person)]
        return max([await self.db.read(history.last_written, person), *learned])

    def begin(
        self, conn: Connection, job: FinishErasureJob, trace: float, asking_job: int | None = None
    ) -> None:
        """Mask a person's messages, withdraw their jobs, and queue the rest of the erasure.

        `trace` is from `latest_trace`. Call `proceed` once this is committed.
        """
        person = job.person
        people.lock(conn, person)
        lanes, before = set(history.threads_of_person(conn, person)), max(job.before, trace)
        for entry in inbox.of_people(conn):
            if entry.id == asking_job or platform_of(entry.lane) != platform_of(person):
                continue
            came_earlier = entry.rank <= job.before or asking_job is None or entry.id < asking_job
            if entry.person == person and came_earlier:
                before = max(before, entry.rank)
                inbox.withdraw(conn, entry)
            else:
                _take_out_of(conn, entry, person)
            if entry.started:  # it may be reading their words now
                lanes.add(entry.lane)
        people.update(conn, person, erased_at=before, erasure_asked_at=0)
        removals.add(conn, Selection(None, person))
        inbox.add_in_front(conn, sorted(lanes), EraseJob(person))
        _retract_answers_citing(conn, person)
        _delete_requests(conn, person)
        resets.delete_of_person(conn, person)
        votes.delete_of_person(conn, person)
        threads.erase_words_of(conn, person)
        usage.anonymise(conn, person)
        needs = self.process.needed_for_reply(job.address.thread_id) if job.address else None
        inbox.add(conn, erasure_lane(person), replace(job, before=before), needs=needs)

    async def proceed(self, person: str) -> None:
        """Erase the person's facts at once, before any further turn can use them."""
        await self._erase_facts(person)

    async def erase_in_thread(self, attempt: Attempt, job: EraseJob) -> None:
        await self.db.write(_erase_around_history, attempt.thread_id, job.person)
        await self.rewriter.remove(attempt, Selection(attempt.thread_id, job.person))

    async def finish(self, attempt: Attempt, job: FinishErasureJob) -> None:
        await self._erase_facts(job.person)
        await self._erase_titles(job.person)
        await poll_while(lambda: self.db.read(_is_under_way, job.person))
        # Work that was under way may have saved a fact or a title, or cited them, meanwhile.
        await self._erase_facts(job.person)
        await self._erase_titles(job.person)
        await self.db.write(_retract_answers_citing, job.person)
        await poll_while(lambda: self.db.read(_is_under_way, job.person))
        self.remove_typed_lines(job.person)
        await self.db.write(removals.unmask, job.person)
        await purging.scrub(self.db)
        if job.address and self.process.reaches(job.address.thread_id):
            await attempt.say(ERASED if await self.is_complete(job.person, job.before) else INCOMPLETE)

    async def is_complete(self, person: str, before: float) -> bool:
        return not await self.db.read(history.count_of_person, person, before)

    async def _erase_titles(self, person: str) -> None:
        for seq in await self.db.read(archives.titled_by, person):
            await self.db.bulk(titles.erase, seq)

    async def _erase_facts(self, key: str) -> None:
        if person := await self.db.read(people.get, key):
            await self.facts.erase(key, lambda fact: fact.time <= person.erased_at, wholly=True)


def _take_out_of(conn: Connection, entry: inbox.Entry, person: str) -> None:
    """Take a person's words out of someone else's waiting message, which may hold a quote or a title."""
    if isinstance(entry.job, MessageJob):
        message = entry.job.message
        if message.replies_to and message.replies_to.author.key == person:
            message = replace(message, replies_to=None)
        if message.place.titled_by == person:
            message = untitled(message)
        if message != entry.job.message:
            inbox.rewrite(conn, entry, replace(entry.job, message=message))


def _erase_around_history(conn: Connection, thread_id: str, person: str) -> None:
    # A thread's title is often the start of its opening message, whoever made the thread.
    threads.clear_title(conn, thread_id, for_good=history.opened_by(conn, thread_id) == person)
    _delete_requests(conn, person, thread_id)  # from a turn that was cut short just now


def _retract_answers_citing(conn: Connection, person: str) -> None:
    retract(conn, answer_sources.citing_person(conn, person))
    for answer in verified.quoting_person(conn, person):  # those that are left only hold their question
        verified.set_question(conn, answer, None)


def _delete_requests(conn: Connection, person: str, thread_id: str | None = None) -> None:
    reminders.delete_of_person(conn, person, thread_id)
    approvals.delete_of_person(conn, person, thread_id)


def _is_under_way(conn: Connection, person: str) -> bool:
    has_jobs = inbox.has_job(conn, EraseJob(person)) or inbox.has_kind(conn, RetractJob.kind)
    return bool(has_jobs or removals.pending_threads(conn, person))
