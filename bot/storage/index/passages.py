"""Runs of messages that share one vector. A passage holds no text, and goes when any of its messages does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select, tuple_

from bot.storage.index import state
from bot.storage.index.tables import NUMBERS, among, entries, passages
from bot.storage.kinds import KINDS, Kind
from bot.storage.tables import IS_FILE, VISIBLE, history

_e, _h, _p = entries.c, history.c, passages.c
_MEMBERS = (
    select(_h.seq, _h.thread_id, _h.room, _h.kind, _h.time, _h.title, _h.text, _e.passage)
    .join(entries, _e.seq == _h.seq)
    .where(VISIBLE)
)
_IN_PASSAGES = select(_e.passage, _e.seq).where(among(_e.passage, NUMBERS))
_VECTORS = select(_p.id, _p.vector).where(among(_p.id, NUMBERS))
_INSERT = passages.insert().returning(_p.id)
_JOIN = entries.update().where(_e.seq == bindparam("member"))


@dataclass(frozen=True)
class Member:
    seq: int
    thread_id: str
    room: str
    kind: Kind
    time: float
    title: str | None
    text: str
    passage: int | None

    @property
    def in_archive(self) -> bool:
        return not KINDS[self.kind].spoken


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    room: str
    in_archive: bool
    time: float
    vector: bytes


def waiting(conn: Connection, limit: int) -> list[Member]:
    """Messages that are in no passage, the last stored first."""
    # PostgreSQL uses the index's order only if both of its columns are named.
    query = _MEMBERS.where(_e.passage.is_(None)).order_by(_e.passage.desc(), _e.seq.desc()).limit(limit)
    return [Member(*row) for row in conn.execute(query)]


def count_waiting(conn: Connection) -> int:
    return conn.scalar(select(func.count()).where(_e.passage.is_(None))) or 0


def count(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(passages)) or 0


def around(conn: Connection, member: Member, reach: int) -> list[Member]:
    """So many messages on each side of one in its thread, and itself, in the order of time."""
    if member.kind in ("file", "asked_file"):  # a chunk of a file is a passage by itself
        return [member]
    thread = _MEMBERS.where(_h.thread_id == member.thread_id, ~IS_FILE).limit(reach)
    order, here = tuple_(_h.time, _h.seq), (member.time, member.seq)
    before = conn.execute(thread.where(order < here).order_by(_h.time.desc(), _h.seq.desc())).all()
    rest = conn.execute(thread.where(order >= here).order_by(_h.time, _h.seq)).all()
    return [Member(*row) for row in [*reversed(before), *rest]]


def save(conn: Connection, model: str, made: Sequence[tuple[Sequence[Member], bytes]]) -> None:
    """Store each run of messages with its vector, unless one of them has changed since it was read."""
    if state.lock(conn).model != model:  # the lock also makes ids appear in order, which `after` relies on
        return
    wanted = _MEMBERS.where(_h.seq.in_([member.seq for members, _ in made for member in members]))
    now = {Member(*row) for row in conn.execute(wanted.with_for_update(skip_locked=True))}
    joining = []
    for members, vector in made:
        if now.issuperset(members):
            dissolve(conn, {member.passage for member in members if member.passage})
            first = members[0]
            row = {"room": first.room, "in_archive": first.in_archive, "time": first.time, "vector": vector}
            passage = conn.scalar(_INSERT, row)
            joining += [{"member": member.seq, "passage": passage} for member in members]
    if joining:
        conn.execute(_JOIN, joining)


def dissolve(conn: Connection, ids: Collection[int]) -> None:
    """Delete passages. What is left of their messages waits for a new vector."""
    if ids:
        conn.execute(entries.update().where(_e.passage.in_(ids)).values(passage=None))
        conn.execute(passages.delete().where(_p.id.in_(ids)))


def regroup(conn: Connection, seqs: Collection[int]) -> None:
    """For messages that have moved to another thread."""
    dissolve(conn, set(conn.scalars(select(_e.passage).where(_e.seq.in_(seqs), _e.passage.is_not(None)))))


def outdated(conn: Connection, limit: int) -> list[int]:
    """Passages that an earlier model has embedded."""
    return list(conn.scalars(select(_p.id).where(_p.id < state.get(conn).first_passage).limit(limit)))


def after(conn: Connection, passage: int, limit: int) -> list[Stored]:
    query = select(passages).where(_p.id > passage).order_by(_p.id).limit(limit)
    return [Stored(*row) for row in conn.execute(query)]


def vectors(conn: Connection, ids: Sequence[int]) -> dict[int, bytes]:
    return dict(conn.execute(_VECTORS, {"numbers": ids}).all())


def all_ids(conn: Connection) -> Sequence[int]:
    return conn.scalars(select(_p.id)).all()


def members(conn: Connection, ids: Sequence[int]) -> list[int]:
    """The seqs of the messages in some passages."""
    return [row.seq for row in conn.execute(_IN_PASSAGES, {"numbers": ids})] if ids else []
