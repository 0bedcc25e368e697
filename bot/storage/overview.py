"""Every thread at a glance."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, case, func, select

from bot.storage import history
from bot.storage.tables import threads


def every_thread(conn: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    """The last used first. A command is a use that leaves no message, and an import is the reverse."""
    c = threads.c
    kept = (
        select(history.c.thread_id, func.count().label("messages"), func.max(history.c.time).label("newest"))
        .where(history.VISIBLE)
        .group_by(history.c.thread_id)
        .subquery()
    )
    messages = func.coalesce(kept.c.messages, 0).label("messages")
    last_use = case((kept.c.newest > c.heard_at, kept.c.newest), else_=c.heard_at).label("last_use")
    query = select(c.id, c.name, c.visibility, c.parent, messages, last_use)
    return conn.execute(query.outerjoin(kept, kept.c.thread_id == c.id).order_by(last_use.desc(), c.id)).all()
