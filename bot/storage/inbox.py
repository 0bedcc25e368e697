"""The durable queue. A row stays until its job is done; a lease says who is running it."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, Connection, Row, bindparam, case, func, select

from bot import jobs
from bot.errors import LostOwnership
from bot.jobs import Job
from bot.storage.tables import inbox
from bot.storage.wakeups import Topic, notify

Cancellation = Literal["stop", "withdrawn"]

LEASE_SECONDS = 15.0
CLOCK_SKEW = 300.0  # a lease that ends further ahead than this was written by a clock that had jumped
FRONT = 0.0  # the rank of a job that goes before all that have not started
LOCAL_PROCESS = "chat:"  # starts the name of a process whose replies nobody else can deliver

_c = inbox.c
_IN_LANE = select(inbox).where(_c.lane == bindparam("lane")).order_by(_c.attempts == 0, _c.rank, _c.id)
_INSERT = inbox.insert()
_MINE = (_c.id == bindparam("job")) & (_c.attempts == bindparam("attempt"))
_UPDATE, _DELETE = inbox.update().where(_MINE), inbox.delete().where(_MINE)
_ANY_IN_LANE = select(_c.id).where(_c.lane == bindparam("lane")).limit(1)
_IS_QUESTION, _IS_COMMAND = _c.kind == jobs.QuestionJob.kind, _c.kind == jobs.CommandJob.kind
_HERE = _c.lane == bindparam("lane")
_DEPTHS = select(
    func.count().filter(_IS_QUESTION, _HERE),
    func.count().filter(_IS_QUESTION),
    func.count().filter(_IS_COMMAND, _HERE),
    func.count().filter(_IS_COMMAND),
)
_URGENCY = {job.kind: order for order, job in enumerate(get_args(jobs.BackgroundJob), start=1)}

_NOW = bindparam("now", type_=_c.lease.type)
_CAN_RUN = _c.kind.in_(bindparam("kinds", expanding=True)) & (
    _c.needs.is_(None) | _c.needs.in_(bindparam("provides", expanding=True))
)
_LEASED = _c.owner.is_not(None) & (_c.lease > _NOW) & (_c.lease < _NOW + CLOCK_SKEW)
_PAUSED = _CAN_RUN & (_c.paused_at <= _NOW) & (_c.not_before > _NOW)
_READY = select(_c.lane).group_by(_c.lane).having(func.count().filter(_LEASED | _PAUSED) == 0)
# Of a lane's most urgent job among those that the process can run; NULL if there is none.
_MOST_URGENT = func.min(case(_URGENCY, value=_c.kind, else_=0)).filter(_CAN_RUN)
_READY_FOR_PEOPLE = _READY.having(_MOST_URGENT == 0).order_by(func.min(_c.id))
_READY_IN_BACKGROUND = (
    _READY.having(_MOST_URGENT > 0).order_by(_MOST_URGENT, func.min(_c.id)).limit(bindparam("most"))
)


@dataclass(frozen=True)
class Entry:
    """A job that waits or runs."""

    id: int
    lane: str
    job: Job | None  # None if this release cannot read it
    rank: float
    person: str | None
    started: bool
    running: bool
    cancel: Cancellation | None


@dataclass(frozen=True)
class Claim:
    """The right to run a job once."""

    id: int
    lane: str
    job: Job
    attempt: int
    crashes: int
    failures: int
    cancel: Cancellation | None
    memo: str | None
    person: str | None = None


@dataclass(frozen=True)
class Claimant:
    """A process, as far as the queue needs to know it."""

    name: str
    kinds: Collection[str]  # of the jobs that it has handlers for
    provides: Collection[str]  # the values of `needs` that it meets


@dataclass(frozen=True)
class Depths:
    questions_here: int
    questions: int
    commands_here: int
    commands: int


@dataclass(frozen=True)
class Backlog:
    kind: str
    jobs: int
    running: int
    first_rank: float  # for people's messages, when the oldest was sent


def add(
    conn: Connection,
    lane: str,
    job: Job,
    *,
    rank: float | None = None,
    person: str | None = None,
    needs: str | None = None,
) -> None:
    """Queue a job. Without a rank, it goes behind all that wait in its lane."""
    if rank is None:
        rank = conn.scalar(select(func.max(_c.rank)).where(_c.lane == lane)) or FRONT
    row = {"lane": lane, "rank": rank, "person": person, "needs": needs, "lease": time.time() + LEASE_SECONDS}
    conn.execute(_INSERT, row | _stored(job))
    notify(conn, Topic.BACKGROUND if isinstance(job, jobs.BackgroundJob) else lane)


def add_in_front(conn: Connection, lanes: Iterable[str], job: jobs.BackgroundJob) -> None:
    stored = _stored(job)
    if rows := [{"lane": lane, "rank": FRONT, **stored} for lane in lanes]:
        conn.execute(_INSERT, rows)
        notify(conn, Topic.BACKGROUND)


def add_unless_waiting(conn: Connection, lane: str, job: Job) -> None:
    """Queue a job unless the same one waits. It suits a job that does all that is due when it starts."""
    if not any(entry.job == job and not entry.started for entry in in_lane(conn, lane)):
        add(conn, lane, job)


def size(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(inbox)) or 0


def backlogs(conn: Connection) -> list[Backlog]:
    query = (
        select(_c.kind, func.count(), func.count(_c.owner), func.min(_c.rank))
        .group_by(_c.kind)
        .order_by(_c.kind)
    )
    return [Backlog(*row) for row in conn.execute(query)]


def depths(conn: Connection, lane: str) -> Depths:
    """How many of people's messages wait, in one lane and in all."""
    return Depths(*conn.execute(_DEPTHS, {"lane": lane}).one())


