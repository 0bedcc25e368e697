"""Each person's switches and counters. Their facts are in the LangGraph store."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict, Unpack

from sqlalchemy import Connection, bindparam, select

from bot.storage.engine import upsert
from bot.storage.tables import people

_GET = select(people).where(people.c.key == bindparam("person"))
_LOCK = _GET.with_for_update()
_AMONG = select(people).where(people.c.key.in_(bindparam("keys", expanding=True)))
_UPDATE = people.update().where(people.c.key == bindparam("person"))


@dataclass(frozen=True)
class Person:
    """A row of `tables.people`, which explains the fields."""

    key: str
    memory_off: bool
    has_facts: bool
    erasure_asked_at: float
    erased_at: float
    minute_start: float
    minute_count: int
    command_minute_start: float
    command_minute_count: int
    exported_at: float
    told_until: float
    reminders_set: int
    memory_switched: list[float]

    def had_memory_off(self, time: float) -> bool:
        switches_since = sum(switched > time for switched in self.memory_switched)
        return self.memory_off != (switches_since % 2 == 1)


class PersonChanges(TypedDict, total=False):
    erasure_asked_at: float
    erased_at: float
    minute_start: float
    minute_count: int
    command_minute_start: float
    command_minute_count: int
    exported_at: float
    told_until: float
    reminders_set: int


def get(conn: Connection, key: str) -> Person | None:
    row = conn.execute(_GET, {"person": key}).first()
    return Person(**row._asdict()) if row else None


def lock(conn: Connection, key: str) -> Person:
    """A person's row, made if it is new, and locked until the transaction ends."""
    if (row := conn.execute(_LOCK, {"person": key}).first()) is None:
        conn.execute(upsert(conn, people), {"key": key})
        row = conn.execute(_LOCK, {"person": key}).one()
    return Person(**row._asdict())


def update(conn: Connection, key: str, **changes: Unpack[PersonChanges]) -> None:
    conn.execute(_UPDATE, {"person": key, **changes})


def switch_memory(conn: Connection, key: str, time: float, *, off: bool) -> None:
    person = lock(conn, key)
    if person.memory_off != off:
        conn.execute(
            _UPDATE, {"person": key, "memory_off": off, "memory_switched": [*person.memory_switched, time]}
        )


def among(conn: Connection, keys: Collection[str]) -> dict[str, Person]:
    rows = conn.execute(_AMONG, {"keys": list(keys)})
    return {row.key: Person(*row) for row in rows}


def note_facts(conn: Connection, key: str) -> None:
    conn.execute(upsert(conn, people, replace=("has_facts",)), {"key": key, "has_facts": True})


def with_facts(conn: Connection) -> list[str]:
    return list(conn.scalars(select(people.c.key).where(people.c.has_facts)))
