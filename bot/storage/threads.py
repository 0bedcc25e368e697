"""What is known of each place, and how far it has been heard."""

from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from adapters.base import Incoming, Place, Presence, Visibility
from adapters.ids import platform_of
from bot.storage.tables import inbox, threads
from bot.storage.upsert import upsert

Thread = Row[Any]

_c = threads.c
_GET = select(threads).where(_c.id == bindparam("thread"))
_UPDATE = threads.update().where(_c.id == bindparam("thread"))


def get(conn: Connection, thread_id: str) -> Thread | None:
    return conn.execute(_GET, {"thread": thread_id}).first()


def update(conn: Connection, /, thread_id: str, **values: object) -> None:
    conn.execute(_UPDATE, {"thread": thread_id} | values)


def place_of(thread: Thread) -> Place:
    visibility = Visibility(thread.visibility)
    return Place(thread.id, visibility, thread.name, thread.space, thread.parent, thread.private_thread)


def ensure(conn: Connection, place: Place) -> Thread:
    """The place's row, made if it is new."""
    if (thread := get(conn, place.thread_id)) is None:
        conn.execute(upsert(conn, threads), {"id": place.thread_id} | _describe(place))
        thread = get(conn, place.thread_id)
    assert thread
    return thread


def hear(conn: Connection, message: Incoming, *, doubt: bool) -> Thread:
    """Note a message. With `doubt`, others before it may have gone to another process and been lost."""
    place = message.place
    thread = ensure(conn, place)
    described = _describe(place) | {"name": place.name or thread.name, "deleted_at": None, "left_at": None}
    changes = {name: value for name, value in described.items() if getattr(thread, name) != value}
    if message.address.message_id and message.time >= thread.heard_at:
        changes |= {"heard_id": message.id, "heard_at": message.time}
        if doubt and thread.heard_id:
            changes |= {"gap_id": thread.gap_id or thread.heard_id, "gaps": thread.gaps + 1}
    if changes:
        update(conn, place.thread_id, **changes)
    if place.parent and message.address.message_id:
        _hear_in_channel(conn, message)
    return thread


def _hear_in_channel(conn: Connection, message: Incoming) -> None:
    """A thread makes its channel a known place, so that mentions there are caught up on too."""
    place = message.place
    visibility = Visibility.UNKNOWN if place.private_thread else place.visibility
    channel = ensure(conn, Place(place.channel, visibility, space=place.space))
    if channel.heard_id is None or (message.address.home and message.time > channel.heard_at):
        update(conn, place.channel, heard_id=message.id, heard_at=message.time)


def _describe(place: Place) -> dict[str, object]:
    return {
        "platform": platform_of(place.thread_id),
        "space": place.space,
        "parent": place.parent,
        "name": place.name,
        "visibility": place.visibility.value,
        "private_thread": place.private_thread,
    }


def open_gaps(conn: Connection, platform: str) -> None:
    known = (
        (_c.platform == platform) & _c.heard_id.is_not(None) & _c.deleted_at.is_(None) & _c.left_at.is_(None)
    )
    gap = func.coalesce(_c.gap_id, _c.heard_id)
    conn.execute(threads.update().where(known).values(gap_id=gap, gaps=_c.gaps + 1))


def with_gaps(conn: Connection, platform: str, threads_since: float, limit: int) -> list[str]:
    """The most recently heard first, without native threads that have been quiet for long."""
    worth_reading = _c.parent.is_(None) | (_c.heard_at >= threads_since)
    query = select(_c.id).where(_c.platform == platform, _c.gap_id.is_not(None), worth_reading)
    return list(conn.scalars(query.order_by(_c.heard_at.desc()).limit(limit)))


def close_gap(conn: Connection, thread: Thread) -> None:
    """Unless another has opened since `thread` was read."""
    conn.execute(threads.update().where(_c.id == thread.id, _c.gaps == thread.gaps).values(gap_id=None))


def note_presence(conn: Connection, presence: Presence, now: float) -> None:
    where = presence.where
    for column, affected in (
        (_c.left_at, _c.space == where),
        (_c.deleted_at, (_c.id == where) | (_c.parent == where)),
    ):
        changing = column.is_not(None) if presence.present else column.is_(None)
        conn.execute(
            threads.update().where(affected, changing).values({column: None if presence.present else now})
        )


def busy_in(conn: Connection, channel: str) -> list[str]:
    """Those of a channel and its threads that have a message waiting or being answered."""
    busy = select(inbox.c.lane).where(inbox.c.kind.in_(("Ask", "Order")))
    return list(
        conn.scalars(select(_c.id).where(_c.id.in_(busy), (_c.id == channel) | (_c.parent == channel)))
    )


def gone_since(conn: Connection, time: float) -> list[str]:
    return list(conn.scalars(select(_c.id).where((_c.deleted_at <= time) | (_c.left_at <= time))))
