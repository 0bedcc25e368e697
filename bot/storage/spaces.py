"""Servers' names, and which were served. A place's row is no proof: a stranger's `!export` makes one."""

from sqlalchemy import Connection

from bot.storage import meta


def is_known(conn: Connection, space: str) -> bool:
    return meta.get(conn, f"served:{space}") is not None


def note_known(conn: Connection, space: str) -> None:
    meta.put(conn, f"served:{space}", "")


def name_of(conn: Connection, space: str) -> str | None:
    return meta.get(conn, f"name:{space}")


def note_name(conn: Connection, space: str, name: str) -> None:
    meta.put(conn, f"name:{space}", name)
