"""INSERT ... ON CONFLICT, which SQLAlchemy offers only by dialect."""

from functools import cache

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(
    conn: Connection, table: Table, *, replace: tuple[str, ...] = (), add: tuple[str, ...] = ()
) -> Insert:
    """An existing row has some columns replaced, and some added to. With neither, it is left alone."""
    return _statement(conn.dialect.name, table, replace, add)


@cache
def _statement(dialect: str, table: Table, replace: tuple[str, ...], add: tuple[str, ...]) -> Insert:
    insert = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    changes = {name: insert.excluded[name] + table.c[name] for name in add}
    changes |= {name: insert.excluded[name] for name in replace}
    if not changes:
        return insert.on_conflict_do_nothing().returning(*table.primary_key)
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
