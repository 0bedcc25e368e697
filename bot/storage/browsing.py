"""Lists for the operator, a page at a time. What a page costs does not grow with the history."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, ScalarSelect, case, func, select

from bot.storage.tables import IN_ARCHIVE, archives, blocks, history, people, threads

_t, _h = threads.c, history.c


@dataclass(frozen=True)
class Slice:
    offset: int
    limit: int


def last_used_threads(conn: Connection, words: str, part: Slice, *, dm_titles: bool) -> dict[str, float]:
    """When each was last used, the latest first. `words` are a part of its id, its name or its channel's."""
    newest = select(func.max(_h.time)).where(_h.thread_id == _t.id).scalar_subquery()
    last_use = case((newest > _t.heard_at, newest), else_=_t.heard_at).label("last_use")
    is_forgotten = (_t.erased_at > 0) & (_t.heard_at <= _t.erased_at) & newest.is_(None)
    query = select(_t.id, last_use).where(~is_forgotten).order_by(last_use.desc(), _t.id)
    if words:
        named = _holds(_t.name, words)
        if not dm_titles:
            named &= _t.parent.is_(None) | ~(_t.group_dm | _t.visibility.in_(("dm", "unknown")))
        channels = threads.alias().c
        in_channel = _t.parent.in_(select(channels.id).where(_holds(channels.name, words)))
        query = query.where(_holds(_t.id, words) | named | in_channel)
    return dict(conn.execute(query.offset(part.offset).limit(part.limit)).all())


def named_people(conn: Connection, words: str, part: Slice) -> dict[str, str | None]:
    """Those who have used the bot or are blocked, by key. `words` are a part of their key or their name."""
    keys = select(people.c.key).union(select(blocks.c.person)).subquery().c.key
    query = select(keys, _last_name(keys)).order_by(keys)
    if words:
        query = query.where(_holds(keys, words) | _holds(_last_name(keys), words))
    return dict(conn.execute(query.offset(part.offset).limit(part.limit)).all())


def archive_sizes(conn: Connection, part: Slice) -> dict[str, int]:
    """By channel, in the order of their names. Messages that are about to be purged still count."""
    listed = select(archives.c.channel).join(threads, _t.id == archives.c.channel).order_by(_t.name, _t.id)
    channels = conn.scalars(listed.offset(part.offset).limit(part.limit)).all()
    return {one: conn.scalar(select(func.count()).where(_h.room == one, IN_ARCHIVE)) or 0 for one in channels}


def spaces(conn: Connection, platform: str) -> list[str]:
    known = select(_t.space).where(_t.platform == platform, _t.space.is_not(None), _t.left_at.is_(None))
    return list(conn.scalars(known.distinct().order_by(_t.space)))


def _last_name(key: ColumnElement[str]) -> ScalarSelect[str]:
    written = select(_h.author).where(_h.person == key, _h.kind != "answer")
    return written.order_by(_h.seq.desc()).limit(1).scalar_subquery()


def _holds(column: ColumnElement[str], words: str) -> ColumnElement[bool]:
    return column.icontains(words, autoescape=True)