def in_lane(conn: Connection, lane: str) -> list[Entry]:
    """A lane's jobs, in the order in which they run."""
    return [_entry(row) for row in conn.execute(_IN_LANE, {"lane": lane})]


def of_person(conn: Connection, person: str) -> list[Entry]:
    return [_entry(row) for row in conn.execute(select(inbox).where(_c.person == person))]


def of_people(conn: Connection) -> list[Entry]:
    """Every job that holds someone's words."""
    return [_entry(row) for row in conn.execute(select(inbox).where(_c.person.is_not(None)))]


def lanes_with(conn: Connection, kind: str) -> set[str]:
    return set(conn.scalars(select(_c.lane).where(_c.kind == kind)))


def has_job(conn: Connection, job: Job) -> bool:
    return _has(conn, (_c.kind == job.kind) & (_c.payload == jobs.dump(job)))


def has_kind(conn: Connection, *kinds: str) -> bool:
    return _has(conn, _c.kind.in_(kinds))


def has_jobs_for(conn: Connection, needs: Collection[str], lane: str) -> bool:
    """Whether a job with one of these needs is left, or a summary in the lane."""
    return _has(conn, _c.needs.in_(needs) | ((_c.lane == lane) & (_c.kind == jobs.SummaryJob.kind)))


def _has(conn: Connection, condition: ColumnElement[bool]) -> bool:
    return conn.scalar(select(_c.id).where(condition).limit(1)) is not None


def claim(conn: Connection, lane: str, claimant: Claimant) -> Claim | None:
    """Take a lane's first job that this process can do, unless a live process is at work there.

    The caller has locked the lane.
    """
    now, rows = time.time(), conn.execute(_IN_LANE, {"lane": lane}).all()
    if any(row.owner and now < row.lease < now + CLOCK_SKEW for row in rows):
        return None
    for row in rows:
        able = row.kind in claimant.kinds and (row.needs is None or row.needs in claimant.provides)
        if able and (job := jobs.parse(row.kind, row.payload)):
            return None if row.paused_at <= now < row.not_before else _take(conn, row, job, claimant.name)
    return None


def _take(conn: Connection, row: Row[Any], job: Job, owner: str) -> Claim | None:
    attempt, crashes = row.attempts + 1, row.crashes + (row.owner is not None)
    taken = {"owner": owner, "lease": time.time() + LEASE_SECONDS, "attempts": attempt, "crashes": crashes}
    if not conn.execute(_UPDATE, {"job": row.id, "attempt": row.attempts} | taken).rowcount:
        return None
    return Claim(row.id, row.lane, job, attempt, crashes, row.strikes, row.cancel, row.memo, row.person)


def check(conn: Connection, mine: Claim) -> None:
    """Raise `LostOwnership` if a job was taken over, and else hold it until the transaction ends."""
    if conn.scalar(select(_c.id).where(_MINE).with_for_update(), _which(mine)) is None:
        raise LostOwnership


def set_memo(conn: Connection, mine: Claim, memo: str) -> None:
    conn.execute(_UPDATE, _which(mine) | {"memo": memo})


def set_failures(conn: Connection, mine: Claim, failures: int) -> None:
    conn.execute(_UPDATE, _which(mine) | {"strikes": failures})


