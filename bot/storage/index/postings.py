"""The word index, kept in step with history: an entry for each message, and a row for each of its terms.

A term's rows are in the order of time, so a search reads its newest part and stops.
"""

# ruff: noqa: S608 - only constants are formatted into the statements

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, Row, TextClause, bindparam, select, text

from bot.storage.index import passages, state, tables
from bot.storage.index.tables import NUMBERS, among, entries
from bot.storage.index.terms import IndexEntry, message_words, packed, room_key, salt_of, unpacked
from bot.storage.kinds import KINDS
from bot.storage.tables import history

ENDLESS = 2**62
_BATCH = 2000  # messages whose postings are in memory at once
_REINDEX_BATCH = 250

_h, _e = history.c, entries.c
_LANGUAGE = select(tables.state.c.language).scalar_subquery().label("language")
_SOURCES = select(_h.seq, _h.room, _h.kind, _h.author, _h.title, _h.time, _h.text, _LANGUAGE)
_UNINDEXED = _SOURCES.outerjoin(entries, _e.seq == _h.seq).where(
    among(_h.seq, NUMBERS), _h.hidden_at.is_(None), _e.seq.is_(None)
)
_INSERT_ENTRY = entries.insert()
_DELETE_ENTRIES = entries.delete().where(among(_e.seq, NUMBERS)).returning(*_e)
_REWRITE = entries.update().where(_e.seq == bindparam("entry"))

# Each statement takes its lists as JSON, which both databases can unpack. It is far quicker than many rows.
_NUMBERS = {
    "sqlite": "SELECT value FROM json_each(:{})",
    "postgresql": "SELECT CAST(value AS integer) AS value FROM json_array_elements_text(CAST(:{} AS json))",
}
_JOINED = {"sqlite": "group_concat(seq)", "postgresql": "string_agg(CAST(seq AS text), ',')"}
_INTO = "INSERT INTO search_postings (term, time, seq, room_key)"
_INSERT = f"{_INTO} SELECT value, :time, :seq, :room_key FROM ({{terms}}) AS held"
_DELETE = "DELETE FROM search_postings WHERE term IN ({terms}) AND time = :time AND seq = :seq"
# Without IS TRUE, a planner joins the rooms to the whole list and sorts it, where the newest part is enough.
_LIST = """
    FROM search_postings
    WHERE term = asked.value AND time >= :since AND time <= :until AND (room_key IN ({rooms})) IS TRUE
"""
_NEWEST = f"""
    SELECT value, (SELECT time {_LIST} ORDER BY time LIMIT 1), (
        SELECT min(time) || ',' || max(time) || ',' || {{joined}}
        FROM (SELECT time, seq {_LIST} ORDER BY time DESC, seq DESC LIMIT :depth) AS newest
    ) FROM ({{terms}}) AS asked
"""


@dataclass(frozen=True, slots=True)
class PostingList:
    seqs: list[int]  # the newest messages that hold a term, the newest first
    length: float  # of the whole list; if not all was read, it is taken to be as dense as the part that was


def add(conn: Connection, seqs: Sequence[int]) -> None:
    """Index history rows that were just inserted, edited or unhidden. Hidden and indexed rows are skipped."""
    for batch in _batches(seqs):
        if new := [_entry(row) for row in conn.execute(_UNINDEXED, {"numbers": batch}).all()]:
            conn.execute(_INSERT_ENTRY, [entry._asdict() for entry in new])
            _insert(conn, new)


def remove(conn: Connection, seqs: Sequence[int]) -> None:
    """Take out history rows that are about to be deleted, edited or hidden, and the vectors made of them."""
    for batch in _batches(seqs):
        if rows := conn.execute(_DELETE_ENTRIES, {"numbers": batch}).all():
            _delete(conn, [IndexEntry(*row[:4]) for row in rows])
            passages.dissolve(conn, {row.passage for row in rows if row.passage})


def reindex_batch(conn: Connection) -> None:
    """Index a batch of older messages again, the last stored first, and replace the entries that differ."""
    query = select(entries).where(_e.seq <= state.lock(conn).reindex_from).order_by(_e.seq.desc())
    stored = {
        row.seq: IndexEntry(*row[:4]) for row in conn.execute(query.limit(_REINDEX_BATCH).with_for_update())
    }
    made = map(_entry, conn.execute(_SOURCES.where(_h.seq.in_(stored))).all())
    if new := [entry for entry in made if entry != stored[entry.seq]]:
        _delete(conn, [stored[entry.seq] for entry in new])
        conn.execute(_REWRITE, [{"entry": one.seq, "terms": one.terms, "time": one.time} for one in new])
        _insert(conn, new)
    state.set_reindex_from(conn, min(stored) - 1 if len(stored) == _REINDEX_BATCH else 0)


def newest(
    conn: Connection, terms: Sequence[int], rooms: Collection[str], between: tuple[float, float], depth: int
) -> dict[int, PostingList]:
    """Read up to `depth` of each term's newest postings in some rooms and between two times."""
    asked = {"terms": json.dumps(terms), "rooms": json.dumps([_signed(room_key(room)) for room in rooms])}
    bounds = {"since": int(between[0]) or -ENDLESS, "until": int(min(between[1], ENDLESS)), "depth": depth}
    lists = {}
    for term, oldest, joined in conn.execute(_statement(conn.dialect.name, _NEWEST), asked | bounds):
        if joined:
            reached, latest, *seqs = json.loads(f"[{joined}]")
            lists[term] = PostingList(seqs, len(seqs) * (latest - oldest + 1) / (latest - reached + 1))
    return lists


def _entry(row: Row[*tuple[Any, ...]]) -> IndexEntry:
    time = None if row.kind == "document" else row.time
    held = message_words(f"{row.author} {row.title or ''}", row.text, time, row.language)
    salt = salt_of(row.room, spoken=KINDS[row.kind].spoken)
    return IndexEntry(row.seq, room_key(row.room), packed(salt, held), int(row.time))


def _batches(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    return (seqs[start : start + _BATCH] for start in range(0, len(seqs), _BATCH))


def _insert(conn: Connection, changed: Sequence[IndexEntry]) -> None:
    if conn.dialect.name == "sqlite":  # in the table's order, or its small cache writes a page many times
        rows = [(term, e.time, e.seq, _signed(e.room_key)) for e in changed for term in unpacked(e.terms)]
        conn.exec_driver_sql(f"{_INTO} VALUES (?, ?, ?, ?)", sorted(rows))
    else:
        conn.execute(_statement(conn.dialect.name, _INSERT), list(map(_row, changed)))


def _delete(conn: Connection, changed: Sequence[IndexEntry]) -> None:
    conn.execute(_statement(conn.dialect.name, _DELETE), list(map(_row, changed)))


@cache
def _statement(dialect: str, sql: str) -> TextClause:
    terms, rooms = (_NUMBERS[dialect].format(name) for name in ("terms", "rooms"))
    return text(sql.format(terms=terms, rooms=rooms, joined=_JOINED[dialect]))


def _row(entry: IndexEntry) -> dict[str, object]:
    terms = json.dumps(list(unpacked(entry.terms)))
    return {"terms": terms, "time": entry.time, "seq": entry.seq, "room_key": _signed(entry.room_key)}


def _signed(key: int) -> int:
    return key - 2**31
