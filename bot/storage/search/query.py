"""Answers a question with the history rows that bear on it."""

from collections.abc import Sequence

from sqlalchemy import Connection, ScalarSelect, bindparam, or_, select

from bot.storage.search import candidates
from bot.storage.search.index import SEQS, entries
from bot.storage.search.ranking import Message, rank
from bot.storage.search.terms import terms
from bot.storage.search.words import words
from bot.storage.tables import history

MAX_WORDS = 32
HITS = 30


def _neighbour(offset: int) -> ScalarSelect[int]:
    other = history.alias()
    side = other.c.seq > history.c.seq if offset > 0 else other.c.seq < history.c.seq
    nearest_first = other.c.seq.asc() if offset > 0 else other.c.seq.desc()
    same_thread = select(other.c.seq).where(other.c.thread_id == history.c.thread_id, side)
    return same_thread.order_by(nearest_first).offset(abs(offset) - 1).limit(1).scalar_subquery()


_IN_SCOPE = (
    history.c.seq.in_(SEQS),
    history.c.hidden_at.is_(None),
    or_(history.c.time >= bindparam("since"), history.c.thread_id == bindparam("thread_id")),
)
_ALLOWED = select(history.c.seq).where(*_IN_SCOPE)
_PASSAGES = select(_neighbour(-2), _neighbour(-1), history.c.seq, _neighbour(1), _neighbour(2)).where(
    history.c.seq.in_(SEQS)
)
_MESSAGES = (
    select(
        history.c.seq, history.c.room, history.c.thread_id, history.c.time, history.c.author, entries.c.terms
    )
    .join(entries, entries.c.seq == history.c.seq)
    .where(*_IN_SCOPE)
)


def find(
    conn: Connection,
    rooms: Sequence[str],
    query: str,
    limit: int,
    *,
    since: float = 0,
    thread_id: str | None = None,
) -> list[int]:
    """History seqs, best first. Rows of threads other than `thread_id` count only from `since` on."""
    asked = list(dict.fromkeys(words(query)))
    if len(asked) > MAX_WORDS:
        asked = asked[: MAX_WORDS // 2] + asked[-MAX_WORDS // 2 :]
    matches = [candidates.read(conn, room, asked) for room in dict.fromkeys(rooms)]
    weights = candidates.weigh(matches)
    hits = candidates.promising(matches, weights)
    scope = {"since": since, "thread_id": thread_id}
    if since and hits:
        allowed = set(conn.scalars(_ALLOWED, {"seqs": hits, **scope}))
        hits = [seq for seq in hits if seq in allowed]
    if not hits:
        return []
    passages = conn.execute(_PASSAGES, {"seqs": hits[: max(HITS, limit)]}).all()
    seqs = list({seq for passage in passages for seq in passage if seq})
    wanted = {room: list(zip(weights, terms(room, weights), strict=True)) for room in rooms}
    messages = {
        seq: Message(
            seq,
            thread,
            time,
            [w for w, t in wanted[room] if t in held],
            len(held),
            not weights.keys().isdisjoint(words(author)),
        )
        for seq, room, thread, time, author, held in conn.execute(_MESSAGES, {"seqs": seqs, **scope}).all()
        if room in wanted
    }
    return rank(messages, passages, weights)[:limit]
