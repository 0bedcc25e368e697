"""The latest questions, and what came of them. The cost does not grow with the rest of the history."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, exists, literal, select

from agent.prompt.lines import answer_id
from bot.storage.history import Message
from bot.storage.tables import IS_QUESTION, VISIBLE, answer_sources, history

_c = history.c
_NEWEST_FIRST = select(history).where(IS_QUESTION, VISIBLE).order_by(_c.seq.desc())


def latest(conn: Connection, limit: int) -> list[Message]:
    """The newest first."""
    return _messages(conn, _NEWEST_FIRST.limit(limit))


def uncited_answers(conn: Connection, limit: int) -> list[Message]:
    """Of the answers to the latest `limit` questions, those that cite no source."""
    asked = _NEWEST_FIRST.limit(limit).subquery()
    replies = (_c.thread_id == asked.c.thread_id) & (_c.id == literal(answer_id("")) + asked.c.id)
    cites = exists().where(answer_sources.c.answer == _c.seq, answer_sources.c.cited)
    return _messages(conn, select(history).join_from(asked, history, replies).where(VISIBLE, ~cites))


def visible_answers(conn: Connection, seqs: Collection[int]) -> list[Message]:
    return _messages(conn, select(history).where(_c.seq.in_(seqs), VISIBLE))


def _messages(conn: Connection, query: Select[*tuple[Any, ...]]) -> list[Message]:
    return [Message(**row._asdict()) for row in conn.execute(query)]
