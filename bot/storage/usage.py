"""Tokens by UTC day, person, place and model."""

from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, func, select

from bot.storage.engine import upsert
from bot.storage.tables import threads, usage

Grouping = Literal["day", "person", "place", "channel", "model"]  # a channel includes its threads

NOBODY = ""  # work that no one person has caused, and people who were erased

_c = usage.c
_COUNTS = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens", "cache_write_tokens")
_PARENT = select(threads.c.parent).where(threads.c.id == _c.thread_id).scalar_subquery()
_GROUPS = {
    "day": _c.day,
    "person": _c.person,
    "place": _c.thread_id,
    "channel": func.coalesce(_PARENT, _c.thread_id).label("channel"),
    "model": _c.model,
}


@dataclass(frozen=True)
class DailyUsage:
    day: str
    person: str
    thread_id: str
    model: str
    space: str | None
    input_tokens: int
    output_tokens: int
    cached_tokens: int = 0  # of the input
    reasoning_tokens: int = 0  # of the output
    cache_write_tokens: int = 0  # of the input


@dataclass(frozen=True)
class Subtotal:
    """One model's tokens within a day, a person, a place or a model."""

    key: str
    model: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int = 0  # of the input
    reasoning_tokens: int = 0  # of the output
    cache_write_tokens: int = 0  # of the input


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def add(conn: Connection, used: DailyUsage) -> None:
    conn.execute(upsert(conn, usage, add=_COUNTS), asdict(used))


def used_today(conn: Connection, *, person: str | None = None, space: str | None = None) -> int:
    """Today's tokens of one person, in one server or workspace, or else in all."""
    query = select(func.sum(_c.input_tokens + _c.output_tokens)).where(_c.day == today())
    query = query.where(_c.person == person) if person else query
    return int(conn.scalar(query.where(_c.space == space) if space else query) or 0)


def of_person(conn: Connection, person: str) -> list[DailyUsage]:
    rows = conn.execute(select(usage).where(_c.person == person).order_by(_c.day))
    return [DailyUsage(**row._asdict()) for row in rows]


def subtotals(conn: Connection, by: Grouping, since: str) -> list[Subtotal]:
    column = _GROUPS[by]
    query = select(column, _c.model, *(func.sum(_c[name]) for name in _COUNTS)).where(_c.day >= since)
    rows = conn.execute(query.group_by(column, _c.model).order_by(column))
    return [Subtotal(key, model, *map(int, counts)) for key, model, *counts in rows]


def anonymise(conn: Connection, person: str) -> None:
    """Move a person's usage to nobody. Today's stays theirs, or erasure would reset their budget."""
    day = today()
    for used in of_person(conn, person):
        if used.day < day:
            add(conn, replace(used, person=NOBODY))
    conn.execute(usage.delete().where(_c.person == person, _c.day < day))
