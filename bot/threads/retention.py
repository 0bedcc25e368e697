"""Erasing what has expired: hidden history, old messages and ids, and places that are gone."""

from collections.abc import Collection
from dataclasses import dataclass

from agent.memory.facts import Facts
from bot.jobs import ExpireJob, UpkeepJob, WipeJob
from bot.privacy.keep import DAY
from bot.queue.attempt import Attempt
from bot.storage import Connection, approvals, history, inbox, people, removals, seen, threads, votes
from bot.storage.database import Database
from bot.storage.removals import Selection
from bot.threads import purging
from bot.threads.rewrite import Rewriter

RESTORABLE_SECONDS = DAY
SEEN_SECONDS = 30 * DAY  # far longer than a platform redelivers


@dataclass(frozen=True)
class Retention:
    db: Database
    facts: Facts
    rewriter: Rewriter

    async def upkeep(self, attempt: Attempt, job: UpkeepJob) -> None:
        """Run one round of expiry. What needs a thread's lane is left to jobs, which end with a scrub."""
        settings, now = attempt.settings, job.now
        storage, cutoff = settings.storage, _cutoff(settings.storage.retention_days, now)
        await self.db.write(_drop_leftovers, now)
        while await self.db.bulk(removals.delete_hidden, now - RESTORABLE_SECONDS):
            pass
        if gone := set(await self.db.read(threads.gone_since, now - storage.removal_grace_days * DAY)):
            await self._erase_facts_from(gone)
            await self._queue(gone, WipeJob(now, wholly=True))
        if cutoff:
            await self._queue(await self.db.read(history.threads_older_than, cutoff), ExpireJob(cutoff))
        seen_before = now - max(SEEN_SECONDS, settings.limits.catch_up_hours * 3600)
        while batch := await self.db.read(seen.outdated, seen_before, cutoff):
            await self.db.bulk(seen.prune, batch)
        await attempt.finish(purging.request_scrub)

    async def expire(self, attempt: Attempt, job: ExpireJob) -> None:
        await self.db.write(_note_expired, attempt.thread_id, job.before)
        await self.rewriter.remove(attempt, Selection(attempt.thread_id, older_than=job.before))
        await attempt.finish(purging.request_scrub)

    async def _queue(self, thread_ids: Collection[str], job: WipeJob | ExpireJob) -> None:
        lanes = sorted(set(thread_ids) - await self.db.read(inbox.lanes_with, job.kind))
        for start in range(0, len(lanes), history.BATCH):
            await self.db.bulk(inbox.add_in_front, lanes[start : start + history.BATCH], job)

    async def _erase_facts_from(self, places: set[str]) -> None:
        for person in await self.db.read(people.with_facts):
            if any(fact.origin.id in places for fact in await self.facts.of(person)):
                await self.facts.erase(person, lambda fact: fact.origin.id in places)


def request_upkeep(conn: Connection, now: float) -> None:
    if not inbox.has_kind(conn, UpkeepJob.kind):
        inbox.add(conn, "upkeep", UpkeepJob(now))


def _cutoff(retention_days: float | None, now: float) -> float:
    """The time before which messages expire, or 0. It moves in steps, as each costs a thread its summary."""
    if not retention_days:
        return 0
    age = retention_days * DAY
    step = min(DAY, age / 10)
    return (now - age) // step * step


def _drop_leftovers(conn: Connection, now: float) -> None:
    inbox.drop_orphans(conn)
    approvals.delete_expired(conn, now - 2 * DAY)
    votes.delete_unattached(conn, now - DAY)
    for thread_id in removals.pending_threads(conn):  # in case its job was set aside
        purging.request_purge(conn, thread_id)


def _note_expired(conn: Connection, thread_id: str, until: float) -> None:
    if thread := threads.get(conn, thread_id):
        seen.erase_expiring(conn, thread, until)
        for place in (thread.id, thread.place.channel):
            threads.note_expired(conn, place, until)
