"""Lists for the operator, a page at a time. What a page costs does not grow with the history."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, ScalarSelect, exists, func, literal, select

from agent.prompt.lines import answer_id
from bot.storage.history import Message, fetch
from bot.storage.tables import (
    IN_ARCHIVE,
    IS_QUESTION,
    IS_SPOKEN,
    VISIBLE,
    answer_sources,
    archives,
    blocks,
    history,
    people,
    threads,
)
from bot.storage.threads import Thread, get, is_forgotten, last_use

MOST_MATCHES = 200

_t, _h = threads.c, history.c
_IS_DM = (_t.visibility == "dm") | _t.group_dm

_QUESTIONS = select(history).where(IS_QUESTION, VISIBLE).order_by(_h.seq.desc())


@dataclass(frozen=True)
class Slice:
    offset: int
    limit: int


def last_used_threads(conn: Connection, words: str, part: Slice, *, dm_titles: bool) -> dict[str, float]:
    """When each thread was last used, the latest first. `words` match its id, name or channel's name."""
    newest = select(func.max(_h.time)).where(_h.thread_id == _t.id).scalar_subquery()
    used = last_use(newest)
    query = select(_t.id, used).where(~is_forgotten(newest)).order_by(used.desc(), _t.id)
    if words:
        channels = threads.alias().c
        in_channel = _t.parent.in_(select(channels.id).where(_holds(channels.name, words)))
        query = query.where(_is_called(words, dm_titles) | in_channel)
    return dict(conn.execute(query.offset(part.offset).limit(part.limit)).all())


def places_called(conn: Connection, words: str, *, dm_titles: bool) -> list[str]:
    """The likeliest places with `words` in their own name: channels and DMs first, and then the latest."""
    query = select(_t.id).where(_is_called(words, dm_titles))
    return list(conn.scalars(query.order_by(_t.parent.is_not(None), _t.heard_at.desc()).limit(MOST_MATCHES)))


def namesakes(conn: Connection, names: Collection[str]) -> list[tuple[str, str | None, str | None]]:
    """The name, channel and space of every place that has one of these names."""
    rows = conn.execute(select(_t.name, _t.parent, _t.space).where(_t.name.in_(names)))
    return [(row.name, row.parent, row.space) for row in rows]


def channels_of(conn: Connection, platform: str) -> list[str]:
    """The known channels that still exist, those where the bot was last addressed first."""
    there = (_t.platform == platform, _t.parent.is_(None), _t.deleted_at.is_(None), _t.left_at.is_(None))
    return list(conn.scalars(select(_t.id).where(*there, ~_IS_DM).order_by(_t.heard_at.desc(), _t.name)))


def named_people(conn: Connection, words: str, part: Slice) -> dict[str, str | None]:
    """Everyone's name by their key, in alphabetical order. `words` match a part of either."""
    # Hop from one author to the next in the index, since DISTINCT would read every message.
    authors = select(func.min(_h.person).label("key")).cte(recursive=True)
    following = select(func.min(_h.person)).where(_h.person > authors.c.key).scalar_subquery()
    authors = authors.union_all(select(following).where(authors.c.key.is_not(None)))
    keys = select(people.c.key).union(select(blocks.c.person), select(authors.c.key)).subquery().c.key
    name = _last_name(keys)
    query = select(keys, name).where(keys.is_not(None)).order_by(func.lower(name).nulls_last(), keys)
    if words:
        query = query.where(_holds(keys, words) | _holds(name, words))
    return dict(conn.execute(query.offset(part.offset).limit(part.limit)).all())


def last_channel(conn: Connection, person: str) -> Thread | None:
    """Where someone's newest message outside DMs was stored."""
    written = select(func.coalesce(_t.parent, _t.id)).join(history, _h.thread_id == _t.id)
    channel = conn.scalar(written.where(_h.person == person, ~_IS_DM).order_by(_h.seq.desc()).limit(1))
    return get(conn, channel) if channel else None


def dm_of(conn: Connection, person: str) -> str | None:
    dms = select(_t.id).where(_t.visibility == "dm", _t.parent.is_(None))
    theirs = select(_h.room).where(_h.person == person, _h.room.in_(dms), IS_SPOKEN)
    return conn.scalars(theirs.limit(1)).first()


def archive_sizes(conn: Connection, part: Slice) -> dict[str, int]:
    """Each archive's number of messages, in the order of names. Those about to be purged still count."""
    listed = select(archives.c.channel).join(threads, _t.id == archives.c.channel).order_by(_t.name, _t.id)
    channels = conn.scalars(listed.offset(part.offset).limit(part.limit)).all()
    return {one: conn.scalar(select(func.count()).where(_h.room == one, IN_ARCHIVE)) or 0 for one in channels}


def spaces(conn: Connection, platform: str) -> list[str]:
    known = select(_t.space).where(_t.platform == platform, _t.space.is_not(None), _t.left_at.is_(None))
    return list(conn.scalars(known.distinct().order_by(_t.space)))


def latest_questions(conn: Connection, limit: int) -> list[Message]:
    return fetch(conn, _QUESTIONS.limit(limit))


def uncited_answers(conn: Connection, limit: int) -> list[Message]:
    """Of the answers to the latest `limit` questions, those that cite no source."""
    asked = _QUESTIONS.limit(limit).subquery()
    replies = (_h.thread_id == asked.c.thread_id) & (_h.id == literal(answer_id("")) + asked.c.id)
    cites = exists().where(answer_sources.c.answer == _h.seq, answer_sources.c.cited)
    return fetch(conn, select(history).join_from(asked, history, replies).where(VISIBLE, ~cites))


def visible_answers(conn: Connection, seqs: Collection[int]) -> list[Message]:
    return fetch(conn, select(history).where(_h.seq.in_(seqs), VISIBLE))


def _is_called(words: str, dm_titles: bool) -> ColumnElement[bool]:
    """Selects the places with `words` in their id or name, or in the name of whoever began a DM or thread."""
    named = _holds(_t.name, words)
    if not dm_titles:
        named &= _t.parent.is_(None) | ~(_IS_DM | (_t.visibility == "unknown"))
    first = history.alias().c
    opener = select(first.person).where(first.thread_id == _t.id).order_by(first.time).limit(1)
    begun_by = _holds(_last_name(opener.correlate(threads).scalar_subquery()), words)
    return _holds(_t.id, words) | named | ((_IS_DM | _t.parent.is_not(None)) & begun_by)


def _last_name(key: ColumnElement[str]) -> ScalarSelect[str]:
    written = select(_h.author).where(_h.person == key, _h.kind != "answer")
    return written.order_by(_h.seq.desc()).limit(1).scalar_subquery()


def _holds(column: ColumnElement[str], words: str) -> ColumnElement[bool]:
    return column.icontains(words, autoescape=True)
