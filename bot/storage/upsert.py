"""INSERT ... ON CONFLICT, which SQLAlchemy offers only by dialect."""

from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Insert, Table


def upsert(
    conn: Connection, table: Table, *, replace: tuple[str, ...] = (), add: tuple[str, ...] = ()
) -> Insert:
    """An existing row has some columns replaced, and some added to. With neither, it is left alone."""
    statement: Insert = _statement(conn.dialect.name, table, replace, add)
    return statement


@cache
def _statement(dialect: str, table: Table, replace: tuple[str, ...], add: tuple[str, ...]) -> Any:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: insert.excluded[name] + table.c[name] for name in add}
    changes |= {name: insert.excluded[name] for name in replace}
    if not changes:
        return insert.on_conflict_do_nothing().returning(*table.primary_key)
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
