"""What is known of each place, and how far its messages have been received."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, TypedDict, Unpack

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select

from adapters.base import Incoming, Place, Presence, Visibility
from adapters.ids import platform_of
from bot import jobs
from bot.storage import meta
from bot.storage.engine import upsert
from bot.storage.tables import (
    VISIBLE,
    archives,
    failures,
    history,
    inbox,
    reminders,
    resets,
    seen,
    sweeps,
    threads,
    usage,
)

_c = threads.c
_GET = select(threads).where(_c.id == bindparam("thread"))
_AMONG = select(threads).where(_c.id.in_(bindparam("ids", expanding=True)))
_UPDATE = threads.update().where(_c.id == bindparam("thread"))
_NOTE_SOURCE = _UPDATE.where(_c.last_source < bindparam("number")).values(last_source=bindparam("number"))


@dataclass(frozen=True)
class Thread:
    """A row of `tables.threads`, which explains the fields."""

    id: str
    platform: str
    space: str | None
    parent: str | None
    name: str
    titled_by: str | None
    title_erased: bool
    visibility: str
    private_thread: bool
    heard_id: str | None
    heard_at: float
    gap_id: str | None
    gaps: int
    talk_id: str | None
    forgotten_at: float
    erased_at: float
    expired_until: float
    seen_until: float
    epoch: int
    model: str | None
    persona: str | None
    persona_by: str | None
    deleted_at: float | None
    left_at: float | None
    group_dm: bool
    archive_erased_at: float
    unchecked: int
    skipped_gap_id: str | None
    last_source: int

    @property
    def place(self) -> Place:
        known = (self.name, self.space, self.parent, self.private_thread)
        return Place(self.id, Visibility(self.visibility), *known, group_dm=self.group_dm)


class ThreadChanges(TypedDict, total=False):
    heard_id: str
    heard_at: float
    talk_id: str
    skipped_gap_id: None
    forgotten_at: float
    erased_at: float
    archive_erased_at: float
    model: str
    persona: str | None
    persona_by: str | None


@dataclass(frozen=True)
class ThreadOverview:
    id: str
    name: str
    visibility: str
    parent: str | None
    messages: int
    last_use: float
    forgotten: bool


def get(conn: Connection, thread_id: str) -> Thread | None:
    row = conn.execute(_GET, {"thread": thread_id}).first()
    return Thread(*row) if row else None


def among(conn: Connection, ids: Collection[str]) -> dict[str, Thread]:
    return {row.id: Thread(*row) for row in conn.execute(_AMONG, {"ids": list(ids)})} if ids else {}


def update(conn: Connection, thread_id: str, **changes: Unpack[ThreadChanges]) -> None:
    conn.execute(_UPDATE, {"thread": thread_id, **changes})


def ensure(conn: Connection, place: Place) -> Thread:
    """The place's row, made if it is new."""
    if (thread := get(conn, place.thread_id)) is None:
        conn.execute(upsert(conn, threads), {"id": place.thread_id} | _describe(place))
        thread = get(conn, place.thread_id)
    assert thread
    return thread


def unsaved(place: Place) -> Thread:
    """What `ensure` would make of a new place, without storing it."""
    blank: dict[str, Any] = {one.name: None if one.nullable else one.type.python_type() for one in _c}
    return replace(Thread(**blank), id=place.thread_id, **_describe(place))


def note_place(conn: Connection, place: Place) -> tuple[Thread, Thread]:
    """Record a place that the bot only reads, and return it and its channel. A thread's title is not kept."""
    if place.parent is None:
        channel = _learn(conn, place)
        return channel, channel
    return _learn(conn, replace(place, name="", titled_by=None)), _learn(conn, _channel_of(place))


def _channel_of(thread: Place) -> Place:
    visibility = Visibility.UNKNOWN if thread.private_thread else thread.visibility
    return Place(thread.channel, visibility, thread.channel_name, thread.space, group_dm=thread.group_dm)


def _learn(conn: Connection, place: Place) -> Thread:
    """Store only what `place` states, since an export knows less of a place than its platform does."""
    thread = ensure(conn, place)
    stated = {name: value for name, value in _describe(place).items() if value and value != "unknown"}
    if changes := {name: value for name, value in stated.items() if getattr(thread, name) != value}:
        conn.execute(_UPDATE, {"thread": thread.id} | changes)
    return replace(thread, **changes)


def delete(conn: Connection, thread_id: str) -> None:
    """Delete a thread's row, with its reminders, its usage, its archive's switch and the ids seen there."""
    of_thread = (table.c.thread_id for table in (reminders, resets, usage, failures))
    of_channel = (table.c.channel for table in (seen, archives, sweeps))
    for column in (*of_thread, *of_channel, _c.id):
        conn.execute(column.table.delete().where(column == thread_id))


