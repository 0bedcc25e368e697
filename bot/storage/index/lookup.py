"""What ranking needs to know about the messages that a search has hit."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, Executable, ScalarSelect, asc, desc, select, tuple_

from bot.storage.history import Message
from bot.storage.index.tables import SEQS, entries
from bot.storage.tables import SHARED_KINDS, VISIBLE, history

Run = Sequence[int | None]
"""The seqs of a hit and the messages around it, in order; None where its thread has no such message."""

_c = history.c
_INDEXED = (
    select(history, entries.c.terms, entries.c.passage)
    .join(entries, entries.c.seq == _c.seq)
    .where(_c.seq.in_(SEQS), VISIBLE)
)


@dataclass(frozen=True, kw_only=True)
class Indexed(Message):
    terms: bytes
    passage: int | None

    @property
    def identity(self) -> Hashable:
        """Is shared by a conversation's copy of a post and the archive's."""
        # An imported id need only be unique in its thread, so its time counts too.
        is_post = self.post_id and not self.is_document
        return (self.room, self.post_id, int(self.time)) if is_post else self.seq

    @property
    def is_shared(self) -> bool:
        return self.kind in SHARED_KINDS


def indexed(conn: Connection, seqs: Sequence[int]) -> list[Indexed]:
    return [Indexed(**row._asdict()) for row in conn.execute(_INDEXED, {"seqs": seqs})] if seqs else []


def around(conn: Connection, hits: Sequence[int], before: int, after: int) -> Sequence[Run]:
    """By time, since threads interleave in seq and a backfill stores the oldest messages last."""
    return conn.execute(_around(before, after), {"seqs": hits}).all() if hits else []


@cache
def _around(before: int, after: int) -> Executable:
    seqs = [_neighbour(places) if places else _c.seq for places in range(-before, after + 1)]
    return select(*seqs).where(_c.seq.in_(SEQS))


def _neighbour(places: int) -> ScalarSelect[int]:
    """The message so many places on in the same thread."""
    other = history.alias()
    low, high, nearest = (_c, other.c, asc) if places > 0 else (other.c, _c, desc)
    side = (low.thread_id == high.thread_id) & (tuple_(low.time, low.seq) < tuple_(high.time, high.seq))
    beyond = select(other.c.seq).where(side).order_by(nearest(other.c.time), nearest(other.c.seq))
    return beyond.offset(abs(places) - 1).limit(1).scalar_subquery()
