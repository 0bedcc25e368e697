"""Hiding or deleting any number of messages.

A removal is one row that describes them. It masks them from every reader at once, and is then carried out in
batches. Each batch is looked up in a read and changed in a write, so the write lock is never held for a scan.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Literal

from sqlalchemy import ColumnElement, Connection, func, select

from bot.storage import history as messages
from bot.storage import index
from bot.storage.tables import (
    BEING_HIDDEN,
    IN_ARCHIVE,
    IN_CONVERSATION,
    IS_FILE,
    IS_SPOKEN,
    IS_VERIFIED,
    NOT_BEING_ERASED,
    history,
    removals,
    threads,
)

_c, _h = removals.c, history.c

Part = Literal["spoken", "conversation", "archive"]
"""A conversation is what was spoken, with the archive's copies of its questions. An archive is a room's."""


@dataclass(frozen=True)
class Selection:
    """Messages that are stored by now. Each field narrows it."""

    thread_id: str | None
    person: str | None = None
    older_than: float | None = None  # verified answers have no age limit
    after_seq: int = 0
    part: Part | None = None


@dataclass(frozen=True)
class Batch:
    removal: int
    seqs: Sequence[int]
    hide_at: float | None
    is_last: bool


def first_position(conn: Connection, selection: Selection) -> int | None:
    return conn.scalars(select(_h.seq).where(*_conditions(selection)).order_by(_h.seq).limit(1)).first()


def add(conn: Connection, selection: Selection, hide_at: float | None = None) -> None:
    """Record a removal. With `hide_at` it can be restored, and one for every thread only masks."""
    newest = conn.scalar(select(func.max(_h.seq))) or 0
    conn.execute(removals.insert(), asdict(selection) | {"upto_seq": newest, "hide_at": hide_at})


def next_batch(conn: Connection, thread_id: str) -> Batch | None:
    row = conn.execute(select(removals).where(_c.thread_id == thread_id).order_by(_c.id)).first()
    if row is None:
        return None
    selection = Selection(row.thread_id, row.person, row.older_than, row.after_seq, row.part)
    query = select(_h.seq).where(*_conditions(selection), _h.seq <= row.upto_seq)
    seqs = list(conn.scalars(query.order_by(_h.seq).limit(messages.BATCH)))
    # The chunks of a message's files go with it, so they count towards the batch's size.
    chunks = select(_h.part_of, func.count()).where(_h.part_of.in_(seqs)).group_by(_h.part_of)
    sizes = dict(conn.execute(chunks).all())
    end = bisect_left(list(accumulate(1 + sizes.get(seq, 0) for seq in seqs)), messages.BATCH)
    return Batch(row.id, seqs[: end + 1], row.hide_at, is_last=end == len(seqs))


def apply(conn: Connection, batch: Batch) -> None:
    progress = removals.delete() if batch.is_last else removals.update().values(after_seq=batch.seqs[-1])
    if not conn.execute(progress.where(_c.id == batch.removal)).rowcount:
        return  # `!restore` has cancelled it since the batch was read
    if batch.hide_at is None:
        messages.delete(conn, batch.seqs)
    else:
        index.remove(conn, batch.seqs)
        conn.execute(history.update().where(_h.seq.in_(batch.seqs)).values(hidden_at=batch.hide_at))


def pending_threads(conn: Connection, person: str | None = None) -> list[str]:
    """The threads with a removal that is not carried out yet; given a person, one of their messages."""
    query = select(_c.thread_id).where(_c.thread_id.is_not(None)).distinct()
    return list(conn.scalars(query.where(_c.person == person) if person else query))


def unmask(conn: Connection, person: str) -> None:
    conn.execute(removals.delete().where(_c.thread_id.is_(None), _c.person == person))


def count_restorable(conn: Connection, thread_id: str, since: float) -> int:
    hidden = ((_h.hidden_at >= since) | BEING_HIDDEN) & ~IS_FILE
    return conn.scalar(select(func.count()).where(_h.thread_id == thread_id, hidden, NOT_BEING_ERASED)) or 0


def cancel_hiding(conn: Connection, thread_id: str) -> None:
    conn.execute(removals.delete().where(_c.thread_id == thread_id, _c.hide_at.is_not(None)))


def hidden_since(conn: Connection, thread_id: str, since: float) -> list[int]:
    query = select(_h.seq).where(_h.thread_id == thread_id, _h.hidden_at >= since)
    return list(conn.scalars(query.order_by(_h.seq)))


def unhide(conn: Connection, seqs: Sequence[int]) -> None:
    conn.execute(history.update().where(_h.seq.in_(seqs)).values(hidden_at=None))
    index.add(conn, seqs)


def delete_hidden(conn: Connection, before: float) -> int:
    """Delete one batch of what can no longer be restored, and return its size."""
    query = select(_h.seq, _h.thread_id, _h.hidden_at).where(_h.hidden_at < before)
    rows = conn.execute(query.order_by(_h.hidden_at).limit(messages.BATCH)).all()
    messages.delete(conn, [row.seq for row in rows])
    # A `!restore` of some later `!forget` must not let these be read back from the platform.
    for thread_id, hidden_at in {row.thread_id: row.hidden_at for row in rows}.items():
        earlier = (threads.c.id == thread_id, threads.c.erased_at < hidden_at)
        conn.execute(threads.update().where(*earlier).values(erased_at=hidden_at))
    return len(rows)


def _conditions(selection: Selection) -> list[ColumnElement[bool]]:
    if selection.part == "archive":
        return [_h.room == selection.thread_id, IN_ARCHIVE, _h.seq > selection.after_seq]
    conditions = [_h.thread_id == selection.thread_id, _h.seq > selection.after_seq]
    if selection.part:
        conditions.append(IS_SPOKEN if selection.part == "spoken" else IN_CONVERSATION)
    if selection.person is not None:
        # An expression has no index, so the planner reads this thread, and not all of the person's messages.
        conditions.append(_h.person.concat("") == selection.person)
    if selection.older_than is not None:
        conditions += [_h.time < selection.older_than, ~IS_VERIFIED]
    return conditions