def note_message(conn: Connection, thread: Thread, message: Incoming, *, may_have_gap: bool) -> None:
    """Record a message's place. With `may_have_gap`, earlier ones may have been lost in another process."""
    place = message.place
    described = _describe(place) | {"name": place.name or thread.name, "deleted_at": None, "left_at": None}
    changes = {name: value for name, value in described.items() if getattr(thread, name) != value}
    if message.address.message_id and message.time >= thread.heard_at:
        changes |= {"heard_id": message.id, "heard_at": message.time}
        if may_have_gap and thread.heard_id:
            changes |= {"gap_id": thread.gap_id or thread.heard_id, "gaps": thread.gaps + 1}
    if changes:
        conn.execute(_UPDATE, {"thread": thread.id} | changes)
    if place.parent and message.address.message_id:
        _note_in_channel(conn, message)


def _note_in_channel(conn: Connection, message: Incoming) -> None:
    """Make a thread's channel a known place, so that mentions there are caught up on too."""
    place = message.place
    channel = _learn(conn, _channel_of(place))
    if channel.heard_id is None or (message.address.home and message.time > channel.heard_at):
        update(conn, place.channel, heard_id=message.id, heard_at=message.time)


def _describe(place: Place) -> dict[str, Any]:
    return {
        "platform": platform_of(place.thread_id),
        "space": place.space,
        "parent": place.parent,
        "name": place.name,
        "titled_by": place.titled_by,
        "visibility": place.visibility.value,
        "private_thread": place.private_thread,
        "group_dm": place.group_dm,
    }


def next_epoch(conn: Connection, thread_id: str) -> None:
    conn.execute(threads.update().where(_c.id == thread_id).values(epoch=_c.epoch + 1))


def lock_epoch(conn: Connection, thread_id: str) -> int | None:
    """Read a thread's epoch, which then cannot change until the transaction ends."""
    return conn.scalars(select(_c.epoch).where(_c.id == thread_id).with_for_update()).first()


def note_expired(conn: Connection, thread_id: str, until: float) -> None:
    behind = (_c.id == thread_id, _c.expired_until < until)
    conn.execute(threads.update().where(*behind).values(expired_until=until))


def note_source(conn: Connection, thread_id: str, number: int) -> None:
    conn.execute(_NOTE_SOURCE, {"thread": thread_id, "number": number})


def note_seen(conn: Connection, thread_id: str, until: float) -> None:
    conn.execute(threads.update().where(_c.id == thread_id, _c.seen_until < until).values(seen_until=until))


def clear_title(conn: Connection, thread_id: str, *, for_good: bool = False) -> None:
    """Clear a native thread's name, which is often a message's start, or a DM's, which is a person's."""
    titled = _c.parent.is_not(None) | (_c.visibility == "dm")
    erased = _c.parent.is_not(None) if for_good else _c.title_erased
    conn.execute(threads.update().where(_c.id == thread_id, titled).values(name="", title_erased=erased))


def erase_words_of(conn: Connection, person: str) -> None:
    """Erase the titles and personas that a person wrote."""
    untitled = {"name": "", "titled_by": None, "title_erased": True}
    conn.execute(threads.update().where(_c.titled_by == person).values(untitled))
    conn.execute(threads.update().where(_c.persona_by == person).values(persona=None, persona_by=None))


def with_persona_by(conn: Connection, person: str) -> list[Thread]:
    return [Thread(*row) for row in conn.execute(select(threads).where(_c.persona_by == person))]


def open_gaps(conn: Connection, where: str, *, catch_up: bool) -> None:
    """Note a gap in a platform's, space's or channel's places. Without `catch_up`, only check windows."""
    inside = (_c.platform == where) | (_c.space == where) | (_c.id == where) | (_c.parent == where)
    known = (_c.heard_id.is_not(None), _c.deleted_at.is_(None), _c.left_at.is_(None))
    gap = {"gap_id": func.coalesce(_c.gap_id, _c.heard_id), "gaps": _c.gaps + 1} if catch_up else {}
    conn.execute(threads.update().where(inside, *known).values(unchecked=_c.unchecked + 1, **gap))


def with_gaps(conn: Connection, platform: str, threads_since: float, limit: int) -> list[str]:
    """The places with a gap, the last used first, without native threads that have been quiet for long."""
    worth_reading = _c.parent.is_(None) | (_c.heard_at >= threads_since)
    query = select(_c.id).where(_c.platform == platform, _c.gap_id.is_not(None), worth_reading)
    return list(conn.scalars(query.order_by(_c.heard_at.desc()).limit(limit)))


