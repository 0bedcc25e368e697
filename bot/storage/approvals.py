"""Tool calls that wait for someone's approval, and what became of them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from bot.storage.tables import approvals

_c = approvals.c


@dataclass(frozen=True)
class NewApproval:
    thread_id: str
    person: str | None
    source: str  # the message that led to it
    tool: str
    arguments: dict[str, Any]
    expires: float


@dataclass(frozen=True)
class Approval(NewApproval):
    id: int
    decided_by: str | None  # the `!approve` or `!deny` message; set before the tool runs
    result: str | None


def add(conn: Connection, approval: NewApproval) -> int:
    return int(conn.scalars(approvals.insert().returning(_c.id), vars(approval)).one())


def in_thread(conn: Connection, thread_id: str) -> list[Approval]:
    return _approvals(conn, _c.thread_id == thread_id)


def of_person(conn: Connection, person: str) -> list[Approval]:
    return _approvals(conn, _c.person == person)


def set_decided(conn: Connection, number: int, message_id: str) -> bool:
    """Mark a request as decided. Return False if that has happened meanwhile, from another thread."""
    undecided = approvals.update().where(_c.id == number, _c.decided_by.is_(None))
    return bool(conn.execute(undecided.values(decided_by=message_id)).rowcount)


def set_result(conn: Connection, number: int, result: str) -> None:
    conn.execute(approvals.update().where(_c.id == number).values(result=result))


def delete_in_thread(conn: Connection, thread_id: str) -> None:
    conn.execute(approvals.delete().where(_c.thread_id == thread_id))


def delete_of_person(conn: Connection, person: str, thread_id: str | None = None) -> None:
    theirs = approvals.delete().where(_c.person == person)
    conn.execute(theirs.where(_c.thread_id == thread_id) if thread_id else theirs)


def delete_asked_by(conn: Connection, thread_id: str, questions: Collection[str]) -> None:
    conn.execute(approvals.delete().where(_c.thread_id == thread_id, _c.source.in_(questions)))


def delete_expired(conn: Connection, before: float) -> None:
    conn.execute(approvals.delete().where(_c.expires < before))


def _approvals(conn: Connection, condition: ColumnElement[bool]) -> list[Approval]:
    rows = conn.execute(select(approvals).where(condition).order_by(_c.id))
    return [Approval(**row._asdict()) for row in rows]
