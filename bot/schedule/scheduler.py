"""Turning the reminders and tasks that are due into jobs, and posting a reminder."""

import time
from dataclasses import dataclass
from itertools import islice

import structlog

from adapters.base import Address, Author, Place
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import ReminderJob, TaskJob
from bot.queue.attempt import Attempt
from bot.queue.process import Process
from bot.schedule import times
from bot.schedule.clock import Clock
from bot.storage import Connection, inbox, moderation, reminders, threads
from bot.storage.database import Database
from bot.storage.reminders import Reminder
from bot.threads.delivery import Announcer

log = structlog.get_logger()

LATE_SECONDS = 60


class Scheduler:
    """Fires the reminders and tasks of `where`: a platform, or the thread that a terminal shows."""

    def __init__(self, db: Database, where: str) -> None:
        self._db = db
        self._where = where
        self._online_since = time.time()
        self._clock = Clock()
        self._times_checked = False

    async def fire_due(self) -> None:
        now = time.time()
        if not self._clock.is_steady():
            self._times_checked = False
            return
        if not self._times_checked:
            for reminder, due in await self._db.read(_set_by_a_wrong_clock, now):
                await self._db.write(reminders.reschedule, reminder, due)
            self._times_checked = True
        if await self._db.read(reminders.due, now, self._where):
            await self._db.write(self._queue_due, now)

    def _queue_due(self, conn: Connection, now: float) -> None:
        """Add each job in the transaction that moves its reminder on, so that it fires once."""
        due = reminders.due(conn, now, self._where, lock=True)
        for one in due:
            if not _is_still_queued(conn, one):
                inbox.add(conn, one.thread_id, self._job(one, now), person=one.person, needs=self._where)
            if one.cron:
                reminders.reschedule(conn, one, next(times.occurrences(one.cron, one.zone, now)))
            else:
                reminders.delete(conn, one.person, one.number)

    def _job(self, one: Reminder, now: float) -> ReminderJob | TaskJob:
        is_late = one.due < max(min(self._online_since, now), now - LATE_SECONDS)
        late = f"This comes late, as I was offline or paused. It was due {times.local(one.due, one.zone)}."
        key = f"{one.kind}:{one.person}:{one.number}:{one.due:.0f}"
        if one.kind == "task":
            owner = Author(one.person, one.author, zone=one.zone)
            return TaskJob(
                Address(one.thread_id, now), key, owner, one.number, one.text, bool(one.cron), late * is_late
            )
        text = f"Reminder: {one.text}" + f"\n\n{late}" * is_late
        return ReminderJob(Address(one.thread_id, now, ping=one.person), key, text)


@dataclass(frozen=True)
class ReminderSender:
    db: Database
    process: Process
    announcer: Announcer

    async def send(self, attempt: Attempt, job: ReminderJob) -> None:
        if (thread := await self.db.read(threads.get, attempt.thread_id)) is None:
            return
        owner, rules = Author(str(job.address.ping), ""), attempt.settings.access
        is_outside = False  # of a private thread, to which the reminder's ping would add them again
        if rules.deny.roles or rules.allow.roles or rules.dms == "admins" or thread.private_thread:
            speaker = await self.process.adapter(thread.id).speaker(owner.key, thread.place)
            owner, is_outside = speaker or owner, thread.private_thread and not speaker
        if is_outside or await self.db.read(is_shut_out, attempt.settings, owner, thread.place):
            log.info("reminder_withheld")
        else:
            await self.announcer.announce(attempt, job.key, owner.key, job.text)


def is_shut_out(conn: Connection, settings: Settings, owner: Author, place: Place) -> bool:
    blocked = moderation.standing(conn, owner.key, place.space).blocked
    return blocked or not access.is_allowed(owner, place, settings.access)


def _is_still_queued(conn: Connection, task: Reminder) -> bool:
    """Whether a task's last run still waits. Runs must not pile up while a platform is down."""
    waiting = inbox.in_lane(conn, task.thread_id) if task.kind == "task" else []
    jobs = (entry.job for entry in waiting if entry.person == task.person)
    return any(isinstance(job, TaskJob) and job.number == task.number for job in jobs)


def _set_by_a_wrong_clock(conn: Connection, now: float) -> list[tuple[Reminder, float]]:
    """Recurring reminders that would skip two times or more, each with its next time.

    Skipping one is right when the clock is set back just after a reminder has fired.
    """
    found = []
    for one in reminders.recurring(conn):
        upcoming = list(islice(times.occurrences(str(one.cron), one.zone, now), 2))
        if upcoming and one.due > upcoming[-1]:
            found.append((one, upcoming[0]))
    return found
