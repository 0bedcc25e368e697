"""The sources that each answer was given, and which of them it cited."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, bindparam, false, or_, select

from agent.memory.provenance import AnswerSource, FileRef, PostRef, SourceRef, VerifiedRef
from bot.storage.engine import upsert
from bot.storage.tables import IS_ANSWER, IS_SPOKEN, VISIBLE, answer_sources, history

LAST_ANSWERS = 2

_c, _h = answer_sources.c, history.c
_REF: TypeAdapter[SourceRef] = TypeAdapter(SourceRef)
_ANSWERS = select(_h.seq).where(_h.thread_id == bindparam("thread"), VISIBLE, IS_SPOKEN, IS_ANSWER)
_OF_LAST_ANSWERS = (
    select(answer_sources)
    .where(_c.answer.in_(_ANSWERS.order_by(_h.seq.desc()).limit(bindparam("most"))))
    .order_by(_c.answer.desc(), _c.position)
)


def add(conn: Connection, answer: int, sources: Sequence[AnswerSource]) -> None:
    """Store the sources of the answer with this seq. Adding them again changes nothing."""
    rows = [
        {"answer": answer, "position": position, "number": one.number, "cited": one.cited}
        | {"ref": _dumped(one.ref)}
        | {"cited_channel": _channel_of(one.ref) if one.cited else None}
        for position, one in enumerate(sources)
    ]
    if rows:
        conn.execute(upsert(conn, answer_sources), rows)


def of_answer(conn: Connection, answer: int) -> list[AnswerSource]:
    return _sources(conn.execute(select(answer_sources).where(_c.answer == answer).order_by(_c.position)))


def of_last_answers(conn: Connection, thread_id: str, most: int = LAST_ANSWERS) -> list[AnswerSource]:
    """The sources of a thread's latest answers, the newest answer's first."""
    return _sources(conn.execute(_OF_LAST_ANSWERS, {"thread": thread_id, "most": most}))


def numbered(conn: Connection, thread_id: str, number: int) -> AnswerSource | None:
    """The source that has this number in a conversation, as it was last shown."""
    query = select(answer_sources).where(_c.answer.in_(_ANSWERS), _c.number == number)
    found = _sources(conn.execute(query.order_by(_c.answer.desc()).limit(1), {"thread": thread_id}))
    return found[0] if found else None


def citing_posts(
    conn: Connection, channel: str, post_ids: Sequence[str], *, but_files: Collection[str] = ()
) -> set[int]:
    """The answers that cite any of these messages of a channel or its threads, or a file in one."""
    roughly = (_c.cited_channel == channel) & or_(false(), *map(_naming, post_ids))

    def matches(ref: PostRef) -> bool:
        return not (set(ref.ids).isdisjoint(post_ids) or (isinstance(ref, FileRef) and ref.file in but_files))

    return _citing(conn, roughly, matches)


def citing_place(conn: Connection, thread_id: str) -> set[int]:
    """The answers that cite a message in a thread, or in a channel and its threads."""
    return _citing(conn, _naming(thread_id), lambda ref: thread_id in (ref.thread_id, ref.channel))


def citing_person(conn: Connection, person: str) -> set[int]:
    return _citing(conn, _naming(person), lambda ref: person in ref.authors)


def citing_verified(conn: Connection, ref: VerifiedRef) -> set[int]:
    return set(conn.scalars(select(_c.answer).where(_c.cited_channel == ref.room, _c.ref == _dumped(ref))))


def _channel_of(ref: SourceRef) -> str | None:
    return ref.channel if isinstance(ref, PostRef) else ref.room if isinstance(ref, VerifiedRef) else None


def _dumped(ref: SourceRef) -> str:
    return _REF.dump_json(ref, exclude_defaults=True).decode()


def _sources(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[AnswerSource]:
    return [AnswerSource(row.number, _REF.validate_json(row.ref), row.cited) for row in rows]


def _naming(text: str) -> ColumnElement[bool]:
    return _c.ref.contains(json.dumps(text, ensure_ascii=False), autoescape=True)


def _citing(conn: Connection, roughly: ColumnElement[bool], matches: Callable[[PostRef], bool]) -> set[int]:
    rows = conn.execute(select(_c.answer, _c.ref).where(_c.cited_channel.is_not(None), roughly))
    refs = ((row.answer, _REF.validate_json(row.ref)) for row in rows)
    return {answer for answer, ref in refs if isinstance(ref, PostRef) and matches(ref)}
