"""Answers a question with the history rows that bear on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from sqlalchemy import Connection, bindparam, or_, select

from bot.storage.search import candidates
from bot.storage.search.index import SEQS, entries
from bot.storage.search.passages import around
from bot.storage.search.ranking import Message, rank
from bot.storage.search.terms import ASKS, TERM_BYTES, packed, question_words, terms
from bot.storage.search.words import words
from bot.storage.tables import history

HITS = 20  # messages that are ranked, each with its neighbours
MAX_RESULTS = 1000
_PAGE = 200

_IN_SCOPE = (
    history.c.seq.in_(SEQS),
    history.c.hidden_at.is_(None),
    or_(history.c.time >= bindparam("since"), history.c.thread_id == bindparam("thread_id")),
)
_ALLOWED = select(history.c.seq).where(*_IN_SCOPE)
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
    skip: Collection[int] = (),
) -> list[int]:
    """History seqs, best first. Rows of threads other than `thread_id` count only from `since` on."""
    asked, limit = question_words(query), min(limit, MAX_RESULTS)
    matches = [candidates.read(conn, room, asked, limit) for room in dict.fromkeys(rooms)]
    weights = candidates.weigh(matches)
    promising = [seq for seq in candidates.promising(matches, weights) if seq not in skip]
    scope = {"since": since, "thread_id": thread_id}
    hits = list(islice(_allowed(conn, promising, scope) if since else promising, max(HITS, limit)))
    if not hits:
        return []
    passages = around(conn, hits)
    seqs = list({seq for passage in passages for seq in passage if seq is not None and seq not in skip})
    messages = _messages(conn, {"seqs": seqs, **scope}, rooms, weights, asked)
    return rank(messages, passages, weights)[:limit]


def _allowed(conn: Connection, seqs: Sequence[int], scope: Mapping[str, object]) -> Iterator[int]:
    """Those in scope, in the same order, so that rows which may not be returned take nobody's place."""
    for start in range(0, len(seqs), _PAGE):
        page = seqs[start : start + _PAGE]
        allowed = set(conn.scalars(_ALLOWED, {"seqs": page, **scope}))
        yield from (seq for seq in page if seq in allowed)


@lru_cache(maxsize=4096)
def _name_words(author: str) -> frozenset[str]:
    return frozenset(words(author))


def _messages(
    conn: Connection,
    scope: Mapping[str, object],
    rooms: Sequence[str],
    scored: Collection[str],
    asked: Collection[str],
) -> list[Message]:
    wanted = {room: list(zip(scored, map(packed, terms(room, scored)), strict=True)) for room in rooms}
    asks = {room: packed(terms(room, [ASKS])[0]) for room in rooms}
    rows = conn.execute(_MESSAGES, scope).all()
    authors = {author for *_, author, _ in rows}
    named = {author for author in authors if not _name_words(author).isdisjoint(asked)}
    return [
        Message(
            seq,
            thread_id,
            time,
            words=[word for word, term in wanted[room] if term in held],
            length=len(held) // TERM_BYTES,
            asks=asks[room] in held,
            by_named_speaker=author in named,
        )
        for seq, room, thread_id, time, author, held in rows
        if room in wanted  # checksums can collide, so they never decide who sees what
    ]
