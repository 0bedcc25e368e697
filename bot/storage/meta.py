"""Small facts about the installation, by name."""

import time

from sqlalchemy import Connection, bindparam, select

from bot.storage.engine import lock, upsert
from bot.storage.tables import meta

LEASE_SECONDS = 15
_DELETE = meta.delete().where(meta.c.name == bindparam("key"))


def get(conn: Connection, name: str) -> str | None:
    return conn.scalars(select(meta.c.value).where(meta.c.name == name)).first()


def put(conn: Connection, name: str, value: str) -> None:
    conn.execute(upsert(conn, meta, replace=("value",)), {"name": name, "value": value})


def delete(conn: Connection, name: str) -> None:
    conn.execute(_DELETE, {"key": name})


def is_served(conn: Connection, space: str) -> bool:
    """Whether a space was ever served. A place's row is no proof: a stranger's `!export` makes one."""
    return get(conn, f"served:{space}") is not None


def note_served(conn: Connection, space: str) -> None:
    put(conn, f"served:{space}", "")


def space_name(conn: Connection, space: str) -> str | None:
    return get(conn, f"name:{space}")


def note_space_name(conn: Connection, space: str, name: str) -> None:
    put(conn, f"name:{space}", name)


def take_lease(conn: Connection, work: str, process: str) -> bool:
    """Take or renew a lease on work that is wasteful to do twice. Return False if another process has it."""
    name, now = f"lease:{work}", time.time()
    lock(conn, name)
    taken, _, holder = (get(conn, name) or "0").partition(" ")
    if holder != process and abs(now - float(taken)) < LEASE_SECONDS:
        return False
    put(conn, name, f"{now} {process}")
    return True


def release_leases(conn: Connection, process: str) -> None:
    held = meta.c.name.startswith("lease:") & meta.c.value.endswith(f" {process}", autoescape=True)
    conn.execute(meta.delete().where(held))
