"""Ids of platform messages, kept without text so that none is answered twice or read back once erased.

Old ids are pruned. A time on their channel's row then stands for them: `seen_until` or `expired_until`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, exists, select, tuple_

from bot.storage import history, tables, threads
from bot.storage.engine import upsert
from bot.storage.tables import seen

_c = seen.c


@dataclass(frozen=True)
class Seen:
    channel: str
    id: str
    time: float
    erased: bool


def is_new(conn: Connection, channel: str, message_id: str, time: float) -> bool:
    """Note a message's id, and return whether this was the first time."""
    row = {"channel": channel, "id": message_id, "time": time}
    return conn.execute(upsert(conn, seen), row).first() is not None


def erased_flags(conn: Connection, channel: str, ids: Collection[str]) -> dict[str, bool]:
    """Whether each of these messages was erased. Those that were never seen are left out."""
    rows = conn.execute(select(seen).where(_c.channel == channel, _c.id.in_(ids)))
    return {row.id: row.erased for row in rows}


def erase(conn: Connection, channel: str, ids: Collection[str], time: float) -> None:
    """Bar messages from being read back. `time` is that of the newest of them, or any later one."""
    if ids:
        rows = [
            {"channel": channel, "id": message_id, "time": time, "erased": True} for message_id in set(ids)
        ]
        conn.execute(upsert(conn, seen, replace=("erased",)), rows)


def erase_expiring(conn: Connection, thread: threads.Thread, before: float) -> None:
    """Bar the messages whose stored copy expires, but which the platform dates after `expired_until`."""
    stored = tables.history.c
    expiring = exists().where(stored.thread_id == thread.id, stored.id == _c.id, stored.time < before)
    later = (_c.channel == thread.place.channel, _c.time > before, expiring)
    conn.execute(seen.update().where(*later).values(erased=True))


def note_parts(conn: Connection, channel: str, parts: Sequence[str], time: float) -> None:
    """Link an answer's later posts to its first, which is the only one that the history knows."""
    if len(parts) > 1:
        rows = [{"channel": channel, "id": part, "time": time, "part_of": parts[0]} for part in parts[1:]]
        conn.execute(upsert(conn, seen, replace=("part_of",)), rows)


def first_parts(conn: Connection, channel: str, ids: Collection[str]) -> list[str]:
    """These post ids, with each later part of an answer replaced by its first."""
    rows = conn.execute(select(seen).where(_c.channel == channel, _c.id.in_(ids)))
    first = {row.id: row.part_of for row in rows}
    return [first.get(message_id) or message_id for message_id in ids]


def copies_of_post(conn: Connection, channel: str, post_id: str) -> list[history.Message]:
    """The visible copies of a post outside the archive. A later part of an answer stands for the answer."""
    return history.posted_in(conn, channel, first_parts(conn, channel, [post_id]), only_visible=True)


def outdated(conn: Connection, before: float, erased_before: float) -> list[Seen]:
    """A batch of ids that can go. An answer's parts stay for as long as the answer does."""
    in_history = exists().where(tables.history.c.post_id == _c.part_of)
    old = (_c.erased & (_c.time < erased_before)) | (~_c.erased & (_c.time < before) & ~in_history)
    query = select(_c.channel, _c.id, _c.time, _c.erased).where(old).limit(history.BATCH)
    return [Seen(*row) for row in conn.execute(query)]


def prune(conn: Connection, batch: Sequence[Seen]) -> None:
    for old in sorted(batch, key=lambda old: (old.channel, -old.time)):
        threads.note_seen(conn, old.channel, old.time)
        if old.erased:
            threads.note_expired(conn, old.channel, old.time)
    keys = [(old.channel, old.id, old.erased) for old in batch]  # one that was erased just now stays
    in_batch = _c.channel.in_({old.channel for old in batch}) & _c.id.in_({old.id for old in batch})
    conn.execute(seen.delete().where(in_batch, tuple_(_c.channel, _c.id, _c.erased).in_(keys)))
