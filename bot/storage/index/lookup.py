"""Reads the messages that a search has hit, and those around them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    ScalarSelect,
    Text,
    asc,
    bindparam,
    cast,
    desc,
    exists,
    func,
    select,
    tuple_,
)

from bot.storage.history import Message
from bot.storage.index.tables import NUMBERS, among, entries
from bot.storage.tables import IS_ANSWER, IS_FILE, IS_SPOKEN, IS_VERIFIED, VISIBLE, history

Outline = list[tuple[int, int]]
"""A run of a thread's messages in order, each as its time in milliseconds and its seq."""


@dataclass(frozen=True, kw_only=True)
class Indexed(Message):
    """A message with what the index holds of it."""

    terms: bytes
    passage: int | None


@dataclass(frozen=True)
class Vantage:
    """Where a search is made from. Of other rooms, it sees no conversation."""

    rooms: Sequence[str]  # its own, and in a private thread, its channel
    thread_id: str | None = None  # the bot's answers are seen only in this thread; None sees them all

    @property
    def parameters(self) -> dict[str, Any]:
        return {"own": self.rooms[0], "outer": self.rooms[-1], "thread": self.thread_id}


_c, _hit, _twin = history.c, history.alias("hit").c, history.alias("twin").c


def _fullness(copy: Any) -> ColumnElement[Any]:
    return tuple_(func.length(copy.text), copy.thread_id != copy.room, copy.seq)


# A post can have a row in the archive and one in each conversation. The fullest stands for them all, since
# one may have a title or a transcript. An imported id need only be unique in its thread, so its time counts.
_HAS_FULLER_TWIN = (
    exists()
    .where(
        _twin.post_id == _c.post_id,
        _twin.room.concat("") == _c.room,  # an expression has no index, so the planner goes by the post's id
        _twin.hidden_at.is_(None),
        func.abs(_twin.time - _c.time) < 1,
        _fullness(_twin) > _fullness(_c),
    )
    .correlate(history)
)
_IS_OWN = (_c.room == bindparam("own")) | (_c.room == bindparam("outer"))
_IN_THREAD = _c.thread_id == func.coalesce(bindparam("thread", type_=Text), _c.thread_id)
_SEEN = VISIBLE & (
    (~_IS_OWN & ~IS_SPOKEN) | (_IS_OWN & ((IS_ANSWER & _IN_THREAD) | (~IS_ANSWER & ~_HAS_FULLER_TWIN)))
)


def _side(*, later: bool) -> ScalarSelect[str]:
    """The messages on one side of a hit. They go by time, since a backfill stores the oldest ones last."""
    here, there, nearest = tuple_(_hit.time, _hit.seq), tuple_(_c.time, _c.seq), asc if later else desc
    run = (
        select(_c.time, _c.seq)
        .where(_c.thread_id == _hit.thread_id, there >= here if later else there < here, _SEEN)
        .where(~IS_VERIFIED, ~IS_FILE)
        .order_by(nearest(_c.time), nearest(_c.seq))
        .limit(bindparam("reach"))
        .correlate(_hit.seq.table)
        .subquery()
    )
    pair = cast(cast(run.c.time * 1000, BigInteger), Text) + "," + cast(run.c.seq, Text)
    return select(func.aggregate_strings(pair, ",")).scalar_subquery()


_OUTLINES = select(_hit.seq, _side(later=False), _side(later=True)).where(among(_hit.seq, NUMBERS))
_INDEXED = (
    select(history, entries.c.terms, entries.c.passage)
    .join(entries, entries.c.seq == _c.seq)
    .where(among(_c.seq, NUMBERS), _SEEN)
)
_COPIES = select(_c.seq, _c.room).where(_c.post_id.in_(bindparam("ids", expanding=True)))


def indexed(conn: Connection, seqs: Sequence[int], vantage: Vantage) -> list[Indexed]:
    """Those of some messages that can be seen from the vantage, in any order."""
    if not seqs:
        return []
    rows = conn.execute(_INDEXED, {"numbers": seqs, **vantage.parameters})
    fields = list(map(str, rows.keys()))
    return [Indexed(**dict(zip(fields, row, strict=True))) for row in rows.all()]


def outlines(conn: Connection, seqs: Sequence[int], reach: int, vantage: Vantage) -> dict[int, Outline]:
    """Outline the thread around each message, up to `reach` messages on each side."""
    found = {}
    rows = conn.execute(_OUTLINES, {"numbers": seqs, "reach": reach, **vantage.parameters}) if seqs else ()
    for seq, *sides in rows:
        numbers = json.loads(f"[{','.join(filter(None, sides))}]")
        found[seq] = sorted(zip(numbers[::2], numbers[1::2], strict=True))
    return found


def copies(conn: Connection, room: str, post_ids: Collection[str]) -> list[int]:
    """The seqs of every row that a room has of these posts."""
    return [seq for seq, its_room in conn.execute(_COPIES, {"ids": list(post_ids)}).all() if its_room == room]
