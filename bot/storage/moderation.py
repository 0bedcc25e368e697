"""Who is blocked, and where the bot is paused. Each holds in one server or workspace."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, exists, select

from bot.storage.engine import upsert
from bot.storage.tables import blocks, pauses

_STANDING = select(
    exists().where(blocks.c.person == bindparam("person"), blocks.c.space == bindparam("space")),
    exists().where(pauses.c.space == bindparam("space")),
)

_BLOCKS_OF = select(blocks).where(blocks.c.person.in_(bindparam("people", expanding=True)))


@dataclass(frozen=True)
class Standing:
    """Whether a person is blocked in a server or workspace, and whether the bot is paused there."""

    blocked: bool = False
    paused: bool = False


def standing(conn: Connection, person: str, space: str | None) -> Standing:
    if space is None:
        return Standing()
    return Standing(*map(bool, conn.execute(_STANDING, {"person": person, "space": space}).one()))


def blocks_of(conn: Connection, people: Collection[str]) -> set[tuple[str, str]]:
    """Some people's blocks, each as the person and the server or workspace."""
    rows = conn.execute(_BLOCKS_OF, {"people": list(people)})
    return {(row.person, row.space) for row in rows}


def blocked_in(conn: Connection, space: str) -> list[str]:
    return list(
        conn.scalars(select(blocks.c.person).where(blocks.c.space == space).order_by(blocks.c.person))
    )


def spaces_blocking(conn: Connection, person: str) -> list[str]:
    return list(conn.scalars(select(blocks.c.space).where(blocks.c.person == person)))


def set_blocked(conn: Connection, person: str, space: str, blocked: bool) -> bool:
    """Block or unblock a person, and return whether that changed anything."""
    if blocked:
        return conn.execute(upsert(conn, blocks), {"person": person, "space": space}).first() is not None
    return bool(
        conn.execute(blocks.delete().where(blocks.c.person == person, blocks.c.space == space)).rowcount
    )


def set_paused(conn: Connection, space: str, paused: bool) -> bool:
    """Pause or resume the bot in a space, and return whether that changed anything."""
    if paused:
        return conn.execute(upsert(conn, pauses), {"space": space}).first() is not None
    return bool(conn.execute(pauses.delete().where(pauses.c.space == space)).rowcount)


def paused_spaces(conn: Connection) -> list[str]:
    return list(conn.scalars(select(pauses.c.space)))
