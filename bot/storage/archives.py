"""Each channel that has an archive, or had one: its switch, and the messages in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict, Unpack

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, case, false, func, or_, select

from adapters import ids
from adapters.base import Place, Visibility
from bot.storage import engine, index
from bot.storage import history as messages
from bot.storage.engine import upsert
from bot.storage.history import Message
from bot.storage.tables import FROM_PLATFORM, IN_ARCHIVE, VISIBLE, archives, history, threads

_c, _h, _t = archives.c, history.c, threads.c
_POSTS = select(history).where(_h.post_id.in_(bindparam("ids", expanding=True)))
_CHOICE = select(_c.choice).where(_c.channel == bindparam("channel"))
_ALL = (
    select(_c.choice, _c.active, _c.since, _c.announced, _t.id)
    .add_columns(_t.visibility, _t.name, _t.space, _t.parent, _t.private_thread, _t.group_dm)
    .join(threads, _t.id == _c.channel)
    .where(_t.deleted_at.is_(None), _t.left_at.is_(None))
)
_OF_PLATFORM = _ALL.where(_t.platform == bindparam("platform"))
_OF_SPACE = _ALL.where(_t.space == bindparam("space"))


class Archive(NamedTuple):
    """A row of `tables.archives`, which explains the fields, with its channel as it was last seen."""

    choice: bool | None
    active: bool
    since: float
    announced: bool
    channel: str
    visibility: str
    name: str
    space: str | None
    parent: str | None
    private_thread: bool
    group_dm: bool

    @property
    def place(self) -> Place:
        return _place_of(self)

    @property
    def is_unplaced(self) -> bool:
        """Whether it was imported under a bare id, which may be that of a thread or a DM."""
        return self.visibility == Visibility.UNKNOWN or not (self.parent is None or self.private_thread)


@lru_cache(maxsize=4096)  # every search looks at every archive
def _place_of(archive: Archive) -> Place:
    known = (archive.name, archive.space, archive.parent, archive.private_thread)
    return Place(archive.channel, Visibility(archive.visibility), *known, group_dm=archive.group_dm)


class ArchiveChanges(TypedDict, total=False):
    choice: bool
    active: bool
    since: float
    announced: bool
    files_announced: bool
    erasure_asked_at: float
    sweep_due: float
    swept_at: float
    sweep_problem: str | None


@dataclass(frozen=True)
class SweepState:
    due: float
    swept_at: float
    problem: str | None


@dataclass(frozen=True)
class Size:
    messages: int
    oldest: float | None


def lock(conn: Connection, channel: str) -> None:
    """Let one transaction at a time change a channel's archive, so that no message is stored twice."""
    engine.lock(conn, f"archive:{channel}")


def ensure(conn: Connection, channel: str) -> None:
    conn.execute(upsert(conn, archives), {"channel": channel})


def update(conn: Connection, channel: str, **changes: Unpack[ArchiveChanges]) -> None:
    ensure(conn, channel)
    conn.execute(archives.update().where(_c.channel == channel).values(changes))


def exists(conn: Connection, channel: str) -> bool:
    return conn.execute(_CHOICE, {"channel": channel}).first() is not None


def get(conn: Connection, channel: str) -> Archive | None:
    row = conn.execute(_ALL.where(_c.channel == channel)).first()
    return Archive(*row) if row else None


def choice(conn: Connection, channel: str) -> bool | None:
    return conn.scalars(_CHOICE, {"channel": channel}).first()


def erasure_asked_at(conn: Connection, channel: str) -> float:
    return conn.scalars(select(_c.erasure_asked_at).where(_c.channel == channel)).first() or 0


def sweep_state(conn: Connection, channel: str) -> SweepState:
    query = select(_c.sweep_due, _c.swept_at, _c.sweep_problem).where(_c.channel == channel)
    return SweepState(*conn.execute(query).one())


def choices(conn: Connection) -> dict[str, bool]:
    return {row.channel: row.choice for row in conn.execute(select(archives).where(_c.choice.is_not(None)))}


def of_platform(conn: Connection, platform: str) -> list[Archive]:
    """A platform's archives, without those of channels that are gone."""
    return [Archive(*row) for row in conn.execute(_OF_PLATFORM, {"platform": platform}).all()]


def of_space(conn: Connection, space: str) -> list[Archive]:
    return [Archive(*row) for row in conn.execute(_OF_SPACE, {"space": space}).all()]


def size(conn: Connection, room: str) -> Size:
    """The size of a room's archive, without the deleted threads that wait for their erasure."""
    deleted = select(_t.id).where(_t.parent == room, _t.deleted_at.is_not(None))
    query = select(func.count(), func.min(_h.time)).where(_h.room == room, IN_ARCHIVE, VISIBLE)
    return Size(*conn.execute(query.where(_h.thread_id.not_in(deleted))).one())


def has_messages(conn: Connection) -> bool:
    """Whether any archive, imported ones included, holds a message."""
    return conn.execute(select(_h.id).where(IN_ARCHIVE, VISIBLE).limit(1)).first() is not None


def copies(conn: Connection, room: str, post_ids: Collection[str]) -> list[Message]:
    """What a room's archive holds of these platform messages."""
    found = messages.fetch(conn, _POSTS, {"ids": list(post_ids)})
    return [one for one in found if one.room == room and one.in_archive]


