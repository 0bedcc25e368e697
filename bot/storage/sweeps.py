"""Stretches of history that are still to be read from a platform."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, TypedDict, Unpack

from sqlalchemy import Connection, select

from bot.storage.tables import archives, sweeps, threads
from bot.storage.wakeups import Topic, notify

Kind = Literal["gap", "first", "again"]
"""The time around a lost connection; an archive's whole past, when it is turned on; the same, later."""

_c = sweeps.c


@dataclass(frozen=True)
class Stretch:
    """A row of `tables.sweeps`, which explains the fields."""

    id: int
    channel: str
    thread_id: str
    kind: Kind
    since: float
    until: float
    failures: int
    not_before: float
    problem: str | None


class StretchChanges(TypedDict, total=False):
    until: float
    failures: int
    not_before: float
    problem: str | None


def add(
    conn: Connection, channel: str, thread_ids: Collection[str], since: float, until: float, kind: Kind
) -> None:
    """Add a stretch for each thread. It replaces unfinished ones of its kind, and goes as far back as any.

    There can be several, since two processes that add one at the same moment do not see each other's.
    """
    same = (_c.channel == channel, _c.thread_id.in_(thread_ids), _c.kind == kind)
    starts = dict.fromkeys(thread_ids, since)
    for unfinished in conn.execute(sweeps.delete().where(*same).returning(_c.thread_id, _c.since)):
        starts[unfinished.thread_id] = min(starts[unfinished.thread_id], unfinished.since)
    shared = {"channel": channel, "kind": kind, "until": until}
    rows = [shared | {"thread_id": thread_id, "since": start} for thread_id, start in starts.items()]
    if rows:
        conn.execute(sweeps.insert(), rows)
        notify(conn, Topic.ARCHIVES)


def channels_due(conn: Connection, platform: str, now: float) -> list[str]:
    """The channels whose next sweep can begin. A sweep that is under way is finished first."""
    under_way = select(_c.id).where(_c.channel == archives.c.channel, _c.kind != "gap").exists()
    query = select(archives.c.channel).join(threads, threads.c.id == archives.c.channel)
    query = query.where(threads.c.platform == platform, threads.c.deleted_at.is_(None))
    due = (threads.c.left_at.is_(None), archives.c.active, archives.c.sweep_due <= now, ~under_way)
    return list(conn.scalars(query.where(*due)))


def next_due(conn: Connection, platform: str, kinds: Collection[Kind], now: float) -> Stretch | None:
    """The stretch to read next: gaps first, then the most recent, so channels fill from their newest end."""
    due = (_c.channel.startswith(f"{platform}:"), _c.kind.in_(kinds), _c.not_before <= now)
    query = select(sweeps).where(*due).order_by(_c.kind != "gap", _c.until.desc(), _c.id)
    row = conn.execute(query.limit(1)).first()
    return Stretch(**row._asdict()) if row else None


def of_channel(conn: Connection, channel: str) -> list[Stretch]:
    return [Stretch(**row._asdict()) for row in conn.execute(select(sweeps).where(_c.channel == channel))]


def any_left(conn: Connection, channel: str, kinds: Collection[Kind]) -> bool:
    return bool(conn.scalar(select(_c.id).where(_c.channel == channel, _c.kind.in_(kinds)).limit(1)))


def update(conn: Connection, stretch: Stretch, **changes: Unpack[StretchChanges]) -> bool:
    """Change a stretch. Return False if it has been cancelled or replaced."""
    return bool(conn.execute(sweeps.update().where(_c.id == stretch.id).values(changes)).rowcount)


def remove(conn: Connection, stretch: Stretch) -> bool:
    """Delete a stretch. Return False if it has been cancelled or replaced."""
    return bool(conn.execute(sweeps.delete().where(_c.id == stretch.id)).rowcount)


def request(conn: Connection, channels: Collection[str]) -> None:
    """Make the next sweep of these archives due, and end the pauses of one that has been failing."""
    conn.execute(archives.update().where(archives.c.channel.in_(channels)).values(sweep_due=0))
    for channel in channels:
        retry_now(conn, channel)


def retry_now(conn: Connection, channel: str) -> None:
    conn.execute(sweeps.update().where(_c.channel == channel, _c.not_before > 0).values(not_before=0))
    notify(conn, Topic.ARCHIVES)


def cancel(conn: Connection, channel: str) -> None:
    conn.execute(sweeps.delete().where(_c.channel == channel))
