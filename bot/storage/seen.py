"""Ids of platform messages, kept without text so that none is answered twice or read back once erased."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from bot.storage.tables import seen
from bot.storage.upsert import upsert


def is_new(conn: Connection, channel: str, message_id: str) -> bool:
    """True once for each message."""
    return conn.execute(upsert(conn, seen), {"channel": channel, "id": message_id}).first() is not None


def erased_flags(conn: Connection, channel: str, ids: Collection[str]) -> dict[str, bool]:
    """For those of `ids` that were seen."""
    rows = conn.execute(select(seen).where(seen.c.channel == channel, seen.c.id.in_(ids)))
    return {row.id: row.erased for row in rows}


def erase(conn: Connection, channel: str, ids: Collection[str]) -> None:
    if ids:
        rows = [{"channel": channel, "id": message_id, "erased": True} for message_id in set(ids)]
        conn.execute(upsert(conn, seen, replace=("erased",)), rows)


def note_parts(conn: Connection, channel: str, parts: Sequence[str]) -> None:
    """History knows an answer by its first part."""
    if len(parts) > 1:
        rows = [{"channel": channel, "id": part, "part_of": parts[0]} for part in parts[1:]]
        conn.execute(upsert(conn, seen, replace=("part_of",)), rows)


def first_parts(conn: Connection, channel: str, ids: Collection[str]) -> list[str]:
    """`ids`, with each later part of an answer replaced by its first."""
    rows = conn.execute(select(seen).where(seen.c.channel == channel, seen.c.id.in_(ids)))
    first = {row.id: row.part_of for row in rows}
    return [first.get(message_id) or message_id for message_id in ids]
