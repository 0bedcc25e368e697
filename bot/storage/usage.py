"""Tokens by UTC day, person, place and model."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from bot.storage.tables import usage
from bot.storage.upsert import upsert

NOBODY = ""  # summaries, and people who were erased
c = usage.c
_COUNTS = ("input_tokens", "output_tokens")


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def add(conn: Connection, /, **row: object) -> None:
    conn.execute(upsert(conn, usage, add=_COUNTS), {"day": today()} | row)


def used_today(conn: Connection, *conditions: ColumnElement[bool]) -> int:
    tokens = func.sum(c.input_tokens + c.output_tokens)
    return int(conn.scalar(select(tokens).where(c.day == today(), *conditions)) or 0)


def rows(conn: Connection, *conditions: ColumnElement[bool]) -> list[Row[Any]]:
    return list(conn.execute(select(usage).where(*conditions).order_by(c.day)))


def anonymise(conn: Connection, person: str) -> None:
    """Today's count stays theirs, or erasure would reset their budget."""
    past = (c.person == person, c.day < today())
    for row in rows(conn, *past):
        add(conn, **row._asdict() | {"person": NOBODY})
    conn.execute(usage.delete().where(*past))
