"""Runs of messages that share one vector. A passage holds no text, and goes when any of its messages does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import BigInteger, Connection, Double, bindparam, func, select, tuple_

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
_FIRST = _MEMBERS.limit(bindparam("most"))
# PostgreSQL uses the index's order only if both of its columns are named.
_WAITING = _FIRST.where(_e.passage.is_(None)).order_by(_e.passage.desc(), _e.seq.desc())
_IN_THREAD = _FIRST.where(_h.thread_id == bindparam("thread"), ~IS_FILE)
_ORDER, _HERE = (
    tuple_(_h.time, _h.seq),
    tuple_(bindparam("time", type_=Double), bindparam("seq", type_=BigInteger)),
)
_BEFORE = _IN_THREAD.where(_ORDER < _HERE).order_by(_h.time.desc(), _h.seq.desc())
_FROM_ON = _IN_THREAD.where(_ORDER >= _HERE).order_by(_h.time, _h.seq)
_LOCK_MEMBERS = _MEMBERS.where(among(_h.seq, NUMBERS)).with_for_update(skip_locked=True)
_SEQS = select(_e.seq).where(among(_e.passage, NUMBERS))
_JOIN = entries.update().where(_e.seq == bindparam("member"))
_LEAVE = entries.update().where(among(_e.passage, NUMBERS)).values(passage=None)

_INSERT = passages.insert().returning(_p.id)
_DELETE = passages.delete().where(among(_p.id, NUMBERS))
_VECTORS = select(_p.id, _p.vector).where(among(_p.id, NUMBERS))
_AFTER = select(passages).where(_p.id > bindparam("passage")).order_by(_p.id).limit(bindparam("most"))
_OUTDATED = select(_p.id).where(_p.id < bindparam("passage")).limit(bindparam("most"))


@dataclass(frozen=True)
class Member:
    """A message as a part of a passage."""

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
class Passage:
    id: int
    room: str
    in_archive: bool
    time: float
    vector: bytes


def waiting(conn: Connection, limit: int) -> list[Member]:
    """Messages that are in no passage, the last stored first."""
    return [Member(*row) for row in conn.execute(_WAITING, {"most": limit})]


def count_waiting(conn: Connection) -> int:
    return conn.scalar(select(func.count()).where(_e.passage.is_(None))) or 0


def count(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(passages)) or 0


def around(conn: Connection, member: Member, reach: int) -> list[Member]:
    """A message with up to `reach` on each side of it in its thread, in the order of time."""
    if member.kind in ("file", "asked_file"):  # a chunk of a file is a passage by itself
        return [member]
    here = {"thread": member.thread_id, "time": member.time, "seq": member.seq, "most": reach}
    before, rest = conn.execute(_BEFORE, here).all(), conn.execute(_FROM_ON, here).all()
    return [Member(*row) for row in [*reversed(before), *rest]]


def save(conn: Connection, model: str, made: Sequence[tuple[Sequence[Member], bytes]]) -> None:
    """Store each run of messages with its vector, unless one of them has changed since it was read."""
    if state.lock(conn).model != model:  # the lock also makes ids appear in order, which `after` relies on
        return
    seqs = [member.seq for members, _ in made for member in members]
    now = {Member(*row) for row in conn.execute(_LOCK_MEMBERS, {"numbers": seqs})}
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
        for statement in (_LEAVE, _DELETE):
            conn.execute(statement, {"numbers": list(ids)})


def regroup(conn: Connection, seqs: Collection[int]) -> None:
    """Dissolve the passages of messages that have moved to another thread."""
    dissolve(conn, set(conn.scalars(select(_e.passage).where(_e.seq.in_(seqs), _e.passage.is_not(None)))))


def outdated(conn: Connection, limit: int) -> list[int]:
    """Passages that an earlier model has embedded."""
    return list(conn.scalars(_OUTDATED, {"passage": state.get(conn).first_passage, "most": limit}))


def after(conn: Connection, passage: int, limit: int) -> list[Passage]:
    return [Passage(*row) for row in conn.execute(_AFTER, {"passage": passage, "most": limit})]


def vectors(conn: Connection, ids: Sequence[int]) -> dict[int, bytes]:
    return dict(conn.execute(_VECTORS, {"numbers": ids}).all())


def all_ids(conn: Connection) -> Sequence[int]:
    return conn.scalars(select(_p.id)).all()


def members(conn: Connection, ids: Sequence[int]) -> list[int]:
    """The seqs of the messages in some passages."""
    return list(conn.scalars(_SEQS, {"numbers": ids})) if ids else []
