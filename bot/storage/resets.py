"""When each conversation was reset, and whose messages to the bot that took out of the archive."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.storage.engine import upsert
from bot.storage.tables import resets

EVERYONE = ""

_c = resets.c


@dataclass(frozen=True)
class Reset:
    thread_id: str
    person: str
    time: float

    def covers(self, person: str) -> bool:
        return self.person in (EVERYONE, person)


def add(conn: Connection, reset: Reset) -> None:
    conn.execute(upsert(conn, resets), vars(reset))


def in_threads(conn: Connection, thread_ids: Collection[str]) -> list[Reset]:
    return [Reset(*row) for row in conn.execute(select(resets).where(_c.thread_id.in_(thread_ids)))]


def undo_after(conn: Connection, thread_id: str, time: float) -> None:
    conn.execute(resets.delete().where(_c.thread_id == thread_id, _c.time > time))


def delete_of_person(conn: Connection, person: str) -> None:
    conn.execute(resets.delete().where(_c.person == person))