def skip_gap(conn: Connection, thread: Thread) -> None:
    """Keep a gap that could not be read, for later."""
    earliest = func.coalesce(_c.skipped_gap_id, thread.gap_id)
    conn.execute(threads.update().where(_c.id == thread.id).values(skipped_gap_id=earliest))


def with_skipped_gaps(conn: Connection, platform: str) -> list[Thread]:
    query = select(threads).where(_c.platform == platform, _c.skipped_gap_id.is_not(None))
    return [Thread(*row) for row in conn.execute(query)]


def close_gap(conn: Connection, thread: Thread) -> None:
    """Close a thread's gap, unless another has opened since `thread` was read."""
    conn.execute(threads.update().where(_c.id == thread.id, _c.gaps == thread.gaps).values(gap_id=None))


def note_checked(conn: Connection, thread: Thread) -> None:
    """Mark a thread's window as checked, unless another gap has opened since `thread` was read."""
    conn.execute(
        threads.update().where(_c.id == thread.id, _c.unchecked == thread.unchecked).values(unchecked=0)
    )


def heard_in(conn: Connection, platform: str) -> set[str]:
    """The places where the bot has been addressed."""
    return set(conn.scalars(select(_c.id).where(_c.platform == platform, _c.heard_id.is_not(None))))


def spaces_served(conn: Connection, platform: str) -> list[str]:
    """The spaces that the bot is known to have been in, and not to have left. An import does not count."""
    archived = select(archives.c.channel).where(archives.c.active | archives.c.announced)
    served = (_c.heard_id.is_not(None) | _c.id.in_(archived), _c.left_at.is_(None), _c.space.is_not(None))
    return list(conn.scalars(select(_c.space).where(_c.platform == platform, *served).distinct()))


def note_presence(conn: Connection, presence: Presence, now: float) -> bool:
    """Record that a space or place is gone or back, and return whether that was news."""
    where, changed = presence.where, 0
    if presence.name:
        meta.note_space_name(conn, where, presence.name)
    for column, affected in (
        (_c.left_at, _c.space == where),
        (_c.deleted_at, (_c.id == where) | (_c.parent == where)),
    ):
        changing = column.is_not(None) if presence.present else column.is_(None)
        changed += conn.execute(
            threads.update().where(affected, changing).values({column: None if presence.present else now})
        ).rowcount
    return bool(changed)


def busy_in(conn: Connection, channel: str) -> list[str]:
    """Those of a channel and its threads that have a message waiting or being answered."""
    busy = select(inbox.c.lane).where(inbox.c.kind.in_((jobs.QuestionJob.kind, jobs.CommandJob.kind)))
    return list(
        conn.scalars(select(_c.id).where(_c.id.in_(busy), (_c.id == channel) | (_c.parent == channel)))
    )


def gone_since(conn: Connection, time: float) -> list[str]:
    return list(conn.scalars(select(_c.id).where((_c.deleted_at <= time) | (_c.left_at <= time))))


def count(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(threads)) or 0


def last_use(newest: ColumnElement[float]) -> ColumnElement[float]:
    """When a thread was last used, given the time of its newest message. A command leaves no message."""
    return case((newest > _c.heard_at, newest), else_=_c.heard_at).label("last_use")


def is_forgotten(newest: ColumnElement[float]) -> ColumnElement[bool]:
    """Whether a thread was erased and has not been used since, given the time of its newest message.

    A thread where the bot was never addressed is erased with its channel's archive.
    """
    channels = threads.alias().c
    erased_archives = select(channels.id).where(channels.archive_erased_at > 0)
    went_with_channel = (_c.heard_at == 0) & _c.parent.is_not(None) & _c.parent.in_(erased_archives)
    return newest.is_(None) & (((_c.erased_at > 0) & (_c.heard_at <= _c.erased_at)) | went_with_channel)


def overview(conn: Connection) -> list[ThreadOverview]:
    """Every thread with its number of messages, the last used first."""
    kept = (
        select(history.c.thread_id, func.count().label("messages"), func.max(history.c.time).label("newest"))
        .where(VISIBLE)
        .group_by(history.c.thread_id)
        .subquery()
    )
    used, messages = last_use(kept.c.newest), func.coalesce(kept.c.messages, 0)
    query = select(_c.id, _c.name, _c.visibility, _c.parent, messages, used, is_forgotten(kept.c.newest))
    rows = conn.execute(query.outerjoin(kept, kept.c.thread_id == _c.id).order_by(used.desc(), _c.id))
    return [ThreadOverview(*row) for row in rows]
