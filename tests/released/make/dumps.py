"""A database as SQL text that its Python driver can load in one call."""

import re
import sqlite3
import subprocess
from contextlib import closing

from tests.released.databases import NEWEST
from tests.servers.postgres import programs

HEADER = f"-- Written by Threadkeep at {NEWEST}, through `python -m tests.released.make`. Do not edit.\n"


def of_sqlite(path):
    """Not `iterdump`, whose FTS5 tables do not load on every Python."""
    with closing(sqlite3.connect(path)) as connection:
        kinds = {name: kind for _, name, kind, *_ in connection.execute("PRAGMA main.table_list")}
        schema = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
        # SQLite makes its own counters, and FTS5 the shadow tables that hold a virtual table's rows.
        implicit = {"sqlite_sequence", *(name for name, kind in kinds.items() if kind == "shadow")}
        statements = [sql for name, sql in schema if name not in implicit]
        filled = [name for name, _ in schema if kinds.get(name) == "table" and name not in implicit]
        for table in filled:
            statements += _inserts(connection, table)
        for table in sorted(implicit):
            statements += [f"DELETE FROM {table}", *_inserts(connection, table)]
    return HEADER + "".join(f"{statement};\n" for statement in ("BEGIN", *statements, "COMMIT"))


def _inserts(connection, table):
    columns = connection.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()
    quoted = ", ".join(f'quote("{name}")' for (name,) in columns)
    rows = connection.execute(f"SELECT {quoted} FROM {table}")
    return [f"INSERT INTO {table} VALUES ({', '.join(row)})" for row in rows]


def of_postgres(url):
    """Without COPY and psql's own commands, and without the settings that only some servers know."""
    options = ["--rows-per-insert=1000", "--no-owner", "--no-privileges"]
    text = subprocess.check_output([programs() / "pg_dump", *options, url], encoding="utf-8")
    text = re.sub(r"(?m)^(--.*|\\(un)?restrict .*|SET \w+_timeout = 0;)\n", "", text)
    return HEADER + re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
