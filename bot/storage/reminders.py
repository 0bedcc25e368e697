"""Reminders and tasks that have not fired yet, or will fire again."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Executable, select

from agent.memory.facts import Room
from bot.storage.tables import pauses, reminders, threads

Kind = Literal["reminder", "task"]

_c = reminders.c
_BATCH = 500


@dataclass(frozen=True)
class Reminder:
    person: str
    number: int
    place: Room  # as it was when the reminder was set
    thread_id: str
    source: str  # the message that asked for it
    text: str
    due: float
    cron: str | None
    zone: str
    kind: Kind = "reminder"
    author: str = ""  # the person's name
    failures: int = 0  # of a task, in a row

    @property
    def origin(self) -> Room:
        """The room by which the gate judges it, as it does a fact."""
        return self.place

    @property
    def shared(self) -> bool:
        return False


def add(conn: Connection, reminder: Reminder) -> None:
    conn.execute(reminders.insert(), asdict(reminder))


def of_person(conn: Connection, person: str) -> list[Reminder]:
    return _reminders(conn, select(reminders).where(_c.person == person).order_by(_c.due))


def get(conn: Connection, person: str, number: int) -> Reminder | None:
    return next(iter(_reminders(conn, select(reminders).where(_numbered(person, number)))), None)


def in_room(conn: Connection, room: Room) -> list[Reminder]:
    """Everyone's reminders and tasks in a room."""
    inside = select(threads.c.id).where((threads.c.id == room.id) | (threads.c.parent == room.id))
    found = _reminders(conn, select(reminders).where(_c.thread_id.in_(inside)).order_by(_c.due))
    return [one for one in found if one.place.id == room.id]


def recurring(conn: Connection) -> list[Reminder]:
    return _reminders(conn, select(reminders).where(_c.cron.is_not(None)))


def due(conn: Connection, now: float, where: str, *, lock: bool = False) -> list[Reminder]:
    """What is due on a platform, or in one thread. `lock` skips rows that another process holds."""
    reachable = _c.thread_id == where if ":" in where else _c.thread_id.startswith(f"{where}:")
    paused = select(threads.c.id).join(pauses, pauses.c.space == threads.c.space)
    held = paused.where(threads.c.id == _c.thread_id).exists()
    query = select(reminders).where(_c.due <= now, reachable, ~held).order_by(_c.due).limit(_BATCH)
    return _reminders(conn, query.with_for_update(skip_locked=True) if lock else query)


def reschedule(conn: Connection, reminder: Reminder, due: float) -> None:
    """Move a reminder to a new time, unless it has been moved since it was read."""
    unmoved = _numbered(reminder.person, reminder.number) & (_c.due == reminder.due)
    conn.execute(reminders.update().where(unmoved).values(due=due))


def set_failures(conn: Connection, person: str, number: int, failures: int) -> None:
    conn.execute(reminders.update().where(_numbered(person, number)).values(failures=failures))


def delete(conn: Connection, person: str, number: int) -> None:
    conn.execute(reminders.delete().where(_numbered(person, number)))


def delete_of_person(conn: Connection, person: str, thread_id: str | None = None) -> None:
    theirs = reminders.delete().where(_c.person == person)
    conn.execute(theirs.where(_c.thread_id == thread_id) if thread_id else theirs)


def delete_set_by(conn: Connection, thread_id: str, questions: Collection[str]) -> None:
    conn.execute(reminders.delete().where(_c.thread_id == thread_id, _c.source.in_(questions)))


def _numbered(person: str, number: int) -> ColumnElement[bool]:
    return (_c.person == person) & (_c.number == number)


def _reminders(conn: Connection, query: Executable) -> list[Reminder]:
    return [replace(Reminder(**row._asdict()), place=Room(**row.place)) for row in conn.execute(query)]
