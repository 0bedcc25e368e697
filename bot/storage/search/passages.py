"""Finds the messages around a hit. Threads interleave in seq, so this walks the index `history_order`."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Executable, ScalarSelect, asc, desc, select, tuple_

from bot.storage.search.index import SEQS
from bot.storage.search.ranking import Passage
from bot.storage.tables import history


def around(conn: Connection, hits: Sequence[int]) -> Sequence[Passage]:
    return conn.execute(_statement(conn.dialect.name), {"seqs": hits}).all()


@cache
def _statement(dialect: str) -> Executable:
    seqs = [_neighbour(places, dialect) if places else history.c.seq for places in (-2, -1, 0, 1, 2)]
    return select(*seqs).where(history.c.seq.in_(SEQS))


def _neighbour(places: int, dialect: str) -> ScalarSelect[int]:
    """The message so many places on in the same thread."""
    other = history.alias()
    low, high, nearest = (history.c, other.c, asc) if places > 0 else (other.c, history.c, desc)
    if dialect == "sqlite":
        side = (low.thread_id == high.thread_id) & (low.seq < high.seq)
    else:
        # The same, as a range: given an equality, PostgreSQL may walk the primary key through other threads.
        in_order = tuple_(low.thread_id, low.seq) < tuple_(high.thread_id, high.seq)
        side = (low.thread_id >= high.thread_id) & in_order
    beyond = select(other.c.seq).where(side).order_by(nearest(other.c.thread_id), nearest(other.c.seq))
    return beyond.offset(abs(places) - 1).limit(1).scalar_subquery()
