"""Keeps the index in step with history."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from bot.storage.index import passages, postings, state, tables
from bot.storage.index.tables import NUMBERS, among, entries
from bot.storage.index.terms import IndexEntry, message_words, packed, room_key, salt_of
from bot.storage.kinds import KINDS
from bot.storage.tables import history

_BATCH = 2000  # messages whose postings are in memory at once
_REINDEX_BATCH = 250

_h, _e = history.c, entries.c
_LANGUAGE = select(tables.state.c.language).scalar_subquery().label("language")
_SOURCES = select(_h.seq, _h.room, _h.kind, _h.author, _h.title, _h.time, _h.text, _LANGUAGE)
_UNINDEXED = _SOURCES.outerjoin(entries, _e.seq == _h.seq).where(
    among(_h.seq, NUMBERS), _h.hidden_at.is_(None), _e.seq.is_(None)
)
_INSERT = entries.insert()
_DELETE = entries.delete().where(among(_e.seq, NUMBERS)).returning(*_e)
_REWRITE = entries.update().where(_e.seq == bindparam("entry"))


def add(conn: Connection, seqs: Sequence[int]) -> None:
    """Index history rows that were just inserted, edited or unhidden. Hidden and indexed rows are skipped."""
    for batch in _batches(seqs):
        if new := [_entry(row) for row in conn.execute(_UNINDEXED, {"numbers": batch}).all()]:
            conn.execute(_INSERT, [entry._asdict() for entry in new])
            postings.insert(conn, new)


def remove(conn: Connection, seqs: Sequence[int]) -> None:
    """Take out history rows that are about to be deleted, edited or hidden, and the vectors made of them."""
    for batch in _batches(seqs):
        if rows := conn.execute(_DELETE, {"numbers": batch}).all():
            postings.delete(conn, [IndexEntry(*row[:4]) for row in rows])
            passages.dissolve(conn, {row.passage for row in rows if row.passage})


def reindex_batch(conn: Connection) -> None:
    """Index a batch of older messages again, the last stored first, and replace the entries that differ."""
    query = select(entries).where(_e.seq <= state.lock(conn).reindex_from).order_by(_e.seq.desc())
    stored = {
        row.seq: IndexEntry(*row[:4]) for row in conn.execute(query.limit(_REINDEX_BATCH).with_for_update())
    }
    made = map(_entry, conn.execute(_SOURCES.where(_h.seq.in_(stored))).all())
    if new := [entry for entry in made if entry != stored[entry.seq]]:
        postings.delete(conn, [stored[entry.seq] for entry in new])
        conn.execute(_REWRITE, [{"entry": one.seq, "terms": one.terms, "time": one.time} for one in new])
        postings.insert(conn, new)
    state.set_reindex_from(conn, min(stored) - 1 if len(stored) == _REINDEX_BATCH else 0)


def _entry(row: Row[*tuple[Any, ...]]) -> IndexEntry:
    time = None if row.kind == "document" else row.time
    held = message_words(f"{row.author} {row.title or ''}", row.text, time, row.language)
    salt = salt_of(row.room, spoken=KINDS[row.kind].spoken)
    return IndexEntry(row.seq, room_key(row.room), packed(salt, held), int(row.time))


def _batches(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    return (seqs[start : start + _BATCH] for start in range(0, len(seqs), _BATCH))