def in_thread(conn: Connection, thread_id: str, since: float, until: float, limit: int) -> list[Message]:
    """A thread's messages from the platform or its export between two times, the newest first."""
    between = (_h.thread_id == thread_id, _h.time >= since, _h.time < until)
    query = select(history).where(*between, FROM_PLATFORM)
    return messages.fetch(conn, query.order_by(_h.time.desc()).limit(limit))


def threads_active_since(conn: Connection, channel: str, since: float) -> list[str]:
    """Those of a channel's threads that have a message from the platform since then."""
    recent = select(_h.seq).where(_h.thread_id == _t.id, _h.time >= since, FROM_PLATFORM).exists()
    return list(conn.scalars(select(_t.id).where(_t.parent == channel, _t.deleted_at.is_(None), recent)))


def newest(
    conn: Connection,
    room: str,
    thread_id: str | None,
    since: float,
    until: float,
    limit: int,
    before: Message | None = None,
) -> list[Message]:
    """A page of a room's or a thread's messages, the newest first. `before` ended the previous page."""
    query = select(history).where(_within([room], since, until, thread_id))
    if before:
        query = query.where(_h.time <= before.time, (_h.time < before.time) | (_h.seq < before.seq))
    return _newest_first(conn, query, limit)


def containing(
    conn: Connection, rooms: Collection[str], since: float, until: float, texts: Collection[str], limit: int
) -> list[Message]:
    """The messages of some rooms that hold any of the texts, the newest first."""
    return _newest_first(conn, select(history).where(_within(rooms, since, until), _holds_any(texts)), limit)


def busiest(
    conn: Connection, rooms: Collection[str], since: float, until: float, texts: Collection[str]
) -> list[str]:
    """The rooms where anything was said: first those with any of the texts, then by number of messages."""
    has_text = func.max(case((_holds_any(texts), 1), else_=0))
    query = select(_h.room).where(_within(rooms, since, until)).group_by(_h.room)
    return list(conn.scalars(query.order_by(has_text.desc(), func.count().desc(), _h.room)))


def opening(conn: Connection, thread_id: str) -> list[Message]:
    """The message from which a native thread hangs, if the archive has it."""
    is_opening = (_h.post_id == ids.opening_id(thread_id), _h.thread_id.concat("") == thread_id)
    return _newest_first(conn, select(history).where(*is_opening, IN_ARCHIVE, VISIBLE), 1)


def names_of(conn: Connection, person: str) -> list[str]:
    """Every name under which someone's messages are archived."""
    return list(conn.scalars(select(_h.author).where(_h.person == person, FROM_PLATFORM).distinct()))


def titled_by(conn: Connection, person: str) -> list[int]:
    """The positions of other people's opening messages that carry a title which this person wrote."""
    return list(conn.scalars(select(_h.seq).where(_h.extra["titled_by"].as_string() == person)))


def move_openings(conn: Connection, channel: str, opened: Mapping[str, str]) -> None:
    """Move opening messages from their channel to their threads. `opened` has each thread by that message."""
    for copy in copies(conn, channel, opened) if opened else ():
        if copy.thread_id == channel and copy.kind != "imported":
            thread_id = opened[copy.post_id or ""]
            with_files = (_h.seq == copy.seq) | (_h.part_of == copy.seq)
            conn.execute(history.update().where(with_files, VISIBLE).values(thread_id=thread_id))
            index.regroup(conn, [copy.seq])


def move_to_channel(conn: Connection, thread: Place) -> bool:
    """Move a batch of what was imported before its channel was known. Return whether there was any."""
    strays = select(_h.seq).where(_h.room == thread.thread_id, IN_ARCHIVE).limit(messages.BATCH)
    if seqs := list(conn.scalars(strays)):
        ensure(conn, thread.channel)
        index.remove(conn, seqs)
        conn.execute(history.update().where(_h.seq.in_(seqs)).values(room=thread.channel))
        index.add(conn, seqs)
    else:
        conn.execute(archives.delete().where(_c.channel == thread.thread_id))
    return bool(seqs)


def _within(
    rooms: Collection[str], since: float, until: float, thread_id: str | None = None
) -> ColumnElement[bool]:
    """Selects the archived messages of some rooms, or of one thread, but none of a deleted thread."""
    where = _t.id == thread_id if thread_id else _t.id.in_(rooms) | _t.parent.in_(rooms)
    inside = _h.thread_id.in_(select(_t.id).where(where, _t.deleted_at.is_(None)))
    # An expression has no index, so the planner goes by each thread's times, and not through the whole room.
    return and_(inside, _h.room.concat("").in_(rooms), IN_ARCHIVE, VISIBLE, _h.time >= since, _h.time < until)


def _holds_any(texts: Collection[str]) -> ColumnElement[bool]:
    return or_(false(), *(_h.text.icontains(text, autoescape=True) for text in texts))


def _newest_first(conn: Connection, query: Select[Any], limit: int) -> list[Message]:
    return messages.fetch(conn, query.order_by(_h.time.desc(), _h.seq.desc()).limit(limit))
