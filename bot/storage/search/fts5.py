"""Posting lists on SQLite: FTS5 tables that hold only which message has which term.

FTS5 keeps a deleted term until its whole table is rewritten. Rooms are spread over several tables, so that
an erasure rewrites only a part of the index.
"""

# ruff: noqa: S608 - table names are made here, from a number

from collections import defaultdict
from collections.abc import Sequence

import orjson
from sqlalchemy import Connection

from bot.storage.search.terms import Entry

SHARDS = 16


def insert(conn: Connection, entries: Sequence[Entry]) -> None:
    for table, rows in _by_table(entries).items():
        conn.exec_driver_sql(f"INSERT INTO {table} (rowid, terms) VALUES (?, ?)", rows)


def delete(conn: Connection, entries: Sequence[Entry]) -> None:
    for table, rows in _by_table(entries).items():
        conn.exec_driver_sql(f"INSERT INTO {table} ({table}, rowid, terms) VALUES ('delete', ?, ?)", rows)
        conn.exec_driver_sql("INSERT OR IGNORE INTO search_unscrubbed (name) VALUES (?)", (table,))


def scrub(conn: Connection) -> None:
    for table in conn.exec_driver_sql("DELETE FROM search_unscrubbed RETURNING name").scalars().all():
        conn.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def newest(conn: Connection, room_key: int, terms: Sequence[str], depth: int) -> list[list[int]]:
    table = _table(room_key)
    lists = conn.exec_driver_sql(
        f"""SELECT (SELECT json_group_array(rowid)
                    FROM (SELECT rowid FROM {table}(term.value) ORDER BY rowid DESC LIMIT ?))
            FROM json_each(?) AS term ORDER BY term.key""",
        (depth, orjson.dumps(terms).decode()),
    )
    return [orjson.loads(seqs) for (seqs,) in lists.all()]


def oldest(conn: Connection, room_key: int, term: str) -> int | None:
    first = f"SELECT rowid FROM {_table(room_key)}(?) ORDER BY rowid LIMIT 1"
    return conn.exec_driver_sql(first, (term,)).scalar()


def _table(room_key: int) -> str:
    return f"search_{room_key % SHARDS}"


def _by_table(entries: Sequence[Entry]) -> dict[str, list[tuple[int, str]]]:
    rows = defaultdict(list)
    for entry in entries:
        rows[_table(entry.room_key)].append((entry.seq, entry.terms))
    return rows
