"""How long turns took on each day, and the latest failures. Neither holds anyone's words."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.storage import history, meta
from bot.storage.engine import upsert
from bot.storage.tables import IS_QUESTION, VISIBLE, failures, turn_times
from bot.storage.tables import history as messages
from bot.storage.usage import today

FAILURES_KEPT = 200
QUESTIONS_SEARCHED = 500  # of a thread's latest, for the one that a failure belongs to
_FAILING = "failing"  # in `meta`: how many turns in a row have failed, and the latest cause


@dataclass(frozen=True)
class TurnTimes:
    """How many of a day's turns took about a given time."""

    day: str
    milliseconds: int
    turns: int


@dataclass(frozen=True)
class Failure:
    id: int
    time: float
    thread_id: str
    cause: str


def add_turn(conn: Connection, seconds: float, failure: str | None = None) -> None:
    """Count a turn. Its time is rounded to two digits, so a day has few rows however many turns it has."""
    row = {"day": today(), "milliseconds": round(float(f"{seconds * 1000:.2g}")), "turns": 1}
    conn.execute(upsert(conn, turn_times, add=("turns",)), row)
    if failure:
        meta.put(conn, _FAILING, f"{failed_in_a_row(conn)[0] + 1} {failure}")
    else:
        meta.delete(conn, _FAILING)


def failed_in_a_row(conn: Connection) -> tuple[int, str]:
    """How many turns have failed since the last one that worked, and the latest cause."""
    count, _, cause = (meta.get(conn, _FAILING) or "0").partition(" ")
    return int(count), cause


def turns_since(conn: Connection, day: str) -> list[TurnTimes]:
    """The turn times from a day on, by day, and the quickest first."""
    query = select(turn_times).where(turn_times.c.day >= day).order_by(*turn_times.primary_key)
    return [TurnTimes(*row) for row in conn.execute(query)]


def add_failure(conn: Connection, thread_id: str, cause: str, question_id: str | None = None) -> None:
    """Record a failure, and mark its question, if there is one, with its id and cause."""
    row = {"time": time.time(), "thread_id": thread_id, "cause": cause}
    newest = conn.scalars(failures.insert().returning(failures.c.id), row).one()
    conn.execute(failures.delete().where(failures.c.id <= newest - FAILURES_KEPT))
    if question_id and (question := history.get(conn, thread_id, question_id)):
        history.set_extra(conn, question.seq, question.details | {"failure": newest, "failed": cause})


def failed_question(conn: Connection, failure: Failure) -> history.Message | None:
    """The question that a failure left unanswered, if it is still kept."""
    c = messages.c
    latest = select(c.id, c.extra).where(c.thread_id == failure.thread_id, IS_QUESTION, VISIBLE)
    rows = conn.execute(latest.order_by(c.seq.desc()).limit(QUESTIONS_SEARCHED)).all()
    found = next((row.id for row in rows if (row.extra or {}).get("failure") == failure.id), None)
    return history.get(conn, failure.thread_id, found) if found else None


def latest_failures(conn: Connection, limit: int) -> list[Failure]:
    return [
        Failure(*row) for row in conn.execute(select(failures).order_by(failures.c.id.desc()).limit(limit))
    ]
