"""The word index: a row for each term of each message, for every kind of text and both databases.

A term's rows are in the order of time, so a search reads its newest part and stops.
"""

# ruff: noqa: S608 - only constants are formatted into the statements

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, TextClause, text

from bot.storage.index.terms import IndexEntry, room_key, unpacked

ENDLESS = 2**62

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


def insert(conn: Connection, entries: Sequence[IndexEntry]) -> None:
    if conn.dialect.name == "sqlite":  # in the table's order, or its small cache writes a page many times
        rows = [(term, e.time, e.seq, _signed(e.room_key)) for e in entries for term in unpacked(e.terms)]
        conn.exec_driver_sql(f"{_INTO} VALUES (?, ?, ?, ?)", sorted(rows))
    else:
        conn.execute(_statement(conn.dialect.name, _INSERT), list(map(_row, entries)))


def delete(conn: Connection, entries: Sequence[IndexEntry]) -> None:
    conn.execute(_statement(conn.dialect.name, _DELETE), list(map(_row, entries)))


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


@cache
def _statement(dialect: str, sql: str) -> TextClause:
    terms, rooms = (_NUMBERS[dialect].format(name) for name in ("terms", "rooms"))
    return text(sql.format(terms=terms, rooms=rooms, joined=_JOINED[dialect]))


def _row(entry: IndexEntry) -> dict[str, object]:
    terms = json.dumps(list(unpacked(entry.terms)))
    return {"terms": terms, "time": entry.time, "seq": entry.seq, "room_key": _signed(entry.room_key)}


def _signed(key: int) -> int:
    return key - 2**31
