"""Each person's switches and counters. Their facts are in the LangGraph store."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from bot.storage.tables import people
from bot.storage.upsert import upsert

Person = Row[Any]

_GET = select(people).where(people.c.key == bindparam("person"))
_LOCK = _GET.with_for_update()
_UPDATE = people.update().where(people.c.key == bindparam("person"))


def get(conn: Connection, key: str) -> Person | None:
    return conn.execute(_GET, {"person": key}).first()


def hold(conn: Connection, key: str) -> Person:
    """Their row, made if it is new, and locked until the transaction ends."""
    if (person := conn.execute(_LOCK, {"person": key}).first()) is None:
        conn.execute(upsert(conn, people), {"key": key})
        person = conn.execute(_LOCK, {"person": key}).one()
    return person


def update(conn: Connection, /, key: str, **values: object) -> None:
    conn.execute(_UPDATE, {"person": key} | values)


def among(conn: Connection, keys: Collection[str]) -> dict[str, Person]:
    return {row.key: row for row in conn.execute(select(people).where(people.c.key.in_(keys)))}


def note_facts(conn: Connection, key: str) -> None:
    conn.execute(upsert(conn, people, replace=("has_facts",)), {"key": key, "has_facts": True})


def with_facts(conn: Connection) -> list[str]:
    return list(conn.scalars(select(people.c.key).where(people.c.has_facts)))