def release(conn: Connection, mine: Claim, failures: int, pause: float = 0) -> None:
    """Hand a job back, to be tried again after a pause. A clock that is set back ends the pause."""
    now = time.time()
    later = {"owner": None, "strikes": failures, "paused_at": now, "not_before": now + pause}
    conn.execute(_UPDATE, _which(mine) | later)


def finish(conn: Connection, mine: Claim) -> bool:
    """Delete a job that is done, and return whether more wait in its lane."""
    conn.execute(_DELETE, _which(mine))
    return conn.scalar(_ANY_IN_LANE, {"lane": mine.lane}) is not None


def rewrite(conn: Connection, entry: Entry, job: Job) -> None:
    conn.execute(inbox.update().where(_c.id == entry.id).values(_stored(job)))


def rewrite_unstarted(conn: Connection, entry: Entry, job: Job) -> bool:
    """Replace a job that has not started. Return False if a process has claimed it since it was read."""
    return bool(conn.execute(_UPDATE, {"job": entry.id, "attempt": 0} | _stored(job)).rowcount)


def cancel(conn: Connection, entry: Entry, reason: Cancellation) -> None:
    """Mark a job as cancelled, which whichever process runs it notices."""
    conn.execute(inbox.update().where(_c.id == entry.id).values(cancel=reason))
    notify(conn, Topic.CANCELLATION)
    notify(conn, entry.lane)


def withdraw(conn: Connection, entry: Entry) -> None:
    """Take back a job and its text. One that has started stays, only to remove what it posted."""
    if conn.execute(_DELETE, {"job": entry.id, "attempt": 0}).rowcount:
        return
    if isinstance(entry.job, jobs.MessageJob | jobs.ReminderJob | jobs.TaskJob):
        rewrite(conn, entry, jobs.NoticeJob(entry.job.address, entry.job.key, ""))
        cancel(conn, entry, "withdrawn")


def renew(conn: Connection, owner: str, running: Collection[int]) -> None:
    mine = (_c.id.in_(running) & (_c.owner == owner)) | (_c.needs == owner)
    conn.execute(inbox.update().where(mine).values(lease=time.time() + LEASE_SECONDS))


def cancellations(conn: Connection, owner: str) -> dict[int, Cancellation]:
    rows = conn.execute(select(_c.id, _c.cancel).where(_c.owner == owner, _c.cancel.is_not(None)))
    return {row.id: row.cancel for row in rows}


def ready_lanes(conn: Connection, claimant: Claimant) -> list[str]:
    """The lanes where this process could now start a job that someone is waiting for."""
    return list(conn.scalars(_READY_FOR_PEOPLE, _asking(claimant)))


def ready_background_lanes(conn: Connection, claimant: Claimant, limit: int) -> list[str]:
    """The lanes where this process could start only background jobs, the most urgent first."""
    return list(conn.scalars(_READY_IN_BACKGROUND, _asking(claimant) | {"most": limit}))


def _asking(claimant: Claimant) -> dict[str, object]:
    return {"now": time.time(), "kinds": list(claimant.kinds), "provides": list(claimant.provides)}


def expire_leases(conn: Connection, owners: str) -> None:
    """End the leases of processes that are known to be dead. `owners` is the start of their names."""
    conn.execute(inbox.update().where(_c.owner.startswith(owners)).values(lease=0))


def drop_orphans(conn: Connection) -> None:
    dead = select(_c.needs).where(_c.needs.startswith(LOCAL_PROCESS), _c.lease < time.time() - LEASE_SECONDS)
    for process in set(conn.scalars(dead)):
        abandon(conn, process)


def abandon(conn: Connection, process: str) -> None:
    """Drop a closed terminal's jobs, whose answers nobody would read. Any process finishes its erasures."""
    conn.execute(inbox.delete().where(_c.needs == process, _c.kind != jobs.FinishErasureJob.kind))
    conn.execute(inbox.update().where(_c.needs == process).values(needs=None))


def _stored(job: Job) -> dict[str, str]:
    return {"kind": job.kind, "payload": jobs.dump(job)}


def _which(mine: Claim) -> dict[str, object]:
    return {"job": mine.id, "attempt": mine.attempt}


def _entry(row: Row[Any]) -> Entry:
    job = jobs.parse(row.kind, row.payload)
    return Entry(row.id, row.lane, job, row.rank, row.person, row.attempts > 0, bool(row.owner), row.cancel)
