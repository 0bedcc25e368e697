"""Everything said in each thread. Every change goes through here, so the search index stays in step."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from bot.storage import search
from bot.storage.tables import history, threads
from bot.storage.upsert import upsert

Saved = Row[Any]
Kind = Literal["question", "answer", "talk", "imported"]
Condition = ColumnElement[bool]

c = history.c
VISIBLE = c.hidden_at.is_(None)
SPOKEN = VISIBLE & (c.kind != "imported")  # what a window or a summary is made of
BATCH = 1000

_LATEST = (
    select(c.extra)
    .where(c.thread_id == bindparam("thread"), SPOKEN)
    .order_by(c.seq.desc())
    .limit(bindparam("most"))
)
_LATEST_SEQS = _LATEST.with_only_columns(c.seq)
_POSTED = history.update().where(c.thread_id == bindparam("thread"), c.id == bindparam("message"))
_POSITION = select(c.seq).where(c.thread_id == bindparam("thread"), c.id == bindparam("message"))
_FROM_ON = select(c.seq).where(
    c.thread_id == bindparam("thread"), SPOKEN, c.seq >= _POSITION.correlate(None).scalar_subquery()
)
_BY_SEQ = select(history).where(c.seq.in_(bindparam("seqs", expanding=True)))


@dataclass(frozen=True)
class Entry:
    id: str
    kind: Kind
    person: str | None
    author: str
    text: str
    time: float
    post_id: str | None = None
    answers: str | None = None
    extra: dict[str, Any] | None = None


def add(conn: Connection, thread_id: str, room: str, entries: Sequence[Entry], *, index: bool = True) -> int:
    """Append those whose ids are new in the thread, and return how many that was."""
    insert = upsert(conn, history)
    rows = ({"thread_id": thread_id, "room": room, **vars(entry)} for entry in entries)
    seqs = [seq for row in rows for seq in conn.scalars(insert, row)]
    search.add(conn, seqs if index else ())
    return len(seqs)


def index_latest(conn: Connection, thread_id: str, most: int) -> None:
    """For rows that were added without `index`."""
    search.add(conn, list(conn.scalars(_LATEST_SEQS, {"thread": thread_id, "most": most})))


def set_post(conn: Connection, thread_id: str, message_id: str, post_id: str) -> None:
    conn.execute(_POSTED, {"thread": thread_id, "message": message_id, "post_id": post_id})


def edit(conn: Connection, seq: int, text: str) -> None:
    search.remove(conn, [seq])
    shown = conn.scalars(history.update().where(c.seq == seq).values(text=text).returning(VISIBLE)).one()
    search.add(conn, [seq] if shown else [])


def delete(conn: Connection, thread_id: str, *conditions: Condition) -> list[Row[int, str | None]]:
    """Return the `seq` and `post_id` of what went."""
    chosen = (c.thread_id == thread_id, *conditions)
    rows = list(conn.execute(select(c.seq, c.post_id).where(*chosen).order_by(c.seq)))
    if rows:
        search.remove(conn, [row.seq for row in rows])
        conn.execute(history.delete().where(*chosen))
    return rows


def hide(conn: Connection, thread_id: str, now: float) -> None:
    chosen = (c.thread_id == thread_id, VISIBLE)
    search.remove(conn, list(conn.scalars(select(c.seq).where(*chosen))))
    conn.execute(history.update().where(*chosen).values(hidden_at=now))


def unhide(conn: Connection, thread_id: str, since: float) -> int:
    chosen = (c.thread_id == thread_id, c.hidden_at >= since)
    seqs = sorted(conn.scalars(history.update().where(*chosen).values(hidden_at=None).returning(c.seq)))
    for start in range(0, len(seqs), BATCH):
        search.add(conn, seqs[start : start + BATCH])
    return len(seqs)


def last(conn: Connection, thread_id: str, *conditions: Condition, limit: int = 1) -> list[Saved]:
    """The newest first."""
    query = select(history).where(c.thread_id == thread_id, *conditions)
    return list(conn.execute(query.order_by(c.seq.desc()).limit(limit)))


def first(conn: Connection, thread_id: str, *conditions: Condition, limit: int = 1) -> list[Saved]:
    query = select(history).where(c.thread_id == thread_id, *conditions)
    return list(conn.execute(query.order_by(c.seq).limit(limit)))


def get(conn: Connection, thread_id: str, message_id: str | None) -> Saved | None:
    return conn.execute(select(history).where(c.thread_id == thread_id, c.id == message_id, VISIBLE)).first()


def latest_extras(conn: Connection, thread_id: str, limit: int) -> list[dict[str, Any]]:
    return [extra for extra in conn.scalars(_LATEST, {"thread": thread_id, "most": limit}) if extra]


def everything(conn: Connection, *conditions: Condition) -> Iterator[Saved]:
    yield from conn.execute(
        select(history).where(*conditions).order_by(c.seq).execution_options(yield_per=BATCH)
    )


def count(conn: Connection, *conditions: Condition) -> int:
    return conn.scalar(select(func.count()).select_from(history).where(*conditions)) or 0


def threads_with(conn: Connection, *conditions: Condition) -> list[str]:
    return list(conn.scalars(select(c.thread_id).where(*conditions).distinct()))


def posted_in(conn: Connection, channel: str, post_ids: Collection[str]) -> list[Saved]:
    """Every copy of these platform messages, in a channel and in its threads."""
    query = select(history).join(threads, threads.c.id == c.thread_id).where(c.post_id.in_(post_ids))
    return [
        row
        for row in conn.execute(query.add_columns(threads.c.parent))
        if channel in (row.thread_id, row.parent)
    ]


def find(
    conn: Connection,
    thread_id: str,
    rooms: Sequence[str],
    query: str,
    limit: int,
    since: float,
    before: str | None = None,
) -> list[Saved]:
    """Best first: of this thread, what came `before` a message; of others, what was said `since`."""
    skip = set(conn.scalars(_FROM_ON, {"thread": thread_id, "message": before})) if before else ()
    seqs = search.find(conn, rooms, query, limit, since=since, thread_id=thread_id, skip=skip)
    rows = {row.seq: row for row in conn.execute(_BY_SEQ, {"seqs": seqs})} if seqs else {}
    return [rows[seq] for seq in seqs if seq in rows]
