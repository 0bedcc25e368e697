"""Posting lists on SQLite: FTS5 tables that hold only which message has which term.

FTS5 keeps a deleted term until its whole table is rewritten. Rooms are spread over several tables, so that
an erasure rewrites only a part of the index.
"""

# ruff: noqa: S608 - table names are made here, from a number

import sqlite3
from collections import defaultdict
from collections.abc import Sequence

import orjson
from sqlalchemy import Connection

from bot.storage.search.terms import Entry, unpacked

SHARDS = 16


def prepare(connection: sqlite3.Connection) -> None:
    connection.create_function("unpacked", 1, unpacked)


def insert(conn: Connection, entries: Sequence[Entry]) -> None:
    for shard, rows in _by_shard(entries).items():
        conn.exec_driver_sql(f"INSERT INTO search_{shard} (rowid, terms) VALUES (?, ?)", rows)


def delete(conn: Connection, entries: Sequence[Entry]) -> None:
    for shard, rows in _by_shard(entries).items():
        table = f"search_{shard}"
        conn.exec_driver_sql(f"INSERT INTO {table} ({table}, rowid, terms) VALUES ('delete', ?, ?)", rows)
        conn.exec_driver_sql("INSERT OR IGNORE INTO search_unscrubbed (shard) VALUES (?)", (shard,))


def scrub(conn: Connection) -> None:
    # Not FTS5's 'optimize', which on SQLite 3.40 corrupts a table after a few thousand uses.
    for shard in conn.exec_driver_sql("DELETE FROM search_unscrubbed RETURNING shard").scalars().all():
        table = f"search_{shard}"
        rooms = f"room_key % {SHARDS} = {shard}"
        kept = f"SELECT seq, unpacked(terms) FROM search_entries WHERE {rooms} ORDER BY seq"
        conn.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('delete-all')")
        conn.exec_driver_sql(f"INSERT INTO {table} (rowid, terms) {kept}")


def newest(conn: Connection, room_key: int, terms: Sequence[str], depth: int) -> list[list[int]]:
    holders = f"SELECT rowid FROM search_{room_key % SHARDS}(term.value) ORDER BY rowid DESC LIMIT ?"
    lists = conn.exec_driver_sql(
        f"SELECT (SELECT json_group_array(rowid) FROM ({holders})) FROM json_each(?) term ORDER BY term.key",
        (depth, orjson.dumps(terms).decode()),
    )
    return [orjson.loads(seqs) for (seqs,) in lists.all()]


def oldest(conn: Connection, room_key: int, term: str) -> int | None:
    first = f"SELECT rowid FROM search_{room_key % SHARDS}(?) ORDER BY rowid LIMIT 1"
    return conn.exec_driver_sql(first, (term,)).scalar()


def _by_shard(entries: Sequence[Entry]) -> dict[int, list[tuple[int, str]]]:
    rows = defaultdict(list)
    for entry in entries:
        rows[entry.room_key % SHARDS].append((entry.seq, entry.terms))
    return rows
