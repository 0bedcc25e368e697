"""Verified answers: rows of `history` whose title is their question, and whose person has verified them.

Each room's are kept in a room of their own, `verified_room`, since they are heard without an archive.
"""

from collections.abc import Collection, Sequence
from typing import TypedDict

from sqlalchemy import ColumnElement, Connection, select

from bot.rooms import VERIFIED, verified_room
from bot.storage import engine, index, meta, threads
from bot.storage import history as messages
from bot.storage.history import Message
from bot.storage.tables import IS_VERIFIED, VISIBLE, history

_LAST_NUMBER = "last_verified"

_h = history.c
_ROOMS = select(_h.room).where(IS_VERIFIED).distinct()


class VerifiedDetails(TypedDict, total=False):
    """A verified answer's `extra`."""

    number: int  # by which people name it; it is never given twice
    link: str | None
    post: str | None  # the person's message that its text is from
    written_by: str  # the key and the name of that person, if they are not the one who verified it
    writer: str
    question_post: str | None  # the message that its question is from, and that person's key
    asked_by: str | None
    stays: bool  # it is heard only in its own room
    rests_on: list[messages.Extra]  # see `Message.with_bases`


def next_number(conn: Connection) -> int:
    engine.lock(conn, _LAST_NUMBER)
    number = int(meta.get(conn, _LAST_NUMBER) or 0) + 1
    meta.put(conn, _LAST_NUMBER, str(number))
    return number


def homes(conn: Connection) -> list[threads.Thread]:
    """The channels, DMs and private threads that have verified answers."""
    return list(threads.among(conn, [room.removeprefix(VERIFIED) for room in conn.scalars(_ROOMS)]).values())


def newest_first(conn: Connection, rooms: Collection[str] | None = None) -> list[Message]:
    """The verified answers that were saved in some rooms, or all of them."""
    return _where(conn) if rooms is None else _where(conn, _in(rooms))


def numbered(conn: Connection, number: int) -> list[Message]:
    return _where(conn, _h.extra["number"].as_integer() == number)


def quoting_person(conn: Connection, person: str) -> list[Message]:
    """The verified answers whose question a person asked, or whose text they wrote for another to verify."""
    return _where(conn, (_detail("asked_by") == person) | (_detail("written_by") == person))


def quoting_posts(conn: Connection, rooms: Collection[str], post_ids: Sequence[str]) -> list[Message]:
    """The verified answers whose text or question is from one of these messages."""
    return _where(conn, _in(rooms), _detail("post").in_(post_ids) | _detail("question_post").in_(post_ids))


def set_question(conn: Connection, answer: Message, question: str | None) -> None:
    """Change a verified answer's question. Without one, it no longer names who asked."""
    extra = answer.details if question else answer.details | {"asked_by": None, "question_post": None}
    index.remove(conn, [answer.seq])
    conn.execute(history.update().where(_h.seq == answer.seq).values(title=question, extra=extra))
    index.add(conn, [answer.seq])


def _detail(name: str) -> ColumnElement[str]:
    return _h.extra[name].as_string()  # type: ignore[no-any-return]


def _in(rooms: Collection[str]) -> ColumnElement[bool]:
    return _h.room.in_([verified_room(room) for room in rooms])


def _where(conn: Connection, *conditions: ColumnElement[bool]) -> list[Message]:
    # Sorted here, or the planner would go through all of history by its key.
    found = messages.fetch(conn, select(history).where(IS_VERIFIED, VISIBLE, *conditions))
    return sorted(found, key=lambda one: -one.seq)
