"""People's 👍 and 👎 on answers. Each reaction has a row; a person's latest on an answer is their vote."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, select

from adapters.base import THUMBS_UP, Reacted, Unreacted
from bot.storage.engine import lock, upsert
from bot.storage.tables import history, votes

_c = votes.c
_ATTACH = (
    votes.update()
    .where(_c.channel == bindparam("where"), _c.post_id == bindparam("post"))
    .values(
        answer=select(history.c.seq)
        .where(history.c.thread_id == bindparam("thread"), history.c.id == bindparam("message"))
        .scalar_subquery()
    )
)


@dataclass(frozen=True)
class Vote:
    answer: int  # its seq in `history`
    thread_id: str
    post_id: str
    person: str
    is_up: bool
    time: float


def lock_post(conn: Connection, post_id: str) -> None:
    """Keep a reaction from being stored at the very moment when its post is recorded as an answer."""
    lock(conn, f"votes:{post_id}")


def add(conn: Connection, channel: str, reaction: Reacted, answer: int | None, time: float) -> None:
    """Store a reaction; a repeat changes nothing. `answer` is None for a post that may be a draft."""
    row = {"channel": channel, "post_id": reaction.post_id, "person": reaction.person.key}
    conn.execute(upsert(conn, votes), row | {"emoji": reaction.emoji, "answer": answer, "time": time})


def remove(conn: Connection, channel: str, removal: Unreacted) -> None:
    which = {"channel": channel, "post_id": removal.post_id, "person": removal.person, "emoji": removal.emoji}
    conn.execute(votes.delete().where(*(_c[name] == value for name, value in which.items() if value)))


def attach(conn: Connection, channel: str, posts: Sequence[str], thread_id: str, message_id: str) -> None:
    """Give a finished answer the reactions that its posts got while it was being written."""
    for post in posts:
        lock_post(conn, post)
        conn.execute(_ATTACH, {"where": channel, "post": post, "thread": thread_id, "message": message_id})


def delete_unattached(conn: Connection, before: float) -> None:
    conn.execute(votes.delete().where(_c.answer.is_(None), _c.time < before))


def delete_of_person(conn: Connection, person: str) -> None:
    conn.execute(votes.delete().where(_c.person == person))


def of_person(conn: Connection, person: str) -> list[Vote]:
    return _votes(conn, _c.person == person)


def on_answers(conn: Connection, answers: Collection[int]) -> list[Vote]:
    return _votes(conn, _c.answer.in_(answers))


def thumbed_down(conn: Connection, limit: int) -> list[int]:
    """The newest answers that have a 👎, though whoever gave it may have voted otherwise since."""
    down = select(_c.answer).where(_c.answer.is_not(None), ~_c.emoji.startswith(THUMBS_UP))
    return list(conn.scalars(down.distinct().order_by(_c.answer.desc()).limit(limit)))


def _votes(conn: Connection, which: ColumnElement[bool]) -> list[Vote]:
    query = select(votes, history.c.thread_id).join(history, history.c.seq == _c.answer).where(which)
    latest = {(row.answer, row.person): row for row in conn.execute(query.order_by(_c.time))}
    return [
        Vote(row.answer, row.thread_id, row.post_id, row.person, row.emoji.startswith(THUMBS_UP), row.time)
        for row in latest.values()
    ]
